"""How much of the machine or cluster each worker gets, and whether there is room for them."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import ray
import torch
from ray.autoscaler.sdk import request_resources
from ray.autoscaler.v2.utils import is_autoscaler_v2
from ray.core.generated.autoscaler_pb2 import GetClusterStatusReply
from ray.experimental.internal_kv import internal_kv_get_gcs_client

from components.config import RaySettings
from components.core.errors import UserError
from ray_jobs.runtime.progress import Terminal

Resources = Mapping[str, float]
SECONDS_FOR_AN_ANSWER = 30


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

    node = ray.get_runtime_context().get_node_id()
    return {"num_cpus": 0, "label_selector": {"ray.io/node-id": node}}


def require_room(
    placement: Placement, terminal: Terminal, pools: int = 1, spare_cpus: int = 0
) -> None:
    """Refuses what a cluster can never hold. Ray itself would wait forever, and say nothing."""
    if not placement.on_cluster:
        return

    wanted = pools * placement.workers
    each = {"CPU": placement.cpus} | ({"GPU": placement.gpus} if placement.gpus else {})
    nodes = [node["Resources"] for node in ray.nodes() if node["Alive"]]
    beside_the_spare = max(0, places(nodes, {"CPU": 1}) - spare_cpus) // placement.cpus
    if (now := min(places(nodes, each), beside_the_spare)) >= wanted:
        return
    if not _can_grow_to([each] * wanted + [{"CPU": 1}] * spare_cpus):
        need = " and ".join(f"{amount:g} {name}" for name, amount in each.items())
        raise UserError(
            f"This needs {wanted} workers with {need} each, and the cluster can never hold them. "
            "Lower ray.workers or ray.threads, set ray.use_gpu, or allow more nodes."
        )
    terminal.say(f"  waiting for the autoscaler: there is room for {now} of {wanted} workers")


def places(nodes: Sequence[Resources], each: Resources) -> int:
    return sum(min(int(node.get(name, 0) / each[name]) for name in each) for node in nodes)


def _can_grow_to(bundles: Sequence[Resources]) -> bool:
    """Only the autoscaler knows its limits, and only its second version tells."""

    if not is_autoscaler_v2(fetch_from_server=True):
        return False
    request_resources(bundles=list(bundles))
    try:
        asked_at = _status().cluster_resource_state.cluster_resource_state_version
        for _ in range(SECONDS_FOR_AN_ANSWER):
            state = _status().autoscaling_state
            if state.last_seen_cluster_resource_state_version > asked_at:
                return not state.infeasible_cluster_resource_constraints
            time.sleep(1)
        return True
    finally:
        # The workers themselves are the demand from here on. This would keep the nodes up for good.
        request_resources(bundles=[])


def _status() -> Any:

    return GetClusterStatusReply.FromString(internal_kv_get_gcs_client().get_cluster_status())
