"""Which comments to ask about. Toxic ones are rare, so a plain sample would hold too few."""

import random
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from heapq import nsmallest
from typing import NamedTuple, TypeVar

import numpy as np

from components.corpus.mixing import fill_shares

Item = TypeVar("Item")

FLAGGED_SHARE = 0.45
# Where each band begins, as a share of its side. They narrow towards the threshold from below,
# since that is where missed comments lie, and each beginning is a threshold to choose from.
STARTS_BELOW = (0, 0.5, 0.75, 0.88, 0.95)
STARTS_ABOVE = (0, 0.15, 0.3, 0.45, 0.6, 0.73, 0.86)
FEWEST_IN_A_BAND = 6
GROWTH = 0.5


class Band(NamedTuple):
    low: float
    """Its lowest score. It ends where the next band begins."""
    size: int
    drawn: list[int]
    """Places among the scores."""


def draw_bands(
    scores: Sequence[float], cut: float, rows: int, chooser: random.Random
) -> list[Band]:
    """From the lowest scores up. One band begins at `cut`, if anything reaches it."""
    below, above = [s for s in scores if s < cut], [s for s in scores if s >= cut]
    sizes = {"below": len(below), "above": len(above)}
    quotas = fill_shares(sizes, {"below": 1 - FLAGGED_SHARE, "above": FLAGGED_SHARE}, rows)
    lows = {
        "below": _lows(below, 0, STARTS_BELOW, quotas["below"]),
        "above": _lows(above, cut, STARTS_ABOVE, quotas["above"]),
    }
    edges = lows["below"] + lows["above"]
    members: dict[float, list[int]] = {low: [] for low in edges}
    for place, score in enumerate(scores):
        members[edges[bisect_right(edges, score) - 1]].append(place)
    bands = []
    for side, own in lows.items():
        held = {low: len(members[low]) for low in own}
        counts = fill_shares(held, {low: n**GROWTH for low, n in held.items()}, quotas[side])
        for low in own:
            drawn = chooser.sample(members[low], max(1, counts[low]))
            bands.append(Band(low, held[low], drawn))
    return bands


def sample_of(items: Iterable[Item], size: int, chooser: random.Random) -> list[Item]:
    """In random order, and with no more than `size` in memory."""
    return nsmallest(size, items, key=lambda _: chooser.random())


def _lows(scores: Sequence[float], floor: float, starts: Sequence[float], rows: int) -> list[float]:
    """None is of an empty band. With few rows to ask about there are fewer."""
    if not scores:
        return []
    step = -(-len(starts) * FEWEST_IN_A_BAND // max(1, rows))
    quantiles = np.quantile(scores, starts[::step], method="lower").tolist()
    return [floor, *sorted({low for low in quantiles if low > min(scores)})]
