"""Every job through `ray job submit --working-dir .`, into a run on S3."""

import gzip
import json
import re
import signal

import pytest
from support.commands import UNBARB, free_port, started, succeed, wait_until
from support.files import saved, texts_in, workbook
from support.serving import Client
from support.tiny_models import quickstart_overrides

from components.config import load_config
from components.detection.detector import load_detector
from components.files.read import read_rows
from components.storage.bucket import Bucket
from components.storage.yaml import write_yaml

RUN = "s3://runs/whole"


@pytest.fixture(scope="module")
def arguments(models, tmp_path_factory):
    # In a file, since Ray passes the command through a shell.
    config = tmp_path_factory.mktemp("config") / "config.yaml"
    overrides = [*quickstart_overrides(models), "ray={workers: 2, threads: 1, parallel: fsdp}"]
    overrides += ["data.test_pairs.sample.rows=4", "data.unlabelled.sample.rows=100"]
    overrides += ["teacher={steps: 4}", "compare={only: [udkd], detector: {steps: 2}}"]
    overrides += ["compare.arms.udkd.seeds=1", "compare.rewriters.cascade.method=cascade"]
    overrides += [f"languages={{text_encoder: '{models.encoder}', targets: [tr]}}"]
    overrides += [f"languages.description_encoder={models.encoder}"]
    (config.parent / "inputs.csv").write_text("toxic_sentence,lang\nThe damn tram is late,en\n")
    overrides += [f"data.submission={config.parent}/inputs.csv"]
    write_yaml(config, load_config("quickstart", overrides).model_dump())
    return [config, "--out", RUN]


@pytest.fixture(scope="module")
def whole(cluster, store, arguments):
    with started(cluster.submission("run", *arguments)) as job:
        wait_until(lambda: store.has(RUN, "sources/stage.json"), job)
        rival = cluster.run("run", *arguments)
        log = job.communicate(timeout=900)[0]
    assert job.returncode == 0, log
    return log, rival


def test_a_whole_run_trains_under_fsdp_and_its_log_is_plain(whole):
    log = whole[0].partition("Checking the data")[2]
    assert "training: 4/4" in log
    assert not re.search(r"\x1b\[\d*[AK]|\r|pid=|Traceback", log)
    assert f"Next: unbarb serve {RUN}" in log
    metrics = json.loads(Bucket(RUN).read("metrics.json"))
    assert [metrics[model]["workers"] for model in ("teacher", "detector", "rewriter")] == [2] * 3
    stored = Bucket(RUN).listing()
    assert any(re.fullmatch(r"tensorboard/student/\w+/events\S+", name) for name in stored)
    assert not any(name.startswith("work/") for name in stored)


def test_a_second_job_on_the_same_run_fails(whole):
    assert (whole[1].returncode, "Another unbarb command" in whole[1].stdout) == (1, True)


@pytest.mark.parametrize(
    "job",
    [
        *("prepare", "train_teacher", "generate", "train_detector", "train_rewriter", "evaluate"),
        *("languages", "compare", "submit"),
    ],
)
def test_each_other_job_builds_on_it(cluster, whole, arguments, job):
    result = cluster.run(job, *arguments)
    assert result.returncode == 0, result.stdout
    assert "data/sources: up to date" in result.stdout
    assert ("Joining Ray" in result.stdout) == (job in ("languages", "compare", "submit"))


@pytest.mark.parametrize("too_much", ["ray.use_gpu=true", "ray.workers=9", "ray.threads=5"])
def test_more_than_the_cluster_can_ever_have_fails_at_once(cluster, arguments, too_much):
    result = cluster.run("train_teacher", arguments[0], too_much, "--out", "s3://runs/greedy")
    assert (result.returncode, "can never hold" in result.stdout) == (1, True)


def test_a_run_that_ray_would_delete_with_the_working_folder_is_refused(cluster):
    result = cluster.run("prepare", "quickstart", "--out", "runs/lost")
    assert (result.returncode, "would be lost" in result.stdout) == (1, True)


def test_the_run_is_served_from_the_store(whole):
    port = free_port()
    with started([UNBARB, "serve", RUN, "--port", port]) as server:
        next(line for line in server.stderr if line.startswith("Serving at"))
        client, body = Client(f"http://127.0.0.1:{port}"), {"texts": ["The damn tram is late"]}
        scored, rewritten = (
            client.post(f"/v1/{r}", json=body).json() for r in ("score", "rewrite")
        )
        server.send_signal(signal.SIGINT)
        server.wait(120)
    assert scored["model"] == rewritten["model"]
    assert scored["model"].startswith("whole@")
    printed = succeed([UNBARB, "score", "-", "--model", RUN], stdin=body["texts"][0]).stdout
    assert json.loads(printed)["toxicity"] == scored["results"][0]["toxicity"]


def test_a_folder_on_the_store_is_read_and_the_run_there_is_reviewed(whole, tmp_path):
    lines = [f"The tram number {n} is late" for n in range(40)]
    export = Bucket("s3://runs/export")
    export.write("a.txt.gz", gzip.compress("\n".join(lines[:20]).encode()))
    export.write("b.xlsx", workbook(A=[["text"], *zip(lines[20:])]))
    assert texts_in(export.url) == texts_in(f"{export.url}/*") == lines
    succeed([UNBARB, "review", export.url, "--model", RUN, "-o", tmp_path / "sheet.csv"])
    # A threshold takes 10 answers of each kind.
    scores = dict(zip(lines, load_detector(RUN).predict_logits(lines)[:, 0], strict=True))
    calmest = set(sorted(lines, key=scores.get)[:12])
    rows = read_rows(str(tmp_path / "sheet.csv"))
    answers = [row | {"answer": "no" if calmest & {*row.values()} else "yes"} for row in rows]
    answered = saved(tmp_path, "answers.json", json.dumps(answers))
    succeed([UNBARB, "review", "--answers", answered, "--model", RUN, "--precision", 0.9])
    chosen = json.loads(Bucket(RUN).read("metrics.json"))["review"]["en"]["chosen"]
    assert load_detector(RUN).threshold_for("en") == chosen
