"""Runs on object storage, for which a folder stands in. `tests/cluster` has a real S3 server."""

import asyncio
import shutil
from contextlib import closing

import pytest

import unbarb
from components.config import load_config
from components.core.errors import UserError
from components.llm.calls import Reply
from components.llm.journal import Journal, JournalMirror
from components.runs.remote import run_to_write
from components.storage import bucket
from components.storage.bucket import Bucket
from ray_jobs.pipeline import run_stages
from ray_jobs.runtime.placement import places
from ray_jobs.runtime.stage import Stage
from ray_jobs.stages.data.sources import SOURCES


@pytest.fixture
def url(tmp_path, monkeypatch):
    monkeypatch.setattr(bucket, "SECONDS_BETWEEN_BEATS", 0.1)
    return f"file://{tmp_path}/bucket/run"


@pytest.fixture
def on(tmp_path, monkeypatch, url):
    """Opens the run as another machine would."""

    def machine(name):
        monkeypatch.setenv("UNBARB_CACHE", str(tmp_path / name))
        return run_to_write(url)

    return machine


def build(folder, seed, then=lambda: None):
    def write(run, work):
        (work.draft / "seed").write_text(str(seed))
        then()
        return {}

    stage = Stage("one", lambda _: seed, write, uses_ray=False)
    empty = Stage("empty", lambda _: 0, lambda *_: {}, uses_ray=False)
    run_stages([SOURCES, empty, stage], load_config("quickstart"), folder)


def seed_in(folder):
    return (folder.path / "one" / "seed").read_text()


def test_another_machine_resumes_and_an_outdated_mirror_is_replaced(on, url):
    build(on("a"), 1)
    build(on("b"), 1, then=lambda: pytest.fail("it was up to date"))
    build(on("b"), 2)
    assert seed_in(on("a")) == "2"
    stored = Bucket(url).listing()
    assert {"report.html", "metrics.json", "config.yaml"} <= stored.keys()
    assert len([name for name in stored if name.endswith("/seed")]) == 1


def test_an_upload_that_breaks_off_leaves_the_old_stage_whole(on, monkeypatch):
    build(on("a"), 1)
    upload = Bucket.upload

    def failing(bucket, folder, names=None):
        if names == ["stage.json"]:
            raise UserError("the store is gone")
        return upload(bucket, folder, names)

    monkeypatch.setattr(Bucket, "upload", failing)
    with pytest.raises(UserError, match="is gone"):
        build(on("a"), 2)
    assert seed_in(on("b")) == "1"


def test_a_second_job_is_refused_while_the_first_lives(on):
    def second():
        with pytest.raises(UserError, match="Another unbarb command is writing to file://"):
            build(on("b"), 2)

    build(on("a"), 1, then=second)
    assert seed_in(on("c")) == "1"


def test_a_job_that_was_cut_off_and_replaced_publishes_nothing(on, monkeypatch):
    monkeypatch.setattr(bucket.Lease, "_beat", lambda *_: None)
    with pytest.raises(UserError, match="Another unbarb command"):
        build(on("a"), 1, then=lambda: build(on("b"), 2))
    assert seed_in(on("c")) == "2"


def test_somebody_elses_files_are_left_alone(on, url):
    Bucket(url).write("notes.txt", b"mine")
    with pytest.raises(UserError, match="is not an unbarb run"):
        on("a")


def test_a_model_is_read_from_a_run_a_stage_or_a_plain_folder(on, url, tiny, monkeypatch):
    def copy(run, work):
        shutil.copytree(tiny.classifier, work.draft, dirs_exist_ok=True)
        return {"development": []}

    monkeypatch.setattr("ray_jobs.pipeline.write_results", lambda *_: None)
    run_stages(
        [Stage("detector", lambda _: 0, copy, uses_ray=False)], load_config("quickstart"), on("a")
    )
    on("b")
    expected = unbarb.load(tiny.classifier).score(["you idiot"])
    for model in (url, f"{url}/detector", f"file://{tiny.classifier}#toxic"):
        assert unbarb.load(model).score(["you idiot"]) == expected
    with pytest.raises(UserError, match="There is nothing at"):
        unbarb.load(f"{url}/absent")


def test_journals_of_two_machines_merge_and_unsent_changes_survive_a_crash(url, tmp_path):
    def session(machine, key=None, sends=True):
        with closing(Journal(tmp_path / machine)) as journal:
            mirror = JournalMirror(journal, url)
            if key:
                charge = journal.reserve("toxify", 5)
                asyncio.run(mirror.send())
                reply = Reply(f'"{key}"\n\u2028é', None, "m")
                journal.settle(charge, 1, reply, {key: reply})
            if sends:
                asyncio.run(mirror.send())
            return journal.spent, [key for key in "xy" if journal.reply(key)]

    session("a", "x", sends=False)
    assert session("b", "y") == (5 + 1, ["y"])
    assert session("a") == session("b") == session("c") == (2, ["x", "y"])


def test_a_worker_must_fit_on_one_node():
    nodes = [{"CPU": 8}, *[{"CPU": 96, "GPU": 8}] * 2, *[{"CPU": 1}] * 50]
    assert places(nodes, {"CPU": 2}) == 100
    assert [places(nodes, {"CPU": 2, "GPU": gpus}) for gpus in (1, 0.25, 16)] == [16, 64, 0]
