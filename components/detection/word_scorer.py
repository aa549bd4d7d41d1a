"""What a comment's words say by their spelling alone. It is added to the encoder's log-odds.

Each word has two scores, both linear in its character n-grams: whether it is at fault, and its
tone. A passage counts its worst words and its mean tone. N-grams are stored only as hashes.
"""

import json
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice, tee
from pathlib import Path
from zlib import crc32

import numpy as np
import regex
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from components.core.errors import UserError, first_line
from components.core.scores import Predictor, probabilities
from components.core.turns import pause
from components.storage.filesystem import require_readable
from components.text.words import UNSPACED, WORD, fold

WORD_SCORER_FILE = "words.weights"
"""In the safetensors format, under a name that transformers does not take for its own."""
BUCKETS = 2**20
GRAM_SIZES = (3, 4, 5)
LONGEST_WORD, PASSAGE_WORDS = 40, 100
# With more, a passage's worst word counts alone. With less, many doubtful ones add up.
SHARPNESS = 3
# A word with an ending this long is still the same word, if its stem is no shorter.
LONGEST_ENDING = 4
REMEMBERED = 100_000
# Stands in for the words of a text that has none.
NO_WORD = "."

TERM = regex.compile(
    rf"(?V1)(?P<unspaced>{UNSPACED.pattern}+)|{WORD.pattern.removeprefix('(?V1)')}"
    rf"|[\p{{Extended_Pictographic}}!?]"
)
HANGUL = regex.compile(r"\p{Hangul}+")


def terms(text: str) -> Iterator[str]:
    """Words, emoji and marks of feeling. With no spaces, any one to three characters are a word."""
    for found in TERM.finditer(fold(text)):
        if run := found["unspaced"]:
            yield from (run[n : n + size] for n in range(len(run)) for size in (1, 2, 3))
        else:
            yield found[0][:LONGEST_WORD]


def buckets(term: str) -> list[int]:
    # A Korean syllable is two or three letters.
    padded = f" {HANGUL.sub(lambda part: unicodedata.normalize('NFD', part[0]), term)} "
    grams = (padded[n : n + size] for size in GRAM_SIZES for n in range(len(padded) - size + 1))
    return sorted({crc32(gram.encode(errors="replace")) % BUCKETS for gram in grams})


def is_among(term: str, words: frozenset[str]) -> bool:
    ends = range(max(LONGEST_ENDING + 1, len(term) - LONGEST_ENDING), len(term))
    return term in words or any(term[:end] in words for end in ends)


def pooled(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """A passage's fault, tone and length, from each word's fault, tone and squared norm."""
    faults, tones, squares = scores.T
    worst = np.logaddexp.reduce(SHARPNESS * faults) / SHARPNESS
    return np.array([worst, tones.sum() / np.sqrt(squares.sum()), np.log(len(scores))])


@dataclass(frozen=True)
class WordScorer:
    grams: NDArray[np.float32]
    """For each bucket: its weights for fault and for tone, and its squared rarity."""
    line: NDArray[np.float32]
    """The weights of a passage's fault, tone and length, and a bias."""
    blameless: frozenset[str]
    """Such as the names of groups. They are read as if they were not there."""

    def predict_logits(self, texts: Iterable[str]) -> NDArray[np.float32]:
        """Of a long text's passages, the worst counts."""
        return np.array([max(map(self._passage, self._passages(t))) for t in texts], np.float32)

    def scaled(self, scale: float) -> "WordScorer":
        return WordScorer(self.grams, self.line * scale, self.blameless)

    def save(self, folder: Path) -> None:
        about = {"blameless": json.dumps(sorted(self.blameless))}
        save_file({"grams": self.grams, "line": self.line}, folder / WORD_SCORER_FILE, about)

    def _passages(self, text: str) -> Iterator[list[str]]:
        found = terms(text)
        yield [*dict.fromkeys(islice(found, PASSAGE_WORDS))]
        while passage := [*dict.fromkeys(islice(found, PASSAGE_WORDS))]:
            pause()
            yield passage

    def _passage(self, passage: list[str]) -> float:
        scores = [own for own in map(self._remembered, passage) if own] or [self._word(NO_WORD)]
        return float(pooled(np.array(scores)) @ self.line[:-1] + self.line[-1])

    @cached_property
    def _remembered(self) -> Callable[[str], tuple[float, float, float] | None]:
        return lru_cache(REMEMBERED)(
            lambda term: None if is_among(term, self.blameless) else self._word(term)
        )

    def _word(self, term: str) -> tuple[float, float, float]:
        fault, tone, square = self.grams[buckets(term)].sum(0).tolist()
        return fault / square**0.5, tone, square


def load_word_scorer(folder: Path) -> WordScorer | None:
    if not (folder / WORD_SCORER_FILE).exists():
        return None
    try:
        with safe_open(folder / WORD_SCORER_FILE, "np") as file:
            blameless = frozenset(json.loads(file.metadata()["blameless"]))
            return WordScorer(file.get_tensor("grams"), file.get_tensor("line"), blameless)
    except (SafetensorError, OSError) as error:
        require_readable(folder)
        raise UserError(f"The model in {folder} is damaged: {first_line(error)}") from error


class EncoderWithWords:
    """A `Predictor` whose toxicity is the sum of an encoder's log-odds and a word scorer's."""

    def __init__(self, encoder: Predictor, words: WordScorer) -> None:
        self.encoder, self.words = encoder, words
        self.attributes, self.tokenizer = encoder.attributes, encoder.tokenizer

    def predict_logits(self, texts: Iterable[str]) -> NDArray[np.float32]:
        for_encoder, for_words = tee(texts)
        log_odds = np.array(np.asarray(self.encoder.predict_logits(for_encoder)))
        log_odds[:, 0] += self.words.predict_logits(for_words)
        return log_odds

    def score(self, texts: Sequence[str]) -> list[float]:
        return probabilities(self.predict_logits(texts)[:, 0]).tolist()
