"""The loop that each Ray Train worker runs."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import torch

from components.files.writing import write_json
from components.training.batches import training_batches
from components.training.objective import Objective
from components.training.optimisation import Optimisation
from components.training.settings import TrainingSettings

HISTORY_FILE = "training.json"


@dataclass(frozen=True)
class TrainingJob:
    make_objective: Callable[[], Objective]
    settings: TrainingSettings
    batch_sizes: dict[str, int]
    seed: int
    threads: int
    output: Path
    progress: Path


def train(job: TrainingJob) -> None:
    import ray.train
    from ray.train.torch import prepare_model

    context = ray.train.get_context()
    rank, workers = context.get_world_rank(), context.get_world_size()
    torch.set_num_threads(job.threads)
    torch.manual_seed(job.seed)
    objective = job.make_objective()
    forward = prepare_model(objective)
    objective.prepare()
    optimisation = Optimisation(objective, job.settings)
    if checkpoint := ray.train.get_checkpoint():
        with checkpoint.as_directory() as folder:
            optimisation.restore(Path(folder))
    start = optimisation.steps_done

    streams = [
        training_batches(ray.train.get_dataset_shard(name).iter_rows, size, job.seed)
        for name, size in job.batch_sizes.items()
    ]
    for batches in islice(zip(*streams, strict=True), start, job.settings.steps):
        slices = (rows[rank::workers] for rows in batches)
        optimisation.step(forward, dict(zip(job.batch_sizes, slices, strict=True)))
        step = optimisation.steps_done
        if step % job.settings.checkpoint_every == 0 or step == job.settings.steps:
            _checkpoint(optimisation, saves=rank == 0)
        if rank == 0:
            write_json(job.progress, step)

    if rank == 0:
        objective.export(job.output)
        history = {"workers": workers, "resumed_from_step": start, "losses": optimisation.history}
        write_json(job.output / HISTORY_FILE, history)


def _checkpoint(optimisation: Optimisation, saves: bool) -> None:
    """Every worker must call this, since reporting is a barrier."""
    import ray.train

    with tempfile.TemporaryDirectory() as folder:
        if saves:
            optimisation.save(Path(folder))
        checkpoint = ray.train.Checkpoint.from_directory(folder) if saves else None
        ray.train.report({"step": optimisation.steps_done}, checkpoint)
