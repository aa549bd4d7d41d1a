"""The base of every config section, and the digest that tells when settings or data change."""

from hashlib import blake2b
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from pydantic_core import to_json

Share = Annotated[float, Field(ge=0, le=1)]
Name = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9_]*$")]
"""A key that also names a folder."""
NULL_REMOVES = BeforeValidator(
    lambda named: (
        {k: v for k, v in named.items() if v is not None}
        if isinstance(named, dict)
        else named or {}
    )
)

SMALL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

Precision = Literal["fp32", "bf16", "auto"]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


def merge(base: Any, changes: Any) -> Any:
    """Mappings merge key by key. Any other value replaces what was there."""
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    return base | {key: merge(base.get(key), value) for key, value in changes.items()}


def fingerprint(value: Any) -> str:
    return blake2b(to_json(value), digest_size=8).hexdigest()
