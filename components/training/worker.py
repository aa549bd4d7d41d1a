"""One worker's share of a training: its model, set up for DDP or FSDP2, and the export.

Under FSDP2 each worker keeps a slice of every weight, and only the first ever loads the model.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext
from itertools import chain
from pathlib import Path

import torch
from torch import Tensor, distributed, nn
from torch.distributed.device_mesh import init_device_mesh
from torch.distributed.fsdp import FSDPModule, fully_shard, register_fsdp_forward_method
from torch.distributed.tensor import DTensor
from torch.nn.parallel import DistributedDataParallel
from transformers import PreTrainedModel
from transformers.modeling_layers import GradientCheckpointingLayer

from components.models.pretrained import without_weights
from components.training.objective import Batch, Objective
from components.training.optimisation import Optimisation
from components.training.settings import Parallel, TrainingSettings


class TrainingWorker:
    """It is part of whatever process group PyTorch has."""

    def __init__(
        self,
        make_objective: Callable[[], Objective],
        settings: TrainingSettings,
        seed: int,
        parallel: Parallel,
        device: torch.device,
    ) -> None:
        self.make_objective, self.seed, self.device = make_objective, seed, device
        is_alone = not distributed.is_initialized() or distributed.get_world_size() == 1
        self.is_first = is_alone or distributed.get_rank() == 0
        self.is_sharded = parallel == "fsdp" and not is_alone
        with without_weights() if self.is_sharded and not self.is_first else nullcontext():
            self.objective = self._untrained()
        if device.type == "cpu":
            use_plain_attention(self.objective)
        self.forward: nn.Module = self.objective
        if self.is_sharded:
            shard(self.objective, device)
        else:
            self.objective.to(device)
            self.forward = self.objective if is_alone else DistributedDataParallel(self.objective)
        self.objective.prepare()
        back_to_slices(self.objective)
        self.optimisation = Optimisation(self.objective, settings)

    def step(self, batch: Batch) -> None:
        """`batch` is that of all the workers."""
        self.optimisation.step(self.forward, batch)
        back_to_slices(self.objective)

    def finish(self) -> Callable[[Path], None] | None:
        """Every worker must call this. The first gets the function that saves the model."""
        if not self.is_sharded:
            return self.objective.export if self.is_first else None
        trained = gathered(self.optimisation.weights)
        if not self.is_first:
            return None
        # Merging adapters and examining the model need plain weights.
        self.optimisation.optimiser.state.clear()
        whole = self._untrained().to(self.device)
        whole.prepare()
        for name, weight in whole.named_parameters():
            weight.data.copy_(trained.pop(name, weight))
        return whole.export

    def _untrained(self) -> Objective:
        torch.manual_seed(self.seed)
        return self.make_objective()


def use_plain_attention(objective: Objective) -> None:
    """On a CPU, the fused kernel's backward pass in bf16 nearly doubles the time of a step."""
    for model in objective.modules():
        if isinstance(model, PreTrainedModel) and model.config._attn_implementation == "sdpa":
            model.set_attn_implementation("eager")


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
