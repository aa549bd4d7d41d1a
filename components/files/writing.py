"""Writing a file whole or not at all."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from components.errors import UserError


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    with drafting(path) as draft, draft.open("w", encoding="utf-8") as stream:
        yield stream


def require_writable(path: Path) -> None:
    """Before the work whose result it is to hold."""
    if path.is_dir() or not (path.exists() or os.access(path.parent, os.W_OK | os.X_OK)):
        raise UserError(f"Cannot write {path}: give a file's name, in a folder that exists.")


def require_new(path: Path) -> None:
    """For a file that the user goes on to fill in."""
    if path.exists():
        raise UserError(f"{path} exists, and may hold your work. Remove it, or give another -o.")
    require_writable(path)


def write_json(path: Path, value: Any) -> None:
    with replacing(path) as stream:
        print(json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False), file=stream)


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())
