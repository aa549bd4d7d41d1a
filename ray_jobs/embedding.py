"""Sentence embeddings, on Ray Data."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from actors.models import Embedder
from ray_jobs.runtime.dataflow import by_text
from ray_jobs.runtime.stage import Run


def embed(
    texts: Iterable[str], run: Run, activity: str, max_tokens: int, **encoder: Any
) -> dict[str, NDArray[np.float64]]:
    read = by_text(Embedder, texts, run, activity, max_tokens=max_tokens, **encoder)
    return {text: np.array(row["vector"]) for text, row in read.items()}
