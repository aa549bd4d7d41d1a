from typing import Literal

from components.core.settings import Settings
from components.text.languages import Language


class EvaluationSettings(Settings):
    judge: str | None = "unitary/toxic-bert"
    """The classifier that scores the neutrality of rewrites. It must play no other part."""
    judge_languages: list[Language] = ["en"]
    similarity_model: str = "sentence-transformers/LaBSE"
    similarity_pooling: Literal["pooler", "mean"] = "pooler"
    fluency_command: list[str] = []
    """Reads JSON Lines with `src`, `mt` and `ref`, and prints a score for each."""
