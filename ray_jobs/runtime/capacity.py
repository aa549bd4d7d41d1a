"""Whether a cluster can hold a job's workers: now, once it has grown, or never."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

from components.core.errors import UserError
from ray_jobs.runtime.placement import Placement
from ray_jobs.runtime.terminal import Terminal

Resources = Mapping[str, float]
SECONDS_FOR_AN_ANSWER = 30


def require_room(
    placement: Placement, terminal: Terminal, pools: int = 1, spare_cpus: int = 0
) -> None:
    """Ray itself would wait forever, and say nothing."""
    if not placement.on_cluster:
        return
    import ray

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
    from ray.autoscaler.sdk import request_resources
    from ray.autoscaler.v2.utils import is_autoscaler_v2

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
    from ray.core.generated.autoscaler_pb2 import GetClusterStatusReply
    from ray.experimental.internal_kv import internal_kv_get_gcs_client

    return GetClusterStatusReply.FromString(internal_kv_get_gcs_client().get_cluster_status())
