"""The workers that train: each of Ray Train's, and those of the transfer experiments."""

import tempfile
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice
from pathlib import Path
from typing import Any

import ray.train
import torch
from ray.experimental.internal_kv import _internal_kv_put
from ray.train.torch import TorchConfig, get_device
from ray.train.torch.config import _set_torch_distributed_env_vars, _TorchBackend
from torch.distributed import FileStore, init_process_group  # type: ignore[attr-defined]

from actors.base import use_threads
from components.storage.bucket import output_folder
from components.storage.filesystem import write_json
from components.training import checkpoints
from components.training.checkpoints import write_curves
from components.training.objective import Objective
from components.training.optimisation import training_batches
from components.training.settings import Parallel, TrainingSettings
from components.training.worker import TrainingWorker
from components.transfer.cells import LogOdds, Trial

HISTORY_FILE = "training.json"


@dataclass(frozen=True)
class TrainingJob:
    make_objective: Callable[[], Objective]
    settings: TrainingSettings
    batch_sizes: dict[str, int]
    seed: int
    threads: int
    parallel: Parallel
    output: str
    curves: str
    """Like `output`, a folder or a URL."""
    progress_key: str
    """In Ray's own key-value store, which every node can reach."""


def train(job: TrainingJob) -> None:

    torch.set_num_threads(job.threads)
    worker = TrainingWorker(job.make_objective, job.settings, job.seed, job.parallel, get_device())
    optimisation = worker.optimisation
    if checkpoint := ray.train.get_checkpoint():
        with checkpoint.as_directory() as folder:
            checkpoints.restore(optimisation, Path(folder))
    start = saved = optimisation.steps_done

    streams = [
        training_batches(ray.train.get_dataset_shard(name).iter_rows, size, job.seed)
        for name, size in job.batch_sizes.items()
    ]
    for batches in islice(zip(*streams, strict=True), start, job.settings.steps):
        worker.step(dict(zip(job.batch_sizes, batches, strict=True)))
        step = optimisation.steps_done
        if step % job.settings.checkpoint_every == 0 or step == job.settings.steps:
            _checkpoint(worker, job, since=saved)
            saved = step
        if worker.is_first:
            _internal_kv_put(job.progress_key, str(step))

    if export := worker.finish():
        with output_folder(job.output) as output:
            export(output)
            about = {"workers": optimisation.workers, "resumed_from_step": start}
            write_json(output / HISTORY_FILE, about | {"losses": optimisation.history})


def _checkpoint(worker: TrainingWorker, job: TrainingJob, since: int) -> None:
    """Every worker must call this, since reporting is a barrier."""

    if worker.is_first:
        with output_folder(job.curves) as curves:
            write_curves(worker.optimisation.history, since, curves)
    with tempfile.TemporaryDirectory() as folder:
        if saves := worker.is_first or worker.is_sharded:
            checkpoints.save(worker.optimisation, Path(folder))
        checkpoint = ray.train.Checkpoint.from_directory(folder) if saves else None
        ray.train.report({"step": worker.optimisation.steps_done}, checkpoint)


class TrialActor:
    def __init__(self, threads: int) -> None:
        use_threads(threads)

    def run(self, name: str, trial: Trial) -> tuple[str, LogOdds]:
        return name, trial.run()


@dataclass(kw_only=True)
class FileRendezvous(TorchConfig):  # type: ignore[misc]
    """Training workers on one machine find each other through a file.

    PyTorch's usual TCP store listens on all interfaces, and asks DNS for the name of 127.0.0.1.
    """

    folder: Path

    @property
    def backend_cls(self) -> type:
        return _FileBackend


class _FileBackend(_TorchBackend):  # type: ignore[misc]
    def on_start(self, worker_group: Any, backend_config: FileRendezvous) -> None:
        worker_group.execute(_set_torch_distributed_env_vars)
        # A new file each time, since restarted workers must not read the old addresses.
        worker_group.execute(_join, backend_config.folder / uuid.uuid4().hex, backend_config)


def _join(file: Path, config: FileRendezvous) -> None:

    context = ray.train.get_context()
    file.parent.mkdir(parents=True, exist_ok=True)
    init_process_group(
        config.backend,
        store=FileStore(str(file), context.get_world_size()),
        rank=context.get_world_rank(),
        world_size=context.get_world_size(),
        timeout=timedelta(seconds=config.timeout_s),
    )
