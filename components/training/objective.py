"""What the training loop needs to know about a model."""

from abc import ABC, abstractmethod
from pathlib import Path

from torch import Tensor, nn

from components.training.batches import Row

Batch = dict[str, list[Row]]
"""One step's rows from each named stream of data."""


class Objective(nn.Module, ABC):
    """Holds the models. Several passes make one `forward`, so one DDP wrapper covers them all."""

    @abstractmethod
    def forward(self, batch: Batch) -> dict[str, Tensor]:
        """The weighted terms of the loss, by name."""

    @abstractmethod
    def export(self, folder: Path) -> None:
        """Save the trained model for use."""
