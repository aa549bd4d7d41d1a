"""Reading Excel's workbooks."""

import warnings
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from components.core.errors import UserError, first_line, notify, suggest
from components.files.header import Line, find_header, mention_title, named_rows, no_column
from components.files.limits import SHEET_ROWS
from components.files.reading import Reading, Record
from components.files.unpacking import limit_archive

HEAD_LINES = 200


def read_workbook(stream: IO[bytes], file: str, reading: Reading) -> Iterator[Record]:
    try:
        limit_archive(ZipFile(stream), file)
        yield from _read(stream, file, reading)
    except UserError:
        raise
    except Exception as error:  # Damage shows as an error of the zip, the XML or a value.
        raise UserError(f"{file} is not a readable workbook: {first_line(error)}") from None


def _read(stream: IO[bytes], file: str, reading: Reading) -> Iterator[Record]:
    book, wanted = _opened(stream, results=False), reading.layout.sheet
    names = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if wanted and wanted not in book.sheetnames:
        raise UserError(f"{file} has no sheet '{wanted}'. {suggest(wanted, names)}")
    sheets = {name: _lines(book[name], stream) for name in ([wanted] if wanted else names)}
    reach = HEAD_LINES + (reading.layout.header_line or 0)
    heads = {name: list(islice(lines, reach)) for name, lines in sheets.items()}
    heads = {name: head for name, head in heads.items() if head}
    headers = {name: h for name, head in heads.items() if (h := find_header(head, reading))}
    if len(headers) > 1:
        option = reading.option("sheet", repr(next(iter(headers))))
        raise UserError(f"{file} has comments on the sheets {[*headers]}. Choose, as in {option}.")
    if heads and not headers:
        raise no_column(max(heads.values(), key=len), reading, file)
    for name, header in headers.items():
        if len(heads) > 1:
            notify(f"{file}: only the sheet '{name}' has a {reading.role} column, and is read.")
        mention_title(heads[name], header, file)
        lines = (x for x in chain(heads[name], sheets[name]) if x.number > header.number)
        yield from named_rows(lines, header, file, empty=None)


def _opened(stream: IO[bytes], results: bool) -> Any:
    # Its warnings are about styles and extensions, which we do not read.
    with warnings.catch_warnings(action="ignore"):
        return load_workbook(stream, read_only=True, data_only=results, keep_links=False)


def _lines(sheet: Any, stream: IO[bytes]) -> Iterator[Line]:
    """Those that are not blank. A formula gives its saved result or, with none, its own text."""
    results = enumerate(_results(sheet.title, stream), 1)
    for number, cells in enumerate(_rows(sheet), 1):
        values = [cell.value for cell in cells]
        if any(cell.data_type == "f" for cell in cells):
            saved = next(row for place, row in results if place == number)
            values = [_saved_or(*both) for both in zip(saved, values, strict=True)]
        while values and values[-1] is None:
            values.pop()
        if values:
            yield Line(number, [unescape(v) if isinstance(v, str) else v for v in values])


def _results(title: str, stream: IO[bytes]) -> Iterator[Any]:
    """A second reading of the workbook, which starts only if there is a formula."""
    yield from _rows(_opened(stream, results=True)[title])


def _rows(sheet: Any) -> Iterator[Any]:
    # Some programs state a wrong size, which would cut rows off.
    sheet.reset_dimensions()
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if number > SHEET_ROWS:
            raise ValueError(f"a sheet has over {SHEET_ROWS:,} rows")
        yield cells


def _saved_or(cell: Any, formula: Any) -> Any:
    """Excel takes a comment such as "=) thanks" or "-1 from me" for a formula that fails."""
    is_failed = cell.value is None or cell.data_type == "e"
    return getattr(formula, "text", formula) if is_failed else cell.value
