"""Mistakes that the user can fix. The command line prints them without a traceback."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class UserError(Exception):
    pass


class RowsFailed(UserError):
    """The output is whole, but some of its rows have an error in place of results."""


def notify(message: str) -> None:
    """Of progress, or of a choice that was made for the user. It goes to standard error."""
    logging.getLogger("unbarb").warning(message)


@contextmanager
def notifying_once() -> Iterator[None]:
    """For work that is done twice over."""
    said: set[str] = set()

    def is_new(record: logging.LogRecord) -> bool:
        was_said = record.msg in said
        said.add(record.msg)
        return not was_said

    logging.getLogger("unbarb").addFilter(is_new)
    try:
        yield
    finally:
        logging.getLogger("unbarb").removeFilter(is_new)


def suggest(name: str, valid: Iterable[str], list_all: bool = True) -> str:
    """A sentence that points from a wrong name to the nearest valid one."""
    names = {candidate.casefold(): candidate for candidate in valid}
    if nearest := get_close_matches(name.casefold(), names, n=1, cutoff=0.5):
        return f"Did you mean '{names[nearest[0]]}'?"
    return f"Valid names: {', '.join(list(names.values())[:20])}." if names and list_all else ""


def first_line(error: BaseException) -> str:
    return next(iter(str(error).strip().splitlines()), type(error).__name__)
