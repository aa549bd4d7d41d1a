"""CSV and TSV. Every value stays text, so `NA` and `007` survive.

`csv` parses. The separator is the one that shows a header with the comments' column, since
sniffers, which go by regularity alone, misread prose in silence (see docs/files.md).
"""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, tee
from typing import Any

from components.core.errors import UserError
from components.files.comments import (
    NUMBER,
    Fault,
    FileRecord,
    Line,
    ReadOptions,
    find_header,
    mention_title,
    named_rows,
    no_column,
)
from components.files.limits import MAX_COLUMNS, MAX_ROW_CHARACTERS, row_too_long

SEPARATORS = ",\t;|"
# For a single column, in which a comma is part of the text.
NO_SEPARATOR = "\ud800"
EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*')
LINES_TO_FIND_A_HEADER = 200
csv.field_size_limit(MAX_ROW_CHARACTERS)


def read_delimited(
    head: list[str], rest: Iterator[str], file: str, options: ReadOptions, usual: str
) -> Iterator[FileRecord]:
    """`head` has the first lines. `usual` is the separator that wins a tie."""
    separators = usual + SEPARATORS
    if hint := EXCEL_HINT.fullmatch(head[0]):
        separators, head = hint[1], ["\n", *head[1:]]
    found = _header_and_separator(head, options, separators)
    if found is None:
        raise no_column(_glance(head, _likeliest(head, separators)[0], options), options, file)
    header, separator = found
    if not header.number and len(rivals := _likeliest(head, separators)) > 1:
        raise UserError(
            f"{file} has no header, and both {rivals[0]!r} and {rivals[1]!r} could separate its "
            f"columns. Add a header, or a first line that says which, as in sep={rivals[1]}"
        )
    if len(header.cells) > MAX_COLUMNS:
        raise UserError(f"{file} is over the limit of {MAX_COLUMNS:,} columns.")
    glanced = _glance(head, separator, options)
    mention_title(glanced, header, file)
    start = max(0, header.number - 1)
    width, body = len(header.cells), head[start:]
    dialect: dict[str, Any] = {
        "delimiter": separator if width > 1 else NO_SEPARATOR,
        # As typed by hand: `id, text`.
        "skipinitialspace": width > 1 and body[0].count(f"{separator} ") == width - 1,
    }
    quotes = options.layout.quotes or _quoting(body, dialect, width)
    dialect |= {"quoting": csv.QUOTE_NONE} if quotes == "literal" else {"strict": True}
    lines = _parsed(chain(body, rest), start, dialect, width, file, options)
    header = next(lines) if header.number else header
    if header.fault:
        raise UserError(header.fault.message)
    whole = _whole(lines, header, separator, file, options)
    if not options.layout.quotes:
        has_full_rows = any(len(x.cells) >= width for x in glanced if x.number > header.number)
        whole = _unsplit(whole, width, has_full_rows, file, options)
    yield from named_rows(whole, header, file, empty="")


def starts_with_header(head: list[str], options: ReadOptions, separators: str) -> bool:
    """Of several columns, or of the one that is wanted."""
    return _header_and_separator(head, options, separators) is not None


def _header_and_separator(
    head: list[str], options: ReadOptions, separators: str
) -> tuple[Line, str] | None:
    found = [
        (header, separator)
        for separator in dict.fromkeys(separators)
        if (header := find_header(_glance(head, separator, options), options))
    ]
    if any(not header.number for header, _ in found):
        # With no header, only the rows' own regularity shows the separator.
        separator = _likeliest(head, separators)[0]
        header = find_header(_glance(head, separator, options), options)
        return header and (header, separator)
    return min(
        found, key=lambda f: (len(f[0].filled) == 1, f[0].number, -len(f[0].cells)), default=None
    )


def _glance(head: Sequence[str], separator: str, options: ReadOptions) -> list[Line]:
    """Leniently, and with a stray quote kept from swallowing the lines under it."""
    head = head[: LINES_TO_FIND_A_HEADER + (options.layout.header_line or 0)]
    if options.layout.quotes != "literal":
        with suppress(csv.Error):
            reader = csv.reader(head, delimiter=separator, skipinitialspace=True)
            lines = list(_numbered(reader, 0))
            if separator == "," or not _is_rectangular(head, separator):
                return lines
    cells = (text.rstrip("\r\n").split(separator) for text in head)
    return [Line(n, [cell.strip(' "') for cell in own]) for n, own in enumerate(cells, 1)]


def _likeliest(head: Sequence[str], separators: str) -> list[str]:
    """The one that cuts nearly all lines into as many cells, or all that do so equally well."""
    text = "".join(head)

    def evidence(separator: str) -> tuple[float, ...]:
        lines = [line for line in _glance(head, separator, ReadOptions()) if line.filled]
        width, count = (
            Counter(len(line.cells) for line in lines).most_common(1)[0] if lines else (0, 0)
        )
        if width < 2 or 3 * count < 2 * len(lines):
            return ()
        # A few comments can have equally many commas, but in prose a space follows each.
        is_prose = text.count(separator) == text.count(f"{separator} ")
        columns = zip(*(line.cells for line in lines), strict=False)
        has_numbers = any(all(map(NUMBER.fullmatch, column)) for column in columns)
        return count / len(lines), separator == "\t", has_numbers, not is_prose

    found = {separator: evidence(separator) for separator in separators}
    best = max(found.values())
    return [s for s in found if found[s] == best] if best else [NO_SEPARATOR]


def _quoting(lines: Sequence[str], dialect: dict[str, Any], width: int) -> str:
    """Many files with tabs quote nothing, so their quotes are text, and need not be closed."""
    separator = dialect["delimiter"]
    if separator == "," or not _is_rectangular(lines, separator, width):
        return "csv"
    cells = (cell.strip() for line in lines for cell in line.split(separator))
    quoted = [cell for cell in cells if '"' in cell]
    # A writer that quotes would have wrapped these.
    has_bare_quotes = any(cell[0] != '"' and cell[-1] != '"' for cell in quoted)
    has_doubled_quotes = any(cell[0] == cell[-1] == '"' and '""' in cell[1:-1] for cell in quoted)
    try:
        list(csv.reader(lines, strict=True, **dialect))
    except csv.Error:
        return "literal"
    return "literal" if has_bare_quotes and not has_doubled_quotes else "csv"


def _is_rectangular(lines: Iterable[str], separator: str, width: int | None = None) -> bool:
    widths = {line.count(separator) + 1 for line in lines if line.strip()}
    return len(widths) == 1 and min(widths) > 1 and width in (None, *widths)


def _numbered(reader: Any, skipped: int) -> Iterator[Line]:
    start = skipped + 1
    for cells in reader:
        yield Line(start, cells)
        start = skipped + reader.line_num + 1


def _parsed(
    texts: Iterator[str],
    skipped: int,
    dialect: dict[str, Any],
    width: int,
    file: str,
    options: ReadOptions,
) -> Iterator[Line]:
    number, literal = skipped + 1, options.option("quotes", "literal")
    may_be_literal = options.layout.quotes is None and dialect["delimiter"] != ","

    def joining(own: list[str]) -> Fault | None:
        if not (may_be_literal and own[1:] and _is_rectangular(own, dialect["delimiter"], width)):
            return None
        return Fault(
            f"{file}, line {number}: quotes join {len(own)} lines that each look like a row. If "
            f"they are one, give {options.option('quotes', 'csv')}; if not, {literal}.",
            is_ambiguous=True,
        )

    while True:
        texts, echo = tee(texts)
        reader, start = csv.reader(texts, **dialect), number
        try:
            for cells in reader:
                own = list(islice(echo, start + reader.line_num - number))
                yield Line(number, cells, joining(own))
                number += len(own)
            return
        except csv.Error as error:
            message = (
                f"{file}, line {number}: a double quote is out of place ({error}). If quotes are "
                f"plain text in this file, give {literal}."
            )
            if "field limit" in str(error):
                message = str(row_too_long(f"{file}, line {number}"))
        yield Line(number, [next(echo).rstrip("\r\n")], Fault(message, is_ambiguous=True))
        # The lines that the quote swallowed are read again.
        texts, number = echo, number + 1


def _whole(
    lines: Iterable[Line], header: Line, separator: str, file: str, options: ReadOptions
) -> Iterator[Line]:
    """A row may leave out its last cells, but an unquoted text must not shift them."""
    names = [cell.strip() for cell in header.cells]
    wanted, last = options.find(header.filled), len(names) - 1
    needed = names.index(wanted) + 1 if wanted else 0
    for line in lines:
        number, cells, fault = line
        is_short = len(cells) < needed
        if line.filled and not fault and (is_short or "".join(cells[len(names) :]).strip()):
            message = (
                f"{file}, line {number}: {len(cells)} values under {len(names)} column names. A "
                f"text that holds {separator!r} or a line break must be in double quotes."
            )
            # The last column takes the surplus. A short line may be the rest of the row above.
            kept = [*cells[:last], separator.join(cells[last:])]
            line = Line(number, kept, Fault(message, is_ambiguous=is_short))
        yield line


def _unsplit(
    lines: Iterable[Line], width: int, has_full_rows: bool, file: str, options: ReadOptions
) -> Iterator[Line]:
    """An unquoted line break leaves a short line, and a next one with the cells that it lacks."""
    above = None
    for line in lines:
        if above and line.filled:
            if not line.fault and _is_one_row(above, line, width, has_full_rows):
                fault = Fault(
                    f"{file}, lines {above.number} and {line.number} look like one row. A text "
                    "that holds a line break must be in double quotes. If they are two rows, "
                    f"give {options.option('quotes', 'csv')}.",
                    is_ambiguous=True,
                )
                above, line = above._replace(fault=fault), line._replace(fault=fault)
            yield above
            above = None
        if line.filled and not line.fault and len(line.cells) < width:
            above = line
        else:
            yield line
    yield from [above] if above else []


def _is_one_row(above: Line, line: Line, width: int, has_full_rows: bool) -> bool:
    if len(above.cells) + len(line.cells) - 1 != width:
        return False
    if len(above.cells) > 1 and above.cells[0].strip().isdecimal():
        return not line.cells[0].strip().isdecimal()
    # With no ids to go by, short lines are rows in a file whose rows are all short.
    return has_full_rows
