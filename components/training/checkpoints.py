"""What a training saves as it goes: checkpoints to resume from, and curves for TensorBoard.

Under FSDP each worker writes a file with its own slices. The slices are rows, so any number of
workers can resume, with or without FSDP.
"""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from shutil import move
from typing import Any

import torch
from tensorboardX import SummaryWriter
from torch import Tensor
from torch.distributed.tensor import DTensor, distribute_tensor

from components.training.optimisation import Optimisation

MOMENTS = ("exp_avg", "exp_avg_sq")


def save(optimisation: Optimisation, folder: Path) -> None:
    optimiser = optimisation.optimiser.state_dict()
    optimiser["state"] = {
        index: {name: own_slice(value) for name, value in state.items()}
        for index, state in optimiser["state"].items()
    }
    state = {
        "weights": {name: own_slice(w.detach()) for name, w in optimisation.weights.items()},
        "optimiser": optimiser,
        "schedule": optimisation.schedule.state_dict(),
        "history": optimisation.history,
    }
    torch.save(state, _file(folder, optimisation.rank))


def restore(optimisation: Optimisation, folder: Path) -> None:
    files = (_file(folder, rank) for rank in range(len([*folder.glob("state*.pt")])))
    saved: list[Any] = [torch.load(file, "cpu", weights_only=True, mmap=True) for file in files]
    for name, weight in optimisation.weights.items():
        weight.detach().copy_(_like(weight, [part["weights"][name] for part in saved]))
    optimiser = saved[0]["optimiser"]
    weights = [w for group in optimisation.optimiser.param_groups for w in group["params"]]
    for index, state in optimiser["state"].items():
        for name in MOMENTS:
            state[name] = _like(
                weights[index], [p["optimiser"]["state"][index][name] for p in saved]
            )
    optimisation.optimiser.load_state_dict(optimiser)
    optimisation.schedule.load_state_dict(saved[0]["schedule"])
    optimisation.history = saved[0]["history"]


def _file(folder: Path, rank: int) -> Path:
    return folder / (f"state-{rank}.pt" if rank else "state.pt")


def _like(weight: Tensor, slices: Sequence[Tensor]) -> Tensor:
    whole = torch.cat(list(slices)).to(weight.device)
    if not isinstance(weight, DTensor):
        return whole
    return distribute_tensor(whole, weight.device_mesh, weight.placements, src_data_rank=None)


def write_curves(history: Sequence[Mapping[str, float]], start: int, folder: Path) -> None:
    """The file is named by its first step, so steps that are redone replace their old points."""
    with tempfile.TemporaryDirectory() as draft:
        with SummaryWriter(draft) as writer:
            for step, terms in enumerate(history[start:], start + 1):
                for name, loss in {**terms, "total": sum(terms.values())}.items():
                    writer.add_scalar(f"loss/{name}", loss, step)
        (written,) = Path(draft).iterdir()
        move(written, folder / f"events.out.tfevents.{start + 1:09}")


def own_slice(weight: Tensor) -> Tensor:
    return weight.to_local() if isinstance(weight, DTensor) else weight
