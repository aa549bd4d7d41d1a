import numpy as np
import pytest
import torch
from scipy.special import expit
from sklearn.calibration import _sigmoid_calibration

from components.detection.calibration import calibrate, has_offset, platt, write_into_head
from components.detection.loading import load_classifier, new_classifier
from components.detection.thresholds import drift_sample, language_thresholds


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
    assert has_offset(tmp_path) == bool(offset)
    write_into_head(tmp_path, {"toxicity": (0.5, offset), "insult": (2.0, 0)})
    expected = classifier.read(texts) * torch.tensor([0.5, 1, 2]) + torch.tensor([offset, 0, 0])
    torch.testing.assert_close(load_classifier(str(tmp_path)).read(texts), expected)


def test_a_threshold_follows_half_of_its_languages_drift():
    log_odds = np.random.default_rng(0).normal(-2, 2, 300)

    def rows(lang, shift, count=300):
        return [{"lang": lang, "score": expit(x + shift)} for x in log_odds[:count]]

    unlabelled = rows("tr", -2) + rows("it", 1) + rows("en", 3) + rows("fi", 3, count=50)
    found = language_thresholds(0.5, rows("es", 0), drift_sample(unlabelled, ["en"]))
    assert found == pytest.approx({"tr": expit(-1), "it": expit(0.5)}, abs=2e-3)
