"""Plain fine-tuning on labels, which makes the teacher."""

import re
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from components.detection.classifier import Classifier, new_classifier
from components.detection.settings import EncoderTraining, TeacherSettings
from components.training.batches import Row
from components.training.objective import Batch, Objective

LAYER_NUMBER = re.compile(r"\.layers?\.(\d+)\.")


def trainable_classifier(encoder: str, settings: EncoderTraining) -> Classifier:
    classifier = new_classifier(encoder, settings.max_tokens)
    for name, weight in classifier.model.named_parameters():
        if layer := LAYER_NUMBER.search(name):
            weight.requires_grad_(int(layer[1]) >= settings.frozen_layers)
        elif "embed" in name:
            weight.requires_grad_(not settings.freeze_embeddings)
    return classifier


def texts_of(rows: list[Row]) -> list[str]:
    return [row["text"] for row in rows]


def label_loss(log_odds: Tensor, rows: list[Row]) -> Tensor:
    labels = torch.tensor([float(row["label"]) for row in rows], device=log_odds.device)
    return binary_cross_entropy_with_logits(log_odds, labels)


class Supervised(Objective):
    def __init__(self, settings: TeacherSettings) -> None:
        super().__init__()
        self.classifier = trainable_classifier(settings.model, settings)
        self.max_tokens = settings.max_tokens

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        rows = batch["labelled"]
        log_odds = self.classifier(self.classifier.encode(texts_of(rows), self.max_tokens))
        return {"labels": label_loss(log_odds, rows)}

    def export(self, folder: Path) -> None:
        self.classifier.save(folder)
