from typing import Any, Literal

from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt

from components.core.settings import Settings, Share

Parallel = Literal["ddp", "fsdp"]


class TrainingSettings(Settings):
    steps: PositiveInt = 300
    batch_size: PositiveInt = 16
    """Rows in a step, over all workers together."""
    learning_rate: PositiveFloat = 5e-5
    warmup: Share = 0.1
    weight_decay: NonNegativeFloat = 0.01
    max_tokens: PositiveInt = 128
    checkpoint_every: PositiveInt = 100
    accumulation: PositiveInt = 1
    """Each worker reads its rows of a step in this many passes, which saves memory."""

    def fingerprint_fields(self) -> dict[str, Any]:
        """The settings that change the trained model."""
        return self.model_dump(exclude={"checkpoint_every", "accumulation"})
