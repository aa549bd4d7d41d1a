"""Ray Data: rows through pools of actors."""

import math
import os
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

import pyarrow as pa
from pyarrow.fs import FileSystem, FSSpecHandler, PyFileSystem

from actors.base import Actor
from components.core.rows import Row
from components.storage.bucket import Bucket
from components.storage.filesystem import is_url
from ray_jobs.runtime.capacity import require_room
from ray_jobs.runtime.placement import Placement, on_this_node
from ray_jobs.runtime.stage import Run

if TYPE_CHECKING:
    from ray.data import Dataset

ROWS_PER_BLOCK = 128
LIGHT_CPUS = 0.1


def read_table(location: str, rows: int, placement: Placement) -> "Dataset":
    # Ray would start eight processes to read this one file's footer.
    os.environ["RAY_DATA_PARQUET_FOOTER_NUM_ACTORS"] = "1"
    filesystem, path = arrow_location(location)
    table = _ray_data().read_parquet(path, filesystem=filesystem)
    # Ray reads a file as one block, whatever `override_num_blocks` says, and a step passes nothing
    # on until its block is done.
    return table.repartition(target_num_rows_per_block=_block_size(rows, placement))


def arrow_location(location: str) -> tuple[FileSystem | None, str]:
    """So that Ray reaches object storage as we do, with the same settings and keys."""
    if not is_url(location):
        return None, location
    bucket = Bucket(location)
    return PyFileSystem(FSSpecHandler(bucket.files)), bucket.root


def from_table(table: pa.Table, placement: Placement) -> "Dataset":
    size = _block_size(len(table), placement)
    # A slice would carry the whole table's buffers with it.
    return _ray_data().from_arrow([table.take(list(part)) for part in _spans(len(table), size)])


def from_rows(rows: list[Row], placement: Placement) -> "Dataset":
    return from_table(pa.Table.from_pylist(rows), placement)


def through(
    dataset: "Dataset",
    actor: type[Actor],
    placement: Placement,
    **arguments: Any,
) -> "Dataset":
    resources = on_this_node() if placement.beside_driver else {"num_cpus": LIGHT_CPUS}
    if actor.holds_model:
        arguments["threads"] = placement.threads
        resources = {"num_cpus": placement.cpus, "num_gpus": placement.gpus}
    return dataset.map_batches(
        actor,
        batch_format="pyarrow",
        batch_size=None,
        fn_constructor_kwargs=arguments,
        compute=_ray_data().ActorPoolStrategy(
            size=placement.workers, max_concurrent_calls_per_actor=placement.blocks_at_once
        ),
        **resources,
    )


def stream(
    dataset: "Dataset", run: Run, activity: str, total: int, count: Callable[[pa.Table], int] = len
) -> Iterator[pa.Table]:
    done = 0
    with run.terminal.progress(activity, total) as show:
        for table in dataset.iter_batches(batch_size=None, batch_format="pyarrow"):
            done += count(table)
            show(done)
            yield table


def apply(
    actor: type[Actor], rows: list[Row], run: Run, activity: str, **arguments: Any
) -> list[Row]:
    """The rows with the actor's columns added, in their order."""
    if not rows:
        return []
    if actor.holds_model:
        require_room(run.placement, run.terminal)
    dataset = through(from_rows(rows, run.placement), actor, run.placement, **arguments)
    return [row for part in stream(dataset, run, activity, len(rows)) for row in part.to_pylist()]


def by_text(
    actor: type[Actor], texts: Iterable[str], run: Run, activity: str, **arguments: Any
) -> dict[str, Row]:
    """What the actor makes of each distinct text."""
    # Texts of one length share a block, and so waste little on padding.
    ordered = sorted(set(texts), key=lambda text: (len(text), text))
    read = apply(actor, [{"text": text} for text in ordered], run, activity, **arguments)
    return dict(zip(ordered, read, strict=True))


def _block_size(rows: int, placement: Placement) -> int:
    """In one block, a small input would keep all but one actor of a pool idle."""
    return max(1, min(ROWS_PER_BLOCK, math.ceil(rows / (2 * placement.workers))))


def _spans(total: int, size: int) -> Iterator[range]:
    return (range(start, min(start + size, total)) for start in range(0, total, size))


def _ray_data() -> Any:
    import ray.data

    context = ray.data.DataContext.get_current()
    context.enable_progress_bars = False
    context.execution_options.preserve_order = True
    return ray.data
