import csv
import json
import random
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from support.files import command, saved

import unbarb
from components.config import PRESETS
from components.detection.detector import load_detector
from components.files.comments import Layout
from components.files.read import read_rows
from components.review.estimates import BandCounts, at_each_threshold
from components.review.sampling import draw_bands
from components.review.sheet import SheetKey, SheetRow, read_answers, write_sheet

COMMENTS = [row["text"] for row in read_rows(str(PRESETS / "sample" / "labelled.tsv"))]
UNMEASURED = {"development": [], "calibration": {}, "thresholds": {}}


@pytest.mark.parametrize("toxic", [0, 3, 17, 20])
def test_one_band_has_clopper_and_pearsons_interval(toxic):
    (result,) = at_each_threshold([BandCounts(0, 900, 20, 1), BandCounts(0.5, 100, 20, toxic)])
    expected = binomtest(toxic, 20).proportion_ci(method="exact")
    assert result["precision"]["interval"] == pytest.approx(expected, abs=0.01)


def test_an_answer_weighs_as_many_comments_as_it_stands_for():
    bands = [BandCounts(0, 800, 10, 1), BandCounts(0.3, 150, 10, 4), BandCounts(0.6, 50, 10, 8)]
    found = [r[m]["value"] for r in at_each_threshold(bands) for m in ("precision", "recall")]
    assert found == pytest.approx([100 / 200, 100 / 180, 40 / 50, 40 / 180])


@given(
    st.lists(st.integers(0, 20), min_size=1, max_size=400), st.integers(0, 21), st.integers(20, 200)
)
def test_bands_hold_every_comment_once_however_scores_are_tied(scores, cut, rows):
    bands = draw_bands(scores, cut, rows, random.Random(0))
    for band, end in zip(bands, [*(band.low for band in bands[1:]), 99], strict=True):
        assert band.size == sum(band.low <= score < end for score in scores)
        assert band.drawn
        assert all(band.low <= scores[place] < end for place in band.drawn)
    assert sum(band.size for band in bands) == len(scores)
    assert abs(sum(len(band.drawn) for band in bands) - min(rows, len(scores))) <= 2
    assert cut in [band.low for band in bands] or cut > max(scores)


def test_the_intervals_cover_the_truth_where_labels_are_hidden(monkeypatch):
    monkeypatch.setattr("components.review.estimates.DRAWS", 1000)
    numbers = np.random.default_rng(0)
    labels = numbers.random(4000) < 0.12
    scores = (1 / (1 + np.exp(2.5 - 2.5 * labels - 1.3 * numbers.normal(size=4000)))).round(4)
    truth = {"precision": labels[scores >= 0.4].mean(), "recall": (scores[labels] >= 0.4).mean()}
    results = []
    for seed in range(200):
        bands = draw_bands(scores.tolist(), 0.4, 200, random.Random(seed))
        tallies = [BandCounts(b.low, b.size, len(b.drawn), labels[b.drawn].sum()) for b in bands]
        results += (r for r in at_each_threshold(tallies) if r["threshold"] == 0.4)
    for measure, widest in (("precision", 0.25), ("recall", 0.45)):
        low, high = np.array([result[measure]["interval"] for result in results]).T
        assert np.mean((low <= truth[measure]) & (truth[measure] <= high)) >= 0.94
        assert np.median(high - low) < widest
        assert np.mean([r[measure]["value"] for r in results]) == pytest.approx(
            truth[measure], abs=0.02
        )


def write_record(run, stage, build, summary):
    record = {"build": build, "needs": {}, "seconds": 1, "summary": summary}
    saved(run, f"{stage}/stage.json", json.dumps(record))


@pytest.fixture
def run(tiny, tmp_path, monkeypatch):
    """Its detector is a toy, and `sheet.csv` is drawn from it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("UNBARB_CACHE", str(tmp_path / "cache"))
    run = tmp_path / "run"
    shutil.copytree(tiny.classifier, run / "detector")
    scores = [v["toxicity"] for v in load_detector(tiny.classifier).score(COMMENTS)]
    decision = {"threshold": float(np.quantile(scores, 0.7)), "languages": ["en"]}
    saved(run, "detector/detector.json", json.dumps(decision))
    saved(run, "manifest.json", '{"product": "unbarb", "format": 1}')
    saved(run, "config.yaml", "demonstration: true")
    write_record(run, "data/sources", "a", {"sources": []})
    write_record(run, "detector", "a", decision | UNMEASURED | {"model": "m"})
    rows = [{"text": text, "lang": "en"} for text in COMMENTS] + [{"text": "Sağ ol", "lang": "tr"}]
    saved(tmp_path, "forum.json", json.dumps(rows))
    command("review", "forum.json", "--model", run, "-o", "sheet.csv", "--rows", 100)
    return run


def answer(run, is_toxic, change=lambda rows: rows):
    """As a Turkish Excel saves it, after sorting."""
    rows = sorted(read_rows("sheet.csv"), key=lambda row: row["comment"])
    verdicts = unbarb.load(run).score(row["comment"] for row in rows)
    for row, verdict in zip(rows, verdicts, strict=True):
        row["answer"] = "Evet" if is_toxic(verdict["toxicity"]) else "hayır "
    with open("answers.csv", "w", newline="", encoding="utf-8-sig") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(change(rows))
    return ["review", "--answers", "answers.csv", "--model"]


@pytest.mark.parametrize("store", ["", "file://"])
def test_a_chosen_precision_sets_that_languages_threshold_until_the_detector_changes(run, store):
    before, location = load_detector(str(run)), f"{store}{run}"
    scores = np.array([verdict["toxicity"] for verdict in before.score(COMMENTS)])
    truly_from = np.quantile(scores, 0.9)
    review = answer(run, lambda score: score >= truly_from)
    assert "(so far)" in command(*review, location)
    assert load_detector(location).threshold_for("en") == before.threshold_for("en")

    command(*review, location, "--precision", 0.95)
    command(*review, location)
    after = load_detector(location)
    flagged = np.array([verdict["flagged"] for verdict in after.score(COMMENTS, ["en"] * 420)])
    assert 20 <= flagged.sum() <= 42
    assert (scores[flagged] >= truly_from).all()
    assert (after.threshold_for("tr"), after.checked) == (before.threshold_for("tr"), ["en"])
    assert after.name != before.name
    assert after.at_its_strictest().threshold_for("en") == before.threshold_for("en")
    assert f"flagged from <b>{after.threshold_for('en')}</b>" in (run / "report.html").read_text()

    write_record(run, "detector", "trained again", {"development": []})
    assert load_detector(location).threshold_for("en") == before.threshold_for("en")
    assert "Draw a new one" in command(*review, location, status=1)


def test_the_sheet_shows_no_score_and_is_never_written_over(run):
    rows = list(read_rows("sheet.csv"))
    assert (len(rows), [*rows[0]]) == (100, ["question", "comment", "answer", "rewrite", "key"])
    scores = [verdict["toxicity"] for verdict in unbarb.load(run).score(r["comment"] for r in rows)]
    assert abs(np.corrcoef(scores, range(100))[0, 1]) < 0.3
    assert "exists" in command("review", "forum.json", "--model", run, "-o", "sheet.csv", status=1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: [row | {"answer": ""} for row in rows], "no answers yet"),
        (lambda rows: rows[:5], "Only 5 rows are answered"),
        (lambda rows: [rows[0] | {"answer": "maybe"}], "line 2: the label 'maybe'"),
        (lambda rows: [rows[0] | {"key": rows[0]["key"][:-6]}], "line 2: its key"),
        (lambda rows: [*rows, rows[0] | {"answer": "yes"}], "opposite answer"),
    ],
)
def test_answers_that_cannot_be_used_change_nothing(run, change, message):
    review = answer(run, lambda score: False, change)
    assert message in command(*review, run, "--precision", 0.8, status=1)
    assert not (run / "review").exists()


@pytest.mark.parametrize(("lang", "yes", "no"), [("pt", "Sim", "não"), ("id", "ya", "tak")])
def test_answers_may_be_in_the_comments_language(lang, yes, no, tmp_path):
    keys = [SheetKey(number, "toxic", "model", lang, 0, 2, 2) for number in range(2)]
    write_sheet(tmp_path / "a.csv", [SheetRow(key, "comment") for key in keys])
    rows = zip(read_rows(str(tmp_path / "a.csv")), (yes, no), strict=True)
    filled = saved(tmp_path, "a.json", json.dumps([row | {"answer": a} for row, a in rows]))
    assert read_answers(filled, Layout()) == {keys[0]: 1, keys[1]: 0}


def test_a_run_with_half_a_rewriter_is_reviewed_without_it(run, caplog):
    write_record(run, "rewriter", "a", {})
    saved(run, "rewriter/rewriter.json", "{}")
    command("review", "forum.json", "--model", run, "-o", "second.csv", "--rows", 20)
    assert "The sheet will have no rewrites" in caplog.text
    assert not any(row["rewrite"] for row in read_rows("second.csv"))


def test_a_precision_out_of_reach_keeps_the_results_and_the_threshold(run):
    cut, review = load_detector(str(run)).threshold_for("en"), answer(run, lambda score: False)
    assert "No threshold reaches" in command(*review, run, "--precision", 0.8, status=1)
    assert load_detector(str(run)).threshold_for("en") == cut
    assert "Your review: English" in (run / "report.html").read_text()


def test_blank_answers_are_counted_and_not_taken_as_no(run):
    def half(rows):
        return [row | {"answer": ""} if n % 4 == 0 else row for n, row in enumerate(rows)]

    assert "25 were left blank" in command(*answer(run, lambda score: True, half), run)
    found = json.loads((run / "metrics.json").read_text())["review"]["en"]
    assert {at["precision"]["value"] for at in found["thresholds"]} == {1}
