"""Checks that need no model. Each gives the reason to drop a row, or None."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import PositiveInt

from components.core.rows import Row
from components.core.settings import Settings, Share
from components.text.languages import Language, is_in_language
from components.text.wordlist import WordList
from components.text.words import words

# A twin may be this much longer than the other side: a factor, then characters.
GROWTH, SLACK = 2, 80

Threshold = Literal[
    "max_neutral_toxicity",
    "min_toxic_toxicity",
    "min_style_accuracy",
    "min_similarity",
    "min_words_kept",
    "min_fluency",
]

SIDES = ("neutral", "toxic")
LEXICON = "lexicon"


class Screen(Settings):
    """Decides which rows are worth an LLM call."""

    clean_below: Share = 0.3
    toxic_from: Share = 0.5
    max_characters: PositiveInt = 300


class Rules:
    def __init__(self, screen: Screen, wordlists: Mapping[str, WordList]) -> None:
        self.screen = screen
        self.wordlists = wordlists

    def comment_fault(self, text: str, lang: str) -> str | None:
        if lang not in self.wordlists:
            return "no_word_list"
        if len(text) > self.screen.max_characters:
            return "too_long"
        # An insult beside a group's name reads as an attack on the group.
        if self.wordlists[lang].names_identity(text):
            return "names_identity"
        return "forbidden_word" if self.wordlists[lang].has_forbidden(text) else None

    def is_clean(self, text: str, lang: str, toxicity: float) -> bool:
        return toxicity < self.screen.clean_below and not self.wordlists[lang].has_rude_word(text)

    def is_verified(self, row: Row) -> bool:
        return bool(
            not row["dropped"]
            and row["neutral_toxicity"] < self.screen.clean_below
            and row["toxic_toxicity"] >= self.screen.toxic_from
        )

    def passes_lists(self, texts: Sequence[str], lang: str) -> bool:
        """Never in a language that has none."""
        if (wordlist := self.wordlists.get(lang)) is None:
            return False
        return not any(wordlist.names_identity(t) or wordlist.has_forbidden(t) for t in texts)

    def pair_fault(self, row: Row) -> str | None:
        lang, texts = row["lang"], [row[side] for side in SIDES]
        if lang not in self.wordlists:
            return "no_word_list"
        if not self.passes_lists(texts, lang):
            return "unsafe"
        if words(texts[0]) == words(texts[1]):
            return "unchanged"
        shorter, longer = sorted(map(len, texts))
        if longer > GROWTH * shorter + SLACK:
            return "lopsided"
        fits = {side: is_in_language(row[side], lang) for side in SIDES if row["llm_sides"]}
        # If the comment that we were given fails too, it is the guess that is wrong.
        trusted = all(fit for side, fit in fits.items() if side not in row["llm_sides"])
        return "wrong_language" if trusted and not all(fits.values()) else None


def words_kept(neutral: str, toxic: str) -> float:
    before = Counter(words(neutral))
    return (before & Counter(words(toxic))).total() / max(1, before.total())


class Filters(Settings):
    """Decides which pairs are kept, from stored scores."""

    max_neutral_toxicity: Share = 0.3
    min_toxic_toxicity: Share = 0.5
    min_style_accuracy: Share = 0.7
    min_similarity: Share = 0.5
    min_words_kept: Share = 0.3
    min_fluency: Share = 0.001
    by_language: dict[Language, dict[Threshold, Share]] = {}
    duplicate_from: Share = 0.8
    """The overlap in character 5-grams from which two texts count as one."""

    def for_language(self, lang: str) -> "Filters":
        return self.model_copy(
            update={str(k): v for k, v in self.by_language.get(lang, {}).items()}
        )


def threshold_fault(row: Row, filters: Filters) -> str | None:
    """A score that was not measured passes."""
    if row["neutral_toxicity"] > filters.max_neutral_toxicity:
        return "not_clean"
    floors = (
        ("toxic_toxicity", filters.min_toxic_toxicity, "not_toxic"),
        ("style_accuracy", filters.min_style_accuracy, "low_style_accuracy"),
        ("similarity", filters.min_similarity, "low_similarity"),
        ("words_kept", filters.min_words_kept, "few_words_kept"),
        ("fluency", filters.min_fluency, "low_fluency"),
    )
    failed = (fault for name, floor, fault in floors if row[name] is not None and row[name] < floor)
    return next(failed, None)
