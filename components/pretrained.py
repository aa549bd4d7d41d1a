"""Loading models from the hub or a folder: safetensors only, and no remote code."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import torch
import transformers

from components.errors import UserError, first_line
from components.runs.remote import local_copy

# Load reports about unused heads would bury our own messages.
transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
SUPPLYING = (
    "If the hub is out of reach, run `hf download {}` on another machine and copy its "
    "~/.cache/huggingface here, or name a folder that holds the model. "
)
_DEVICE_MAP = ContextVar[str | None]("device_map", default=None)


@contextmanager
def explain_load_failure(name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        advice = "" if Path(name).exists() else SUPPLYING.format(name)
        raise UserError(
            f"Cannot load the model '{name}'. {advice}Cause: {first_line(error)}"
        ) from error


@contextmanager
def without_weights() -> Iterator[None]:
    """Models that are loaded meanwhile have only their shape."""
    token = _DEVICE_MAP.set("meta")
    try:
        yield
    finally:
        _DEVICE_MAP.reset(token)


def load_model(kind: Any, name: str, **options: Any) -> Any:
    options = {"dtype": torch.float32, "device_map": _DEVICE_MAP.get()} | options
    # Left alone, transformers may fetch compiled kernels from the hub, which are remote code too.
    options["use_kernels"] = False
    with explain_load_failure(name):
        return kind.from_pretrained(
            local_copy(name), use_safetensors=True, trust_remote_code=False, **options
        )


def load_tokenizer(name: str) -> Any:
    with explain_load_failure(name):
        return transformers.AutoTokenizer.from_pretrained(local_copy(name), trust_remote_code=False)


def load_config(name: str) -> Any:
    with explain_load_failure(name):
        return transformers.AutoConfig.from_pretrained(local_copy(name), trust_remote_code=False)


def require_encoder(name: str) -> None:
    """Downloads it too. In its own precision the weights are only mapped, not read."""
    load_tokenizer(name)
    load_model(transformers.AutoModel, name, dtype="auto")


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")
