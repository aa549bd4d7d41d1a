"""Turning a failure inside Ray into one short message."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from components.errors import UserError, first_line


@contextmanager
def explain_failures(activity: str, log: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        cause = _root_cause(error)
        if isinstance(cause, UserError):
            raise UserError(*cause.args) from None
        log.parent.mkdir(exist_ok=True)
        with log.open("a") as stream:
            traceback.print_exception(error, file=stream)
        raise UserError(
            f"{activity} failed with {type(cause).__name__}: {first_line(cause)}\n"
            f"The details are in {log}. The same command resumes."
        ) from None


def _root_cause(error: BaseException) -> BaseException:
    """Ray Core wraps an error as `cause`, Ray Train as `worker_failures`."""
    if type(error) is UserError:
        return error
    failures = getattr(error, "worker_failures", {}).values()
    inner = [getattr(error, "cause", None), *failures, error.__cause__]
    return next((_root_cause(e) for e in inner if isinstance(e, BaseException)), error)
