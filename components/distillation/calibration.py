"""From a classifier's log-odds to its decisions: Platt scaling, and then the thresholds."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit, logit

from components.core.rows import Row, group_by, has_enough, is_enough
from components.core.scores import KINDS, TOXICITY
from components.metrics.detection import best_threshold
from components.runs.summaries import Calibration

FLATTEST = 0.05

QUANTILE, FOLLOWING = 0.85, 0.5
FEWEST_ROWS, MOST_ROWS = 200, 600
FEWEST_TOXIC_ROWS = 50
# A dozen cases can put the best threshold so low that plain insults count as threats.
LOWEST_FOR_A_KIND = 0.1


def calibrate(
    toxicity_sets: Sequence[Sequence[Row]], all_rows: Sequence[Row], with_bias: bool
) -> Calibration:
    """Rows have `log_odds` by attribute. Each of the sets counts the same."""
    rows = [row for rows in toxicity_sets for row in rows]
    weights = [len(rows) / len(toxicity_sets) / len(s) for s in toxicity_sets for _ in s]
    samples = {TOXICITY: (rows, [row["label"] for row in rows], weights)}
    for kind in (kind for kind in all_rows[0]["log_odds"] if kind != TOXICITY):
        known = [row for row in all_rows if row.get(kind) is not None]
        samples[kind] = known, [row[kind] for row in known], _sample_weights(known, all_rows)
    return {
        name: platt([row["log_odds"][name] for row in rows], labels, weights, with_bias)
        for name, (rows, labels, weights) in samples.items()
        if is_enough(sum(labels), len(labels))
    }


def platt(
    log_odds: Sequence[float], labels: Sequence[int], weights: Sequence[float], with_bias: bool
) -> tuple[float, float]:
    x, y, w = np.array(log_odds), np.array(labels), np.array(weights)
    # Platt's softened labels keep the scale finite on a small set that separates perfectly.
    positives, negatives = y.sum(), len(y) - y.sum()
    targets = np.where(y, (positives + 1) / (positives + 2), 1 / (negatives + 2))

    def loss(line: Sequence[float]) -> float:
        z = line[0] * x + line[1]
        return float(-w @ (targets * log_expit(z) + (1 - targets) * log_expit(-z)))

    bounds = [(FLATTEST, None), (None, None) if with_bias else (0, 0)]
    scale, offset = minimize(loss, np.array([1.0, 0.0]), bounds=bounds).x
    return float(scale), float(offset)


def with_scores(rows: Sequence[Row], calibration: Mapping[str, Sequence[float]]) -> list[Row]:
    """Adds `scores` by attribute, and toxicity's as `score`."""

    def scored(row: Row) -> Row:
        lines = ((name, x, *calibration.get(name, (1, 0))) for name, x in row["log_odds"].items())
        scores = {name: float(expit(scale * x + offset)) for name, x, scale, offset in lines}
        return row | {"scores": scores, "score": scores[TOXICITY]}

    return [scored(row) for row in rows]


def _sample_weights(known: Sequence[Row], rows: Sequence[Row]) -> list[float]:
    """How many rows each stands for. Kinds are unknown more often for harmless rows."""
    present = Counter((row["source"], row["label"]) for row in known)
    everyone = Counter((row["source"], row["label"]) for row in rows)
    return [everyone[key] / present[key] for key in ((r["source"], r["label"]) for r in known)]


def calibration_sets(development: Sequence[Row], familiar: Collection[str]) -> list[list[Row]]:
    """The sets that toxicity's scale and threshold come from.

    Each counts the same, so small ones are pooled by language or left out. A model is surer in the
    `familiar` languages of its labels, so the others stand better for targets.
    """
    sets = group_by(development, "source", "lang").values()
    rest = (row for rows in sets if not has_enough(rows) for row in rows)
    usable = [*filter(has_enough, [*sets, *group_by(rest, "lang").values()])]
    unfamiliar = [rows for rows in usable if rows[0]["lang"] not in familiar]
    return unfamiliar or usable or [*filter(has_enough, [list(development)])]


def drift_sample(unlabelled: Sequence[Row], with_labels: Collection[str]) -> list[Row]:
    return [
        row
        for (lang,), rows in group_by(unlabelled, "lang").items()
        if lang not in with_labels and len(rows) >= FEWEST_ROWS
        for row in rows[:MOST_ROWS]
    ]


def language_thresholds(
    threshold: float, development: Sequence[Row], sample: Sequence[Row]
) -> dict[str, float]:
    """For languages with no labels, from the `threshold` that was chosen on `development`.

    Scores drift between languages. A high quantile of unlabelled text shows the drift, but also how
    much of that text is toxic, so the threshold follows it only part of the way.
    """

    def level(rows: Sequence[Row]) -> float:
        return float(logit(np.quantile([row["score"] for row in rows], QUANTILE)))

    drifts = {
        lang: level(rows) - level(development) for (lang,), rows in group_by(sample, "lang").items()
    }
    return {
        lang: round(float(expit(logit(threshold) + FOLLOWING * drift)), 3)
        for lang, drift in drifts.items()
    }


def own_thresholds(sets: Sequence[Sequence[Row]], languages: Collection[str]) -> dict[str, float]:
    """For each of those languages that has enough rows to do better than the shared threshold."""
    by_language = group_by((row for rows in sets for row in rows), "lang")
    return {
        lang: best_threshold([rows])
        for (lang,), rows in by_language.items()
        if lang in languages and sum(row["label"] for row in rows) >= FEWEST_TOXIC_ROWS
    }


def kind_thresholds(development: Sequence[Row]) -> dict[str, float]:
    """From rows that have `scores`. A rare kind's calibrated score is low even when it is true."""
    return {
        kind: max(
            LOWEST_FOR_A_KIND, best_threshold([[r | {"score": r["scores"][kind]} for r in rows]])
        )
        for kind, rows in kind_sets(development).items()
        if has_enough(rows) and kind in rows[0]["scores"]
    }


def kind_sets(rows: Sequence[Row]) -> dict[str, list[Row]]:
    """For each kind, the rows in which it is known, with it as their label."""
    return {
        kind: [row | {"label": row[kind]} for row in rows if row.get(kind) is not None]
        for kind in KINDS
    }
