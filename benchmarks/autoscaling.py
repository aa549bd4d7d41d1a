"""Ray's real autoscaler on local nodes: a generation job grows the cluster from no workers.

unshare -rn sh -c 'ip link set lo up && python benchmarks/autoscaling.py'

The LLM takes a second to answer, and may be asked 16 calls at once for each node.
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

import llm_server
import requests
from comments import comments

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support import tiny_models
from support.commands import BIN, started, wait_until
from support.head_node import DASHBOARD, head_node

from components.detection.onnx_export import export_int8

CALLS_PER_NODE, SECONDS_OF_WORK = 16, 48
# With 6 threads, a worker's two scorers take 6 of a node's 8 CPUs.
NODE, THREADS = {"CPU": 8, "object_store_memory": 200_000_000}, 6
HEAD_ID = "f" * 51 + "00000"
PROVIDER = "ray.autoscaler._private.fake_multi_node.node_provider.FakeMultiNodeProvider"
EMPTY = ["cluster_synced_files", "initialization_commands", "setup_commands"]
EMPTY += [f"{n}_{c}_commands" for n in ("head", "worker") for c in ("setup", "start_ray")]
LOCAL = ["use_node_id_as_ip", "disable_node_updaters", "disable_launch_config_check"]
CLUSTER = {
    "cluster_name": "local",
    "max_workers": 4,
    "idle_timeout_minutes": 0.4,
    "provider": {"type": "external", "module": PROVIDER, "gcs_address": "127.0.0.1:6379"}
    | dict.fromkeys([*LOCAL, "launch_multiple"], True),
    "head_node_type": "ray.head.default",
    "available_node_types": {
        "ray.head.default": {"resources": {"CPU": 0}, "node_config": {}, "max_workers": 0},
        "worker": {"resources": NODE, "node_config": {}, "min_workers": 0, "max_workers": 4},
    },
    "auth": {},
    "file_mounts": {},
} | {key: [] for key in EMPTY}


def workers() -> int:
    token = {"Authorization": f"Bearer {os.environ['RAY_AUTH_TOKEN']}"}
    url = f"{DASHBOARD.split('=')[1]}/api/v0/nodes"
    nodes = requests.get(url, headers=token, timeout=60).json()["data"]["result"]["result"]
    return sum(node["state"] == "ALIVE" and not node["is_head_node"] for node in nodes)


def generate(nodes: int, folder: Path, config: dict) -> int:
    """Prints the job's log and gives the most nodes that were up."""
    (folder / "comments.txt").write_text(
        "\n".join(comments(nodes * CALLS_PER_NODE * SECONDS_OF_WORK))
    )
    config["llm"]["concurrency"] = nodes * CALLS_PER_NODE
    config["ray"] = {"workers": nodes, "threads": THREADS}
    (folder / "job.yaml").write_text(json.dumps(config))
    job = ["-m", "ray_jobs.generate", folder / "job.yaml", "--out", folder / f"run{nodes}"]
    most = 0
    with started([BIN / "ray", "job", "submit", DASHBOARD, "--", sys.executable, *job]) as process:
        while process.poll() is None:
            most = max(most, workers())
            time.sleep(3)
        lines = process.stdout.read().splitlines()
    print(*dict.fromkeys(line for line in lines if line.startswith(("  wait", "unbarb:"))))
    return most


def main(folder: Path, url: str) -> None:
    tiny = tiny_models.build(folder)
    export_int8(Path(tiny.classifier), comments(50))
    lenient = {"max_neutral_toxicity": 1, "min_toxic_toxicity": 0, "min_style_accuracy": 0}
    corpus = {"classifier": tiny.classifier, "embedder": tiny.encoder, "fluency_model": None}
    config = {
        "data": {"unlabelled": {"a": {"path": f"{folder}/comments.txt", "lang": "en"}}},
        "corpus": corpus
        | {"grow_wordlists": False, "screen": {"clean_below": 1}, "filters": lenient},
        "llm": {"base_url": url, "model": "m"},
    }
    (folder / "cluster.yaml").write_text(json.dumps(CLUSTER))
    variables = {"RAY_FAKE_CLUSTER": "1", "RAY_enable_autoscaler_v2": "1"}
    variables |= dict.fromkeys(
        ["RAY_CLOUD_INSTANCE_ID", "RAY_OVERRIDE_NODE_ID_FOR_TESTING"], HEAD_ID
    )
    # The nodes' threads are only claims: they all share this machine's cores.
    variables |= {"OMP_WAIT_POLICY": "passive", "AUTOSCALER_UPDATE_INTERVAL_S": "2"}
    rates = {}
    with head_node(f"--autoscaling-config={folder}/cluster.yaml", cpus=0, **variables):
        for nodes in (1, 4):
            before, most = workers(), generate(nodes, folder, config)
            rates[nodes] = llm_server.measured(url)["per_second"]
            ended = time.monotonic()
            wait_until(lambda: time.sleep(2) or workers() == 0, seconds=180)
            shrank = f"and to 0 within {time.monotonic() - ended:.0f} s"
            print(f"From {before} nodes to {most}, {shrank}. {rates[nodes]:.1f} calls a second.")
        print(f"Four nodes are {rates[4] / rates[1]:.2f} times as fast as one. With five workers:")
        generate(5, folder, config)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, llm_server.running(delay=1) as address:
        main(Path(name), address)
