# For the manifests in deploy/. PyTorch's wheel brings CUDA with it, so one image serves every node.
FROM python:3.11.14-slim-bookworm

# KubeRay's probes call wget, and `rewriter.compile` needs a compiler.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends g++ wget \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 unbarb

COPY . /opt/unbarb
RUN pip install --no-cache-dir --constraint /opt/unbarb/deploy/constraints.txt /opt/unbarb

ENV RAY_USAGE_STATS_ENABLED=0 RAY_USAGE_STATS_REPORT_URL=off
USER 1000
WORKDIR /home/unbarb
CMD ["unbarb", "--help"]
