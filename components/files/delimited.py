"""CSV and TSV. Every value stays text, so `NA` and `007` survive."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any

from components.errors import UserError

SEPARATORS = ",\t;|"
EXCEL_HINT = re.compile(r"sep=(.)\s*$")

# Text length has its own limit, with its own message.
csv.field_size_limit(2**31 - 1)


def split_header(line: str, separators: str = SEPARATORS) -> tuple[str, list[str]]:
    """The separator that gives the most columns, and those columns."""
    splits = [(mark, next(csv.reader([line], delimiter=mark), [])) for mark in separators]
    return max(splits, key=lambda split: len(split[1]))


def read_delimited(lines: Iterator[str], origin: str, default: str) -> Iterator[dict[str, Any]]:
    filled = ((n, line) for n, line in enumerate(lines) if line.strip(SEPARATORS + " \r\n"))
    skipped, header = next(filled, (0, ""))
    separators = default + SEPARATORS
    if hint := EXCEL_HINT.match(header):
        separators = hint[1]
        skipped, header = next(filled, (0, ""))
    separator, _ = split_header(header, separators)
    reader = csv.reader(chain([header], lines), delimiter=separator, strict=True)
    line = skipped + 1
    try:
        columns = _column_names(next(reader, []), origin)
        line = skipped + reader.line_num + 1
        for values in reader:
            if any(value.strip() for value in values[len(columns) :]):
                raise UserError(
                    f"{origin}, line {line}: {len(values)} values under {len(columns)} column "
                    f"names. The first line must be the header, and a text that holds "
                    f"{separator!r} must be in double quotes."
                )
            # Spreadsheets save a blank row as `,,`. In a single column, `""` is an empty text.
            if any(map(str.strip, values)) or len(values) == len(columns) == 1:
                yield dict(zip(columns, values + [""] * len(columns), strict=False))
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise UserError(
            f"{origin}, line {line}: a double quote is out of place ({error})."
        ) from None


def _column_names(header: list[str], origin: str) -> list[str]:
    names = [name.strip() or f"column_{place}" for place, name in enumerate(header, 1)]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise UserError(f"{origin} has more than one column named '{repeated[0]}'.")
    return names
