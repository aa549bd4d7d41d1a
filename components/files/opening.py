"""Opening a local path or a URL that fsspec knows, with errors that name the cause."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import fsspec

from components.errors import UserError, first_line, suggest

STDIN = "-"


@contextmanager
def open_bytes(location: str) -> Iterator[IO[bytes]]:
    try:
        stream = _open(location)
    except FileNotFoundError:
        raise UserError(missing_file(location)) from None
    except (OSError, ImportError, ValueError) as error:
        raise UserError(f"Cannot open {location}: {first_line(error)}") from error
    with stream:
        try:
            yield stream
        except UnicodeDecodeError:
            raise UserError(
                f"{location} is not UTF-8 text. Save it as UTF-8 ('CSV UTF-8' in Excel)."
            ) from None


def missing_file(location: str) -> str:
    """Says what is missing, and suggests a neighbour of the first part that does not exist."""
    if "://" in location:
        return f"There is no file {location}."
    part = Path(location).absolute()
    while not part.parent.exists():
        part = part.parent
    neighbours = os.listdir(part.parent) if part.parent.is_dir() else []
    hint = suggest(part.name, neighbours, list_all=False)
    return f"There is no file {location}. {hint}".strip()


def _open(location: str) -> Any:
    if location == STDIN:
        return open(0, "rb", closefd=False)
    if "://" not in location:
        return open(location, "rb")
    filesystem, path = fsspec.url_to_fs(location)
    return filesystem.open(path)
