"""The files that a folder or a pattern stands for."""

import os
import re
from collections.abc import Collection, Iterable
from glob import has_magic
from pathlib import PurePosixPath

import fsspec

from components.core.errors import UserError, notify
from components.storage.filesystem import STDIN, explaining_failure, is_url

WEB = ("http://", "https://")
# Left by systems, by Spark and Excel, and by the authors of data sets.
NOT_DATA = re.compile(r"(?i)[._]|~\$|(readme|licen[cs]e)(\.|$)")


def files_at(location: str, suffixes: Collection[str]) -> list[str]:
    # A web address has no listing, and its `?` is no pattern.
    if location == STDIN or location.startswith(WEB):
        return [location]
    if not is_url(location) and os.path.exists(location) and not os.path.isdir(location):
        return [location]
    with explaining_failure(location):
        files, path = fsspec.url_to_fs(location) if is_url(location) else _local(location)
        if files.isdir(path):
            below = (name.removeprefix(path).lstrip("/") for name in files.find(path))
            folder = location.rstrip("/")
            return [f"{folder}/{name}" for name in data_files(below, suffixes, location)]
        if not has_magic(path) or files.exists(path):
            return [location]
        found = [name for name, it in files.glob(path, detail=True).items() if it["type"] == "file"]
    if not (names := _in_order(n for n in found if not NOT_DATA.match(PurePosixPath(n).name))):
        raise UserError(f"No file matches {location}.")
    return [files.unstrip_protocol(name) for name in names] if is_url(location) else names


def data_files(names: Iterable[str], suffixes: Collection[str], folder: str) -> list[str]:
    """Of the relative names in a folder or an archive."""
    shown = _in_order(n for n in names if not any(map(NOT_DATA.match, PurePosixPath(n).parts)))
    kept = [name for name in shown if PurePosixPath(name).suffix.lower() in suffixes]
    if not kept:
        raise UserError(f"{folder} holds no file that ends in {', '.join(suffixes)}.")
    if others := sorted(set(shown) - set(kept)):
        notify(f"{folder}: {len(others)} files of other kinds are not read, such as {others[0]}.")
    return kept


def _local(location: str) -> tuple[fsspec.AbstractFileSystem, str]:
    return fsspec.filesystem("file"), os.path.abspath(location)


def _in_order(names: Iterable[str]) -> list[str]:
    """part2 comes before part10."""
    return sorted(names, key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(20), name))
