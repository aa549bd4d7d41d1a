"""The `languages` and `transfer` sections."""

import math
from typing import Annotated, Literal

from pydantic import Field, PositiveFloat, PositiveInt, model_validator

from components.core.settings import NULL_REMOVES, SMALL_ENCODER, Name, Settings
from components.distillation.settings import TeacherSettings
from components.text.languages import Language

Measure = Literal["agreement", "text", "description"]
Experiment = Literal["languages", "clusters", "choices"]


class LanguageSettings(Settings):
    targets: list[Language] = []
    """By default, the languages that have unlabelled text and no labels."""
    measure: Measure = "agreement"
    most_sources: PositiveInt = 4
    clusters: PositiveInt = 3
    rows: Annotated[int, Field(ge=20)] = 800
    """How many labelled rows, and how many unlabelled ones, are read in each language."""
    text_encoder: str = SMALL_ENCODER
    description_encoder: str = "sentence-transformers/LaBSE"
    description_pooling: Literal["pooler", "mean"] = "pooler"


class TransferModel(TeacherSettings):
    epochs: PositiveFloat | None = 2
    """Null trains for `steps`."""
    clean: bool = False
    seeds: PositiveInt = 1
    train_on: list[Experiment | Language] = ["languages", "clusters", "choices"]
    """A code stands for that language alone. `choices` adds pooling and `auto` to `languages`."""

    def for_rows(self, rows: int) -> "TransferModel":
        steps = math.ceil(self.epochs * rows / self.batch_size) if self.epochs else self.steps
        return self.model_copy(update={"steps": steps})


class TransferSettings(Settings):
    models: Annotated[dict[Name, TransferModel], NULL_REMOVES] = {}
    """The first is the one that the others are measured against."""
    rows: PositiveInt | None = None
    """The training rows of every cell. By default, a cell has all that its languages have."""
    clusters: list[list[Language]] | None = None
    """By default, those of the descriptions."""

    @model_validator(mode="after")
    def _choices_are_fair(self) -> "TransferSettings":
        for name, model in self.models.items():
            if model.tune and not model.train_on:
                raise ValueError(f"models.{name}.train_on is empty")
            if model.tune and "choices" in model.train_on and not self.rows:
                raise ValueError(f"models.{name} compares choices, which needs `rows`")
        return self
