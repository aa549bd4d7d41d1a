"""Turning a failure inside Ray into one short message."""

import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from components.core.errors import UserError

# A worker's error reaches the driver only as text, inside the traceback of one of Ray's own.
ERROR_LINE = re.compile(r"^([\w.]*(?:Error|Exception)): (.+:\n.+|.+)$", re.MULTILINE)


@contextmanager
def explain_failures(activity: str, log: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if type(error) is UserError:
            raise
        details = "".join(traceback.format_exception(error))
        errors = ERROR_LINE.findall(details) or [(type(error).__name__, str(error))]
        for kind, message in errors:
            if kind == f"{UserError.__module__}.{UserError.__name__}":
                raise UserError(message) from None
        log.parent.mkdir(exist_ok=True)
        with log.open("a") as stream:
            stream.write(details)
        kind, message = next((e for e in errors if not e[0].startswith("ray.")), errors[0])
        raise UserError(
            f"{activity} failed with {kind}: {message}\n"
            f"The details are in {log}. The same command resumes."
        ) from None
