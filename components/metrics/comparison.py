"""Several systems on the same rows, with intervals from one bootstrap that they all share."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from components.metrics.detection import RESAMPLES, macro_f1
from components.row import Row

Trial = Sequence[Row]
"""One seed's rows, each with `label` and `flagged`. Every trial has the same rows, in order."""


def compare_systems(systems: Mapping[str, Sequence[Trial]]) -> dict[str, dict[str, Any]]:
    """Macro-F1 for each set, its mean over them, and how far that is above the first system's.

    Each is a mean over the trials. The intervals cover the choice of rows, not of seeds.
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

    def by_set(trial: Trial) -> NDArray[np.float64]:
        cells = np.eye(4, dtype=int)[[2 * row["label"] + row["flagged"] for row in trial]]
        return np.array([macro_f1(times @ cells[names == name]) for name, times in draws.items()])

    scores = {system: np.array([by_set(t) for t in trials]) for system, trials in systems.items()}
    reference = next(iter(scores.values())).mean((0, 1))
    return {
        system: {
            "sets": dict(zip(draws, map(_estimate, score.mean(0)), strict=True)),
            "mean": _estimate(score.mean((0, 1))),
            "difference": _estimate(score.mean((0, 1)) - reference),
            "by_seed": score.mean(1)[:, 0].tolist(),
        }
        for system, score in scores.items()
    }


def mean_of_known(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def _estimate(draws: NDArray[np.float64]) -> dict[str, Any]:
    return {"value": float(draws[0]), "interval": np.quantile(draws[1:], [0.025, 0.975]).tolist()}
