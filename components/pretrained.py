"""Loading models from the hub or a folder: safetensors only, and no remote code."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

import huggingface_hub
import torch
import transformers

from components.addresses import is_url
from components.errors import UserError, first_line
from components.files.opening import missing_file
from components.runs.remote import local_copy

# Load reports about unused heads would bury our own messages.
transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
SUPPLYING = (
    "If the hub is out of reach, run `hf download {}` on another machine and copy its "
    "~/.cache/huggingface here, or name a folder that holds the model. "
)
SECONDS_FOR_THE_HUB = 15
_DEVICE_MAP = ContextVar[str | None]("device_map", default=None)


@contextmanager
def explain_load_failure(name: str, supplying: str = SUPPLYING) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        path = Path(name)
        if not path.exists() and path.parent != Path() and path.parent.is_dir():
            raise UserError(f"{missing_file(name)} Nor did the hub give such a model.") from error
        advice = "" if path.exists() else supplying.format(name)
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
    if _must_be_cached(name):
        # The search for an adapter does not heed the main option.
        options["adapter_kwargs"] = {"local_files_only": True}
    return _pretrained(kind, name, use_safetensors=True, **options)


def load_tokenizer(name: str) -> Any:
    return _pretrained(transformers.AutoTokenizer, name)


def load_config(name: str) -> Any:
    return _pretrained(transformers.AutoConfig, name)


def require_encoder(name: str) -> None:
    """Downloads it too. In its own precision the weights are only mapped, not read."""
    load_tokenizer(name)
    load_model(transformers.AutoModel, name, dtype="auto")


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def _pretrained(kind: Any, name: str, **options: Any) -> Any:
    with explain_load_failure(name):
        options["local_files_only"] = _must_be_cached(name)
        return kind.from_pretrained(local_copy(name), trust_remote_code=False, **options)


def _must_be_cached(name: str) -> bool:
    return not (is_url(name) or Path(name).exists() or _hub_answers())


@cache
def _hub_answers() -> bool:
    """With no network, each file of even a cached model would be retried for half a minute."""
    try:
        session = huggingface_hub.get_session()
        session.head(huggingface_hub.constants.ENDPOINT, timeout=SECONDS_FOR_THE_HUB)
    except Exception:  # The kinds are those of its HTTP library, which has changed before.
        return False
    return True
