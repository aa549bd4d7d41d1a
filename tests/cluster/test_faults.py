"""After each fault, the job or its rerun must end as an undisturbed one does."""

import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pyarrow.parquet as pq
import pytest
import torch
from safetensors.torch import load_file
from support.commands import BIN, kill, started, succeed, wait_until
from support.head_node import DASHBOARD
from support.servers import completion, failure, serving

from components.config import PRESETS
from components.runs.remote import local_copy
from components.storage.filesystem import read_json
from components.storage.yaml import write_yaml

CONCURRENCY, FAULT_AT_CALL = 8, 60
SECONDS_OF_OUTAGE = 20
DRIVER = f"{sys.executable} -m ray_jobs"
WRITER = "ray::MapWorker(MapBatches(WritingActor"


@pytest.fixture(scope="module")
def faults(cluster, llm, store, small_disk):
    def kill_node():
        def calls_in_flight(writer):
            return sum(llm.server_port in link.raddr for link in writer.net_connections())

        cluster.kill_node_of(max(cluster.find(WRITER), key=calls_in_flight))
        cluster.add_node()

    def lose_driver():
        """And its disk, after the moment that the journal needs to reach the store."""
        time.sleep(3)
        (driver,) = cluster.find(DRIVER)
        mirror = f"/proc/{driver.parent().parent().pid}/root{cluster.folder}/cache"
        driver.suspend()
        succeed(["rm", "-r", mirror])
        driver.kill()

    def drop_storage():
        store.drop()
        yield
        time.sleep(SECONDS_OF_OUTAGE)
        store.restore()

    def fill_disk():
        with suppress(OSError), (small_disk / "filler").open("wb", buffering=0) as filler:
            while True:
                filler.write(bytes(4096))
        yield
        time.sleep(SECONDS_OF_OUTAGE)
        (small_disk / "filler").unlink()

    def at_once(fault):
        def steps():
            fault()
            yield

        return steps

    return {
        "llm_actor": at_once(lambda: kill(cluster.find(WRITER))),
        "data_node": at_once(kill_node),
        "training_worker": at_once(lambda: kill(cluster.find("ray::RayTrainWorker")[-1:])),
        "driver": at_once(lose_driver),
        "storage": drop_storage,
        "disk": fill_disk,
    }


def disturbed(cluster, command, is_due, fault, going_on=lambda: None):
    """Whether it needed a rerun. A fault is a generator: it strikes, yields, and then mends."""
    with started(cluster.submission(*command)) as job:
        wait_until(is_due, job)
        next(steps := fault())
        going_on()
        next(steps, None)
        log = job.communicate(timeout=600)[0]
    assert "Traceback" not in log
    if job.returncode:
        succeed(cluster.submission(*command))
    print(f"{command[0]}: {'rerun' if job.returncode else 'went on'} after: {log[-400:]}")
    return bool(job.returncode)


@pytest.fixture(scope="module")
def llm(cluster):
    def script(seen):
        if seen.headers["Authorization"] != f"Bearer {cluster.key}":
            return failure(401)
        if len(server.calls) == server.pause_at:
            server.flowing.clear()
        server.flowing.wait()
        time.sleep(0.2)
        return completion(f"{seen.fields['comment']} You fucking idiot.")

    with serving(script) as server:
        server.flowing, server.pause_at = threading.Event(), None
        server.flowing.set()
        yield server


@pytest.fixture(scope="module")
def config(models, llm, tmp_path_factory):
    file = tmp_path_factory.mktemp("config") / "config.yaml"
    lenient = {"max_neutral_toxicity": 1, "min_toxic_toxicity": 0, "min_style_accuracy": 0}
    corpus = {"classifier": models.classifier, "embedder": models.encoder, "fluency_model": None}
    corpus |= {"grow_wordlists": False, "screen": {"clean_below": 1}, "filters": lenient}
    pairs = {"path": str(PRESETS / "sample/pairs.tsv"), "columns": {"text": "neutral"}}
    settings = {
        "data": {"unlabelled": {"sample": pairs}, "labelled": "$sample/labelled.tsv"},
        "corpus": corpus | {"min_yield": 0},
        "llm": {"base_url": llm.url, "model": "m", "api_key_env": "LLM_KEY"},
        "teacher": {"model": models.encoder, "steps": 50, "checkpoint_every": 10},
        "ray": {"workers": 2, "threads": 1, "parallel": "fsdp"},
    }
    settings["llm"]["concurrency"] = CONCURRENCY
    write_yaml(file, settings)
    return file


def place(name, fault, small_disk):
    return f"{small_disk}/{name}" if fault == "disk" else f"s3://runs/{name}-{fault}"


def candidates(run):
    rows = pq.read_table(f"{local_copy(f'{run}/data/candidates')}/candidates.parquet").to_pylist()
    return [(row["id"], row["neutral"], row["toxic"], row["dropped"]) for row in rows]


def teacher(run):
    folder = local_copy(f"{run}/teacher")
    return read_json(Path(folder, "training.json")), load_file(f"{folder}/model.safetensors")


@pytest.fixture(scope="module")
def calm_generation(cluster, config, llm):
    before = len(llm.calls)
    succeed(cluster.submission("generate", config, "--out", "s3://runs/calm"))
    return candidates("s3://runs/calm"), len(llm.calls) - before


@pytest.fixture(scope="module")
def calm_training(cluster, config):
    succeed(cluster.submission("train_teacher", config, "ray.workers=1", "--out", "s3://runs/one"))
    return teacher("s3://runs/one")


def test_the_heads_key_reaches_the_workers_and_no_metadata_or_log(cluster, calm_generation):
    assert calm_generation[1] > 150
    assert cluster.key not in os.environ.values()
    logs = [
        f.read_bytes() for f in cluster.home.glob("ray/session_latest/logs/**/*") if f.is_file()
    ]
    jobs = succeed([BIN / "ray", "job", "list", DASHBOARD]).stdout
    assert "ray_jobs.generate" in jobs
    assert cluster.key.encode() not in b"".join([*logs, jobs.encode()])


@pytest.mark.parametrize("fault", ["llm_actor", "data_node", "driver", "storage", "disk"])
def test_generation(cluster, config, llm, faults, small_disk, calm_generation, fault):
    run, before = place("corpus", fault, small_disk), len(llm.calls)
    llm.pause_at = before + FAULT_AT_CALL
    command = ["generate", config, "--out", run]
    reran = disturbed(
        cluster, command, lambda: not llm.flowing.is_set(), faults[fault], llm.flowing.set
    )
    rows, calls = calm_generation
    assert candidates(run) == rows
    print(f"{fault}: {len(llm.calls) - before - calls} of {calls} calls were made again")
    assert len(llm.calls) - before <= calls + 2 * CONCURRENCY
    assert not reran or fault not in ("llm_actor", "data_node")


@pytest.mark.parametrize("fault", ["training_worker", "driver", "storage", "disk"])
def test_training(cluster, config, store, faults, small_disk, calm_training, fault):
    run = place("teacher", fault, small_disk)

    def has_checkpoint():
        return store.has(run if "://" in run else f"file://{run}", "manager_snapshot.json")

    def strike():
        # Toy steps are so quick that training would be over before a slow fault struck.
        workers = cluster.find("ray::RayTrainWorker")
        for worker in workers:
            worker.suspend()
        next(steps := faults[fault]())
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                worker.resume()
        yield
        yield from steps

    reran = disturbed(cluster, ["train_teacher", config, "--out", run], has_checkpoint, strike)
    (history, weights), (calm_history, calm_weights) = teacher(run), calm_training
    print(f"{fault}: resumed from step {history['resumed_from_step']}")
    assert history["losses"] == [pytest.approx(step, abs=1e-4) for step in calm_history["losses"]]
    torch.testing.assert_close(weights, calm_weights, atol=3e-4, rtol=0)
    assert history["resumed_from_step"] or fault in ("storage", "disk")
    assert not reran or fault != "training_worker"
