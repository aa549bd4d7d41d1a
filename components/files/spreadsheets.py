"""Writing CSV, TSV and xlsx in which no text can run as a formula."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from components.errors import UserError
from components.files.cells import is_blank, whole_characters
from components.files.json_lines import json_line
from components.files.limits import SHEET_CELL_CHARACTERS, SHEET_ROWS
from components.files.writing import drafting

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
    with drafting(path) as draft:
        if path.suffix.lower() == ".xlsx":
            _write_workbook(draft, header, rows, widths or {})
            return
        # Without the byte-order mark, Excel would not take it for UTF-8.
        with draft.open("w", encoding="utf-8-sig", newline="") as stream:
            writer = csv.writer(stream, delimiter="," if path.suffix.lower() == ".csv" else "\t")
            writer.writerows(map(_defused, row) for row in chain([header], rows))


def require_fit(cells: Iterable[Any], row: int, path: Path) -> None:
    """Excel would cut off the rest."""
    if path.suffix.lower() != ".xlsx":
        return
    if row >= SHEET_ROWS:
        raise UserError(f"A sheet holds {SHEET_ROWS - 1:,} rows. Write .csv or .jsonl instead.")
    if any(len(_escaped(str(_plain(cell)))) > SHEET_CELL_CHARACTERS for cell in cells):
        raise UserError(
            f"Row {row} has a cell over Excel's {SHEET_CELL_CHARACTERS:,} characters. "
            "Write .csv or .jsonl instead."
        )


def _write_workbook(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[Any]], widths: Mapping[str, int]
) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet, wrapped = book.create_sheet("unbarb"), Alignment(wrap_text=True, vertical="top")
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
    book.save(path)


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
