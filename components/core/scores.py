"""What a classifier says of a text: its attributes, their scores, and the verdict."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NotRequired, Protocol, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import TypedDict

TOXICITY = "toxicity"
KINDS = {
    "severe_toxicity": ("severe_toxicity", "severe_toxic"),
    "profanity": ("profanity", "obscene"),
    "threat": ("threat",),
    "insult": ("insult",),
    "identity_attack": ("identity_attack", "identity_hate"),
}
"""The attributes that are scored besides toxicity, each with what others call it."""

# The share of a window that the next one repeats.
OVERLAP = 1 / 8

CORAL = 0.8
CUT_OFFS = (CORAL, 0.85, 0.9)
"""Discourse warns from the second, and flags from the third."""


class Predictor(Protocol):
    """A trained classifier, whether PyTorch or ONNX Runtime runs it."""

    attributes: list[str]
    tokenizer: Any

    def predict_logits(self, texts: Iterable[str]) -> ArrayLike:
        """Log-odds, shaped (text, attribute). Of a long text's windows, the worst counts."""

    def score(self, texts: Sequence[str]) -> list[float]:
        """Toxicity from 0 to 1."""


class BlamedWord(TypedDict):
    text: str
    start: int
    """In code points."""
    end: int


class Verdict(TypedDict):
    """It also has a score for each kind that the model knows. All are None for an empty text."""

    toxicity: float | None
    flagged: bool
    language_code: str | None
    language_checked: bool | None
    words: NotRequired[list[BlamedWord]]


class Thresholds(TypedDict):
    threshold: float
    thresholds: dict[str, float]
    """For the languages that have their own."""


def score_in(verdict: Verdict, attribute: str) -> float | None:
    return cast(Mapping[str, float | None], verdict).get(attribute)


def language_threshold(thresholds: Thresholds, lang: str | None) -> float:
    return thresholds["thresholds"].get(lang or "", thresholds["threshold"])


def probabilities(log_odds: ArrayLike) -> NDArray[np.float64]:
    """SciPy's `expit`, whose import would take as long as scoring fifty comments."""
    return np.exp(-np.logaddexp(0, -np.asarray(log_odds, np.float64)))


def perspective_score(score: float, threshold: float) -> float:
    """Multiplies the odds so that our threshold lands on the lowest cut-off that clients bring.

    Perspective's scores were calibrated on comments of which half are toxic, and ours are on a
    forum's share. Left as they are, few would ever reach 0.8.
    """
    above, below = score * (1 - threshold) * CORAL, (1 - score) * threshold * (1 - CORAL)
    return round(above / (above + below), 6) if score != threshold else CORAL
