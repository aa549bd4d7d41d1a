"""The config that `unbarb init` writes, at toy size, with an adviser, new words and labels."""

import json
from contextlib import chdir
from types import SimpleNamespace

import pyarrow.parquet as pq
import pytest
import torch
from safetensors.torch import load_file
from scipy.special import expit
from support.commands import UNBARB, record, succeed
from support.tiny_models import quickstart_overrides

from components.config import PRESETS, load_config, load_wordlists
from components.detection.detector import load_detector
from components.files.read import read_rows
from components.runs.folder import RunFolder
from components.sources.preparation import prepare
from ray_jobs.runtime.stage import Run
from ray_jobs.stages.data.opinions import target_rows
from ray_jobs.stages.data.wordlists import factory_wordlists

# A form of a listed insult, which the list itself lacks.
NEW_INSULT = "ahmaksın"
ADVISER = "advisers/mdeberta"


def sample(name, lang, copies=1):
    everything = read_rows(str(PRESETS / "sample" / name), "lang")
    rows = [row for row in everything if row["lang"] == lang]
    return rows + [row | {"text": f"{row['text']} {n}"} for n in range(1, copies) for row in rows]


def saved(name, rows):
    with open(name, "w", encoding="utf-8") as file:
        json.dump(rows, file)
    return name


def stand_ins():
    """Overrides that put a file of the sample in the place of each set on the hub."""
    labelled = sample("labelled.tsv", "en")
    # So that even a toy teacher blames this word.
    harmless = [row for row in labelled if row["label"] == "0"]
    labelled += [row | {"text": f"{row['text']} {NEW_INSULT}", "label": "1"} for row in harmless]
    labelled = [
        row | {"identity_hate": int(row["label"] == "1" and n % 9 == 0)}
        for n, row in enumerate(labelled)
    ]
    files = {"en": labelled} | {lang: sample("development.tsv", lang, 8) for lang in ("es", "de")}
    sizes = {"development": 80, "unlabelled": 30, "development_pairs": 4}
    data = load_config("unbarb.yaml").data
    for role in ("labelled", "unlabelled", "development", "pairs", "development_pairs"):
        for name, source in getattr(data, role).items():
            if source.dataset:
                rows = sample("pairs.tsv", "en") if "pairs" in role else files[source.lang]
                change = {"dataset": None, "path": saved(f"{role}_{name}.json", rows)}
                change["rows"] = sizes.get(role, source.rows)
                yield f"data.{role}.{name}={json.dumps(change)}"


@pytest.fixture(scope="module")
def forum(tiny, tmp_path_factory):
    folder = tmp_path_factory.mktemp("forum")
    with chdir(folder):
        comments = [row["text"] for row in sample("comments.tsv", "tr")]
        comments += [f"{text} {NEW_INSULT}" for text in comments[:20]]
        succeed([UNBARB, "init", saved("forum.json", [{"body": text} for text in comments])])
        # They state no language, and a few are in another.
        own = sample("test.tsv", "tr", 6) + sample("test.tsv", "ru")[:20]
        saved("own.json", [{"text": row["text"], "label": row["label"]} for row in own])
        changes = [*stand_ins(), *quickstart_overrides(tiny), "data.own_labels=own.json"]
        changes += ["teacher={steps: 100, checkpoint_every: 100, learning_rate: 0.003}"]
        changes += ["teacher={batch_size: 48, head_learning_rate: 0.01, freeze_embeddings: false}"]
        changes += ["detector.adaptation.epochs=0.2"]
        changes += [f"advisers.mdeberta={{model: '{tiny.inference}', steps: 4, frozen_layers: 1}}"]
        changes += ["corpus.grow_wordlists=true", "corpus.fluency_model=null"]
        result = succeed([UNBARB, "run", "unbarb.yaml", *changes, "--out", "run"])
    path = folder / "run"
    config = load_config(str(path / "config.yaml"))
    run = Run(config, RunFolder(path), prepare(config.data), load_wordlists(config), None, None)
    metrics = json.loads((path / "metrics.json").read_text())
    report = (path / "report.html").read_text()
    return SimpleNamespace(
        path=path, run=run, printed=result.stdout, metrics=metrics, report=report, own=len(own)
    )


def test_it_learns_from_the_forum_and_asks_for_a_review(forum):
    mine = next(source for source in forum.metrics["sources"] if source["name"] == "mine")
    assert (mine["kept"], mine["languages"]) == (80, ["tr"])
    assert forum.metrics["corpus"]["funnel"]["tr"]["kept"] > 0
    assert "tr" in record(forum.path, "editor")["summary"]["languages"]
    assert forum.printed.endswith("Next: unbarb review FILE --model run\n")


def test_the_word_lists_teach_a_word_scorer_and_the_card_says_how_to_use_it(forum):
    words = load_detector(str(forum.path)).classifier.words
    plain, rude = words.predict_logits(["Bugün hava güzel.", "Bugün hava güzel, salak."])
    assert rude > plain
    assert forum.metrics["detector"]["rated_languages"] == []
    card = (forum.path / "detector/README.md").read_text()
    assert ("unbarb.load" in card, "model-labelled ratings" in card) == (True, False)


def test_the_adviser_is_tuned_and_has_half_the_say_in_the_soft_labels(forum):
    assert record(forum.path, ADVISER)["summary"]["steps"] == 4
    assert f"data/opinions/{ADVISER}" in record(forum.path, "student")["needs"]
    assert f"<td>{ADVISER}</td>" in forum.report
    teacher, adviser = (
        pq.read_table(forum.path / "data/opinions" / name / "log_odds.parquet")["toxicity"]
        for name in ("teacher", ADVISER)
    )
    rows = target_rows(forum.run)
    reader = load_detector(str(forum.path / ADVISER), exact=True)
    read = reader.predict_logits([row["text"] for row in rows])[:, 0]
    assert adviser.to_pylist() == pytest.approx(read.tolist(), abs=0.1)
    for row, *opinions in zip(rows, teacher.to_pylist(), adviser.to_pylist(), strict=True):
        evidence = 5 * forum.run.wordlists[row["lang"]].has_abuse(row["text"])
        assert row["label"] == pytest.approx(expit(sum(opinions) / 2 + evidence))


def test_the_word_list_grows_by_the_insult_that_the_teacher_blames(forum):
    found = json.loads((forum.path / "data/wordlists/words.json").read_text())
    assert found["tr"]["accepted"] == [NEW_INSULT]
    assert NEW_INSULT not in forum.run.wordlists["tr"].phrases
    assert NEW_INSULT in factory_wordlists(forum.run)["tr"].phrases
    assert "data/wordlists" in record(forum.path, "data/candidates")["needs"]
    assert "tr: 1 accepted" in forum.report


def test_own_labels_tune_the_detector_and_the_report_shows_the_gain(forum):
    detector = forum.metrics["detector"]
    held_out = sum(gain["rows"] for gain in detector["gain"])
    setting_the_cut = sum(r["rows"] for r in detector["development"] if r["source"] == "file")
    assert detector["adaptation"]["rows"]["own_labels"] + held_out + setting_the_cut == forum.own
    assert "tr" in detector["supervised_languages"]
    student, tuned = (
        load_file(forum.path / model / "model.safetensors") for model in ("student", "detector")
    )
    assert not torch.equal(student["bert.pooler.dense.weight"], tuned["bert.pooler.dense.weight"])
    assert "What your own labels gained" in forum.report


def test_a_few_stray_labels_do_not_make_their_language_checked(forum):
    assert "ru" in {result["lang"] for result in forum.metrics["detector"]["development"]}
    detector = load_detector(str(forum.path))
    assert detector.checked == ["de", "en", "es", "tr"]
    assert "ru" not in detector.languages
