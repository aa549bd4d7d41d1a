import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, f1_score, precision_score

from components.metrics.detection import best_threshold, detection_metrics
from components.metrics.rewriting import rewriting_metrics

scored = st.fixed_dictionaries({"label": st.integers(0, 1), "score": st.floats(0, 1)})


@pytest.mark.filterwarnings("ignore")
@given(st.lists(scored, min_size=1, max_size=30))
def test_detection_metrics_match_sklearn(rows):
    labels, flags = [r["label"] for r in rows], [int(r["score"] >= 0.4) for r in rows]
    metrics = detection_metrics(rows, 0.4)
    assert metrics["macro_f1"] == pytest.approx(f1_score(labels, flags, average="macro"))
    assert metrics["accuracy"] == pytest.approx(accuracy_score(labels, flags))
    assert (metrics["precision"] or 0) == pytest.approx(precision_score(labels, flags))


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


def test_the_product_is_taken_for_each_row():
    rows = [
        {"output": "all good", "references": ["zzz", "all good"], "similarity": 0.5, "toxicity": 0},
        {"output": "all good", "references": ["all good"], "similarity": 1, "toxicity": 1},
    ]
    expected = {"neutrality": 0.5, "similarity": 0.75, "chrf": 1, "product": 0.25}
    assert rewriting_metrics(rows, judged=True) == pytest.approx(expected)
    assert rewriting_metrics(rows, judged=False)["product"] is None
