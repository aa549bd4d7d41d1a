"""Rows of any table: grouping and sampling them, and whether a set is large enough to go by."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from heapq import nsmallest
from statistics import fmean
from typing import Any, TypeVar

# A set with fewer toxic or harmless rows sets no scale or threshold, and checks no language.
FEWEST_OF_A_LABEL = 10

Row = dict[str, Any]

Key = TypeVar("Key")

T = TypeVar("T")


def group_by(rows: Iterable[Row], *fields: str) -> dict[tuple[str, ...], list[Row]]:
    groups: dict[tuple[str, ...], list[Row]] = {}
    for row in rows:
        groups.setdefault(tuple(row[field] for field in fields), []).append(row)
    return dict(sorted(groups.items()))


def is_enough(toxic: int, rows: int) -> bool:
    return min(toxic, rows - toxic) >= FEWEST_OF_A_LABEL


def has_enough(rows: Sequence[Row]) -> bool:
    return is_enough(sum(row["label"] for row in rows), len(rows))


def labelled_languages(rows: Iterable[Row]) -> set[str]:
    """A few rows in a language are more likely strays or wrong guesses."""
    return {lang for (lang,), own in group_by(rows, "lang").items() if has_enough(own)}


def measured_languages(results: Iterable[Mapping[str, Any]]) -> set[str]:
    """From the results of sets. Those of one language count together."""
    toxic, rows = Counter[str](), Counter[str]()
    for result in results:
        toxic[result["lang"]] += result["toxic_rows"]
        rows[result["lang"]] += result["rows"]
    return {lang for lang in rows if is_enough(toxic[lang], rows[lang])}


def mean_of_known(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def fill_shares(sizes: dict[Key, int], weights: dict[Key, float], total: int) -> dict[Key, int]:
    """What a small source cannot give, the others share by weight."""
    shares = {}
    waiting = sorted(weights, key=lambda name: sizes[name] / weights[name])
    for place, name in enumerate(waiting):
        fair = total * weights[name] / sum(weights[other] for other in waiting[place:])
        shares[name] = min(sizes[name], round(fair))
        total -= shares[name]
    return shares


def sample_of(items: Iterable[T], size: int, chooser: random.Random) -> list[T]:
    """In random order, and with no more than `size` in memory."""
    return nsmallest(size, items, key=lambda _: chooser.random())
