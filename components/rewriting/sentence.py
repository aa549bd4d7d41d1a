"""A text on its way through the rewriter, with its language and the tag of each word."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from components.rewriting.edits import (
    ENDS,
    Unit,
    delete_words,
    keys_of,
    undisguised_units,
    units_of,
)
from components.text.grammar import Grammar, bundled_grammar
from components.text.wordlist import WordList
from components.text.words import SENTENCE

INNOCENT_BELOW = 0.5
# A capital marks a name, unless the tagger is this sure that it is an insult.
NAME_BELOW = 0.8

NO_WORDS = WordList.model_construct(insults=[])

TAGS = ("keep", "delete", "replace")
KEEP, DELETE, REPLACE = range(3)
KEPT = [1.0, 0.0, 0.0]


@dataclass(frozen=True)
class RewritingLanguage:
    code: str
    wordlist: WordList

    @cached_property
    def grammar(self) -> Grammar | None:
        return self.wordlist.grammar or bundled_grammar(self.code)

    @property
    def is_guarded(self) -> bool:
        """Whether every guard knows it. One with an empty list would pass anything."""
        words = self.wordlist
        return bool(self.grammar and words.rude_words and words.forbidden and words.identity_words)

    def units_of(self, text: str, plain: Callable[[str], str]) -> list[Unit]:
        def rude_reading(token: str) -> str | None:
            return word if (word := plain(token)) != token and self.is_rude(word) else None

        return units_of(text) if plain(text) == text else undisguised_units(text, rude_reading)

    def negations(self, text: str) -> list[tuple[int, int]]:
        return self.grammar.negations(text) if self.grammar else []

    def is_sensitive(self, text: str) -> bool:
        """Whether it names an identity group, or has a slur or a word of violence or sex."""
        mild = self.grammar.mild if self.grammar else []
        rest = " ".join(key for key in keys_of(text) if key not in mild)
        return self.wordlist.has_forbidden(rest) or self.wordlist.names_identity(rest)

    def is_rude(self, text: str) -> bool:
        return self.wordlist.has_abuse(text)

    @cached_property
    def filler(self) -> frozenset[str]:
        own = self.grammar.filler if self.grammar else []
        phrases = [*self.wordlist.insults, *self.wordlist.outbursts, *own]
        return frozenset(key for phrase in phrases for key in keys_of(phrase))


@dataclass(frozen=True, eq=False)
class Sentence:
    text: str
    language: RewritingLanguage
    units: Sequence[Unit]
    tags: Sequence[Sequence[float]]
    """For each unit, the probability of each tag."""

    @cached_property
    def blame(self) -> list[float]:
        """How likely each unit is to need an edit. It is 0 for those that carry the meaning."""
        negating = {at for span in self.language.negations(self.text) for at in range(*span)}

        def blame(unit: Unit, tags: Sequence[float]) -> float:
            if unit.is_literal or not negating.isdisjoint(range(unit.start, unit.end)):
                return 0
            if self.language.is_rude(unit.key):
                return 1
            is_name = self.is_capitalised(unit) and 1 - tags[KEEP] < NAME_BELOW
            return (
                0 if is_name or self.language.wordlist.names_identity(unit.key) else 1 - tags[KEEP]
            )

        return [blame(unit, tags) for unit, tags in zip(self.units, self.tags, strict=True)]

    @property
    def worst_blame(self) -> float:
        return max(self.blame, default=0)

    @cached_property
    def innocent(self) -> Counter[str]:
        kept = Counter(
            u.key for u, p in zip(self.units, self.blame, strict=True) if p < INNOCENT_BELOW
        )
        return kept & Counter(keys_of(delete_words(self.text, self.language.wordlist.deletable)))

    @cached_property
    def names(self) -> set[str]:
        blamed = zip(self.units, self.blame, strict=True)
        return {unit.key for unit, blame in blamed if not blame and self.is_capitalised(unit)}

    @property
    def is_only_abuse(self) -> bool:
        return self.innocent.keys() <= self.language.filler

    @cached_property
    def parts(self) -> dict[tuple[int, int], "Sentence"]:
        """Its sentences, by their spans. Each word keeps the tags that it got in the whole text."""
        starts = [unit.start for unit in self.units]
        parts = {}
        for found in SENTENCE.finditer(self.text):
            first, last = (bisect_left(starts, place) for place in found.span())
            units = [
                unit._replace(start=unit.start - found.start(), end=unit.end - found.start())
                for unit in self.units[first:last]
            ]
            parts[found.span()] = Sentence(found[0], self.language, units, self.tags[first:last])
        return parts

    def is_capitalised(self, unit: Unit) -> bool:
        word = self.text[unit.start : unit.end]
        before = self.text[max(0, unit.start - 4) : unit.start].rstrip()
        return len(word) > 1 and word.istitle() and bool(before) and before[-1] not in ENDS
