"""Finding and opening a path or a URL, and writing a file whole or not at all."""

import errno
import json
import os
import pickle
import re
import shutil
import stat
import tempfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from glob import has_magic
from ipaddress import ip_address
from pathlib import Path, PurePosixPath
from secrets import token_hex
from typing import IO, Any, TextIO, TypeVar

import fsspec

from components.core.errors import UserError, first_line, notify, suggest

Item = TypeVar("Item")
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

STDIN, STDIN_NAME = "-", "Standard input"
WEB = ("http://", "https://")
# Left by systems, by Spark and Excel, and by the authors of data sets.
NOT_DATA = re.compile(r"(?i)[._]|~\$|(readme|licen[cs]e)(\.|$)")


class NoTemporaryRoom(OSError):
    """The full disk is that of the temporary folder."""


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """The draft takes the place of the file, or of the one that it links to, with its rights."""
    with naming_full_disk(path):
        if is_device(path):
            yield path
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".unbarb-{token_hex(6)}.draft")
        try:
            draft.touch(0o600 if target.exists() else 0o666, exist_ok=False)
            yield draft
            if target.exists():
                _copy_rights(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def atomic_write(path: Path) -> Iterator[TextIO]:
    with atomic_path(path) as draft, draft.open("w", encoding="utf-8") as stream:
        yield stream


@contextmanager
def naming_full_disk(file: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in NO_ROOM:
            raise
        is_temporary = isinstance(error, NoTemporaryRoom)
        where = f" for its working copy in {tempfile.gettempdir()} (TMPDIR)" if is_temporary else ""
        raise UserError(f"Cannot write {file}: {os.strerror(error.errno)}{where}.") from None


@contextmanager
def in_temporary_folder() -> Iterator[None]:
    """Tells a lack of room there from one beside the output."""
    try:
        yield
    except OSError as error:
        if error.errno in NO_ROOM:
            raise NoTemporaryRoom(*error.args) from None
        raise


def spooled(items: Iterable[Item]) -> Iterator[Item]:
    """Takes them all before it gives the first. They wait in a file that has no name."""
    with in_temporary_folder(), tempfile.TemporaryFile() as spool:
        count = sum(1 for item in items if spool.write(pickle.dumps(item)))
        spool.seek(0)
        yield from (pickle.load(spool) for _ in range(count))


def is_device(path: Path) -> bool:
    """Or a pipe. Neither can be replaced."""
    return path.exists() and not (path.is_file() or path.is_dir())


def require_writable(path: Path) -> None:
    """Before the work whose result it is to hold."""
    folder = Path(os.path.realpath(path)).parent
    if path.is_dir() or not folder.is_dir():
        raise UserError(f"Cannot write {path}: give a file's name, in a folder that exists.")
    if not (is_device(path) or os.access(folder, os.W_OK | os.X_OK)):
        raise UserError(f"Cannot write {path}: you may not make files in {folder}.")


def require_new(path: Path) -> None:
    """For a file that the user goes on to fill in."""
    if path.exists():
        raise UserError(f"{path} exists, and may hold your work. Remove it, or give another -o.")
    require_writable(path)


def _copy_rights(old: Path, new: Path) -> None:
    before = old.stat()
    # Only root can give a file away, and only a member can give it to a group.
    for owner in (before.st_uid, -1) if hasattr(os, "chown") else ():
        with suppress(OSError):
            os.chown(new, owner, before.st_gid)
    with suppress(PermissionError):  # Some file systems have no modes.
        if new.stat().st_gid == before.st_gid:
            # It brings the access lists too, and times that are of no use.
            shutil.copystat(old, new)
            os.utime(new)
        else:
            new.chmod(stat.S_IMODE(before.st_mode) & ~stat.S_IRWXG)


def write_json(path: Path, value: Any) -> None:
    with atomic_write(path) as stream:
        print(json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False), file=stream)


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def is_url(location: str) -> bool:
    return bool(re.match(r"\w+://", location))


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host == "localhost"


def open_bytes(location: str) -> IO[bytes]:
    with explaining_failure(location):
        if not is_url(location):
            return open(0 if location == STDIN else location, "rb", closefd=location != STDIN)
        filesystem, path = fsspec.url_to_fs(location)
        return filesystem.open(path)


def file_exists(location: str) -> bool:
    with explaining_failure(location):
        filesystem, path = fsspec.url_to_fs(location) if is_url(location) else _local(location)
        return bool(filesystem.exists(path))


def is_pipe(location: str) -> bool:
    """Whether it can be read only once."""
    is_special = os.path.exists(location) and not os.path.isfile(location)
    return location in (STDIN, "/dev/stdin") or (is_special and not os.path.isdir(location))


def read_whole(location: str) -> str:
    with open_bytes(location) as stream:
        try:
            return stream.read().decode("utf-8-sig")
        except UnicodeDecodeError:
            raise UserError(f"{location} is not UTF-8 text. Save it as UTF-8.") from None


@contextmanager
def explaining_failure(location: str, action: str = "open") -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise UserError(missing_file(location)) from None
    except UserError:
        raise
    except Exception as error:  # The library of each store and codec has kinds of its own.
        raise UserError(f"Cannot {action} {location}: {first_line(error)}") from error


def require_readable(folder: Path) -> None:
    """Where a library has failed. Some call a file that they may not read missing, or damaged."""
    for file in sorted(folder.iterdir()) if os.path.isdir(folder) else []:
        if file.is_file() and not os.access(file, os.R_OK):
            raise not_permitted(file)


def not_permitted(file: Path) -> UserError:
    return UserError(
        f"Cannot read {file}: permission denied. Its owner can allow it with `chmod -R a+rX`."
    )


def missing_file(location: str) -> str:
    """Says what is missing, and suggests a neighbour of the first part that does not exist."""
    if is_url(location):
        return f"There is no file {location}."
    part = Path(location).absolute()
    while not part.parent.exists():
        part = part.parent
    neighbours = os.listdir(part.parent) if part.parent.is_dir() else []
    hint = suggest(part.name, neighbours, list_all=False)
    return f"There is no file {location}. {hint}".strip()


def files_at(location: str, suffixes: Collection[str]) -> list[str]:
    """Those that a folder or a pattern stands for."""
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
