"""Whether a cluster can hold a job's workers: now, once it has grown, or never."""

from collections.abc import Mapping, Sequence

from components.errors import UserError
from ray_jobs.runtime.placement import Placement
from ray_jobs.runtime.terminal import Terminal

Nodes = Sequence[tuple[Mapping[str, float], float]]
"""The resources of each kind of node, and how many there are of it."""
UNLIMITED = 1_000_000


def require_room(
    placement: Placement, terminal: Terminal, pools: int = 1, spare_cpus: float = 0
) -> None:
    """Ray itself would wait forever, and say nothing."""
    if not placement.on_cluster:
        return
    import ray

    wanted, each = pools * placement.workers, {"CPU": placement.cpus, "GPU": placement.gpus}

    def room(nodes: Nodes) -> float:
        cpus = places(nodes, {"CPU": 1})
        return min(places(nodes, each), max(0, cpus - spare_cpus) // placement.cpus)

    if (now := room([(n["Resources"], 1) for n in ray.nodes() if n["Alive"]])) >= wanted:
        return
    need = " and ".join(f"{amount:g} {name}" for name, amount in each.items() if amount)
    if (most := max(now, room(_largest_cluster()))) < wanted:
        raise UserError(
            f"This needs {wanted} workers with {need} each, and the cluster can never hold more "
            f"than {most:g}. Lower ray.workers or ray.threads, set ray.use_gpu, or add nodes."
        )
    terminal.say(f"  waiting for the autoscaler: there is room for {now:g} of {wanted} workers")


def places(nodes: Nodes, each: Mapping[str, float]) -> float:
    def on_one(node: Mapping[str, float]) -> int:
        return min(int(node.get(name, 0) / amount) for name, amount in each.items() if amount)

    return sum(count * on_one(node) for node, count in nodes)


def _largest_cluster() -> Nodes:
    """As the autoscaler's second version reports it. Its first does not."""
    from ray._private.state import state

    config = state.get_cluster_config()
    groups = config.node_group_configs if config else []
    return [(g.resources, UNLIMITED if g.max_count < 0 else g.max_count) for g in groups]
