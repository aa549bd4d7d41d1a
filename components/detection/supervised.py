"""Plain fine-tuning on labels, which makes the teacher and adapts a detector to a user's labels."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor

from components.detection import losses
from components.detection.labels import TOXICITY
from components.detection.settings import ClassifierTraining
from components.detection.tuning import HEAD_WEIGHT, Trainee
from components.files.attributes import KINDS
from components.row import Row
from components.training.objective import Batch, Objective

MIN_EXAMPLES_OF_A_KIND = 5


def learnable_attributes(rows: Sequence[Row]) -> list[str]:
    def is_learnable(kind: str) -> bool:
        labels = [row[kind] for row in rows]
        return min(labels.count(0), labels.count(1)) >= MIN_EXAMPLES_OF_A_KIND

    return [TOXICITY, *filter(is_learnable, KINDS)]


def texts_of(rows: Sequence[Row]) -> list[str]:
    return [row["text"] for row in rows]


def label_loss(log_odds: Tensor, rows: Sequence[Row], attributes: Sequence[str]) -> Tensor:
    labels = [[row.get(field) for field in ("label", *attributes[1:])] for row in rows]
    targets = [[torch.nan if label is None else float(label) for label in row] for row in labels]
    return losses.label_divergence(log_odds, torch.tensor(targets, device=log_odds.device))


class Supervised(Objective):
    """Reads any number of streams of labelled rows."""

    def __init__(self, base: str, attributes: list[str], settings: ClassifierTraining) -> None:
        super().__init__()
        self.trainee = Trainee(base, attributes, settings)
        self.attributes = attributes

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        return {stream: self._loss(rows) for stream, rows in batch.items()}

    def export(self, folder: Path) -> None:
        self.trainee.export(folder)

    def own_rate(self, weight: str) -> float | None:
        return self.trainee.settings.head_learning_rate if HEAD_WEIGHT.search(weight) else None

    def _loss(self, rows: list[Row]) -> Tensor:
        log_odds = self.trainee(self.trainee.encode(texts_of(rows))).log_odds
        return label_loss(log_odds, rows, self.attributes)
