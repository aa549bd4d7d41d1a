"""Adding results to the rows of a user's file, and writing them."""

import sys
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain, count, islice
from pathlib import Path
from typing import TextIO

from components.core.errors import RowsFailed, UserError, first_line, notify, notifying_once
from components.core.rows import Row
from components.files.entries import ROWS_PER_BATCH, Entry, read_ahead
from components.files.json_lines import json_line
from components.files.limits import SHEET_CELL_CHARACTERS
from components.files.locating import files_at
from components.files.reading import Reading
from components.files.spreadsheets import (
    SPREADSHEETS,
    fits_a_cell,
    is_workbook,
    require_room,
    write_spreadsheet,
)
from components.files.tables import SUFFIXES
from components.files.text_files import TEXT_SUFFIXES
from components.storage.filesystem import (
    atomic_write,
    is_device,
    is_url,
    naming_full_disk,
    require_writable,
    spooled,
)

SECONDS_BETWEEN_LINES = 5
NOT_WRITTEN = {*SUFFIXES, ".xls"} - {*TEXT_SUFFIXES, *SPREADSHEETS}
ERROR = "error"
BLANK = Entry({}, "", None)

Judge = Callable[[list[Entry]], list[Row]]
Batch = list[tuple[Row, Row]]
"""Each row of the input, with its results."""


def annotate(location: str, reading: Reading, load: Callable[[], Judge], out: Path | None) -> None:
    """A bad row costs only that row. What would cost more is found before any is judged."""
    with notifying_once():
        is_streamed = out is None or (is_device(out) and out.suffix.lower() not in SPREADSHEETS)
        entries = read_ahead(location, reading, None if is_streamed else _sizing(out))
        if out:
            check_output(out, location)
        write_results(judged(entries, _row_by_row(load())), out)


def judged(entries: Iterator[Entry], judge: Judge) -> Iterator[Batch]:
    done, last_line = 0, time.monotonic()
    for batch in _batches(entries):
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
    failed, first = 0, ""

    def counted(batch: Batch) -> Batch:
        nonlocal failed, first
        errors = [results[ERROR] for _, results in batch if ERROR in results]
        failed, first = failed + len(errors), first or "".join(errors[:1])
        return batch

    with naming_full_disk(out or "standard output"):
        batches = map(counted, _fitted(batches) if is_workbook(out) else batches)
        if out and out.suffix.lower() in SPREADSHEETS:
            _write_table(batches, out)
        else:
            _write_lines(batches, out)
    if failed:
        raise RowsFailed(f"Rows with an `{ERROR}` and no results: {failed:,}. The first: {first}")


def _batches(entries: Iterator[Entry]) -> Iterator[list[Entry]]:
    """If a pipe turns out to be unreadable, the rows up to there are still given."""
    while True:
        batch: list[Entry] = []
        try:
            batch += islice(entries, ROWS_PER_BATCH)
        except UserError:
            yield from [batch] if batch else []
            raise
        if not batch:
            return
        yield batch


def _row_by_row(judge: Judge) -> Judge:
    """Gives an error to each row that is faulty, or on which the model fails."""

    def alone(entry: Entry) -> Row:
        try:
            return judge([entry])[0]
        except UserError:
            raise
        except Exception as error:
            # A model that fails on this too is broken, and that ends the command.
            blank = judge([BLANK])[0]
            return _failed(blank, f"The model failed on this row: {first_line(error)}")

    def results(batch: list[Entry]) -> list[Row]:
        try:
            found = judge(batch)
        except Exception:
            found = [*map(alone, batch)]
        pairs = zip(batch, found, strict=True)
        return [_failed(own, entry.fault.message) if entry.fault else own for entry, own in pairs]

    return results


def _failed(results: Row, message: str) -> Row:
    return dict.fromkeys(results) | {ERROR: results.get(ERROR) or message}


def _sizing(out: Path | None) -> Callable[[Entry], None]:
    """Refuses more rows or columns than the output can hold."""
    rows, columns = count(1), set[str]()

    def look(entry: Entry) -> None:
        if is_workbook(out):
            columns.update(entry.row)
            require_room(next(rows), columns)

    return look


def _fitted(batches: Iterable[Batch]) -> Iterator[Batch]:
    """Excel cuts a long cell short, and no result may stand beside half a text."""
    numbers = count(1)

    def fitted(row: Row, results: Row) -> tuple[Row, Row]:
        message = (
            f"Row {next(numbers)} has a cell over Excel's {SHEET_CELL_CHARACTERS:,} characters, "
            "which is cut here. Write .csv or .jsonl instead."
        )
        fits = all(map(fits_a_cell, chain(row.values(), results.values())))
        return row, results if fits else _failed(results, message)

    return ([fitted(*pair) for pair in batch] for batch in batches)


def _write_lines(batches: Iterable[Batch], out: Path | None) -> None:
    taken: set[str] = set()
    with atomic_write(out) if out else _standard_output() as output:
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

    def noted() -> Iterator[tuple[Row, Row]]:
        for row, results in chain.from_iterable(batches):
            theirs.update(dict.fromkeys(row))
            ours.update(dict.fromkeys(results))
            yield row, results

    pairs = spooled(noted())
    first = list(islice(pairs, 1))
    names = [_renamed(name, theirs) if name in theirs else name for name in ours]
    rows = ([*map(row.get, theirs), *map(own.get, ours)] for row, own in chain(first, pairs))
    write_spreadsheet(out, [*theirs, *names], rows)


def _standard_output() -> TextIO:
    return open(sys.stdout.fileno(), "w", encoding="utf-8", closefd=False)


def _renamed(name: str, taken: Collection[str]) -> str:
    """Tells the user too."""
    free = _free(name, taken)
    notify(f"The input has a '{name}' column, so ours is '{free}'.")
    return free


def _free(name: str, taken: Collection[str]) -> str:
    name = f"unbarb_{name}"
    return _free(name, taken) if name in taken else name
