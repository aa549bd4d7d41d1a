"""Files of text: telling a table, JSON and plain lines apart."""

import json
from collections.abc import Iterator
from functools import partial
from io import BufferedReader, TextIOWrapper
from itertools import chain, dropwhile, islice
from typing import TextIO

from components.core.errors import UserError
from components.files.delimited import SEPARATORS, read_delimited, starts_with_header
from components.files.json_rows import is_json_lines, read_json_document, read_json_lines
from components.files.limits import MAX_JSON_CHARACTERS, MAX_ROW_CHARACTERS, row_too_long
from components.files.reading import Reading, Record
from components.storage.filesystem import STDIN_NAME

JSON, TABS = (".json", ".jsonl", ".ndjson"), (".tsv", ".tab")
TEXT_SUFFIXES = (".csv", *TABS, *JSON, ".txt")
# How a file quotes is told from these. From a pipe, no more than a batch is waited for.
HEAD_LINES, HEAD_LINES_OF_A_PIPE = 5000, 200


def read_text(stream: BufferedReader, suffix: str, file: str, reading: Reading) -> Iterator[Record]:
    # The function has JSON's name, but only reads the byte-order mark.
    encoding = reading.layout.encoding or json.detect_encoding(stream.peek(4)[:4])
    try:
        yield from _read(TextIOWrapper(stream, encoding, newline=""), suffix, file, reading)
    except UnicodeError:
        raise UserError(
            f"{file} is not {encoding.removesuffix('-sig').upper()} text. Save it as UTF-8 ('CSV "
            f"UTF-8' in Excel), or name its encoding, as in {reading.option('encoding', 'cp1254')}."
        ) from None


def _read(text: TextIO, suffix: str, file: str, reading: Reading) -> Iterator[Record]:
    head = _up_to_first_text(text)
    first = head[-1].strip() if head else ""
    if not first and len(head) == HEAD_LINES:
        raise UserError(f"{file} has nothing in its first {HEAD_LINES:,} lines.")
    if not first and suffix != ".txt":
        return
    if suffix in JSON or (not suffix and (first == "[" or first.startswith(("{", "[{")))):
        if is_json_lines(first):
            yield from read_json_lines(_lines(head, text, file), file, reading)
        else:
            whole = "".join(head) + text.read(MAX_JSON_CHARACTERS + 1)
            yield from read_json_document(whole, file, reading)
        return
    lines = _lines(head, text, file)
    head = list(islice(lines, HEAD_LINES_OF_A_PIPE if file == STDIN_NAME else HEAD_LINES))
    if suffix in (".csv", *TABS) or _is_a_table(head, suffix, reading):
        yield from read_delimited(head, lines, file, reading, "\t" if suffix in TABS else ",")
    else:
        for number, line in enumerate(chain(head, lines), 1):
            yield Record({"text": line.rstrip("\r\n")}, file, f"line {number}")


def _is_a_table(head: list[str], suffix: str, reading: Reading) -> bool:
    """Where the name does not say. Excel gives the name .txt to a table with tabs."""
    if reading.layout.header_line is not None or not reading.find(["text"]):
        return True
    first = list(islice(dropwhile(str.isspace, head), 1))
    if suffix:
        return "\t" in "".join(first) and starts_with_header(first, reading, "\t")
    return bool(reading.column) or starts_with_header(first, reading, SEPARATORS)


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
