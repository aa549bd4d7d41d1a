"""JSON Lines, or one JSON document that holds the rows."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from components.core.errors import UserError, first_line
from components.core.rows import Row
from components.files.limits import MAX_JSON_CHARACTERS, MAX_NESTING, MAX_ROW_CHARACTERS
from components.files.reading import Fault, Reading, Record


def read_json_lines(lines: Iterator[str], file: str, reading: Reading) -> Iterator[Record]:
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    head = list(islice(filled, 2))
    if len(head) == 1:
        yield from read_json_document("\n" * (head[0][0] - 1) + head[0][1], file, reading)
        return
    for number, line in chain(head, filled):
        try:
            yield _record(_parse(line.rstrip(), file, number), file, f"line {number}")
        except UserError as error:
            yield Record({}, file, f"line {number}", Fault(str(error)))


def read_json_document(text: str, file: str, reading: Reading) -> Iterator[Record]:
    if len(text) > MAX_JSON_CHARACTERS:
        raise UserError(
            f"{file} is over the limit of {MAX_JSON_CHARACTERS:,} characters for one JSON "
            "document. JSON Lines has no such limit."
        )
    for number, row in enumerate(_rows_in(_parse(text, file, 1), file, reading), 1):
        yield _record(row, file, f"row {number}")


def is_json_lines(first: str) -> bool:
    """Whether the first line is an object or a string in itself."""
    is_open = first.startswith("[") or first.endswith(("{", "[", ",")) or first[-1] not in '}"'
    return not is_open and len(first) <= MAX_ROW_CHARACTERS


def _rows_in(value: Any, file: str, reading: Reading) -> list[Any]:
    if isinstance(value, dict) and not isinstance(value.get(reading.find(value)), str):
        # As APIs answer: {"count": 2, "comments": [...]}.
        lists = [inner for inner in value.values() if _is_list_of_rows(inner, reading)]
        if len(lists) > 1:
            raise UserError(f"{file} has several lists of comments. Save each in its own file.")
        value = lists[0] if lists else value
    return value if isinstance(value, list) else [value]


def _record(value: Any, file: str, place: str) -> Record:
    if not isinstance(value, dict | str):
        return Record({}, file, place, Fault(f"{file}, {place}: expected an object or a string."))
    return Record(value if isinstance(value, dict) else {"text": value}, file, place)


def _is_list_of_rows(value: Any, reading: Reading) -> bool:
    rows = value if isinstance(value, list) else []
    return any(isinstance(row, dict) and reading.find(row) for row in rows)


def _parse(text: str, file: str, line: int) -> Any:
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
