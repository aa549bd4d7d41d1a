"""A folder on object storage, with errors that name it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import fsspec

from components.errors import UserError, first_line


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
