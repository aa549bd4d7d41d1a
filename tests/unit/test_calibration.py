from types import SimpleNamespace

import numpy as np
import pytest
import torch
from scipy.special import expit
from sklearn.calibration import _sigmoid_calibration
from sklearn.metrics import roc_auc_score

from components.config import Config
from components.core.errors import UserError
from components.detection.classifier import load_classifier, new_classifier
from components.distillation.calibration import (
    calibrate,
    drift_sample,
    kind_thresholds,
    language_thresholds,
    platt,
)
from components.distillation.heads import (
    calibrate_head,
    has_bias,
    head_inputs,
    kind_sample,
    refit_kinds,
)
from components.distillation.ratings import HELD_OUT
from components.review.estimates import BandCounts, at_each_threshold, lowest_with_precision
from components.sources.preparation import PreparedData
from ray_jobs.stages.detector import calibration_inputs, calibration_rows, decide


@pytest.mark.parametrize("seed", range(3))
def test_platt_scaling_matches_sklearn(seed):
    random = np.random.default_rng(seed)
    log_odds = random.normal(0, 3, 300)
    labels = (random.random(300) < expit(0.5 * log_odds - 1)).astype(int)
    expected = [-value for value in _sigmoid_calibration(log_odds, labels)]
    assert platt(log_odds, labels, np.ones(300), True) == pytest.approx(expected, abs=1e-3)


def test_kinds_that_are_unknown_mostly_for_harmless_rows_do_not_raise_the_scores():
    def row(label, insult):
        log_odds = {"toxicity": 0.0, "insult": 0.0}
        return {"source": "a", "label": label, "insult": insult, "log_odds": log_odds}

    rows = [row(1, 1)] * 100 + [row(0, 0)] * 300 + [row(0, None)] * 600
    _, offset = calibrate([rows], rows, True)["insult"]
    assert expit(offset) == pytest.approx(0.1, abs=0.005)


@pytest.mark.parametrize(("base", "offset"), [("encoder", -1.5), ("decoder", 0)])
def test_the_saved_weights_hold_the_calibration(tiny, tmp_path, base, offset):
    texts = ["you idiot", "good morning to you"]
    classifier = new_classifier(getattr(tiny, base), ["toxicity", "threat", "insult"], 32)
    classifier.save(tmp_path)
    assert has_bias(tmp_path) == bool(offset)
    calibrate_head(tmp_path, {"toxicity": (0.5, offset), "insult": (2.0, 0)})
    expected = classifier.predict_logits(texts) * torch.tensor([0.5, 1, 2]) + torch.tensor(
        [offset, 0, 0]
    )
    torch.testing.assert_close(load_classifier(str(tmp_path)).predict_logits(texts), expected)


@pytest.mark.parametrize("base", ["encoder", "decoder"])
def test_refitted_kinds_tell_threats_from_insults_and_toxicity_stays(tiny, tmp_path, base):
    endings = ["you", "today", "again and again", "at the library", "now", "here", "my friend"]
    rows = [
        {"text": f"{start} {end}", "label": 1, "threat": threat, "insult": 1 - threat}
        for start, threat in (("I will kill", 1), ("what an idiot", 0))
        for end in endings
    ]
    kinds, texts = ["threat", "insult"], [row["text"] for row in rows]
    classifier = new_classifier(getattr(tiny, base), ["toxicity", *kinds], 32)
    classifier.save(tmp_path)
    sample = kind_sample([*rows, rows[0] | dict.fromkeys(kinds)], kinds, 0)
    states = head_inputs(classifier, [row["text"] for row in sample]).tolist()
    refit_kinds(tmp_path, [r | {"state": s} for r, s in zip(sample, states, strict=True)], kinds)
    after = load_classifier(str(tmp_path)).predict_logits(texts)
    for column, kind in enumerate(kinds, 1):
        assert roc_auc_score([row[kind] for row in rows], after[:, column]) > 0.95
    assert torch.equal(after[:, 0], classifier.predict_logits(texts)[:, 0])


def test_the_sample_for_kinds_keeps_rare_cases_and_the_rates():
    rows = [{"label": 0, "threat": 0}] * 6000 + [{"label": 1, "threat": 1}] * 7
    sample = kind_sample(rows, ["threat"], 0)
    assert [row["weight"] for row in sample] == [10] * 600 + [1] * 7


def test_a_threshold_follows_half_of_its_languages_drift():
    log_odds = np.random.default_rng(0).normal(-2, 2, 300)

    def rows(lang, shift, count=300):
        return [{"lang": lang, "score": expit(x + shift)} for x in log_odds[:count]]

    unlabelled = rows("tr", -2) + rows("it", 1) + rows("en", 3) + rows("fi", 3, count=50)
    found = language_thresholds(0.5, rows("es", 0), drift_sample(unlabelled, ["en"]))
    assert found == pytest.approx({"tr": expit(-1), "it": expit(0.5)}, abs=2e-3)


def test_a_rare_kind_gets_a_low_threshold_and_one_with_a_handful_of_cases_gets_none():
    cases = [(0, 0.01)] * 200 + [(1, 0.3)] * 10
    rows = [{"threat": y, "insult": 0, "scores": {"threat": x, "insult": x}} for y, x in cases]
    assert kind_thresholds(rows) == {"threat": pytest.approx(0.15, abs=0.14)}
    assert kind_thresholds(rows[:-1]) == {}


def scored(source, lang, toxic, harmless, shift=0):
    """The first three of the toxic rows are threats."""
    labels = [1] * toxic + [0] * harmless
    noise = np.random.default_rng(0).normal(shift - 2, 1.5, len(labels))
    return [
        {"source": source, "lang": lang, "label": label, "threat": int(n < min(3, toxic))}
        | {"log_odds": dict.fromkeys(("toxicity", "threat"), 3 * label + noise[n])}
        for n, label in enumerate(labels)
    ]


def run_with(development, labelled=(), own=(), config=None):
    tables = {"development": development, "labelled": [*scored("a", "en", 50, 50), *labelled]}
    tables |= {"own_labels": [row | {"id": "2"} for row in own]}
    tables |= {"rated": [], "unlabelled": scored("mine", "tr", 30, 270, shift=-2)}
    terminal = SimpleNamespace(said=(said := []), say=said.append)
    return SimpleNamespace(
        config=config or Config(), data=PreparedData(tables, []), terminal=terminal
    )


def decision(run):
    rows = run.data.tables["development"] + run.data.tables["own_labels"]
    found = decide(calibration_rows(rows, run), run, True)
    return {key: value for key, value in found.items() if key != "development"}


SPANISH = scored("a", "es", 60, 300) + scored("b", "en", 60, 300, shift=2)


@pytest.mark.parametrize("lang", ["tr", "es", "fi"])
@pytest.mark.parametrize("role", ["development", "labelled", "own"])
@pytest.mark.parametrize(("toxic", "harmless"), [(1, 1), (9, 40)])
def test_a_handful_of_rows_moves_no_scale_and_no_threshold(role, lang, toxic, harmless):
    few = [row | {"threat": None} for row in scored("c", lang, toxic, harmless, shift=-4)]
    run = run_with(SPANISH + few) if role == "development" else run_with(SPANISH, **{role: few})
    expected = decision(run_with(SPANISH))
    assert decision(run) == expected
    assert ([*expected["thresholds"]], [*expected["calibration"]]) == (["tr"], ["toxicity"])
    assert expected["kind_thresholds"] == {}


def test_ratings_set_their_languages_threshold_unless_people_labelled_it(monkeypatch):
    def decided(shift, own=()):
        ratings = scored(HELD_OUT, "tr", 60, 300, shift)
        monkeypatch.setattr("ray_jobs.stages.detector.held_out_ratings", lambda run: ratings)
        run = run_with(SPANISH, own=own)
        found = decide(calibration_rows(SPANISH + list(own), run), run, True)
        assert [result["rows"] for result in found["agreement"]] == [360]
        assert HELD_OUT not in {result["source"] for result in found["development"]}
        return found["thresholds"]["tr"]

    assert decided(-2) < decided(2) - 0.1
    own = scored("mine", "tr", 60, 300)
    assert decided(-2, own) == decided(2, own)


def test_enough_own_labels_do_move_it():
    found = decision(run_with(SPANISH, own=scored("c", "tr", 10, 10, shift=-4)))
    assert found["calibration"] != decision(run_with(SPANISH))["calibration"]
    assert found["thresholds"] == {}


def test_small_sets_count_together_and_with_too_few_in_all_the_run_says_so():
    halves = scored("rude", "es", 60, 0) + scored("polite", "es", 0, 300)
    scattered = [row for lang in ("es", "de", "fi") for row in scored("a", lang, 4, 4)]
    for rows in (halves, scattered):
        assert "toxicity" in decision(run_with(rows))["calibration"]
    found = decision(run := run_with(scattered[:16]))
    assert (found["threshold"], found["thresholds"], found["calibration"]) == (0.5, {}, {})
    assert "10 toxic and 10 harmless" in run.terminal.said[0]


def test_a_set_that_only_measures_never_sets_the_threshold():
    config = Config(data={"development": {"a": {"path": "a.csv", "sets_threshold": False}}})
    assert decision(run_with(scored("a", "es", 60, 300), config=config))["threshold"] == 0.5


def test_a_stored_detector_is_redone_only_if_a_handful_of_rows_had_a_part_in_it():
    ample = [row | {"threat": None} for row in SPANISH]
    plain = calibration_inputs(run_with(ample))
    assert calibration_inputs(run_with(ample, scored("c", "fi", 10, 10))) == plain
    assert calibration_inputs(run_with(ample, scored("c", "fi", 1, 1))) != plain


@pytest.mark.parametrize(
    "bands",
    [
        [BandCounts(0, 900, 3, 0), BandCounts(0.5, 100, 3, 3)],
        [BandCounts(0, 900, 90, 0), BandCounts(0.5, 100, 10, 9)],
        [BandCounts(0, 900, 90, 30), BandCounts(0.5, 100, 4, 4)],
    ],
)
def test_a_handful_of_answers_sets_no_threshold(bands):
    with pytest.raises(UserError, match="too few answers"):
        lowest_with_precision(at_each_threshold(bands), 0.8)
