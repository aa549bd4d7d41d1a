from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from components.settings import Settings, Share
from components.training.settings import TrainingSettings

SMALL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


class EncoderTraining(TrainingSettings):
    freeze_embeddings: bool = True
    """Tuning only the English rows of the table would pull them away from other languages'."""
    frozen_layers: NonNegativeInt = 0
    """How many of the lowest layers stay as they are. They then need no backward pass."""


class TeacherSettings(EncoderTraining):
    model: str = SMALL_ENCODER
    tune: bool = True
    """False takes `model` as a ready classifier."""


class LossSettings(Settings):
    labels: NonNegativeFloat = 1.0
    logits: NonNegativeFloat = 0.5
    mmd: NonNegativeFloat = 1.0
    cka: NonNegativeFloat = 1.0
    aid: NonNegativeFloat = 0.5
    ubac: NonNegativeFloat = 0.3
    retention: NonNegativeFloat = 1.0
    """Without it, generated pairs teach that a comment with no listed insult is clean."""
    temperature: PositiveFloat = 2.0
    aid_epsilon: PositiveFloat = 0.02
    """The size of the adversarial step, as a share of the norm of a text's embeddings."""
    bias_dimensions: PositiveInt = 8
    aligned_layers: PositiveInt = 3
    """MMD and CKA compare this many evenly spaced layers, ending with the last."""


class DetectorSettings(EncoderTraining):
    model: str | None = None
    """The student's encoder. By default the student starts as a copy of the tuned teacher."""
    generated_batch_size: PositiveInt = 8
    unlabelled_batch_size: PositiveInt = 8
    loss: LossSettings = LossSettings()
    threshold: Share | None = None
    """By default, the cut with the best macro-F1 on the development data."""
