"""Adding results to the rows of a user's file, as a stream of JSON Lines."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, TextIO

from components.errors import UserError
from components.files.cells import as_text
from components.files.columns import find_column, require_column
from components.files.json_lines import json_line
from components.files.opening import STDIN
from components.files.tables import Row, read_rows
from components.files.writing import replacing

ROWS_PER_BATCH = 256
NOT_JSON_LINES = (".csv", ".tsv", ".xlsx", ".parquet")


class Entry(NamedTuple):
    row: Row
    text: str
    lang: str | None


def read_entries(location: str, text_column: str | None) -> Iterator[Entry]:
    """Checks the first row at once, so that a wrong column is reported before a model loads."""
    rows = read_rows(location, text_column)
    if (first := next(rows, None)) is None:
        return iter(())
    origin = "Standard input" if location == STDIN else location
    column = require_column(first, "text", text_column, origin, "--text-column")

    def entry(number: int, row: Row) -> Entry:
        # In JSON, each row has its own keys.
        found = column if column in row else find_column(row, "text", text_column)
        lang = row.get(find_column(row, "lang") or "")
        try:
            return Entry(row, as_text(row.get(found or column)), as_text(lang) or None)
        except ValueError as error:
            raise UserError(f"{origin}, row {number}: {error}.") from None

    return (entry(number, row) for number, row in enumerate(chain([first], rows), 1))


def open_output(out: Path | None, source: str) -> AbstractContextManager[TextIO]:
    if out is None or str(out) == "-":
        return open(sys.stdout.fileno(), "w", encoding="utf-8", closefd=False)
    if out.suffix.lower() in NOT_JSON_LINES:
        raise UserError(f"The output is JSON Lines: name it {out.with_suffix('.jsonl')}.")
    if not out.parent.is_dir() or out.is_dir():
        raise UserError(f"Cannot write {out}: give a file's name, in a folder that exists.")
    if out.exists() and Path(source).exists() and out.samefile(source):
        raise UserError(f"{out} is the input. Choose another name for the output.")
    # A device or a pipe cannot be replaced.
    return out.open("w", encoding="utf-8") if out.exists() and not out.is_file() else replacing(out)


def annotate(
    entries: Iterator[Entry],
    judge: Callable[[list[Entry]], list[Row]],
    output: TextIO,
    notify: Callable[[str], None],
) -> Iterator[int]:
    """Writes each row with its results, and yields the count so far after each batch."""
    taken: set[str] = set()
    done = 0
    while batch := list(islice(entries, ROWS_PER_BATCH)):
        for entry, results in zip(batch, judge(batch), strict=True):
            for name in sorted((results.keys() & entry.row.keys()) - taken):
                taken.add(name)
                notify(f"The input has a '{name}' column, so ours is '{_free(name, entry.row)}'.")
            added = {_free(n, entry.row) if n in taken else n: v for n, v in results.items()}
            print(json_line(entry.row | added), file=output)
        output.flush()
        done += len(batch)
        yield done


def _free(name: str, row: Row) -> str:
    name = f"unbarb_{name}"
    return _free(name, row) if name in row else name
