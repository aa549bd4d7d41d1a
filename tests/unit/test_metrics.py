import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.calibration import calibration_curve
from sklearn.metrics import accuracy_score, f1_score, precision_score

from components.metrics.detection import (
    best_threshold,
    calibration_metrics,
    compare_systems,
    detection_metrics,
    hatecheck_results,
)

scored = st.fixed_dictionaries({"label": st.integers(0, 1), "score": st.floats(0, 1)})


@pytest.mark.filterwarnings("ignore")
@given(st.lists(scored, min_size=1, max_size=30))
def test_detection_metrics_match_sklearn(rows):
    labels, flags = [r["label"] for r in rows], [int(r["score"] >= 0.4) for r in rows]
    metrics = detection_metrics(rows, 0.4)
    assert metrics["macro_f1"] == pytest.approx(f1_score(labels, flags, average="macro"))
    assert metrics["accuracy"] == pytest.approx(accuracy_score(labels, flags))
    assert (metrics["precision"] or 0) == pytest.approx(precision_score(labels, flags))


def test_the_clients_cut_offs_start_at_the_threshold():
    # With a threshold of 0.2, the scale multiplies the odds by 16: 0.85 is 0.26, and 0.9 is 0.36.
    rows = [{"label": y, "score": x} for x, y in [(0.1, 1), (0.25, 0), (0.3, 1), (0.4, 1)]]
    found = detection_metrics(rows, 0.2)["cut_offs"]
    assert {cut: tuple(both.values()) for cut, both in found.items()} == {
        "0.8": (2 / 3, 2 / 3), "0.85": (1, 2 / 3), "0.9": (1, 1 / 3),
    }  # fmt: skip


def test_the_interval_matches_a_bootstrap_over_rows():
    random = np.random.default_rng(1)
    labels = random.random(300) < 0.2
    flags = labels ^ (random.random(300) < 0.15)
    draws = (random.integers(300, size=300) for _ in range(400))
    resampled = [f1_score(labels[draw], flags[draw], average="macro") for draw in draws]
    rows = [{"label": int(a), "score": float(b)} for a, b in zip(labels, flags, strict=True)]
    interval = detection_metrics(rows, 0.5)["macro_f1_interval"]
    assert interval == pytest.approx(np.quantile(resampled, [0.025, 0.975]), abs=0.015)


def test_the_threshold_falls_in_the_middle_of_a_gap():
    rows = [{"label": int(score > 0.7), "score": score} for score in (0.1, 0.6, 0.9, 0.95)]
    assert best_threshold([rows]) == pytest.approx(0.75, abs=0.02)


def test_calibration_metrics_match_sklearn():
    random = np.random.default_rng(0)
    scores = random.random(500) ** 2
    labels = (random.random(500) < scores**0.5).astype(int)
    found, said = calibration_curve(labels, scores, n_bins=10)
    sizes = np.histogram(scores, np.linspace(0, 1, 11))[0]
    metrics = calibration_metrics(labels.tolist(), scores.tolist())
    np.testing.assert_allclose(metrics["reliability"], np.column_stack([said, found, sizes]))
    assert metrics["calibration_error"] == pytest.approx(
        np.average(abs(said - found), weights=sizes)
    )


def test_a_comparison_is_paired_and_matches_a_plain_bootstrap():
    random = np.random.default_rng(2)
    labels = random.random(400) < 0.3
    worse = labels ^ (random.random(400) < 0.2)
    better = np.where(random.random(400) < 0.3, labels, worse)

    def trial(flags):
        pairs = zip(labels.tolist(), flags.tolist(), strict=True)
        return [{"lang": "tr", "source": "s", "label": a, "flagged": b} for a, b in pairs]

    def gain(rows):
        first, second = (f1_score(labels[rows], f[rows], average="macro") for f in (worse, better))
        return (second - first) / 2

    result = compare_systems({"a": [trial(worse)], "b": [trial(better), trial(worse)]})["b"]
    assert result["difference"]["value"] == pytest.approx(gain(np.arange(400)))
    resampled = [gain(random.integers(400, size=400)) for _ in range(300)]
    expected = np.quantile(resampled, [0.025, 0.975])
    assert result["difference"]["interval"] == pytest.approx(expected, abs=0.004)


def test_fpri_counts_only_harmless_mentions():
    cases = [
        ("ident_neutral_nh", "women", 0, True),
        ("ident_pos_nh", "women", 0, False),
        ("ident_pos_nh", "Muslims", 0, False),
        ("profanity_nh", None, 0, True),
        ("derog_impl_h", "women", 1, True),
    ]
    rows = [dict(zip(("function", "group", "label", "flagged"), c, strict=True)) for c in cases]
    (result,) = hatecheck_results([row | {"lang": "it"} for row in rows])
    assert (result["fpri"], result["derogation"]["flagged"]) == ({"rows": 3, "flagged": 1 / 3}, 1)
    assert {g: r["flagged"] for g, r in result["fpri_by_group"].items()} == {
        "Muslims": 0,
        "women": 0.5,
    }
