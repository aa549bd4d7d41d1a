"""What is redone and what is kept, with stages that need no Ray."""

import json
import shutil
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from support.commands import goals_of

from components.config import load_config
from components.core.errors import UserError
from components.report.review import store_review
from components.runs.folder import RunFolder
from components.runs.remote import local_copy, run_to_write
from ray_jobs import generate, pipeline
from ray_jobs import run as whole_run
from ray_jobs.runtime.stage import Stage
from ray_jobs.stages.data.sources import SOURCES

DETECTOR = ["student", "detector"]
REWRITER = ["rewriter", "editor", "router"]
TRAINED = [
    "teacher",
    "data/candidates",
    "data/corpus",
    "data/opinions/teacher",
    *DETECTOR,
    *REWRITER,
]
MEASURED = ["evaluation/detector", "evaluation/rewriter"]


@pytest.fixture
def rebuilt(tmp_path, monkeypatch):
    """Runs the real stage graph with empty builds, and gives the names of those built."""
    built, copies = [], {}

    def hollow(stage):
        def build(run, work):
            built.append(stage.name)
            return {}

        def needs(run):
            return [hollow(need) for need in stage.needs(run)]

        return copies.setdefault(
            stage, Stage(stage.name, stage.inputs, build, needs, uses_ray=False)
        )

    def run(*overrides):
        built.clear()
        config = load_config("quickstart", overrides)
        goals = [*map(hollow, goals_of(whole_run, config))]
        pipeline.run_stages(goals, config, RunFolder(tmp_path), whole_run.JOB.stages)
        return [name for name in built if name != SOURCES.name]

    monkeypatch.setattr(pipeline, "write_results", lambda *_: None)
    assert run() == TRAINED + MEASURED
    return run


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("ray.workers=2", []),
        ("teacher.checkpoint_every=7", []),
        ("llm.concurrency=3", []),
        ("evaluation.judge=null", MEASURED[1:]),
        ("rewriter.steps=9", ["rewriter", "router", MEASURED[1]]),
        ("editor.steps=9", ["editor", "router", MEASURED[1]]),
        ("data.pairs.sample.rows=50", [*REWRITER, MEASURED[1]]),
        ("detector.loss.aid=0", DETECTOR + MEASURED),
        ("detector.threshold=0.4", ["detector", *MEASURED]),
        ("compare.rows_per_set=5", []),
        ("corpus.filters.min_similarity=0.9", ["data/corpus", *DETECTOR, *REWRITER, *MEASURED]),
        ("data.unlabelled.sample.rows=50", TRAINED[1:] + MEASURED),
        ("teacher.steps=9", TRAINED + MEASURED),
    ],
)
def test_a_change_redoes_its_stage_and_what_depends_on_it(rebuilt, change, expected):
    assert rebuilt(change) == expected
    assert rebuilt(change) == []


def test_a_file_that_changes_under_the_same_name_counts(rebuilt, tmp_path_factory):
    pairs = tmp_path_factory.mktemp("data") / "pairs.csv"
    for neutral in ("go away", "please go"):
        pairs.write_text(f"toxic,neutral,lang\npiss off now,{neutral},en\n")
        assert "rewriter" in rebuilt(f"data.pairs={pairs}")


def test_a_failed_stage_keeps_the_old_result_and_an_equal_one_stops_the_redoing(tmp_path):
    built = []

    def first(run, work):
        (work.draft / "seed").write_text(str(run.config.seed))
        return {"content": str(1 // (2 - run.config.seed) > 5)}

    def run(seed):
        one = Stage("one", lambda run: run.config.seed, first, uses_ray=False)
        two = Stage(
            "two", lambda _: 0, lambda *_: built.append(1) or {}, lambda _: [one], uses_ray=False
        )
        pipeline.run_stages([SOURCES, two], load_config("quickstart", [f"seed={seed}"]), folder)

    folder = RunFolder(tmp_path)
    run(0)
    run(1)
    with pytest.raises(UserError, match="one failed with ZeroDivisionError"):
        run(2)
    assert ((tmp_path / "one" / "seed").read_text(), built) == ("1", [1])


def test_two_commands_cannot_write_one_run_and_a_later_format_is_refused(tmp_path):
    folder = RunFolder(tmp_path)
    with folder.writing(), pytest.raises(UserError, match="Another unbarb"), folder.writing():
        pass
    (tmp_path / "manifest.json").write_text(json.dumps({"product": "unbarb", "format": 2}))
    with pytest.raises(UserError, match="Upgrade unbarb"):
        folder.exists()


def test_users_text_stays_text_in_the_report(tmp_path):
    config = load_config("quickstart", ["data.test.sample.credit=<script>alert(1)</script>"])
    pipeline.run_stages([SOURCES], config, RunFolder(tmp_path))
    assert "&lt;script&gt;alert(1)" in (tmp_path / "report.html").read_text()


@pytest.fixture(params=["", "file://"])
def stored(request, tmp_path, monkeypatch):
    """A run of the real stages and cards, whose builds only repeat a stored run's summaries."""
    monkeypatch.setenv("UNBARB_CACHE", str(tmp_path / "cache"))
    earlier = RunFolder(Path(__file__).parents[1] / "fixtures" / "format_1")
    location, built = f"{request.param}{tmp_path}/run", []

    @cache
    def repeating(stage):
        def build(run, work):
            built.append(stage.name)
            shutil.copytree(earlier.path / stage.name, work.draft, dirs_exist_ok=True)
            (work.draft / "stage.json").unlink()
            return earlier.summary(stage.name) | {"content": "the same"}

        def needs(run):
            return [*map(repeating, stage.needs(run))]

        changes = {"build": build, "needs": needs, "check": lambda run: None, "uses_ray": False}
        return stage if stage is SOURCES else replace(stage, **changes)

    def run(job, *overrides):
        built.clear()
        config = load_config("quickstart", overrides)
        goals = [*map(repeating, goals_of(job, config))]
        pipeline.run_stages(goals, config, run_to_write(location), job.JOB.stages)
        return built

    def read(name):
        if name.endswith(".md"):
            return Path(
                local_copy(f"{location}/{name.removesuffix('/README.md')}"), "README.md"
            ).read_text()
        return (tmp_path / "run" / name).read_text()

    run(whole_run)
    review = earlier.reviews()["en"]
    return SimpleNamespace(
        run=run, read=read, review=lambda **changes: store_review(location, review | changes, None)
    )


def test_a_corrected_licence_reaches_every_card_and_redoes_nothing(stored):
    cards = [f"{stage}/README.md" for stage in ("data/corpus", "detector", "rewriter", "editor")]
    assert all("as unbarb" in stored.read(card) for card in cards)
    roles = ("labelled", "unlabelled", "pairs", "development", "test", "test_pairs")
    corrected = [f"data.{role}.sample.licence=ODbL" for role in (*roles, "development_pairs")]
    assert stored.run(generate, *corrected) == []
    for name in (*cards, "report.html"):
        assert "ODbL" in stored.read(name)
        assert "as unbarb" not in stored.read(name)
    assert len(json.loads(stored.read("metrics.json"))["detector"]["test"]) == 4
    assert stored.run(whole_run, *corrected) == []


def test_results_on_test_data_that_has_since_changed_leave_the_report(stored):
    def tests():
        return len(json.loads(stored.read("metrics.json"))["detector"]["test"])

    stored.run(generate, "detector.steps=9")
    assert tests() == 4
    stored.run(generate, "data.test.sample.rows=50")
    assert tests() == 0
    assert "until they are redone: evaluation/detector." in stored.read("report.html")
    stored.review()
    assert tests() == 0
    assert "evaluation/detector" not in stored.run(whole_run)
    assert tests() == 4
    assert "until they are redone" not in stored.read("report.html")


def test_new_development_data_takes_the_detectors_results_out_too(stored):
    stored.review()
    stored.run(generate, "data.development.sample.rows=50")
    metrics = json.loads(stored.read("metrics.json"))
    assert (metrics["detector"], metrics["review"]) == (None, None)
    assert metrics["corpus"]


def test_a_handful_of_answers_does_not_replace_a_review(stored):
    stored.review()
    stored.review(answered=6, toxic=3)
    assert json.loads(stored.read("metrics.json"))["review"]["en"]["answered"] == 40
