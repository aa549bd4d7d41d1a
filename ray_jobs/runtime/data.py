"""Ray Data: rows through pools of actors, and the models' outputs that several stages need."""

import math
import os
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import ray.data
from numpy.typing import NDArray
from pyarrow.fs import FileSystem, FSSpecHandler, PyFileSystem
from ray.data import DataContext, Dataset

from actors.base import Actor
from actors.models import EmbeddingActor, HeadInputActor, LogOddsActor
from components.core.rows import Row
from components.core.settings import Precision
from components.storage.bucket import Bucket
from components.storage.filesystem import is_url
from ray_jobs.runtime.placement import Placement, on_this_node, require_room
from ray_jobs.runtime.stage import Run

ROWS_PER_BLOCK = 128
LIGHT_CPUS = 0.1

DataContext.get_current().enable_progress_bars = False
DataContext.get_current().execution_options.preserve_order = True


def read_table(location: str, rows: int, placement: Placement) -> Dataset:
    # Ray would start eight processes to read this one file's footer.
    os.environ["RAY_DATA_PARQUET_FOOTER_NUM_ACTORS"] = "1"
    filesystem, path = arrow_location(location)
    table = ray.data.read_parquet(path, filesystem=filesystem)
    # Ray reads a file as one block, whatever `override_num_blocks` says, and a step passes nothing
    # on until its block is done.
    return table.repartition(target_num_rows_per_block=_block_size(rows, placement))


def arrow_location(location: str) -> tuple[FileSystem | None, str]:
    """So that Ray reaches object storage as we do, with the same settings and keys."""
    if not is_url(location):
        return None, location
    bucket = Bucket(location)
    return PyFileSystem(FSSpecHandler(bucket.files)), bucket.root


def from_table(table: pa.Table, placement: Placement) -> Dataset:
    size = _block_size(len(table), placement)
    # A slice would carry the whole table's buffers with it.
    return ray.data.from_arrow([table.take(list(part)) for part in _spans(len(table), size)])


def from_rows(rows: list[Row], placement: Placement) -> Dataset:
    return from_table(pa.Table.from_pylist(rows), placement)


def map_dataset(
    dataset: Dataset,
    actor: type[Actor],
    placement: Placement,
    **arguments: Any,
) -> Dataset:
    resources = on_this_node() if placement.beside_driver else {"num_cpus": LIGHT_CPUS}
    if actor.holds_model:
        arguments["threads"] = placement.threads
        resources = {"num_cpus": placement.cpus, "num_gpus": placement.gpus}
    return dataset.map_batches(
        actor,
        batch_format="pyarrow",
        batch_size=None,
        fn_constructor_kwargs=arguments,
        compute=ray.data.ActorPoolStrategy(
            size=placement.workers, max_concurrent_calls_per_actor=placement.blocks_at_once
        ),
        **resources,
    )


def stream(
    dataset: Dataset, run: Run, activity: str, total: int, count: Callable[[pa.Table], int] = len
) -> Iterator[pa.Table]:
    done = 0
    with run.terminal.progress(activity, total) as show:
        for table in dataset.iter_batches(batch_size=None, batch_format="pyarrow"):
            done += count(table)
            show(done)
            yield table


def map_rows(
    actor: type[Actor], rows: list[Row], run: Run, activity: str, **arguments: Any
) -> list[Row]:
    """The rows with the actor's columns added, in their order."""
    if not rows:
        return []
    if actor.holds_model:
        require_room(run.placement, run.terminal)
    dataset = map_dataset(from_rows(rows, run.placement), actor, run.placement, **arguments)
    return [row for part in stream(dataset, run, activity, len(rows)) for row in part.to_pylist()]


def map_texts(
    actor: type[Actor], texts: Iterable[str], run: Run, activity: str, **arguments: Any
) -> dict[str, Row]:
    """What the actor makes of each distinct text."""
    # Texts of one length share a block, and so waste little on padding.
    ordered = sorted(set(texts), key=lambda text: (len(text), text))
    read = map_rows(actor, [{"text": text} for text in ordered], run, activity, **arguments)
    return dict(zip(ordered, read, strict=True))


def _block_size(rows: int, placement: Placement) -> int:
    """In one block, a small input would keep all but one actor of a pool idle."""
    return max(1, min(ROWS_PER_BLOCK, math.ceil(rows / (2 * placement.workers))))


def _spans(total: int, size: int) -> Iterator[range]:
    return (range(start, min(start + size, total)) for start in range(0, total, size))


def embed(
    texts: Iterable[str], run: Run, activity: str, max_tokens: int, **encoder: Any
) -> dict[str, NDArray[np.float64]]:
    read = map_texts(EmbeddingActor, texts, run, activity, max_tokens=max_tokens, **encoder)
    return {text: np.array(row["vector"]) for text, row in read.items()}


def with_log_odds(
    rows: list[Row], model: str, run: Run, activity: str, precision: Precision | None = None
) -> list[Row]:
    """With no `precision`, the model runs as it will for users."""
    texts = (row["text"] for row in rows)
    read = map_texts(LogOddsActor, texts, run, activity, model=model, precision=precision)
    return [row | {"log_odds": read[row["text"]]} for row in rows]


def with_states(rows: list[Row], model: str, run: Run) -> list[Row]:
    """Each with the `state` that the last layer reads."""
    texts = (row["text"] for row in rows)
    read = map_texts(HeadInputActor, texts, run, "fitting the kinds", model=model)
    return [row | read[row["text"]] for row in rows]


def predict_parts(
    parts: dict[str, list[Row]], model: str, run: Run, precision: Precision | None = None
) -> dict[str, list[Row]]:
    """In one pass, since each would load the model again."""
    everything = [row for rows in parts.values() for row in rows]
    read = iter(with_log_odds(everything, model, run, "scoring", precision))
    return {part: [next(read) for _ in rows] for part, rows in parts.items()}
