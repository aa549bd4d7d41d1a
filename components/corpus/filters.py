"""Which comments and pairs are kept: fixed rules, and a limit for each score of a pair."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import PositiveInt

from components.core.rows import Row
from components.core.settings import Settings, Share
from components.text.languages import Language, is_in_language
from components.text.wordlist import WordList
from components.text.words import words

# A twin may be this much longer than the other side: a factor, then characters.
GROWTH, SLACK = 2, 80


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


def style_accuracy(pairs: Sequence[Row]) -> Iterator[float]:
    return ((1 - pair["neutral_toxicity"] + pair["toxic_toxicity"]) / 2 for pair in pairs)


def words_kept(pairs: Sequence[Row]) -> Iterator[float]:
    for pair in pairs:
        before = Counter(words(pair["neutral"]))
        yield (before & Counter(words(pair["toxic"]))).total() / max(1, before.total())


@dataclass(frozen=True)
class Filter:
    reason: str
    """What a pair beyond the limit is dropped as."""
    measure: Callable[[Sequence[Row]], Iterable[float]] | None = None
    """It runs in the scoring actors, after their own models have filled in the other scores."""
    version: int = 1
    """Raise it when `measure` changes, so that stored pairs are scored again."""


class ScoreLimits(Settings):
    """One line is one filter. Its name is `min_` or `max_`, and then its score's column."""

    max_neutral_toxicity: Annotated[Share, Filter("not_clean")] = 0.3
    min_toxic_toxicity: Annotated[Share, Filter("not_toxic")] = 0.5
    min_style_accuracy: Annotated[Share, Filter("low_style_accuracy", style_accuracy, 0)] = 0.7
    min_similarity: Annotated[Share, Filter("low_similarity")] = 0.5
    min_words_kept: Annotated[Share, Filter("few_words_kept", words_kept, 0)] = 0.3
    min_fluency: Annotated[Share, Filter("low_fluency")] = 0.001


FILTERS: dict[str, Filter] = {key: f.metadata[-1] for key, f in ScoreLimits.model_fields.items()}
SCORE_COLUMNS = {key: key.partition("_")[2] for key in FILTERS}
if TYPE_CHECKING:
    FilterKey = str
else:
    FilterKey = Literal[tuple(FILTERS)]


class Filters(ScoreLimits):
    """Decides which pairs are kept, from stored scores."""

    by_language: dict[Language, dict[FilterKey, Share]] = {}
    duplicate_from: Share = 0.8
    """The overlap in character 5-grams from which two texts count as one."""

    def for_language(self, lang: str) -> "Filters":
        return self.model_copy(update=self.by_language.get(lang))


def add_scores(pairs: Sequence[Row]) -> None:
    for key, own in FILTERS.items():
        if own.measure and pairs:
            for pair, score in zip(pairs, own.measure(pairs), strict=True):
                pair[SCORE_COLUMNS[key]] = score


def measure_versions() -> list[tuple[str, int]]:
    """For a fingerprint. Version 0 is left out, as it is in the fingerprints of stored runs."""
    return [(key, own.version) for key, own in FILTERS.items() if own.measure and own.version]


def threshold_fault(row: Row, filters: Filters) -> str | None:
    """A score that was not measured passes."""
    for key, column in SCORE_COLUMNS.items():
        score, limit = row[column], getattr(filters, key)
        if score is not None and (score > limit if key.startswith("max_") else score < limit):
            return FILTERS[key].reason
    return None
