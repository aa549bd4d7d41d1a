"""The comments of a user's file, each with its row and its stated language."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from components.core.errors import UserError
from components.core.rows import Row
from components.files.cells import as_text
from components.files.columns import find_column
from components.files.reading import Fault, Reading, Record
from components.files.tables import read_tables
from components.storage.filesystem import is_pipe, spooled
from components.text.languages import stated_language

ROWS_PER_BATCH = 256


class Entry(NamedTuple):
    row: Row
    text: str
    lang: str | None
    fault: Fault | None = None


def read_entries(location: str, reading: Reading) -> Iterator[Entry]:
    """Stops at any faulty row. A wrong column is reported at once, before a model loads."""
    entries = _refusing(_entries(location, reading), lambda fault: True)
    return chain(list(islice(entries, 1)), entries)


def read_ahead(
    location: str, reading: Reading, look: Callable[[Entry], None] | None = None
) -> Iterator[Entry]:
    """With the faulty rows. All else that can stop the reading does so before the first is given.

    `look` sees every entry before that too. Without it a pipe is passed on as it comes, and so
    beyond its first batch an ambiguous row is only faulty.
    """
    entries = _entries(location, reading)
    certain = _refusing(entries, lambda fault: fault.is_ambiguous)
    head = list(islice(certain, ROWS_PER_BATCH))
    if head and head[0].fault and all(entry.fault for entry in head):
        raise UserError(head[0].fault.message)

    def checked() -> Iterator[Entry]:
        for entry in chain(head, certain):
            if look:
                look(entry)
            yield entry

    def twice() -> Iterator[Entry]:
        for _ in checked():
            pass
        yield from _entries(location, reading)

    if not is_pipe(location):
        return twice()
    return spooled(checked()) if look else chain(head, entries)


def _refusing(entries: Iterable[Entry], is_fatal: Callable[[Fault], bool]) -> Iterator[Entry]:
    for entry in entries:
        if entry.fault and is_fatal(entry.fault):
            raise UserError(entry.fault.message)
        yield entry


def _entries(location: str, reading: Reading) -> Iterator[Entry]:
    for _, records in read_tables(location, reading, with_faults=True):
        yield from (_entry(record, reading) for record in records)


def _entry(record: Record, reading: Reading) -> Entry:
    row = record.row
    if record.fault:
        return Entry(row, "", None, record.fault)
    try:
        text = as_text(row.get(reading.find(row) or ""))
        return Entry(row, text, stated_language(row.get(find_column(row, "lang") or "")))
    except ValueError as error:
        return Entry(row, "", None, Fault(f"{record.where}: {error}."))
    except UserError as error:
        return Entry(row, "", None, Fault(f"{record.where}: {error}", is_ambiguous=True))
