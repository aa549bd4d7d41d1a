"""Datasets on the Hugging Face hub, through `datasets`."""

import re
from collections.abc import Iterator
from itertools import islice
from urllib.parse import parse_qsl

from pydantic import PositiveInt

from components.errors import UserError, first_line, suggest
from components.files.reading import Record
from components.files.yaml import validate
from components.settings import Settings

WHOLE_DATASET = re.compile(r"hf://datasets/([^/@?]+/[^/@?]+)(?:@([^/?]+))?/?(?:\?(\w+=.*))?")


class HubDataset(Settings):
    """The arguments of `datasets.load_dataset`."""

    name: str
    subset: str | None = None
    split: str = "train"
    revision: str | None = None
    files: str | None = None
    first_rows: PositiveInt | None = None
    """Stream only this many rows, for a set that is too large to download."""


def dataset_at(location: str) -> HubDataset | None:
    """For `hf://datasets/ORG/NAME@REVISION?split=test`. A path within one is a file."""
    if not (found := WHOLE_DATASET.fullmatch(location)):
        return None
    name, revision, query = found.groups()
    arguments = {"name": name, "revision": revision} | dict(parse_qsl(query or ""))
    return validate(HubDataset, arguments, location)


def read_dataset(hub: HubDataset) -> Iterator[Record]:
    import datasets
    import huggingface_hub

    huggingface_hub.logging.set_verbosity_error()
    datasets.disable_progress_bars()
    try:
        splits = datasets.load_dataset(
            hub.name,
            hub.subset,
            revision=hub.revision,
            data_files=hub.files,
            streaming=bool(hub.first_rows),
        )
    except (OSError, ValueError, RuntimeError, datasets.exceptions.DatasetsError) as error:
        raise UserError(
            f"Cannot load the dataset '{hub.name}'. If the hub is out of reach, run `hf download "
            f"{hub.name} --repo-type dataset --local-dir {hub.name}` on another machine, and copy "
            f"that folder into this one. Cause: {first_line(error)[:200]}"
        ) from error
    if hub.split not in splits:
        raise UserError(f"'{hub.name}' has no split '{hub.split}'. {suggest(hub.split, splits)}")
    for number, row in enumerate(islice(splits[hub.split], hub.first_rows), 1):
        yield Record(row, f"{hub.name} ({hub.split})", f"row {number}")
