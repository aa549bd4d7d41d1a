"""What a classifier offers once it is trained, whether PyTorch or ONNX Runtime runs it."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

# The share of a window that the next one repeats.
OVERLAP = 1 / 8


class Reader(Protocol):
    attributes: list[str]
    tokenizer: Any

    def read(self, texts: Iterable[str]) -> ArrayLike:
        """Log-odds, shaped (text, attribute). Of a long text's windows, the worst counts."""

    def score(self, texts: Sequence[str]) -> list[float]:
        """Toxicity from 0 to 1."""


def probabilities(log_odds: ArrayLike) -> NDArray[np.float64]:
    """SciPy's `expit`, whose import would take as long as scoring fifty comments."""
    return np.exp(-np.logaddexp(0, -np.asarray(log_odds, np.float64)))
