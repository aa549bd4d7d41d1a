"""Object storage: a folder there, this machine's copies of it, and a lease for its one writer."""

import os
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

import fsspec
from filelock import FileLock

from components.core.errors import UserError, first_line
from components.core.settings import fingerprint
from components.storage.filesystem import is_url

SECONDS_BETWEEN_BEATS = 3.0
BEATS_TO_MISS = 10
RELEASED = b"released"


class Bucket:
    def __init__(self, url: str) -> None:
        self.url = url.rstrip("/")
        options = {"auto_mkdir": True} if url.startswith("file:") else {}
        with self._explained():
            # Other machines write here too.
            self.files, self.root = fsspec.url_to_fs(self.url, use_listings_cache=False, **options)

    def __truediv__(self, name: str) -> "Bucket":
        return Bucket(f"{self.url}/{name}")

    def listing(self) -> dict[str, dict[str, Any]]:
        """Every file below, by its relative name."""
        with self._explained():
            found = self.files.find(self.root, detail=True)
        below = f"{self.root}/"
        return {p.removeprefix(below): about for p, about in found.items() if p.startswith(below)}

    def read(self, name: str) -> bytes | None:
        with self._explained(), suppress(FileNotFoundError):
            return self.files.cat_file(f"{self.root}/{name}")
        return None

    def write(self, name: str, content: bytes) -> None:
        with self._explained():
            self.files.pipe_file(f"{self.root}/{name}", content)

    def create(self, name: str, content: bytes) -> bool:
        """False if it exists. Of two that try at once, the store lets one succeed."""
        with self._explained(), suppress(FileExistsError):
            self.files.pipe_file(f"{self.root}/{name}", content, mode="create")
            return True
        return False

    def upload(self, folder: Path, names: Sequence[str] | None = None) -> list[str]:
        """By default, all its files. Gives their names."""
        if names is None:
            names = sorted(str(p.relative_to(folder)) for p in folder.rglob("*") if p.is_file())
        with self._explained():
            for name in names:
                self.files.put_file(str(folder / name), f"{self.root}/{name}")
        return list(names)

    def download(self, folder: Path, names: Sequence[str] | None = None) -> None:
        for name in self.listing() if names is None else names:
            if not (file := folder / name).resolve().is_relative_to(folder.resolve()):
                raise UserError(f"{self.url} names a file outside itself: {name}")
            file.parent.mkdir(parents=True, exist_ok=True)
            with self._explained():
                self.files.get_file(f"{self.root}/{name}", str(file))

    def remove(self, names: Sequence[str] | None = None) -> None:
        for name in self.listing() if names is None else names:
            with self._explained(), suppress(FileNotFoundError):
                self.files.rm_file(f"{self.root}/{name}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Each store's library has kinds of its own.
            raise UserError(f"Cannot use {self.url}: {first_line(error)}") from error


def cache_folder(*identity: Any) -> Path:
    """For a copy of something on object storage. Each is whole, and never changes."""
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


def cached_download(bucket: Bucket, names: Sequence[str] | None = None) -> Path:
    """Give `names` only for a folder that is never written again."""
    versions = {}
    if names is None:
        if not (versions := {name: str(about) for name, about in bucket.listing().items()}):
            raise UserError(f"There is nothing at {bucket.url}.")
        names = [*versions]
    folder = cache_folder(bucket.url, versions)
    return made_once(folder, lambda draft: bucket.download(draft, names))


@contextmanager
def output_folder(location: str) -> Iterator[Path]:
    """A local folder whose files end up at `location`, which may be that very folder."""
    if not is_url(location):
        Path(location).mkdir(parents=True, exist_ok=True)
        yield Path(location)
        return
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)
        Bucket(location).upload(Path(folder))


class Lease:
    """One writer at a time on object storage, which has no locks.

    Each writer creates the next numbered file, and keeps rewriting it. One that stays as it is has
    lost its writer. No clocks are compared.
    """

    def __init__(self, locks: Bucket, guarded: str) -> None:
        self.locks = locks
        self.taken = UserError(f"Another unbarb command is writing to {guarded}.")
        self.number = 0

    @contextmanager
    def held(self) -> Iterator[None]:
        self._acquire()
        stop = threading.Event()
        heart = threading.Thread(target=self._beat, args=(stop,), daemon=True)
        heart.start()
        try:
            yield
        finally:
            stop.set()
            heart.join()
            with suppress(UserError):
                self.locks.write(str(self.number), RELEASED)

    def confirm(self) -> None:
        """Before each write that others will read: a writer that was cut off may be replaced."""
        if self._latest() != self.number:
            raise self.taken

    def _acquire(self) -> None:
        if latest := self._latest():
            self._wait_for_the_end_of(str(latest))
        self.number = latest + 1
        if not self.locks.create(str(self.number), uuid4().hex.encode()):
            raise self.taken
        self.confirm()

    def _wait_for_the_end_of(self, name: str) -> None:
        first = self.locks.read(name)
        for _ in range(BEATS_TO_MISS):
            if (now := self.locks.read(name)) == RELEASED:
                return
            if now != first:
                raise self.taken
            time.sleep(SECONDS_BETWEEN_BEATS)

    def _beat(self, stop: threading.Event) -> None:
        while not stop.wait(SECONDS_BETWEEN_BEATS):
            with suppress(UserError):
                self.locks.write(str(self.number), uuid4().hex.encode())

    def _latest(self) -> int:
        return max((int(name) for name in self.locks.listing() if name.isdigit()), default=0)
