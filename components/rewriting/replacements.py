"""What to write in place of a phrase: what people wrote in place of those spelled most like it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np

from components.rewriting.spelling import SpellingIndex
from components.rewriting.units import units_of
from components.row import Row

LONGEST_OLD, LONGEST_NEW = 5, 3
NEAR_FROM, SHARPNESS = 0.4, 4
REMEMBERED = 10_000
# A replacement must match this share of what people wrote, or deleting is the safer guess.
FEWEST_MATCHES = 0.17
Entry = tuple[str, str, int]
"""A phrase, what replaced it, and how often. It is empty for a deletion or an unusable phrase."""


def replacement_table(rows: Iterable[Row], is_polite: Callable[[str], bool]) -> list[Entry]:
    """A replacement must be in two sentences, so that one writer's particulars are not spread."""
    made = [row["changes"] for row in rows]
    sentences = Counter(new for own in made for new in {new for _, new in own})

    def is_usable(new: str) -> bool:
        units = units_of(new)
        is_short = len(units) <= LONGEST_NEW and not any(unit.is_literal for unit in units)
        return is_short and is_polite(new)

    usable = {new for new, count in sentences.items() if count > 1 and is_usable(new)}
    counts = Counter((old, new if new in usable else "") for own in made for old, new in own)
    return [(*pair, n) for pair, n in counts.items() if len(units_of(pair[0])) <= LONGEST_OLD]


class Replacements:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self._ranked = lru_cache(REMEMBERED)(self._rank)

    def find(self, phrase: str, allowed: Callable[[str], bool]) -> str:
        """The one that shares most letters with the others, or nothing if none stands out."""
        return next(filter(allowed, self._ranked(phrase)), "") if self.entries else ""

    def _rank(self, phrase: str) -> list[str]:
        votes = self._votes(phrase)
        support: defaultdict[str, float] = defaultdict(float)
        for new, vote in votes.items():
            for gram in _grams(new):
                support[gram] += vote
        # One vote for nothing, so that a lone distant neighbour decides little.
        cost = FEWEST_MATCHES * (sum(votes.values()) + 1)
        gains = {new: sum(support[gram] - cost for gram in _grams(new)) for new in votes if new}
        return sorted((new for new in gains if gains[new] > 0), key=lambda new: (-gains[new], new))

    def _votes(self, phrase: str) -> dict[str, float]:
        nearness = self._index.nearness(phrase)
        votes: dict[str, float] = {}
        for index in np.flatnonzero(nearness >= NEAR_FROM).tolist():
            _, new, count = self.entries[index]
            votes[new] = votes.get(new, 0) + count * nearness[index] ** SHARPNESS
        return votes

    @cached_property
    def _index(self) -> SpellingIndex:
        phrases = (old for old, _, _ in self.entries)
        return SpellingIndex(phrases, ngram_range=(2, 4), lowercase=False)


def _grams(phrase: str) -> list[str]:
    marked = f"^{phrase.replace(' ', '')}$"
    return sorted({marked[at : at + n] for n in range(2, 7) for at in range(len(marked) - n + 1)})
