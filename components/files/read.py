"""The one reader behind every command: a location in, a stream of rows out."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from io import BufferedReader, RawIOBase, TextIOWrapper
from itertools import chain, dropwhile, islice
from pathlib import PurePath
from typing import IO, Any, TextIO
from zipfile import ZipFile

from fsspec.compression import compr

from components.core.errors import UserError
from components.core.rows import Row
from components.files.comments import (
    CommentRow,
    Fault,
    FileRecord,
    NoColumn,
    ReadOptions,
    as_comment,
    wordiest,
)
from components.files.delimited import SEPARATORS, read_delimited, starts_with_header
from components.files.formats import (
    is_json_lines,
    read_json_document,
    read_json_lines,
    read_parquet,
    read_workbook,
)
from components.files.hub import HubDataset, dataset_at, read_dataset
from components.files.limits import (
    MAX_JSON_CHARACTERS,
    MAX_ROW_CHARACTERS,
    limit_archive,
    limit_expansion,
    row_too_long,
)
from components.storage.filesystem import (
    STDIN,
    STDIN_NAME,
    WEB,
    data_files,
    explaining_failure,
    files_at,
    is_pipe,
    open_bytes,
    spooled,
)

JSON, TABS = (".json", ".jsonl", ".ndjson"), (".tsv", ".tab")
TEXT_SUFFIXES = (".csv", *TABS, *JSON, ".txt")
CODECS = {".gz": "gzip", ".bz2": "bz2", ".xz": "xz", ".zst": "zstd"}
WORKBOOKS = (".xlsx", ".xlsm")
PLAIN = (*TEXT_SUFFIXES, ".parquet", *WORKBOOKS)
SUFFIXES = (*PLAIN, *CODECS, ".zip")

ROWS_PER_BATCH = 256
# In JSON, the first rows may lack a key that the others have.
ROWS_TO_FIND_A_COLUMN = 200
# How a file quotes is told from these. From a pipe, no more than a batch is waited for.
HEAD_LINES, HEAD_LINES_OF_A_PIPE = 5000, 200
CHUNK = 2**20

Table = tuple[list[str], Iterator[FileRecord]]
"""One file's columns, among them the wanted one, and its rows."""


def read_tables(
    location: str | HubDataset, options: ReadOptions, with_faults: bool = False
) -> Iterator[Table]:
    """A faulty row is an error, unless the caller asks for those too."""
    for part in _parts(location, options):
        records = part if with_faults else map(_sound, part)
        head = list(islice(records, ROWS_TO_FIND_A_COLUMN))
        columns = [*dict.fromkeys(name for record in head for name in record.row)]
        if head and not any(options.find(record.row) for record in head):
            guess = wordiest(_sound(record).row for record in head)
            raise NoColumn(head[0].file, options, columns, guess)
        if head:
            yield columns, chain(head, records)


def read_rows(location: str, role: str = "text") -> Iterator[Row]:
    return (r.row for _, records in read_tables(location, ReadOptions(role)) for r in records)


def read_comments(location: str, options: ReadOptions) -> Iterator[CommentRow]:
    """Stops at any faulty row. A wrong column is reported at once, before a model loads."""
    comments = _refusing(_comments(location, options), lambda fault: True)
    return chain(list(islice(comments, 1)), comments)


def read_ahead(
    location: str, options: ReadOptions, look: Callable[[CommentRow], None] | None = None
) -> Iterator[CommentRow]:
    """With the faulty rows. All else that can stop the reading does so before the first is given.

    `look` sees every comment before that too. Without it a pipe is passed on as it comes, and so
    beyond its first batch an ambiguous row is only faulty.
    """
    comments = _comments(location, options)
    certain = _refusing(comments, lambda fault: fault.is_ambiguous)
    head = list(islice(certain, ROWS_PER_BATCH))
    if head and head[0].fault and all(comment.fault for comment in head):
        raise UserError(head[0].fault.message)

    def checked() -> Iterator[CommentRow]:
        for comment in chain(head, certain):
            if look:
                look(comment)
            yield comment

    def twice() -> Iterator[CommentRow]:
        for _ in checked():
            pass
        yield from _comments(location, options)

    if not is_pipe(location):
        return twice()
    return spooled(checked()) if look else chain(head, comments)


def _refusing(
    comments: Iterable[CommentRow], is_fatal: Callable[[Fault], bool]
) -> Iterator[CommentRow]:
    for comment in comments:
        if comment.fault and is_fatal(comment.fault):
            raise UserError(comment.fault.message)
        yield comment


def _comments(location: str, options: ReadOptions) -> Iterator[CommentRow]:
    for _, records in read_tables(location, options, with_faults=True):
        yield from (as_comment(record, options) for record in records)


def _sound(record: FileRecord) -> FileRecord:
    if record.fault:
        raise UserError(record.fault.message)
    return record


# From a location to each file's parser


def _parts(location: str | HubDataset, options: ReadOptions) -> Iterator[Iterator[FileRecord]]:
    if hub := location if isinstance(location, HubDataset) else dataset_at(location):
        yield read_dataset(hub)
        return
    assert isinstance(location, str)
    for path in files_at(location, SUFFIXES):
        with open_bytes(path) as stream:
            if _suffix(path) == ".zip":
                yield from _members(stream, path, options)
            else:
                yield _read_file(stream, STDIN_NAME if path == STDIN else path, options)


def _members(stream: Any, file: str, options: ReadOptions) -> Iterator[Iterator[FileRecord]]:
    def member(name: str) -> Iterator[FileRecord]:
        with explaining_failure(file, "unpack"), archive.open(name) as inner:
            yield from _read_file(inner, f"{file}/{name}", options)

    with explaining_failure(file, "unpack"):
        archive = ZipFile(stream)
    limit_archive(archive, file)
    # Nothing compressed again, whose sizes would multiply.
    return map(member, data_files(archive.namelist(), (*TEXT_SUFFIXES, ".parquet"), file))


def _read_file(stream: Any, file: str, options: ReadOptions) -> Iterator[FileRecord]:
    suffix = _suffix(file)
    if suffix in CODECS:
        stream, suffix = _unpacked(stream, suffix, file), _suffix(file[: -len(suffix)])
        if suffix not in ("", *TEXT_SUFFIXES):
            raise UserError(f"Cannot read {file}: unpack it first.")
    if suffix == ".parquet":
        return read_parquet(stream, file)
    if suffix in WORKBOOKS:
        return read_workbook(stream, file, options)
    if suffix and suffix not in TEXT_SUFFIXES:
        raise UserError(f"Cannot read {suffix} files, only {', '.join(SUFFIXES)}.")
    return _read_text(
        stream if hasattr(stream, "peek") else BufferedReader(stream), suffix, file, options
    )


def _suffix(file: str) -> str:
    return PurePath(file.partition("?")[0] if file.startswith(WEB) else file).suffix.lower()


# Files of text: telling a table, JSON and plain lines apart


def _read_text(
    stream: BufferedReader, suffix: str, file: str, options: ReadOptions
) -> Iterator[FileRecord]:
    # The function has JSON's name, but only reads the byte-order mark.
    encoding = options.layout.encoding or json.detect_encoding(stream.peek(4)[:4])
    try:
        yield from _parse_text(TextIOWrapper(stream, encoding, newline=""), suffix, file, options)
    except UnicodeError:
        raise UserError(
            f"{file} is not {encoding.removesuffix('-sig').upper()} text. Save it as UTF-8 ('CSV "
            f"UTF-8' in Excel), or name its encoding, as in {options.option('encoding', 'cp1254')}."
        ) from None


def _parse_text(text: TextIO, suffix: str, file: str, options: ReadOptions) -> Iterator[FileRecord]:
    head = _up_to_first_text(text)
    first = head[-1].strip() if head else ""
    if not first and len(head) == HEAD_LINES:
        raise UserError(f"{file} has nothing in its first {HEAD_LINES:,} lines.")
    if not first and suffix != ".txt":
        return
    if suffix in JSON or (not suffix and (first == "[" or first.startswith(("{", "[{")))):
        if is_json_lines(first):
            yield from read_json_lines(_lines(head, text, file), file, options)
        else:
            whole = "".join(head) + text.read(MAX_JSON_CHARACTERS + 1)
            yield from read_json_document(whole, file, options)
        return
    lines = _lines(head, text, file)
    head = list(islice(lines, HEAD_LINES_OF_A_PIPE if file == STDIN_NAME else HEAD_LINES))
    if suffix in (".csv", *TABS) or _is_a_table(head, suffix, options):
        yield from read_delimited(head, lines, file, options, "\t" if suffix in TABS else ",")
    else:
        for number, line in enumerate(chain(head, lines), 1):
            yield FileRecord({"text": line.rstrip("\r\n")}, file, f"line {number}")


def _is_a_table(head: list[str], suffix: str, options: ReadOptions) -> bool:
    """Where the name does not say. Excel gives the name .txt to a table with tabs."""
    if options.layout.header_line is not None or not options.find(["text"]):
        return True
    first = list(islice(dropwhile(str.isspace, head), 1))
    if suffix:
        return "\t" in "".join(first) and starts_with_header(first, options, "\t")
    return bool(options.column) or starts_with_header(first, options, SEPARATORS)


def _up_to_first_text(text: TextIO) -> list[str]:
    opening = []
    for line in islice(_bounded_lines(text), HEAD_LINES):
        # A stated encoding may leave the mark in.
        opening.append(line.removeprefix("\ufeff"))
        if opening[-1].strip():
            break
    return opening


def _lines(opening: list[str], text: TextIO, file: str) -> Iterator[str]:
    for number, line in enumerate(chain(opening, _bounded_lines(text)), 1):
        if len(line) > MAX_ROW_CHARACTERS:
            raise row_too_long(f"{file}, line {number}")
        yield line


def _bounded_lines(text: TextIO) -> Iterator[str]:
    return iter(partial(text.readline, MAX_ROW_CHARACTERS + 1), "")


# Compressed files


def _unpacked(stream: IO[bytes], suffix: str, file: str) -> BufferedReader:
    """The start is tried at once, since parsing a bomb up to the limit would take minutes."""
    trial = _LimitedUnpacker(stream, suffix, file)
    while stream.tell() < CHUNK and trial.read(CHUNK):
        pass
    stream.seek(0)
    return BufferedReader(_LimitedUnpacker(stream, suffix, file))


class _LimitedUnpacker(RawIOBase):
    def __init__(self, packed: IO[bytes], suffix: str, file: str) -> None:
        self.packed, self.file, self.given = packed, file, 0
        self.unpacked = compr[CODECS[suffix]](packed, mode="rb")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with explaining_failure(self.file, "unpack"):
            size = self.unpacked.readinto(memoryview(buffer)[:CHUNK])
        self.given += size
        limit_expansion(self.given, self.packed.tell(), self.file)
        return size
