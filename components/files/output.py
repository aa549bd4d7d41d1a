"""Adding a model's results to the rows of a user's file, and writing JSON Lines or a table."""

import csv
import errno
import json
import math
import os
import re
import sys
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, count, islice
from pathlib import Path
from typing import Any, TextIO, TypeVar
from zipfile import ZIP_DEFLATED, ZipFile

from pydantic_core import to_jsonable_python

from components.core.errors import RowsFailed, UserError, first_line, notify, notifying_once
from components.core.rows import Row
from components.files.comments import CommentRow, ReadOptions, is_blank, whole_characters
from components.files.limits import MAX_COLUMNS, SHEET_CELL_CHARACTERS, SHEET_ROWS
from components.files.read import ROWS_PER_BATCH, SUFFIXES, TEXT_SUFFIXES, read_ahead
from components.storage.filesystem import (
    atomic_path,
    atomic_write,
    files_at,
    in_temporary_folder,
    is_device,
    is_url,
    naming_full_disk,
    require_writable,
    spooled,
)

SPREADSHEETS = (".csv", ".tsv", ".xlsx")
SECONDS_BETWEEN_LINES = 5
NOT_WRITTEN = {*SUFFIXES, ".xls"} - {*TEXT_SUFFIXES, *SPREADSHEETS}
ERROR = "error"
BLANK = CommentRow({}, "", None)

UNPRINTABLE = re.compile(r"[\x85\u2028\u2029\ud800-\udfff]")
LIKE_A_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
PLAIN_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?")
# XML has no place for these, or turns them into others. Excel spells them as in _x000D_.
NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
# Excel keeps 15 digits, and an id has up to 19.
LARGEST_EXACT = 10**15
LINE_POINTS, TALLEST_ROW = 16, 409

Results = Mapping[str, Any]
Result = TypeVar("Result", bound=Results)
BatchModel = Callable[[list[CommentRow]], Sequence[Results]]
RowsWithResults = Sequence[tuple[Row, Results]]
"""Each row of the input, with its results."""


def add_results(
    location: str, options: ReadOptions, load: Callable[[], BatchModel], out: Path | None
) -> None:
    """A bad row costs only that row. What would cost more is found before the model runs."""
    with notifying_once():
        is_streamed = out is None or (is_device(out) and out.suffix.lower() not in SPREADSHEETS)
        comments = read_ahead(location, options, None if is_streamed else _sizing(out))
        if out:
            check_output(out, location)
        _write_results(predictions(comments, _row_by_row(load())), out)


def predictions(
    comments: Iterator[CommentRow], predict: Callable[[list[CommentRow]], Sequence[Result]]
) -> Iterator[list[tuple[Row, Result]]]:
    done, last_line = 0, time.monotonic()
    for batch in _batches(comments):
        yield [*zip((comment.row for comment in batch), predict(batch), strict=True)]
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


def _write_results(batches: Iterable[RowsWithResults], out: Path | None) -> None:
    failed, first = 0, ""

    def counted(batch: RowsWithResults) -> RowsWithResults:
        nonlocal failed, first
        errors = [results[ERROR] for _, results in batch if ERROR in results]
        failed, first = failed + len(errors), first or "".join(errors[:1])
        return batch

    with naming_full_disk(out or "standard output"):
        batches = map(counted, _fitted(batches) if _is_workbook(out) else batches)
        if out and out.suffix.lower() in SPREADSHEETS:
            _write_table(batches, out)
        else:
            _write_lines(batches, out)
    if failed:
        raise RowsFailed(f"Rows with an `{ERROR}` and no results: {failed:,}. The first: {first}")


def _batches(comments: Iterator[CommentRow]) -> Iterator[list[CommentRow]]:
    """If a pipe turns out to be unreadable, the rows up to there are still given."""
    while True:
        batch: list[CommentRow] = []
        try:
            batch += islice(comments, ROWS_PER_BATCH)
        except UserError:
            yield from [batch] if batch else []
            raise
        if not batch:
            return
        yield batch


def _row_by_row(predict: BatchModel) -> BatchModel:
    """Gives an error to each row that is faulty, or on which the model fails."""

    def alone(comment: CommentRow) -> Results:
        try:
            return predict([comment])[0]
        except UserError:
            raise
        except Exception as error:
            # A model that fails on this too is broken, and that ends the command.
            blank = predict([BLANK])[0]
            return _failed(blank, f"The model failed on this row: {first_line(error)}")

    def results(batch: list[CommentRow]) -> list[Results]:
        try:
            found = predict(batch)
        except Exception:
            found = [*map(alone, batch)]
        pairs = zip(batch, found, strict=True)
        return [
            _failed(own, comment.fault.message) if comment.fault else own for comment, own in pairs
        ]

    return results


def _failed(results: Results, message: str) -> Row:
    return dict.fromkeys(results) | {ERROR: results.get(ERROR) or message}


def _sizing(out: Path | None) -> Callable[[CommentRow], None]:
    """Refuses more rows or columns than the output can hold."""
    rows, columns = count(1), set[str]()

    def look(comment: CommentRow) -> None:
        if _is_workbook(out):
            columns.update(comment.row)
            _require_room(next(rows), columns)

    return look


def _fitted(batches: Iterable[RowsWithResults]) -> Iterator[RowsWithResults]:
    """Excel cuts a long cell short, and no result may stand beside half a text."""
    numbers = count(1)

    def fitted(row: Row, results: Results) -> tuple[Row, Results]:
        message = (
            f"Row {next(numbers)} has a cell over Excel's {SHEET_CELL_CHARACTERS:,} characters, "
            "which is cut here. Write .csv or .jsonl instead."
        )
        fits = all(map(_fits_a_cell, chain(row.values(), results.values())))
        return row, results if fits else _failed(results, message)

    return ([fitted(*pair) for pair in batch] for batch in batches)


def _write_lines(batches: Iterable[RowsWithResults], out: Path | None) -> None:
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


def _write_table(batches: Iterable[RowsWithResults], out: Path) -> None:
    """Through a file, since the header must have the columns of the last row too."""
    theirs: dict[str, None] = {}
    ours: dict[str, None] = {}

    def noted() -> Iterator[tuple[Row, Results]]:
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


# JSON Lines


def json_line(row: Any) -> str:
    """A row of any input as one line of strict JSON."""
    line = json.dumps(_without_nan(row), ensure_ascii=False, default=_encode)
    # These would split the line for some readers, or cannot be written as UTF-8.
    return UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", line)


def _without_nan(value: Any) -> Any:
    """JSON has no NaN."""
    if isinstance(value, dict):
        return {key: _without_nan(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_without_nan(inner) for inner in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _encode(value: Any) -> Any:
    return to_jsonable_python(value, bytes_mode="base64", fallback=str)


# CSV, TSV and xlsx in which no text can run as a formula


def write_spreadsheet(
    path: Path,
    header: Sequence[str],
    rows: Iterable[Sequence[Any]],
    widths: Mapping[str, int] | None = None,
) -> None:
    """In a workbook, columns that have `widths` wrap their text."""
    with atomic_path(path) as draft:
        if _is_workbook(path):
            _write_workbook(draft, header, rows, widths or {})
            return
        # Without the byte-order mark, Excel would not take it for UTF-8.
        with draft.open("w", encoding="utf-8-sig", newline="") as stream:
            writer = csv.writer(stream, delimiter="," if path.suffix.lower() == ".csv" else "\t")
            writer.writerows(map(_defused, row) for row in chain([header], rows))


def _is_workbook(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() == ".xlsx"


def _require_room(rows: int, columns: Collection[str]) -> None:
    """In one sheet of a workbook."""
    if rows >= SHEET_ROWS or len(columns) > MAX_COLUMNS:
        raise UserError(
            f"A sheet holds {SHEET_ROWS - 1:,} rows and {MAX_COLUMNS:,} columns. "
            "Write .csv or .jsonl instead."
        )


def _fits_a_cell(value: Any) -> bool:
    return len(_escaped(str(_cell_value(value)))) <= SHEET_CELL_CHARACTERS


def _write_workbook(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[Any]], widths: Mapping[str, int]
) -> None:
    from openpyxl import Workbook
    from openpyxl.writer.excel import ExcelWriter

    book = Workbook(write_only=True)
    sheet = book.create_sheet("unbarb")
    try:
        with in_temporary_folder():
            try:
                _fill(sheet, header, rows, widths)
                sheet.close()
            except Exception as error:
                # openpyxl uses lxml if that is installed, whose errors read as IO_ENOSPC.
                if code := getattr(errno, str(error).removeprefix("IO_"), None):
                    raise OSError(code, os.strerror(code)) from None
                raise
        # `book.save` would leave a failed archive open, to fail again when it is collected.
        with ZipFile(path, "w", ZIP_DEFLATED) as archive:
            ExcelWriter(book, archive).write_data()
    finally:
        _discard(sheet)


def _discard(sheet: Any) -> None:
    """openpyxl keeps its rows in a temporary file, and has no public way to give that up."""
    writer = sheet._writer
    for step in (sheet._rows and sheet._rows.close, writer.close, writer.cleanup) if writer else ():
        with suppress(Exception):  # It is done already, or fails as the writing did.
            step()


def _fill(
    sheet: Any, header: Sequence[str], rows: Iterable[Sequence[Any]], widths: Mapping[str, int]
) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment
    from openpyxl.utils import get_column_letter

    wrapped = Alignment(wrap_text=True, vertical="top")
    sheet.freeze_panes = "A2"
    for name, width in widths.items():
        sheet.column_dimensions[get_column_letter(header.index(name) + 1)].width = width

    def cell(name: str, value: Any) -> Any:
        is_text = isinstance(value := _cell_value(value), str)
        made = WriteOnlyCell(sheet, _escaped(value) if is_text else value)
        if is_text:
            made.data_type = "s"
        if name in widths:
            made.alignment = wrapped
        return made

    for number, row in enumerate(chain([header], rows), 1):
        if widths:
            # Not every program fits a row to its wrapped text.
            cells = zip(header, row, strict=True)
            lines = max(
                _wrapped_lines(str(value), widths[name]) for name, value in cells if name in widths
            )
            sheet.row_dimensions[number].height = min(TALLEST_ROW, LINE_POINTS * lines)
        sheet.append([*map(cell, header, row)])


def _wrapped_lines(text: str, width: int) -> int:
    """Erring on the tall side. Most letters beyond Latin take more bytes, and more room."""
    return sum(1 + len(line.encode(errors="replace")) // width for line in text.split("\n"))


def _cell_value(value: Any) -> Any:
    """Text, a number that a spreadsheet keeps exactly, a truth value or None."""
    if isinstance(value, str):
        return whole_characters(value)
    if is_blank(value):
        return None
    if isinstance(value, int | float) and abs(value) < LARGEST_EXACT:
        return value
    is_nested = isinstance(value, list | dict | bytes)
    return json_line(value) if is_nested else str(value)


def _defused(value: Any) -> Any:
    """Spreadsheets take what follows an apostrophe as text."""
    value = _cell_value(value)
    is_risky = isinstance(value, str) and LIKE_A_FORMULA.match(value)
    return f"'{value}" if is_risky and not PLAIN_NUMBER.fullmatch(value) else value


def _escaped(text: str) -> str:
    return NEEDS_ESCAPE.sub(lambda sign: f"_x{ord(sign[0]):04X}_", text)
