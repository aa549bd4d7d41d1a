"""A threshold for each kind of toxicity, and for each language, without labels in it.

Scores drift between languages. A high quantile of unlabelled text shows the drift, but also how
much of that text is toxic, so the threshold follows it only part of the way.
"""

from collections.abc import Collection, Sequence

import numpy as np
from scipy.special import expit, logit

from components.detection.calibration import MIN_EXAMPLES
from components.files.attributes import KINDS
from components.metrics.detection import best_threshold
from components.metrics.grouping import group_by
from components.row import Row

QUANTILE, FOLLOWING = 0.85, 0.5
FEWEST_ROWS, MOST_ROWS = 200, 600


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
    """`threshold` was chosen on `development`. Both kinds of rows have a `score`."""

    def level(rows: Sequence[Row]) -> float:
        return float(logit(np.quantile([row["score"] for row in rows], QUANTILE)))

    drifts = {
        lang: level(rows) - level(development) for (lang,), rows in group_by(sample, "lang").items()
    }
    return {
        lang: round(float(expit(logit(threshold) + FOLLOWING * drift)), 3)
        for lang, drift in drifts.items()
    }


def kind_thresholds(development: Sequence[Row]) -> dict[str, float]:
    """From rows that have `scores`. A rare kind's calibrated score is low even when it is true."""
    known = {
        kind: [
            {"label": row[kind], "score": row["scores"][kind]}
            for row in development
            if row.get(kind) is not None and kind in row["scores"]
        ]
        for kind in KINDS
    }
    return {
        kind: best_threshold([rows])
        for kind, rows in known.items()
        if MIN_EXAMPLES <= sum(row["label"] for row in rows) < len(rows)
    }
