"""JSON, Excel's workbooks and Parquet. A parser imports its library only when it is used."""

import json
import warnings
from collections import Counter
from collections.abc import Iterator
from io import SEEK_END
from itertools import chain, islice
from typing import IO, Any
from zipfile import ZipFile

from components.core.errors import UserError, first_line, notify, suggest
from components.core.rows import Row
from components.files.comments import (
    Fault,
    FileRecord,
    Line,
    ReadOptions,
    find_header,
    mention_title,
    named_rows,
    no_column,
)
from components.files.limits import (
    MAX_JSON_CHARACTERS,
    MAX_NESTING,
    MAX_ROW_CHARACTERS,
    SHEET_ROWS,
    limit_archive,
    limit_expansion,
    row_too_long,
)

SHEET_HEAD_LINES = 200
ROWS_AT_ONCE, BYTES_AT_ONCE = 1024, 2**30


# JSON Lines, or one JSON document that holds the rows


def read_json_lines(lines: Iterator[str], file: str, options: ReadOptions) -> Iterator[FileRecord]:
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    head = list(islice(filled, 2))
    if len(head) == 1:
        yield from read_json_document("\n" * (head[0][0] - 1) + head[0][1], file, options)
        return
    for number, line in chain(head, filled):
        try:
            yield _json_record(_parse_json(line.rstrip(), file, number), file, f"line {number}")
        except UserError as error:
            yield FileRecord({}, file, f"line {number}", Fault(str(error)))


def read_json_document(text: str, file: str, options: ReadOptions) -> Iterator[FileRecord]:
    if len(text) > MAX_JSON_CHARACTERS:
        raise UserError(
            f"{file} is over the limit of {MAX_JSON_CHARACTERS:,} characters for one JSON "
            "document. JSON Lines has no such limit."
        )
    for number, row in enumerate(_rows_in(_parse_json(text, file, 1), file, options), 1):
        yield _json_record(row, file, f"row {number}")


def is_json_lines(first: str) -> bool:
    """Whether the first line is an object or a string in itself."""
    is_open = first.startswith("[") or first.endswith(("{", "[", ",")) or first[-1] not in '}"'
    return not is_open and len(first) <= MAX_ROW_CHARACTERS


def _rows_in(value: Any, file: str, options: ReadOptions) -> list[Any]:
    if isinstance(value, dict) and not isinstance(value.get(options.find(value)), str):
        # As APIs answer: {"count": 2, "comments": [...]}.
        lists = [inner for inner in value.values() if _is_list_of_rows(inner, options)]
        if len(lists) > 1:
            raise UserError(f"{file} has several lists of comments. Save each in its own file.")
        value = lists[0] if lists else value
    return value if isinstance(value, list) else [value]


def _json_record(value: Any, file: str, place: str) -> FileRecord:
    if not isinstance(value, dict | str):
        return FileRecord(
            {}, file, place, Fault(f"{file}, {place}: expected an object or a string.")
        )
    return FileRecord(value if isinstance(value, dict) else {"text": value}, file, place)


def _is_list_of_rows(value: Any, options: ReadOptions) -> bool:
    rows = value if isinstance(value, list) else []
    return any(isinstance(row, dict) and options.find(row) for row in rows)


def _parse_json(text: str, file: str, line: int) -> Any:
    try:
        value = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = line + error.lineno - 1
        raise UserError(f"{file}, line {place}: not valid JSON ({error.msg}).") from None
    except RecursionError:
        raise _too_deep(file, line) from None
    except ValueError as error:
        raise UserError(f"{file}, line {line}: {first_line(error)}.") from None
    if _is_too_deep(value):
        raise _too_deep(file, line)
    return value


def _too_deep(file: str, line: int) -> UserError:
    return UserError(f"{file}, line {line}: nested beyond the limit of {MAX_NESTING} levels.")


def _without_repeats(pairs: list[tuple[str, Any]]) -> Row:
    if len(row := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"an object has the key '{key}' twice")
    return row


def _is_too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_NESTING):
        inside = chain.from_iterable(v.values() if isinstance(v, dict) else v for v in level)
        if not (level := [inner for inner in inside if isinstance(inner, dict | list)]):
            return False
    return True


# Workbooks


def read_workbook(stream: IO[bytes], file: str, options: ReadOptions) -> Iterator[FileRecord]:
    try:
        limit_archive(ZipFile(stream), file)
        yield from _read_sheets(stream, file, options)
    except UserError:
        raise
    except Exception as error:  # Damage shows as an error of the zip, the XML or a value.
        raise UserError(f"{file} is not a readable workbook: {first_line(error)}") from None


def _read_sheets(stream: IO[bytes], file: str, options: ReadOptions) -> Iterator[FileRecord]:
    book, wanted = _open_workbook(stream, results=False), options.layout.sheet
    names = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if wanted and wanted not in book.sheetnames:
        raise UserError(f"{file} has no sheet '{wanted}'. {suggest(wanted, names)}")
    sheets = {name: _sheet_lines(book[name], stream) for name in ([wanted] if wanted else names)}
    reach = SHEET_HEAD_LINES + (options.layout.header_line or 0)
    heads = {name: list(islice(lines, reach)) for name, lines in sheets.items()}
    heads = {name: head for name, head in heads.items() if head}
    headers = {name: h for name, head in heads.items() if (h := find_header(head, options))}
    if len(headers) > 1:
        option = options.option("sheet", repr(next(iter(headers))))
        raise UserError(f"{file} has comments on the sheets {[*headers]}. Choose, as in {option}.")
    if heads and not headers:
        raise no_column(max(heads.values(), key=len), options, file)
    for name, header in headers.items():
        if len(heads) > 1:
            notify(f"{file}: only the sheet '{name}' has a {options.role} column, and is read.")
        mention_title(heads[name], header, file)
        lines = (x for x in chain(heads[name], sheets[name]) if x.number > header.number)
        yield from named_rows(lines, header, file, empty=None)


def _open_workbook(stream: IO[bytes], results: bool) -> Any:
    from openpyxl import load_workbook

    # Its warnings are about styles and extensions, which we do not read.
    with warnings.catch_warnings(action="ignore"):
        return load_workbook(stream, read_only=True, data_only=results, keep_links=False)


def _sheet_lines(sheet: Any, stream: IO[bytes]) -> Iterator[Line]:
    """Those that are not blank. A formula gives its saved result or, with none, its own text."""
    from openpyxl.utils.escape import unescape

    results = enumerate(_saved_results(sheet.title, stream), 1)
    for number, cells in enumerate(_sheet_rows(sheet), 1):
        values = [cell.value for cell in cells]
        if any(cell.data_type == "f" for cell in cells):
            saved = next(row for place, row in results if place == number)
            values = [_saved_or(*both) for both in zip(saved, values, strict=True)]
        while values and values[-1] is None:
            values.pop()
        if values:
            yield Line(number, [unescape(v) if isinstance(v, str) else v for v in values])


def _saved_results(title: str, stream: IO[bytes]) -> Iterator[Any]:
    """A second reading of the workbook, which starts only if there is a formula."""
    yield from _sheet_rows(_open_workbook(stream, results=True)[title])


def _sheet_rows(sheet: Any) -> Iterator[Any]:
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


# Parquet


def read_parquet(stream: IO[bytes], file: str) -> Iterator[FileRecord]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        size, table, done = stream.seek(0, SEEK_END), pq.ParquetFile(stream), 0
        groups = [table.metadata.row_group(n).total_byte_size for n in range(table.num_row_groups)]
        limit_expansion(sum(groups), size, file)
        # A value is stored once however often it is used, so each row can be as large as its group.
        rows = max(1, min(ROWS_AT_ONCE, BYTES_AT_ONCE // max([1, *groups])))
        for batch in table.iter_batches(rows):
            if batch.nbytes > len(batch) * MAX_ROW_CHARACTERS:
                raise row_too_long(f"{file}, after row {done}")
            for row in batch.to_pylist():
                done += 1
                yield FileRecord(row, file, f"row {done}")
    except (pa.ArrowException, OSError, ValueError) as error:
        raise UserError(f"{file} is not a readable Parquet file: {first_line(error)}") from None
