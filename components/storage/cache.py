"""This machine's copies of folders on object storage. Each is whole, and never changes."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock

from components.addresses import is_url
from components.errors import UserError
from components.runs.fingerprint import fingerprint
from components.storage.bucket import Bucket


def cache_folder(*identity: Any) -> Path:
    root = Path(os.getenv("UNBARB_CACHE") or "~/.cache/unbarb").expanduser().resolve()
    root.mkdir(mode=0o700, parents=True, exist_ok=True)
    return root / fingerprint(identity)


def made_once(folder: Path, fill: Callable[[Path], None]) -> Path:
    draft = folder.with_suffix(".draft")
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            fill(draft)
            draft.rename(folder)
    return folder


def fetched(bucket: Bucket, names: Sequence[str] | None = None) -> Path:
    """Give `names` only for a folder that is never written again."""
    versions = {}
    if names is None:
        if not (versions := {name: str(about) for name, about in bucket.listing().items()}):
            raise UserError(f"There is nothing at {bucket.url}.")
        names = [*versions]
    folder = cache_folder(bucket.url, versions)
    return made_once(folder, lambda draft: bucket.download(draft, names))


@contextmanager
def filling(location: str) -> Iterator[Path]:
    """A local folder whose files end up at `location`, which may be that very folder."""
    if not is_url(location):
        Path(location).mkdir(parents=True, exist_ok=True)
        yield Path(location)
        return
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)
        Bucket(location).upload(Path(folder))
