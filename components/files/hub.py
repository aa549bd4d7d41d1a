"""The Hugging Face hub: whether it is within reach, and its datasets."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from pydantic import PositiveInt

from components.core.errors import UserError, first_line, notify, suggest
from components.core.rows import Row
from components.core.settings import Settings, fingerprint
from components.files.comments import FileRecord
from components.storage.filesystem import atomic_path
from components.storage.yaml import validate

WHOLE_DATASET = re.compile(r"hf://datasets/([^/@?]+/[^/@?]+)(?:@([^/?]+))?/?(?:\?(\w+=.*))?")
COMMIT = re.compile(r"[0-9a-f]{40}")
SECONDS_FOR_THE_HUB = 15
ROWS_AT_ONCE = 1024


class HubDataset(Settings):
    """The arguments of `datasets.load_dataset`."""

    name: str
    subset: str | None = None
    split: str = "train"
    revision: str | None = None
    files: str | None = None
    first_rows: PositiveInt | None = None
    """Stream only this many rows, for a set that is too large to download."""

    @property
    def is_folder(self) -> bool:
        """`datasets` takes a folder of that name for the repository."""
        return Path(self.name).is_dir()

    @property
    def is_pinned(self) -> bool:
        return bool(COMMIT.fullmatch(self.revision or ""))


def dataset_at(location: str) -> HubDataset | None:
    """For `hf://datasets/ORG/NAME@REVISION?split=test`. A path within one is a file."""
    if not (found := WHOLE_DATASET.fullmatch(location)):
        return None
    name, revision, query = found.groups()
    arguments = {"name": name, "revision": revision} | dict(parse_qsl(query or ""))
    return validate(HubDataset, arguments, location)


def read_dataset(hub: HubDataset) -> Iterator[FileRecord]:
    rows = _load(hub) if hub.is_folder else _copied_rows(hub)
    for number, row in enumerate(rows, 1):
        yield FileRecord(row, f"{hub.name} ({hub.split})", f"row {number}")


@cache
def hub_answers() -> bool:
    """With no network, each file of even a cached model would be retried for half a minute."""
    import huggingface_hub

    try:
        session = huggingface_hub.get_session()
        session.head(huggingface_hub.constants.ENDPOINT, timeout=SECONDS_FOR_THE_HUB)
    except Exception:  # The kinds are those of its HTTP library, which has changed before.
        return False
    return True


def _copied_rows(hub: HubDataset) -> Iterator[Row]:
    """Offline, `datasets`' own cache misses chosen files and streams, and ignores the revision."""
    import datasets
    import pyarrow.parquet as pq

    copy = Path(datasets.config.HF_DATASETS_CACHE, "unbarb", f"{fingerprint(hub)}.parquet")
    if not copy.exists() or (not hub.is_pinned and hub_answers()):
        try:
            rows = _load(hub)
            copy.parent.mkdir(parents=True, exist_ok=True)
            with atomic_path(copy) as draft, _explaining_failure(hub):
                rows.to_parquet(draft)
        except UserError:
            if not copy.exists():
                raise
            notify(f"The hub did not give '{hub.name}', so its last download is used.")
    for batch in pq.ParquetFile(copy).iter_batches(ROWS_AT_ONCE):
        yield from batch.to_pylist()


def _load(hub: HubDataset) -> Any:
    import datasets
    import huggingface_hub

    huggingface_hub.logging.set_verbosity_error()
    datasets.disable_progress_bars()
    # Each would contact a server beyond the hub: one counts downloads, and one describes columns.
    datasets.config.HF_UPDATE_DOWNLOAD_COUNTS = datasets.config.USE_PARQUET_EXPORT = False
    with _explaining_failure(hub):
        splits = datasets.load_dataset(
            hub.name,
            hub.subset,
            revision=hub.revision,
            data_files=hub.files,
            streaming=bool(hub.first_rows),
            # For a folder with a card, it would go on giving the rows that it first found there.
            download_mode="force_redownload" if hub.is_folder else None,
        )
        if hub.split not in splits:
            nearest = suggest(hub.split, splits)
            raise UserError(f"'{hub.name}' has no split '{hub.split}'. {nearest}")
        rows = splits[hub.split]
        if hub.is_pinned and not hub.is_folder and not _is_of_revision(rows, hub):
            raise OSError("only another revision has been downloaded")
        return rows.take(hub.first_rows) if hub.first_rows else rows


def _is_of_revision(rows: Any, hub: HubDataset) -> bool:
    """Without the hub, `datasets` gives whichever revision it downloaded last."""
    if hub.first_rows:
        return hub_answers()
    return {Path(file["filename"]).parent.name for file in rows.cache_files} == {hub.revision}


@contextmanager
def _explaining_failure(hub: HubDataset) -> Iterator[None]:
    from datasets.exceptions import DatasetsError

    try:
        yield
    except (OSError, ValueError, RuntimeError, DatasetsError) as error:
        revision = f" --revision {hub.revision}" if hub.revision else ""
        raise UserError(
            f"Cannot load the dataset '{hub.name}'. If the hub is out of reach, run `hf download "
            f"{hub.name} --repo-type dataset{revision} --local-dir {hub.name}` on another machine, "
            f"and copy that folder into this one. Cause: {first_line(error)[:200]}"
        ) from error
