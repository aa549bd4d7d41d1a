"""What the actors of Ray Data pipelines have in common."""

from abc import ABC, abstractmethod
from typing import Any

import pyarrow as pa


class Actor(ABC):
    """Takes a table of rows, and gives back the same rows with more filled in."""

    holds_model = False

    @abstractmethod
    def __call__(self, table: pa.Table) -> Any: ...


class ModelActor(Actor):
    holds_model = True

    def __init__(self, threads: int) -> None:
        use_threads(threads)


def use_threads(threads: int) -> None:
    """Ray gives an actor one thread unless it is told otherwise."""
    import torch

    torch.set_num_threads(threads)
