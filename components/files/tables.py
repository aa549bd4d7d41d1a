"""The one reader behind every command: a file in, a stream of rows out."""

import io
import json
from collections.abc import Iterator
from itertools import chain
from pathlib import PurePath
from typing import IO, Any

from components.errors import UserError, first_line
from components.files.columns import find_column
from components.files.delimited import read_delimited, split_header
from components.files.opening import STDIN, open_bytes

Row = dict[str, Any]
SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".parquet", ".txt")


def read_rows(location: str, text_column: str | None = None) -> Iterator[Row]:
    """`text_column` helps to tell a header from a comment where there is no suffix to go by."""
    suffix = PurePath(location).suffix.lower()
    origin = "Standard input" if location == STDIN else location
    with open_bytes(location) as stream:
        if suffix and suffix not in SUFFIXES:
            raise UserError(f"Cannot read {suffix} files, only {', '.join(SUFFIXES)}.")
        if suffix == ".parquet":
            yield from _read_parquet(stream, origin)
            return
        lines: Iterator[str] = io.TextIOWrapper(stream, encoding="utf-8-sig", newline="")
        opening = _up_to_first_text(lines)
        lines = chain(opening, lines)
        kind = suffix or _guess_suffix("".join(opening).strip(), text_column)
        if kind == ".txt":
            yield from ({"text": line.rstrip("\r\n")} for line in lines)
        elif kind in (".csv", ".tsv"):
            yield from read_delimited(lines, origin, "\t" if kind == ".tsv" else ",")
        else:
            yield from _read_json(lines, origin, "".join(opening).strip())


def _up_to_first_text(lines: Iterator[str]) -> list[str]:
    opening = []
    for line in lines:
        opening.append(line)
        if line.strip():
            break
    return opening


def _guess_suffix(first: str, text_column: str | None) -> str:
    if first == "[" or first.startswith(("{", "[{")):
        return ".json"
    return ".csv" if text_column or find_column(split_header(first)[1], "text") else ".txt"


def _read_json(lines: Iterator[str], origin: str, first: str) -> Iterator[Row]:
    if first.startswith("[") or first == "{":
        document = _parse("".join(lines), origin, 1)
        records = enumerate(document if isinstance(document, list) else [document], 1)
    else:
        filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
        records = enumerate((_parse(line.rstrip(), origin, number) for number, line in filled), 1)
    for number, record in records:
        if isinstance(record, str):
            record = {"text": record}
        if not isinstance(record, dict):
            raise UserError(f"{origin}, row {number}: expected an object or a string.")
        yield record


def _parse(text: str, origin: str, line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = line + error.lineno - 1
        raise UserError(f"{origin}, line {place}: not valid JSON ({error.msg}).") from None
    except (RecursionError, ValueError) as error:
        raise UserError(f"{origin}, line {line}: {first_line(error)}.") from None


def _read_parquet(stream: IO[bytes], origin: str) -> Iterator[Row]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        for batch in pq.ParquetFile(stream).iter_batches(batch_size=1024):
            yield from batch.to_pylist()
    except (pa.ArrowException, OSError) as error:
        raise UserError(f"{origin} is not a readable Parquet file: {first_line(error)}") from None
