"""A run as release 0.5.0 stored it, with toy weights in the place of its own."""

import asyncio
import json
import shutil
from pathlib import Path

import pytest
from pydantic import TypeAdapter
from support.files import command

import unbarb
from components.config import load_config
from components.core.errors import UserError
from components.detection.classifier import new_classifier
from components.detection.detector import load_detector
from components.files.comments import Layout
from components.files.read import read_rows
from components.llm.ledger import Ledger, LLMClient
from components.report.results import write_results
from components.review.sampling import name_version
from components.review.sheet import SheetRow, read_answers, write_sheet
from components.rewriting.sentence import KEEP
from components.rewriting.tagger import Tagger
from components.runs import summaries
from components.runs.folder import RunFolder
from components.serving.replica import has_rewriter, served_detector, smoke_test
from components.serving.settings import ServeSettings
from components.sources.preparation import prepare
from ray_jobs.runtime.llm import endpoints_of, prompt_builder

# Written by that release's `run`, with a scripted LLM, and its `review`. Only paths were changed
# since. Never write it again.
FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format_1"
TRAINED, REVIEWED = 0.55, 0.5024
TEXTS = ["You are a stupid idiot.", "Thanks for the help.", "Sei un idiota.", "The bus is late."]


@pytest.fixture
def run(tiny, tmp_path, monkeypatch):
    path = shutil.copytree(FORMAT_1, tmp_path / "run")
    monkeypatch.chdir(path)
    monkeypatch.setenv("UNBARB_CACHE", str(tmp_path / "cache"))
    attributes = RunFolder(path).summary("detector")["attributes"]
    new_classifier(tiny.encoder, attributes, 128).save(path / "detector")
    return path


def test_it_scores_at_its_thresholds_and_keeps_its_review(run):
    detector = load_detector(str(run))
    assert (detector.threshold_for("en"), detector.threshold_for("it")) == (REVIEWED, TRAINED)
    for verdict in detector.score(TEXTS, ["en"] * 4):
        assert verdict["flagged"] == (verdict["toxicity"] >= REVIEWED)
        assert 0 <= verdict["threat"] <= 1


SUMMARIES = {
    "data/sources": summaries.SourcesSummary,
    "data/candidates": summaries.CandidatesSummary,
    "data/corpus": summaries.CorpusSummary,
    "data/opinions/teacher": summaries.OpinionsSummary,
    "teacher": summaries.TeacherSummary,
    "student": summaries.StudentSummary,
    "detector": summaries.DetectorSummary,
    "rewriter": summaries.GeneratorSummary,
    "editor": summaries.EditorSummary,
    "router": summaries.RouterSummary,
    "evaluation/detector": summaries.DetectorEvaluation,
    "evaluation/rewriter": summaries.RewriterEvaluation,
    "review": dict[str, summaries.Review],
}


@pytest.mark.parametrize("stage", SUMMARIES)
def test_its_records_are_of_the_types_that_the_code_is_checked_against(stage):
    record = json.loads((FORMAT_1 / stage / "stage.json").read_bytes())
    assert TypeAdapter(summaries.StageRecord).validate_python(record) == record
    checked = TypeAdapter(SUMMARIES[stage]).validate_python(record["summary"])
    # A key that the type lacks would be dropped.
    assert json.loads(json.dumps(checked)) == record["summary"]


def test_a_language_that_it_lists_for_two_rows_is_not_checked(run, tmp_path):
    assert "nl" in json.loads((run / "detector/detector.json").read_text())["checked"]
    assert load_detector(str(run)).checked == ["de", "en", "es", "it", "ru", "tr"]
    alone = shutil.copytree(run / "detector", tmp_path / "detector")
    assert load_detector(str(alone)).checked == ["de", "en", "es"]


@pytest.mark.parametrize(("answered", "is_checked"), [(40, True), (6, False)])
def test_a_review_checks_its_language_unless_it_had_a_handful_of_answers(run, answered, is_checked):
    record = RunFolder(run).record("review")
    record["summary"] = {"fi": record["summary"]["en"] | {"answered": answered}}
    (run / "review/stage.json").write_text(json.dumps(record))
    assert ("fi" in load_detector(str(run)).checked) == is_checked


def test_the_dangerous_kinds_get_cautious_cuts_where_they_have_none_of_their_own(run):
    assert load_detector(str(run)).thresholds_for("it")["threat"] == 0.15
    decision = json.loads((file := run / "detector/detector.json").read_text())
    file.write_text(json.dumps(decision | {"kind_thresholds": {"threat": 0.2}}))
    cuts = load_detector(str(run)).thresholds_for("it")
    assert (cuts["threat"], cuts["insult"]) == (0.2, TRAINED)


def test_every_path_to_it_names_the_same_model(run, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "latest").symlink_to(run)
    (tmp_path / "model").symlink_to(run / "detector")
    paths = [".", "detector", "./detector/", "editor/../detector", "~/run/", "~/run/detector"]
    paths += ["../latest", "../latest/detector", "../model", f"file://{run}/detector/"]
    expected = unbarb.load(run)
    for path in paths:
        model = unbarb.load(path)
        assert model.name == expected.name, path
        assert model.score(TEXTS, "it") == expected.score(TEXTS, "it")
        assert load_detector(path).threshold_for("en") == REVIEWED

    (run / "detector").rename(tmp_path / "elsewhere")
    (run / "detector").symlink_to(tmp_path / "elsewhere")
    assert load_detector("detector").threshold_for("en") == REVIEWED


@pytest.mark.parametrize("path", [".", "detector"])
def test_it_rewrites(run, tiny, path):
    shutil.copytree(tiny.seq2seq, run / "rewriter", dirs_exist_ok=True)
    shutil.copytree(tiny.encoder, run / "editor/embedder")
    tagger = Tagger(tiny.encoder)
    # Its weights are random, so it is told to keep every word that is not listed.
    tagger.model.classifier.bias.data[KEEP] = 100
    tagger.save(run / "editor")
    (result,) = unbarb.load(path).rewrite(["The damn bus is late"], "en", best_effort=True)
    assert result["rewrite"] == "The bus is late"
    assert has_rewriter(path)


def test_it_reports_every_stage(run):
    folder = RunFolder(run)
    assert folder.current_stages() == folder.stages()
    write_results(folder, load_config("config.yaml"))
    page = (run / "report.html").read_text()
    assert f"flagged from <b>{REVIEWED}</b>" in page
    parts = ("Reliability in tr", "<td>copy</td>", "editor at 0.8", "LLM calls", "<td>editor</td>")
    assert [part for part in parts if part not in page] == []


@pytest.mark.parametrize("path", [".", "detector"])
def test_its_sheet_gives_the_same_figures_and_can_set_another_threshold(run, path):
    before = RunFolder(run).reviews()["en"]
    command("review", "--answers", "inputs/sheet.csv", "--model", path, "--precision", 0.7)
    after = RunFolder(run).reviews()["en"]
    assert after["rewrites"] == before["rewrites"]
    assert [at["recall"] for at in after["thresholds"]] == [
        at["recall"] for at in before["thresholds"]
    ]
    assert load_detector(str(run)).threshold_for("en") == 0.5314


def test_a_sheet_that_knows_its_model_only_by_name_gives_figures_and_sets_nothing(run):
    answers = read_answers("inputs/sheet.csv", Layout())
    keys = [key._replace(model=name_version("detector")) for key in answers]
    write_sheet(run / "blank.csv", [SheetRow(key, "comment") for key in keys])
    rows = zip(read_rows("blank.csv"), answers.values(), strict=True)
    (run / "filled.json").write_text(json.dumps([row | {"answer": a} for row, a in rows]))
    said = command("review", "--answers", "filled.json", "--model", "detector", "--precision", 0.7)
    assert "flag from 0.5314" in said
    assert load_detector(str(run)).threshold_for("en") == REVIEWED


def test_its_replies_are_not_paid_for_again(run, wordlists):
    config = load_config("config.yaml")
    prompts = prompt_builder(config, wordlists, prepare(config.data).tables["pairs"])

    async def ask_again(comments):
        endpoints = endpoints_of(config)
        ledger = Ledger(run / "journal.sqlite", config.llm, endpoints)
        caller = LLMClient("a", ledger, config.llm, endpoints, backends={})
        replies = [await caller.ask("toxify", prompts.toxify(c, "en").messages) for c in comments]
        return [reply.text for reply in replies], ledger.journal.spent

    replies, spent = asyncio.run(
        ask_again(["Our choir is looking for tenors.", "The ferry was cancelled again today."])
    )
    assert replies == [
        "Our choir is looking for tenors, you stupid idiot.",
        "I'm sorry, but I can't help.",
    ]
    assert spent == pytest.approx(11 * 0.0012)


def test_a_run_that_has_changed_since_it_was_served_is_not_served_unasked(run):
    shutil.rmtree(run / "rewriter")
    served = smoke_test(ServeSettings(model=str(run)))
    assert served_detector(served).threshold_for("en") == REVIEWED
    shutil.rmtree(run / "review")
    with pytest.raises(UserError, match="publish it"):
        served_detector(served)
