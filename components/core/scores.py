"""What a classifier says of a text: its attributes, their scores, and the verdict."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

# The share of a window that the next one repeats.
OVERLAP = 1 / 8

KINDS = {
    "severe_toxicity": ("severe_toxicity", "severe_toxic"),
    "profanity": ("profanity", "obscene"),
    "threat": ("threat",),
    "insult": ("insult",),
    "identity_attack": ("identity_attack", "identity_hate"),
}

CORAL = 0.8
CUT_OFFS = (CORAL, 0.85, 0.9)
"""Discourse warns from the second, and flags from the third."""

TOXICITY = "toxicity"


class Predictor(Protocol):
    attributes: list[str]
    tokenizer: Any

    def predict_logits(self, texts: Iterable[str]) -> ArrayLike:
        """Log-odds, shaped (text, attribute). Of a long text's windows, the worst counts."""

    def score(self, texts: Sequence[str]) -> list[float]:
        """Toxicity from 0 to 1."""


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
