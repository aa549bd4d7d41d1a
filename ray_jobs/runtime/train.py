"""Ray Train: fitting an objective on streams of rows from Ray Data."""

from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import uuid4

from ray import train as ray_train
from ray.data import ExecutionOptions
from ray.experimental.internal_kv import _internal_kv_get
from ray.train.torch import TorchTrainer
from ray.util import get_node_ip_address

from actors.trainer import HISTORY_FILE, FileRendezvous, TrainingJob, train
from components.core.rows import Row
from components.runs.summaries import Training
from components.storage.filesystem import is_loopback, read_json
from components.training.objective import Objective
from components.training.settings import TrainingSettings
from ray_jobs.runtime.data import arrow_location, from_rows
from ray_jobs.runtime.placement import require_room
from ray_jobs.runtime.progress import with_progress
from ray_jobs.runtime.stage import Run, Work

RESTARTS = 2
LAST_STEPS = 20


def fit(
    make_objective: Callable[[], Objective],
    settings: TrainingSettings,
    streams: dict[str, tuple[list[Row], int]],
    run: Run,
    work: Work,
) -> Training:
    """Leaves the model in `work.draft`. `streams` has the rows and the batch size of each."""

    streams = {name: (rows, size) for name, (rows, size) in streams.items() if rows and size}
    require_room(run.placement, run.terminal)
    with work.receiving() as output:
        job = TrainingJob(
            make_objective,
            settings,
            batch_sizes={name: size for name, (_, size) in streams.items()},
            seed=run.config.seed,
            threads=run.placement.threads,
            parallel=run.config.ray.parallel,
            output=output,
            curves=work.curves,
            progress_key=f"unbarb-{uuid4().hex}",
        )

        def done() -> int:
            return int(_internal_kv_get(job.progress_key) or 0)

        trainer = _trainer(job, {name: rows for name, (rows, _) in streams.items()}, run, work)
        with_progress(trainer.fit, done, run.terminal, "training", settings.steps)

    history = read_json(work.draft / HISTORY_FILE)
    last = history["losses"][-LAST_STEPS:]
    return {
        "steps": len(history["losses"]),
        "resumed_from_step": history["resumed_from_step"],
        "workers": history["workers"],
        "rows": {name: len(rows) for name, (rows, _) in streams.items()},
        "final_loss": {term: sum(step[term] for step in last) / len(last) for term in last[0]},
    }


def _trainer(job: TrainingJob, streams: dict[str, list[Row]], run: Run, work: Work) -> Any:

    placement = run.placement
    filesystem, storage = arrow_location(work.exchange)
    rendezvous = FileRendezvous("nccl" if placement.gpus else "gloo", folder=work.checkpoints)
    return TorchTrainer(
        # Not as train_loop_config, which Ray's controller would import every model class to read.
        partial(train, job),
        torch_config=rendezvous if is_loopback(get_node_ip_address()) else None,
        datasets={name: from_rows(_same_keys(rows), placement) for name, rows in streams.items()},
        # Every worker reads every row, in order, and keeps its slice of each batch. Ray's own
        # split is not repeatable, so a resumed run could not find its place in it.
        dataset_config=ray_train.DataConfig([], ExecutionOptions(preserve_order=True)),
        scaling_config=ray_train.ScalingConfig(
            num_workers=placement.workers,
            use_gpu=bool(placement.gpus),
            resources_per_worker={"CPU": placement.cpus},
        ),
        run_config=ray_train.RunConfig(
            storage_path=storage,
            storage_filesystem=filesystem,
            name="train",
            checkpoint_config=ray_train.CheckpointConfig(num_to_keep=1),
            failure_config=ray_train.FailureConfig(max_failures=RESTARTS),
        ),
    )


def _same_keys(rows: list[Row]) -> list[Row]:
    """Arrow takes its columns from the first row."""
    blank = dict.fromkeys(key for row in rows for key in row)
    return [blank | row for row in rows]
