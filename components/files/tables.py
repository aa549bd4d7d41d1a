"""The one reader behind every command: a location in, a stream of rows out."""

from collections.abc import Iterator
from io import BufferedReader
from itertools import chain, islice
from pathlib import PurePath
from typing import Any
from zipfile import ZipFile

from components.core.errors import UserError
from components.core.rows import Row
from components.files.header import NoColumn, wordiest
from components.files.hub import HubDataset, dataset_at, read_dataset
from components.files.locating import WEB, data_files, files_at
from components.files.reading import Reading, Record
from components.files.text_files import TEXT_SUFFIXES, read_text
from components.files.unpacking import CODECS, explaining_damage, limit_archive, unpacked
from components.storage.filesystem import STDIN, STDIN_NAME, open_bytes

WORKBOOKS = (".xlsx", ".xlsm")
PLAIN = (*TEXT_SUFFIXES, ".parquet", *WORKBOOKS)
SUFFIXES = (*PLAIN, *CODECS, ".zip")
# In JSON, the first rows may lack a key that the others have.
ROWS_TO_FIND_A_COLUMN = 200

Table = tuple[list[str], Iterator[Record]]
"""One file's columns, among them the wanted one, and its rows."""


def read_tables(
    location: str | HubDataset, reading: Reading, with_faults: bool = False
) -> Iterator[Table]:
    """A faulty row is an error, unless the caller asks for those too."""
    for part in _parts(location, reading):
        records = part if with_faults else map(_sound, part)
        head = list(islice(records, ROWS_TO_FIND_A_COLUMN))
        columns = [*dict.fromkeys(name for record in head for name in record.row)]
        if head and not any(reading.find(record.row) for record in head):
            guess = wordiest(_sound(record).row for record in head)
            raise NoColumn(head[0].file, reading, columns, guess)
        if head:
            yield columns, chain(head, records)


def read_rows(location: str, role: str = "text") -> Iterator[Row]:
    return (r.row for _, records in read_tables(location, Reading(role)) for r in records)


def _sound(record: Record) -> Record:
    if record.fault:
        raise UserError(record.fault.message)
    return record


def _parts(location: str | HubDataset, reading: Reading) -> Iterator[Iterator[Record]]:
    if hub := location if isinstance(location, HubDataset) else dataset_at(location):
        yield read_dataset(hub)
        return
    assert isinstance(location, str)
    for path in files_at(location, SUFFIXES):
        with open_bytes(path) as stream:
            if _suffix(path) == ".zip":
                yield from _members(stream, path, reading)
            else:
                yield _read(stream, STDIN_NAME if path == STDIN else path, reading)


def _members(stream: Any, file: str, reading: Reading) -> Iterator[Iterator[Record]]:
    def member(name: str) -> Iterator[Record]:
        with explaining_damage(file), archive.open(name) as inner:
            yield from _read(inner, f"{file}/{name}", reading)

    with explaining_damage(file):
        archive = ZipFile(stream)
    limit_archive(archive, file)
    # Nothing compressed again, whose sizes would multiply.
    return map(member, data_files(archive.namelist(), (*TEXT_SUFFIXES, ".parquet"), file))


def _read(stream: Any, file: str, reading: Reading) -> Iterator[Record]:
    suffix = _suffix(file)
    if suffix in CODECS:
        stream, suffix = unpacked(stream, suffix, file), _suffix(file[: -len(suffix)])
        if suffix not in ("", *TEXT_SUFFIXES):
            raise UserError(f"Cannot read {file}: unpack it first.")
    if suffix == ".parquet":
        from components.files.parquet import read_parquet

        return read_parquet(stream, file)
    if suffix in WORKBOOKS:
        from components.files.workbooks import read_workbook

        return read_workbook(stream, file, reading)
    if suffix and suffix not in TEXT_SUFFIXES:
        raise UserError(f"Cannot read {suffix} files, only {', '.join(SUFFIXES)}.")
    return read_text(
        stream if hasattr(stream, "peek") else BufferedReader(stream), suffix, file, reading
    )


def _suffix(file: str) -> str:
    return PurePath(file.partition("?")[0] if file.startswith(WEB) else file).suffix.lower()
