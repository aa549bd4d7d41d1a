"""Adding results to the rows of a user's file, and writing them."""

import pickle
import sys
import tempfile
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path
from typing import TextIO

from components.addresses import is_url
from components.errors import UserError, notify
from components.files.entries import Entry
from components.files.json_lines import json_line
from components.files.locating import files_at
from components.files.spreadsheets import SPREADSHEETS, require_fit, write_spreadsheet
from components.files.tables import SUFFIXES
from components.files.text_files import TEXT_SUFFIXES
from components.files.writing import replacing, require_writable
from components.row import Row

ROWS_PER_BATCH = 256
SECONDS_BETWEEN_LINES = 5
NOT_WRITTEN = {*SUFFIXES, ".xls"} - {*TEXT_SUFFIXES, *SPREADSHEETS}

Judge = Callable[[list[Entry]], list[Row]]
Batch = list[tuple[Row, Row]]
"""Each row of the input, with its results."""


def judged(entries: Iterator[Entry], judge: Judge) -> Iterator[Batch]:
    done, last_line = 0, time.monotonic()
    while batch := list(islice(entries, ROWS_PER_BATCH)):
        yield [(entry.row, results) for entry, results in zip(batch, judge(batch), strict=True)]
        done += len(batch)
        if time.monotonic() - last_line > SECONDS_BETWEEN_LINES:
            notify(f"{done:,} rows so far")
            last_line = time.monotonic()
    notify(f"Rows read: {done:,}")


def check_output(out: Path, source: str) -> None:
    if (suffix := out.suffix.lower()) in NOT_WRITTEN:
        raise UserError(f"Cannot write {suffix} files, only .jsonl, {', '.join(SPREADSHEETS)}.")
    require_writable(out)
    if out.is_file() and not is_url(source):
        inputs = map(Path, files_at(source, SUFFIXES))
        if any(file.exists() and out.samefile(file) for file in inputs):
            raise UserError(f"{out} is the input. Choose another name for the output.")


def write_results(batches: Iterable[Batch], out: Path | None) -> None:
    if out and out.suffix.lower() in SPREADSHEETS:
        _write_table(batches, out)
        return
    taken: set[str] = set()
    with _open_text(out) as output:
        for batch in batches:
            for row, results in batch:
                for name in sorted((results.keys() & row.keys()) - taken):
                    taken.add(name)
                    _renamed(name, row)
                added = {_free(n, row) if n in taken else n: v for n, v in results.items()}
                print(json_line(row | added), file=output)
            output.flush()


def _write_table(batches: Iterable[Batch], out: Path) -> None:
    """Through a file, since the header must have the columns of the last row too."""
    theirs: dict[str, None] = {}
    ours: dict[str, None] = {}
    with tempfile.TemporaryFile() as spool:
        count = 0
        for batch in batches:
            for row, results in batch:
                count += 1
                require_fit([*row.values(), *results.values()], count, out)
                theirs |= dict.fromkeys(row)
                ours |= dict.fromkeys(results)
                pickle.dump((row, results), spool)
        names = [_renamed(name, theirs) if name in theirs else name for name in ours]
        spool.seek(0)
        pairs = (pickle.load(spool) for _ in range(count))
        rows = ([*map(row.get, theirs), *map(results.get, ours)] for row, results in pairs)
        write_spreadsheet(out, [*theirs, *names], rows)


def _open_text(out: Path | None) -> AbstractContextManager[TextIO]:
    if out is None:
        return open(sys.stdout.fileno(), "w", encoding="utf-8", closefd=False)
    # A device or a pipe cannot be replaced.
    return out.open("w", encoding="utf-8") if out.exists() and not out.is_file() else replacing(out)


def _renamed(name: str, taken: Collection[str]) -> str:
    """Tells the user too."""
    free = _free(name, taken)
    notify(f"The input has a '{name}' column, so ours is '{free}'.")
    return free


def _free(name: str, taken: Collection[str]) -> str:
    name = f"unbarb_{name}"
    return _free(name, taken) if name in taken else name
