"""Why a request gets no scores. Each protocol words it in its own way."""

import logging
import traceback
from collections.abc import Mapping, Sequence
from typing import Any


class Refusal(Exception):
    def __init__(
        self, status: int, message: str, reason: str | None = None, **details: Any
    ) -> None:
        super().__init__(message)
        self.status = status
        self.message = message
        self.reason = reason
        self.details = details


def invalid(problems: Sequence[Mapping[str, Any]]) -> Refusal:
    """From pydantic's list of errors."""
    problem = problems[0]
    place = [] if problem["type"] == "json_invalid" else problem["loc"]
    name = ".".join(map(str, place)).removeprefix("body.") or "body"
    return Refusal(400, f"{name}: {problem['msg']}", param=name)


def log_failure(error: BaseException) -> None:
    """Where it happened, but not its message, which could quote a comment."""
    place = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger("unbarb").error("A request failed with %s:\n%s", type(error).__name__, place)
