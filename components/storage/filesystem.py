"""Opening a path or a URL, and writing a file whole or not at all. Errors name the cause."""

import errno
import json
import os
import pickle
import re
import shutil
import stat
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from pathlib import Path
from secrets import token_hex
from typing import IO, Any, TextIO, TypeVar

import fsspec

from components.core.errors import UserError, first_line, suggest

Item = TypeVar("Item")
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

STDIN, STDIN_NAME = "-", "Standard input"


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
def explaining_failure(location: str) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise UserError(missing_file(location)) from None
    except UserError:
        raise
    except Exception as error:  # Each store's library has kinds of its own.
        raise UserError(f"Cannot open {location}: {first_line(error)}") from error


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
