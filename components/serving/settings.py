"""What an operator chooses, as flags of `unbarb serve` or as `args` in a Serve config."""

from pydantic import Field, NonNegativeFloat, PositiveInt

from components.core.settings import Settings
from components.serving.protocol import digests_from_environment


class ServeSettings(Settings):
    model: str
    release: str | None = None
    """The model's name when it was tried. If it has another by now, it is not served."""
    exact: bool = False
    feedback: str | None = None
    """The file that keeps what is sent to `suggestscore`."""
    key_digests: list[str] = Field(default_factory=digests_from_environment)
    max_replicas: PositiveInt = 8
    threads: PositiveInt = 2
    gpus: NonNegativeFloat = 0
    """Like `threads`, for each replica. `max_replicas` is for each model."""
    node_labels: dict[str, str] = {}
    """Replicas go only to nodes with these, and so can be kept off spot instances."""
