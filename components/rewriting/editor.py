"""The editor: it deletes or replaces the words that the tagger blames, and touches no others.

A phrase is replaced by what people wrote in place of those spelled most like it.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer

from components.core.rows import Row
from components.models.pretrained import best_device
from components.rewriting.edits import Edit, apply_edits, delete_words, phrase_of, runs, units_of
from components.rewriting.sentence import DELETE, KEPT, REPLACE, RewritingLanguage, Sentence
from components.rewriting.tagger import Tagger
from components.storage.filesystem import read_json, write_json

REPLACEMENTS_FILE = "replacements.json"

LONGEST_OLD, LONGEST_NEW = 5, 3
NEAR_FROM, VOTE_SHARPNESS = 0.4, 4
REMEMBERED = 10_000
# A replacement must match this share of what people wrote, or deleting is the safer guess.
FEWEST_MATCHES = 0.17
Replacement = tuple[str, str, int]
"""A phrase, what replaced it, and how often. It is empty for a deletion or an unusable phrase."""


class SpellingIndex:
    """Finds the texts that are spelled most like another."""

    def __init__(self, texts: Iterable[str], **tfidf: Any) -> None:
        self.grams = TfidfVectorizer(analyzer="char_wb", **tfidf)
        self.known = self.grams.fit_transform(texts).T.tocsr()

    def nearness(self, text: str) -> NDArray[np.float64]:
        """The cosine with each known text."""
        return (self.grams.transform([text]) @ self.known).toarray()[0]


class Replacements:
    def __init__(self, entries: Sequence[Replacement]) -> None:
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
            votes[new] = votes.get(new, 0) + count * nearness[index] ** VOTE_SHARPNESS
        return votes

    @cached_property
    def _index(self) -> SpellingIndex:
        phrases = (old for old, _, _ in self.entries)
        return SpellingIndex(phrases, ngram_range=(2, 4), lowercase=False)


@dataclass(frozen=True)
class Editor:
    tagger: Tagger | None = None
    """Without one, it edits only listed words."""
    replacements: Mapping[str, Replacements] = field(default_factory=dict)

    @property
    def languages(self) -> Collection[str]:
        """Those that it had pairs in."""
        return self.replacements.keys()

    def tag(
        self, texts: Sequence[tuple[str, RewritingLanguage]], plain: Callable[[str], str] = str
    ) -> list[Sentence]:
        """`plain` undoes disguised spelling."""
        pieces = [(text, language.units_of(text, plain)) for text, language in texts]
        tags = self.tagger.predict(pieces) if self.tagger else [[KEPT] * len(u) for _, u in pieces]
        return [
            Sentence(text, language, units, own)
            for (text, language), (_, units), own in zip(texts, pieces, tags, strict=True)
        ]

    def edit(self, sentence: Sentence, threshold: float) -> str:
        """Edits the words whose blame reaches `threshold`, and any listed word."""
        edits = []
        for run in _blamed(sentence, range(len(sentence.units)), threshold):
            edit = self._edit(sentence, run)
            if edit.replacement or not _needs_replacing(sentence, run):
                edits.append(edit)
            else:
                # Deleting would leave a gap in the sentence, so only the surest words go.
                surest = _blamed(sentence, run, 1 - (1 - threshold) / 4)
                edits += (self._edit(sentence, part) for part in surest)
        return delete_words(apply_edits(sentence.text, edits), sentence.language.wordlist.deletable)

    def _edit(self, sentence: Sentence, run: range) -> Edit:
        language, units = sentence.language, sentence.units[run.start : run.stop]
        beside = {unit.key for unit in sentence.units[max(0, run.start - 1) : run.stop + 1]}

        def fits(new: str) -> bool:
            return not language.negations(new) and beside.isdisjoint(new.split())

        table = self.replacements.get(language.code)
        new = (
            table.find(phrase_of(units), fits) if table and _needs_replacing(sentence, run) else ""
        )
        return Edit(units[0].start, units[-1].end, new)


def _blamed(sentence: Sentence, among: range, threshold: float) -> list[range]:
    return runs(sentence.text, sentence.units, (p for p in among if sentence.blame[p] >= threshold))


def _needs_replacing(sentence: Sentence, run: range) -> bool:
    return sum(sentence.tags[p][REPLACE] - sentence.tags[p][DELETE] for p in run) > 0


def load_editor(folder: Path) -> Editor:
    if not (folder / REPLACEMENTS_FILE).exists():
        return Editor()
    tables = read_json(folder / REPLACEMENTS_FILE)
    replacements = {lang: Replacements(entries) for lang, entries in tables.items()}
    return Editor(Tagger(str(folder)).to(best_device()), replacements)


def save_replacements(folder: Path, tables: Mapping[str, Sequence[Replacement]]) -> None:
    write_json(folder / REPLACEMENTS_FILE, tables)


def replacement_table(rows: Iterable[Row], is_polite: Callable[[str], bool]) -> list[Replacement]:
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


def _grams(phrase: str) -> list[str]:
    marked = f"^{phrase.replace(' ', '')}$"
    return sorted({marked[at : at + n] for n in range(2, 7) for at in range(len(marked) - n + 1)})
