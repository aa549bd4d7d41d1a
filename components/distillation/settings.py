"""The `teacher`, `advisers` and `detector` sections."""

from typing import Any, Literal

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from components.core.settings import SMALL_ENCODER, Precision, Settings, Share
from components.text.languages import Language
from components.training.settings import TrainingSettings


class ClassifierTraining(TrainingSettings):
    freeze_embeddings: bool = True
    """Tuning only the English rows of the table would pull them away from other languages'."""
    layers: PositiveInt | None = Field(default=None, exclude_if=lambda layers: layers is None)
    """Keep only this many of the model's lowest layers."""
    frozen_layers: NonNegativeInt = 0
    """How many of the lowest layers stay as they are. They then need no backward pass."""
    head_learning_rate: PositiveFloat | None = None
    lora_rank: NonNegativeInt = 0
    """0 tunes the weights themselves."""
    precision: Precision = "fp32"
    """`auto` is bf16 on hardware that has it."""
    activation_checkpointing: bool = False


class TeacherSettings(ClassifierTraining):
    model: str = SMALL_ENCODER
    tune: bool = True
    """False takes `model` as a ready classifier."""
    head_learning_rate: PositiveFloat | None = 5e-4


class AdviserSettings(TeacherSettings):
    vote: PositiveFloat = 1.0
    """Its weight in the labels of unlabelled text, where the teacher's is 1."""

    def fingerprint_fields(self) -> dict[str, Any]:
        return {key: value for key, value in super().fingerprint_fields().items() if key != "vote"}


class LossSettings(Settings):
    labels: NonNegativeFloat = 1.0
    ratings: NonNegativeFloat = 2.0
    logits: NonNegativeFloat = 0.5
    mmd: NonNegativeFloat = 1.0
    cka: NonNegativeFloat = 1.0
    aid: NonNegativeFloat = 0.5
    ubac: NonNegativeFloat = 0.3
    retention: NonNegativeFloat = 1.0
    """Without it, generated pairs teach that a comment with no listed insult is clean."""
    contrastive: NonNegativeFloat = 0.0
    domain_contrastive: NonNegativeFloat = 0.0
    temperature: PositiveFloat = 2.0
    aid_epsilon: PositiveFloat = 0.02
    """The size of the adversarial step, as a share of the norm of a text's embeddings."""
    bias_dimensions: PositiveInt = 8
    bias_from: Literal["differences", "sentences"] = "differences"
    aligned_layers: PositiveInt = 3
    """MMD and CKA compare this many evenly spaced layers, ending with the last."""
    contrastive_temperature: PositiveFloat = 0.1


class AdaptationSettings(Settings):
    """Tuning on `data.own_labels`."""

    epochs: PositiveFloat = 3
    learning_rate: PositiveFloat = 2e-5


class DetectorSettings(ClassifierTraining):
    model: str | None = None
    """What the student starts from. By default, a copy of the tuned teacher."""
    rated_batch_size: NonNegativeInt = 16
    """0 leaves the ratings out."""
    score_listed_words: bool = False
    """With no ratings, the word lists teach a word scorer."""
    generated_batch_size: NonNegativeInt = 8
    unlabelled_batch_size: NonNegativeInt = 8
    word_batch_size: NonNegativeInt = 16
    identity_batch_size: NonNegativeInt = 8
    word_learning_rate: NonNegativeFloat = 3e-3
    """For the embeddings of listed words, which learn even where the table is frozen."""
    word_evidence: NonNegativeFloat = 5.0
    """What a listed word adds to the log-odds that an unlabelled comment is toxic."""
    translate_into: list[Language] = []
    """Translate-train: an LLM translates the labelled rows into these languages."""
    loss: LossSettings = LossSettings()
    adaptation: AdaptationSettings = AdaptationSettings()
    threshold: Share | None = None
    """By default, the threshold with the best macro-F1 on the development data."""
