"""Writing CSV, TSV and xlsx in which no text can run as a formula."""

import csv
import errno
import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from components.core.errors import UserError
from components.files.cells import is_blank, whole_characters
from components.files.json_lines import json_line
from components.files.limits import MAX_COLUMNS, SHEET_CELL_CHARACTERS, SHEET_ROWS
from components.storage.filesystem import atomic_path, in_temporary_folder

SPREADSHEETS = (".csv", ".tsv", ".xlsx")
LIKE_A_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
PLAIN_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?")
# XML has no place for these, or turns them into others. Excel spells them as in _x000D_.
NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
# Excel keeps 15 digits, and an id has up to 19.
LARGEST_EXACT = 10**15
LINE_POINTS, TALLEST_ROW = 16, 409


def write_spreadsheet(
    path: Path,
    header: Sequence[str],
    rows: Iterable[Sequence[Any]],
    widths: Mapping[str, int] | None = None,
) -> None:
    """In a workbook, columns that have `widths` wrap their text."""
    with atomic_path(path) as draft:
        if is_workbook(path):
            _write_workbook(draft, header, rows, widths or {})
            return
        # Without the byte-order mark, Excel would not take it for UTF-8.
        with draft.open("w", encoding="utf-8-sig", newline="") as stream:
            writer = csv.writer(stream, delimiter="," if path.suffix.lower() == ".csv" else "\t")
            writer.writerows(map(_defused, row) for row in chain([header], rows))


def is_workbook(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() == ".xlsx"


def require_room(rows: int, columns: Collection[str]) -> None:
    """In one sheet of a workbook."""
    if rows >= SHEET_ROWS or len(columns) > MAX_COLUMNS:
        raise UserError(
            f"A sheet holds {SHEET_ROWS - 1:,} rows and {MAX_COLUMNS:,} columns. "
            "Write .csv or .jsonl instead."
        )


def fits_a_cell(value: Any) -> bool:
    return len(_escaped(str(_plain(value)))) <= SHEET_CELL_CHARACTERS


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
        is_text = isinstance(value := _plain(value), str)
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
            lines = max(_lines(str(value), widths[name]) for name, value in cells if name in widths)
            sheet.row_dimensions[number].height = min(TALLEST_ROW, LINE_POINTS * lines)
        sheet.append([*map(cell, header, row)])


def _lines(text: str, width: int) -> int:
    """Erring on the tall side. Most letters beyond Latin take more bytes, and more room."""
    return sum(1 + len(line.encode(errors="replace")) // width for line in text.split("\n"))


def _plain(value: Any) -> Any:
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
    value = _plain(value)
    is_risky = isinstance(value, str) and LIKE_A_FORMULA.match(value)
    return f"'{value}" if is_risky and not PLAIN_NUMBER.fullmatch(value) else value


def _escaped(text: str) -> str:
    return NEEDS_ESCAPE.sub(lambda sign: f"_x{ord(sign[0]):04X}_", text)
