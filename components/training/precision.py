"""The number type that arithmetic is done in."""

import torch

from components.pretrained import best_device
from components.training.settings import Precision


def dtype_of(precision: Precision) -> torch.dtype:
    half = _has_native_bf16() if precision == "auto" else precision == "bf16"
    return torch.bfloat16 if half else torch.float32


def computing_in(precision: Precision, device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, dtype_of(precision) == torch.bfloat16)


def _has_native_bf16() -> bool:
    """Emulated, it is slower than fp32."""
    if best_device().type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu._is_avx512_bf16_supported())
