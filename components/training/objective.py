"""What the training loop needs to know about a model."""

from abc import ABC, abstractmethod
from pathlib import Path

from torch import Tensor, nn

from components.core.rows import Row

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

    def regrouped(self, batch: Batch) -> Batch:
        """The streams as they are dealt out to the workers."""
        return batch

    def share(self, term: str, part: Batch, whole: Batch) -> float:
        """What a part's term counts for in the whole batch's. By default, a stream's mean."""
        return len(part[term]) / len(whole[term])

    def prepare(self) -> None:
        """Work for the untrained model, once it is on its device."""

    def own_rate(self, weight: str) -> float | None:
        """The learning rate of a named weight that does not take the common one."""
        return None
