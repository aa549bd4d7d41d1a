"""Loading and running models from the hub or a folder: safetensors only, and no remote code."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import torch
import transformers

from components.core.errors import UserError, first_line
from components.core.settings import Precision
from components.core.turns import pause
from components.files.hub import hub_answers
from components.runs.remote import local_copy
from components.storage.filesystem import is_url, missing_file, require_readable

# Load reports about unused heads would bury our own messages.
transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
# For a model without safetensors, transformers would ask a service beyond the hub to convert it.
os.environ["DISABLE_SAFETENSORS_CONVERSION"] = "1"
SUPPLYING = (
    "If the hub is out of reach, run `hf download {}` on another machine and copy its "
    "~/.cache/huggingface here, or name a folder that holds the model. "
)
CONVERTING = (
    "The model '{0}' has no safetensors weights, and a pickle can run code. If you trust it, "
    'convert it once with `python -c "import transformers as t; '
    "t.{1}.from_pretrained('{0}').save_pretrained('converted'); "
    "t.AutoTokenizer.from_pretrained('{0}').save_pretrained('converted')\"`, and name that folder."
)
_DEVICE_MAP = ContextVar[str | None]("device_map", default=None)


@contextmanager
def explain_load_failure(name: str, supplying: str = SUPPLYING) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        path = Path(name)
        require_readable(path)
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
    try:
        return _pretrained(kind, name, use_safetensors=True, **options)
    except UserError as error:
        # Offline, the same words can mean that the weights were never downloaded.
        if "file named model.safetensors" in str(error.__cause__) and _has_pickle(name):
            raise UserError(CONVERTING.format(name, kind.__name__)) from error
        raise


def load_tokenizer(name: str) -> Any:
    return _pretrained(transformers.AutoTokenizer, name)


def load_model_config(name: str) -> Any:
    return _pretrained(transformers.AutoConfig, name)


def lowest_layers(name: str, layers: int | None) -> dict[str, int]:
    """The options that load no more than that many."""
    is_cut = layers and layers < load_model_config(name).num_hidden_layers
    return {"num_hidden_layers": layers} if layers and is_cut else {}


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


def _has_pickle(name: str) -> bool:
    folder = Path(local_copy(name))
    return any(folder.glob("*.bin")) if folder.is_dir() else hub_answers()


def _must_be_cached(name: str) -> bool:
    return not (is_url(name) or Path(name).exists() or hub_answers())


def dtype_of(precision: Precision) -> torch.dtype:
    half = _has_native_bf16() if precision == "auto" else precision == "bf16"
    return torch.bfloat16 if half else torch.float32


def autocast(precision: Precision, device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, dtype_of(precision) == torch.bfloat16)


def _has_native_bf16() -> bool:
    """Emulated, it is slower than fp32."""
    if best_device().type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu._is_avx512_bf16_supported())


def by_length(lengths: Sequence[int], token_budget: int = 2048) -> Iterator[list[int]]:
    """Batches of indices with similar lengths, whose padded size stays within the budget."""
    group: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if group and (len(group) + 1) * lengths[index] > token_budget:
            yield group
            pause()
            group = []
        group.append(index)
    if group:
        yield group
        pause()
