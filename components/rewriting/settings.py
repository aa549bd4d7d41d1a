"""The `rewriter` and `editor` sections, and the entries of `compare.rewriters`."""

from typing import Any, Literal

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from components.core.settings import SMALL_ENCODER, Precision, Settings, merge
from components.llm.settings import Role
from components.text.languages import Language
from components.training.settings import TrainingSettings

ROLES: dict[str, list[Role]] = {
    "prompting": ["detoxify"],
    "back_translation": ["translate", "translate_toxic"],
}
EDITOR_TOKENS = 384
"""The most that the editor reads at once."""


class RewriterSettings(TrainingSettings):
    """The generator."""

    model: str = "google/flan-t5-small"
    languages: list[Language] = Field(default=["en"], min_length=1)
    """The languages that `model` can write. The others have only the editor."""
    prompt: str = "Rewrite politely: "
    prompt_language: Literal["english", "own"] = "english"
    """`own` asks in the comment's language, where a prompt in it is bundled."""
    prompts: dict[Language, str] = {}
    """In place of either, for these languages."""
    learning_rate: PositiveFloat = 1e-3
    max_tokens: PositiveInt = 64
    generated_batch_size: NonNegativeInt = 2
    sources: list[str] | None = None
    """Those of `data.pairs` to learn from. By default, all."""
    filtered: bool = True
    """False also takes the pairs that the corpus dropped for their scores."""
    lora_rank: NonNegativeInt = 16
    """0 tunes the weights themselves."""
    freeze_encoder: bool = False
    packing: bool = True
    """For a decoder: several examples share a row, and none sees another."""
    precision: Precision = "fp32"
    activation_checkpointing: bool = False
    compile: bool = False
    beams: PositiveInt = 4


class EditorSettings(TrainingSettings):
    model: str = SMALL_ENCODER
    layers: PositiveInt | None = 6
    """Keep only this many of the encoder's lowest layers."""
    steps: PositiveInt = 600
    batch_size: PositiveInt = 32
    generated_batch_size: NonNegativeInt = 3
    max_tokens: PositiveInt = EDITOR_TOKENS
    polite_batch_size: NonNegativeInt = 8
    learning_rate: PositiveFloat = 2e-4
    spelling_learning_rate: PositiveFloat = 1e-2
    precision: Precision = "auto"


class RewriterArm(Settings):
    method: Literal[
        "tuned", "ready", "cascade", "prompting", "back_translation", "delete", "copy"
    ] = "tuned"
    rewriter: dict[str, Any] = {}
    """Changes to the `rewriter` section."""
    per_language: bool = False
    """Tune one model for each of its languages."""

    @property
    def roles(self) -> list[Role]:
        return ROLES.get(self.method, [])

    @property
    def is_ready(self) -> bool:
        """Whether it uses `rewriter.model` as it is."""
        return self.method in ("ready", "back_translation")

    def settings(self, base: RewriterSettings) -> RewriterSettings:
        return RewriterSettings(**merge(base.model_dump(), self.rewriter))
