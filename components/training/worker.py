"""One worker's share of a training: its model, set up for DDP or FSDP2, and the export."""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

import torch
from torch import distributed, nn
from torch.nn.parallel import DistributedDataParallel

from components.pretrained import without_weights
from components.training.objective import Batch, Objective
from components.training.optimisation import Optimisation
from components.training.settings import Parallel, TrainingSettings
from components.training.sharding import back_to_slices, gathered, shard


class Worker:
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
