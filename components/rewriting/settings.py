from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from components.languages.codes import Language
from components.training.settings import TrainingSettings


class RewriterSettings(TrainingSettings):
    model: str = "google/flan-t5-small"
    languages: list[Language] = Field(default=["en"], min_length=1)
    """The languages that `model` can write. In the others, rude words are only deleted."""
    prompt: str = "Rewrite politely: "
    learning_rate: PositiveFloat = 1e-3
    max_tokens: PositiveInt = 64
    generated_batch_size: NonNegativeInt = 2
    lora_rank: PositiveInt = 16
    beams: PositiveInt = 4
