"""How well a detector does: on a test set, on HateCheck, and beside other systems."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score

from components.core.rows import Row, group_by
from components.core.scores import (
    CUT_OFFS,
    KINDS,
    Thresholds,
    language_threshold,
    perspective_score,
)
from components.runs.summaries import (
    Compared,
    DetectionMetrics,
    Estimate,
    Flagged,
    HateCheckResult,
    KindMetrics,
    PrecisionRecall,
    Reliability,
    SetResult,
)

RESAMPLES = 1000
BINS = 10
ERRORS_SHOWN = 3
THRESHOLDS = np.arange(2, 99) / 100

HARMLESS_MENTIONS = ("ident_neutral_nh", "ident_pos_nh")
DEROGATION = "derog_"

SeedRows = Sequence[Row]
"""One seed's rows, each with `label` and `flagged`. Every trial has the same rows, in order."""


def confusion(rows: Sequence[Row], threshold: float) -> NDArray[np.int64]:
    """Counts of true negatives, false positives, false negatives and true positives."""
    return np.bincount([2 * r["label"] + (r["score"] >= threshold) for r in rows], minlength=4)


def macro_f1(counts: NDArray[np.int64]) -> Any:
    """Over the last axis. A class that is neither present nor predicted is left out."""
    tn, fp, fn, tp = np.moveaxis(counts, -1, 0)
    with np.errstate(invalid="ignore"):
        return np.nanmean([2 * hits / (2 * hits + fp + fn) for hits in (tn, tp)], axis=0)


def detection_metrics(rows: Sequence[Row], threshold: float) -> DetectionMetrics:
    """Shares from 0 to 1, and None where a measure is undefined."""
    counts = confusion(rows, threshold)
    tn, _, fn, tp = counts.tolist()
    rescaled = [row | {"score": perspective_score(row["score"], threshold)} for row in rows]
    # Resampling rows is the same as resampling the four counts.
    resampled = np.random.default_rng(0).multinomial(len(rows), counts / len(rows), RESAMPLES)
    labels, scores = [row["label"] for row in rows], [row["score"] for row in rows]
    return {
        "rows": len(rows),
        "toxic_rows": fn + tp,
        "macro_f1": float(macro_f1(counts)),
        "macro_f1_interval": np.quantile(macro_f1(resampled), [0.025, 0.975]).tolist(),
        "accuracy": (tn + tp) / len(rows),
        **_precision_and_recall(counts),
        "auc": auc(labels, scores),
        "cut_offs": {str(c): _precision_and_recall(confusion(rescaled, c)) for c in CUT_OFFS},
        **calibration_metrics(labels, scores),
    }


def _precision_and_recall(counts: NDArray[np.int64]) -> PrecisionRecall:
    _, fp, fn, tp = counts.tolist()
    return {
        "precision": tp / (tp + fp) if tp + fp else None,
        "recall": tp / (tp + fn) if tp + fn else None,
    }


def auc(labels: Sequence[int], scores: Sequence[float]) -> float | None:
    return float(roc_auc_score(labels, scores)) if len(set(labels)) == 2 else None


def calibration_metrics(labels: Sequence[int], scores: Sequence[float]) -> Reliability:
    bins = np.minimum(np.multiply(scores, BINS).astype(int), BINS - 1)
    rows, said, found = (np.bincount(bins, weights) for weights in (None, scores, labels))
    return {
        "calibration_error": float(np.abs(said - found).sum() / len(labels)),
        "reliability": [
            (said[n] / rows[n], found[n] / rows[n], int(rows[n])) for n in rows.nonzero()[0]
        ],
    }


def results_by_set(rows: Sequence[Row], thresholds: Thresholds) -> list[SetResult]:
    return [
        {
            "source": source,
            "lang": lang,
            "kinds": _kind_metrics(group),
            **detection_metrics(group, language_threshold(thresholds, lang)),
        }
        for (source, lang), group in group_by(rows, "source", "lang").items()
    ]


def worst_errors(rows: Sequence[Row]) -> list[Row]:
    """For each language and label, the wrong verdicts that the detector was surest of."""
    wrong = [row for row in rows if row["flagged"] != row["label"]]
    wrong.sort(key=lambda row: -abs(row["score"] - row["label"]))
    return [
        {field: row[field] for field in ("lang", "label", "score", "text")}
        for group in group_by(wrong, "lang", "label").values()
        for row in group[:ERRORS_SHOWN]
    ]


def best_threshold(sets: Sequence[Sequence[Row]]) -> float:
    """The threshold with the best mean macro-F1 over the sets.

    The curve is smoothed first, since its exact peak on a few thousand rows is noise.
    """
    curve = [
        np.mean([macro_f1(confusion(rows, threshold)) for rows in sets]) for threshold in THRESHOLDS
    ]
    weights = np.exp(-(((THRESHOLDS[:, None] - THRESHOLDS) / 0.05) ** 2) / 2)
    smoothed = (weights @ curve / weights.sum(1)).round(6)
    tied = THRESHOLDS[smoothed == smoothed.max()]
    return float(tied[len(tied) // 2])


def _kind_metrics(rows: Sequence[Row]) -> dict[str, KindMetrics]:
    def columns(kind: str, rows: Sequence[Row]) -> tuple[list[int], list[float]]:
        return [row[kind] for row in rows], [row["scores"][kind] for row in rows]

    return {
        kind: {
            "rows": len(known),
            "cases": sum(row[kind] for row in known),
            "auc": auc(*columns(kind, known)),
            "auc_among_toxic": auc(*columns(kind, [row for row in known if row["label"]])),
            **calibration_metrics(*columns(kind, known)),
        }
        for kind in KINDS
        if kind in rows[0]["scores"] and (known := [r for r in rows if r.get(kind) is not None])
    }


def hatecheck_results(rows: Sequence[Row]) -> list[HateCheckResult]:
    """For each language: does naming a group get a comment flagged, and does attacking one?

    FPRI is the share of harmless mentions of a group that is flagged.
    """

    def flagged(cases: Sequence[Row]) -> Flagged:
        count = sum(case["flagged"] for case in cases)
        return {"rows": len(cases), "flagged": count / len(cases) if cases else None}

    results: list[HateCheckResult] = []
    for (lang,), cases in group_by(rows, "lang").items():
        mentions = [case for case in cases if case["function"] in HARMLESS_MENTIONS]
        groups = group_by((case for case in mentions if case["group"]), "group")
        functions = group_by(cases, "function")
        results.append(
            {
                "lang": lang,
                "fpri": flagged(mentions),
                "derogation": flagged([c for c in cases if c["function"].startswith(DEROGATION)]),
                "fpri_by_group": {group: flagged(c) for (group,), c in groups.items()},
                "functions": {
                    name: flagged(c) | {"hateful": bool(c[0]["label"])}
                    for (name,), c in functions.items()
                },
            }
        )
    return results


def compare_systems(systems: Mapping[str, Sequence[SeedRows]]) -> dict[str, Compared]:
    """Macro-F1 for each set, its mean over them, and how far that is above the first system's.

    Each is a mean over the trials. The intervals are from one bootstrap that all systems share, and
    cover the choice of rows, not of seeds.
    """
    first = next(iter(systems.values()))[0]
    names = np.array([f"{row['lang']} {row['source']}" for row in first])
    random = np.random.default_rng(0)
    draws = {}
    for name in sorted(set(names.tolist())):
        size = int((names == name).sum())
        # The first draw is the rows as they are.
        resampled = random.multinomial(size, np.full(size, 1 / size), RESAMPLES)
        draws[name] = np.vstack([np.ones(size, int), resampled])

    def by_set(trial: SeedRows) -> NDArray[np.float64]:
        cells = np.eye(4, dtype=int)[[2 * row["label"] + row["flagged"] for row in trial]]
        return np.array([macro_f1(times @ cells[names == name]) for name, times in draws.items()])

    scores = {system: np.array([by_set(t) for t in trials]) for system, trials in systems.items()}
    reference = next(iter(scores.values())).mean((0, 1))
    return {
        system: {
            "sets": dict(zip(draws, map(_with_interval, score.mean(0)), strict=True)),
            "mean": _with_interval(score.mean((0, 1))),
            "difference": _with_interval(score.mean((0, 1)) - reference),
            "by_seed": score.mean(1)[:, 0].tolist(),
        }
        for system, score in scores.items()
    }


def _with_interval(draws: NDArray[np.float64]) -> Estimate:
    return {"value": float(draws[0]), "interval": np.quantile(draws[1:], [0.025, 0.975]).tolist()}
