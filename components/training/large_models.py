"""What makes a large model fit and run fast: LoRA, recomputed layers and compiled ones."""

from typing import Any

from peft import LoraConfig, get_peft_model
from transformers.modeling_layers import GradientCheckpointingLayer


def with_lora(model: Any, rank: int, left_out: list[str], task: str | None = None) -> Any:
    lora = LoraConfig(
        task_type=task,
        r=rank,
        lora_alpha=2 * rank,
        target_modules="all-linear",
        exclude_modules=left_out or None,
    )
    adapted = get_peft_model(model, lora).eval()
    for module in adapted.modules():
        # Under autocast, its copy of each input in fp32 would only be turned back.
        module.cast_input_dtype_enabled = False
    return adapted


def recompute_layers(model: Any) -> None:
    model.activation_checkpointing_enable({"use_reentrant": False})
    model.disable_input_require_grads()
    for module in model.modules():
        # Layers are recomputed only in training mode. Their dropout stays off.
        module.training = isinstance(module, GradientCheckpointingLayer)


def compile_layers(model: Any) -> None:
    """Each on its own, so that one compilation serves them all."""
    for module in model.modules():
        if isinstance(module, GradientCheckpointingLayer):
            module.compile(dynamic=True)
