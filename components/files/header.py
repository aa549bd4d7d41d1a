"""From a grid of cells to rows: which line is the header, and what the columns are called."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from components.core.errors import UserError, notify, suggest
from components.files.cells import is_blank
from components.files.columns import find_column, is_known_name
from components.files.reading import Fault, Reading, Record

NO_HEADER = 0
MOST_TITLE_LINES = 30
NUMBER = re.compile(r"[-+]?\d[\d.,:/ -]*")
LIKE_A_VALUE = re.compile(r"[;|\t]|.{80}")
LIKE_A_NAME = re.compile(r"[\w()-]{1,30}(?: [\w()-]{1,20}){0,2}")


class Line(NamedTuple):
    number: int
    cells: Sequence[Any]
    fault: Fault | None = None

    @property
    def filled(self) -> list[str]:
        return [str(cell).strip() for cell in self.cells if not is_blank(cell)]


class NoColumn(UserError):
    def __init__(self, file: str, reading: Reading, names: Iterable[str], guess: str | None):
        self.guess = guess
        """The column that holds the most text."""
        wanted = f"column '{reading.column}'" if reading.column else f"{reading.role} column"
        message = f"{file} has no {wanted}."
        if guess and guess.isdecimal():
            message += f" If it has no header, give {reading.column_option(guess)}: columns then"
            message += f" count from 0. Or give the header's {reading.option('header_line', 'N')}."
        elif reading.column:
            message += f" {suggest(reading.column, names)}"
        else:
            message += f" Name it, as in {reading.column_option(repr(guess or 'NAME'))}."
        super().__init__(message)


def find_header(head: Sequence[Line], reading: Reading) -> Line | None:
    """Of a grid with no header, a line 0 that numbers its columns."""
    lines = [line for line in head if line.filled][: MOST_TITLE_LINES + 2]
    stated = reading.layout.header_line
    if stated == NO_HEADER or (stated is None and lines and _is_by_position(lines[0], reading)):
        numbered = Line(NO_HEADER, [*map(str, range(_usual_width(lines)))])
        return numbered if reading.find(numbered.filled) else None
    if stated:
        return next((x for x in head if x.number == stated and reading.find(x.filled)), None)
    found = (
        line
        for place, line in enumerate(lines)
        if _is_under_a_title(lines, place) and reading.find(dict.fromkeys(line.filled))
    )
    first = next(found, None)
    # A title may itself be "Comment".
    wider = (line for line in found if len(line.filled) > 1)
    return next(wider, first) if first and len(first.filled) == 1 else first


def no_column(head: Sequence[Line], reading: Reading, file: str) -> NoColumn:
    lines = [line for line in head if line.filled]
    width = _usual_width(lines)
    full = [line for line in lines if len(line.cells) == width and 2 * len(line.filled) > width]
    stated = [line for line in lines if line.number == reading.layout.header_line]
    first, *rest = [*stated, *full] or lines or [Line(1, [])]
    place = wordiest([dict(enumerate(line.cells)) for line in rest or [first]])
    if place is None:
        return NoColumn(file, reading, first.filled, None)
    names = _names(first)
    is_header = not any(map(NUMBER.fullmatch, first.filled)) and reading.layout.header_line != 0
    is_named = is_header and place < len(names) and LIKE_A_NAME.fullmatch(names[place])
    return NoColumn(file, reading, first.filled, names[place] if is_named else str(place))


def wordiest(rows: Iterable[dict[Any, Any]]) -> Any:
    """The column with the most letters. What many rows repeat, such as a title, counts once."""
    letters: Counter[Any] = Counter()
    for column, text in {cell for row in rows for cell in row.items() if isinstance(cell[1], str)}:
        letters[column] += sum(map(str.isalpha, text)) * (not text.startswith("http"))
    return max(sorted(+letters), key=letters.__getitem__, default=None)


def named_rows(lines: Iterable[Line], header: Line, file: str, empty: Any) -> Iterator[Record]:
    """`lines` are those under the header. Cells that a line lacks at its end are `empty`."""
    names = _names(header)
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise UserError(f"{file} has more than one column named '{repeated[0]}'.")
    for number, cells, fault in lines:
        # Spreadsheets save a blank row as `,,`. In a single column, `""` is an empty text.
        is_row = not all(map(is_blank, cells)) or len(cells) == len(names) == 1
        # Files that were joined each bring their header.
        if is_row and not (len(names) > 1 and cells == header.cells and header.number):
            row = dict.fromkeys(names, empty) | dict(zip(names, cells, strict=False))
            for place, cell in enumerate(cells[len(names) :], len(names) + 1):
                row |= {} if is_blank(cell) else {f"column_{place}": cell}
            yield Record(row, file, f"line {number}", fault)


def mention_title(head: Sequence[Line], header: Line, file: str) -> None:
    if any(line.filled for line in head if line.number < header.number):
        notify(f"{file}: line {header.number} is the header, and what is above it a title.")


def _names(header: Line) -> list[str]:
    cells = enumerate(header.cells, 1)
    return [f"column_{place}" if is_blank(cell) else str(cell).strip() for place, cell in cells]


def _usual_width(lines: Sequence[Line]) -> int:
    widths = Counter(len(line.cells) for line in lines)
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _is_by_position(first: Line, reading: Reading) -> bool:
    column = reading.column or ""
    numbered_by_pandas = first.filled == [*map(str, range(len(first.filled)))]
    is_header = numbered_by_pandas or find_column(first.filled[:50], reading.role)
    return column.isdecimal() and len(column) < 4 and not is_header


def _is_under_a_title(lines: Sequence[Line], place: int) -> bool:
    """A comment that is just "message" must not turn the rows above it into a title."""
    if place == 0:
        return True
    line, above, below = lines[place], lines[:place], lines[place + 1 : place + 4]
    if any(NUMBER.fullmatch(cell) or LIKE_A_VALUE.search(cell) for cell in line.filled):
        return False
    if len(line.filled) == 1:
        is_set_off = place <= 3 and above[-1].number < line.number - 1
        return is_set_off and len(line.cells) == 1
    is_wider = all(len(title.filled) < len(line.filled) for title in above)
    fits = all(len(row.filled) > 1 or len(row.cells) == len(line.cells) for row in below)
    return (is_wider and fits) or sum(map(is_known_name, set(line.filled))) > 1
