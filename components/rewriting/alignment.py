"""From pairs to what the editor learns: a tag for each word, and what replaced it."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from components.metrics.grouping import group_by
from components.rewriting.units import Unit, phrase_of, units_of
from components.row import Row

TAGS = ("keep", "delete", "replace")
KEEP, DELETE, REPLACE = range(3)
KEPT = [1.0, 0.0, 0.0]
SAME_WORD_FROM = 0.8
# Below this it is a new sentence, which says nothing of the words at fault.
FEWEST_KEPT = 0.25


class Change(NamedTuple):
    places: range
    old: str
    new: str


def changes(before: Sequence[Unit], after: Sequence[Unit]) -> Iterator[Change]:
    """A word whose spelling was only mended is no change."""
    matcher = SequenceMatcher(None, [u.key for u in before], [u.key for u in after], autojunk=False)
    for kind, start, end, first, last in matcher.get_opcodes():
        if kind in ("delete", "replace"):
            while start < end and first < last and _alike(before[start].key, after[first].key):
                start, first = start + 1, first + 1
            while start < end and first < last and _alike(before[end - 1].key, after[last - 1].key):
                end, last = end - 1, last - 1
            old, new = phrase_of(before[start:end]), phrase_of(after[first:last])
            if old and _letters(old) != _letters(new):
                yield Change(range(start, end), old, new)


def aligned(pairs: Sequence[Row]) -> Iterator[Row]:
    """One row for each rude `text`. Its `tags` are each word's shares over the rewrites."""
    for (lang, text), alike in group_by(pairs, "lang", "toxic").items():
        units = units_of(text)
        rewrites = [list(changes(units, units_of(pair["neutral"]))) for pair in alike]
        most = (1 - FEWEST_KEPT) * len(units)
        rewrites = [r for r in rewrites if 0 < sum(len(change.places) for change in r) <= most]
        tags = np.full((len(rewrites), len(units)), KEEP)
        for own, rewrite in zip(tags, rewrites, strict=True):
            for change in rewrite:
                own[change.places] = REPLACE if change.new else DELETE
        if rewrites:
            made = [[change.old, change.new] for rewrite in rewrites for change in rewrite]
            shares = np.eye(len(TAGS))[tags].mean(0).tolist()
            yield {"lang": lang, "text": text, "tags": shares, "changes": made}


def _alike(first: str, second: str) -> bool:
    return SequenceMatcher(None, first, second).ratio() >= SAME_WORD_FROM


def _letters(phrase: str) -> str:
    return "".join(filter(str.isalnum, phrase))
