"""How much of the machine or cluster each worker gets."""

from dataclasses import dataclass, replace
from typing import Any

import torch

from components.config import RaySettings
from components.core.errors import UserError


@dataclass(frozen=True)
class Placement:
    workers: int
    threads: int
    gpus: float
    on_cluster: bool
    blocks_at_once: int = 1
    """For an actor that waits on the network."""
    beside_driver: bool = False
    """For one that uses the driver's disk."""

    @property
    def cpus(self) -> int:
        """A private Ray's CPUs are only slots: threads, not claims, divide the cores."""
        return self.threads if self.on_cluster else 1

    @property
    def slots(self) -> int:
        """Room for the pools of actors and Ray's own tasks. With too few, work waits forever."""
        return 4 + 8 * self.workers

    def shared(self) -> "Placement":
        """For up to three pools of small models that run side by side."""
        return replace(self, threads=max(1, self.threads // 2), gpus=self.gpus * 0.3)

    def require_gpus(self, for_each_worker: int) -> None:
        """Ray would wait forever for a GPU that this machine lacks."""
        wanted, found = int(self.workers * self.gpus * for_each_worker), torch.cuda.device_count()
        if not self.on_cluster and wanted > found:
            raise UserError(
                f"This needs {wanted} GPUs, and this machine has {found}. "
                "Lower ray.workers, or set ray.use_gpu=false."
            )


def place(settings: RaySettings, on_cluster: bool) -> Placement:
    cores = torch.get_num_threads()
    threads = settings.threads or (2 if on_cluster else max(1, cores // settings.workers))
    use_gpu = torch.cuda.is_available() if settings.use_gpu is None else settings.use_gpu
    return Placement(settings.workers, threads, float(use_gpu), on_cluster)


def on_this_node() -> dict[str, Any]:
    """Options for a light actor. A head node may declare no CPUs."""
    import ray

    node = ray.get_runtime_context().get_node_id()
    return {"num_cpus": 0, "label_selector": {"ray.io/node-id": node}}
