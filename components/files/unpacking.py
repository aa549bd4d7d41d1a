"""Compressed files and zip archives."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BufferedReader, RawIOBase
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from components.core.errors import UserError, first_line
from components.files.limits import limit_expansion

CHUNK = 2**20


def _open_zstd(stream: IO[bytes]) -> Any:
    import pyarrow as pa

    # Arrow closes what it wraps, and the stream is read twice.
    return pa.CompressedInputStream(_Raw(stream.read), "zstd")


CODECS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": _open_zstd,
}


def unpacked(stream: IO[bytes], suffix: str, file: str) -> BufferedReader:
    """The start is tried at once, since parsing a bomb up to the limit would take minutes."""
    trial = _within_limit(stream, suffix, file)
    while stream.tell() < CHUNK and trial.read(CHUNK):
        pass
    stream.seek(0)
    return _within_limit(stream, suffix, file)


def limit_archive(archive: ZipFile, file: str) -> None:
    """`zipfile` never gives more of a member than its stated size."""
    assert archive.fp
    limit_expansion(sum(m.file_size for m in archive.infolist()), archive.fp.seek(0, 2), file)


@contextmanager
def explaining_damage(file: str) -> Iterator[None]:
    try:
        yield
    # A password or an unknown method is a RuntimeError.
    except (OSError, EOFError, RuntimeError, BadZipFile, lzma.LZMAError, zlib.error) as error:
        raise UserError(f"Cannot unpack {file}: {first_line(error)}") from None


def _within_limit(stream: IO[bytes], suffix: str, file: str) -> BufferedReader:
    inner, given = CODECS[suffix](stream), 0

    def read(size: int) -> bytes:
        nonlocal given
        with explaining_damage(file):
            chunk = inner.read(size)
        given += len(chunk)
        limit_expansion(given, stream.tell(), file)
        return chunk

    return BufferedReader(_Raw(read))


class _Raw(RawIOBase):
    def __init__(self, read: Callable[[int], bytes]) -> None:
        self.source = read

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self.source(min(len(buffer), CHUNK))
        buffer[: len(chunk)] = chunk
        return len(chunk)
