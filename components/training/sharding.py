"""FSDP2: each worker keeps a slice of every weight, and only the first ever loads the model."""

from collections.abc import Iterable, Mapping
from itertools import chain

import torch
from torch import Tensor, distributed, nn
from torch.distributed.device_mesh import init_device_mesh
from torch.distributed.fsdp import FSDPModule, fully_shard, register_fsdp_forward_method
from torch.distributed.tensor import DTensor
from transformers.modeling_layers import GradientCheckpointingLayer

from components.training.objective import Objective


def shard(objective: Objective, device: torch.device) -> None:
    """Layer by layer, so that no device holds more than one whole. The others' weights are meta."""
    mesh = init_device_mesh(device.type, (distributed.get_world_size(),))
    layers = [m for m in objective.modules() if isinstance(m, GradientCheckpointingLayer)]
    for module in (*layers, objective):
        _from_the_first_worker(chain(module.parameters(), module.buffers()), device)
        sharded = fully_shard(module, mesh=mesh)
        # FSDP notes which weights learn when it first gathers them, which must not be while the
        # adapters are off.
        sharded.unshard()
        sharded.reshard()
    register_fsdp_forward_method(objective, "prepare")
    # AID goes backwards in the midst of the forward pass, which still needs the embeddings whole.
    sharded.set_reshard_after_backward(False, recurse=False)


def back_to_slices(objective: nn.Module) -> None:
    """After any pass, since the weights outside the layers stay gathered until then."""
    if isinstance(objective, FSDPModule):
        objective.reshard()


def own_slice(weight: Tensor) -> Tensor:
    return weight.to_local() if isinstance(weight, DTensor) else weight


def gathered(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Every worker must call this. The first gets them whole, and the others nothing."""
    whole = ((n, w.full_tensor()) for n, w in weights.items() if isinstance(w, DTensor))
    return {name: w.detach().cpu() for name, w in whole if distributed.get_rank() == 0}


def _from_the_first_worker(tensors: Iterable[Tensor], device: torch.device) -> None:
    for tensor in (tensor for tensor in tensors if not isinstance(tensor, DTensor)):
        values = torch.empty_like(tensor, device=device) if tensor.is_meta else tensor.to(device)
        values = values.detach().contiguous()
        distributed.broadcast(values, 0)
        is_weight = isinstance(tensor, nn.Parameter)
        own = nn.Parameter(values, tensor.requires_grad) if is_weight else values.clone()
        # In place, so that tied weights stay tied.
        torch.utils.swap_tensors(tensor, own)
