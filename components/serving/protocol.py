"""What all the routes share: a request's fields and keys, a response, and an error."""

import logging
import os
import traceback
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Annotated, Any, Generic
from urllib.parse import quote

from pydantic import BeforeValidator
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from typing_extensions import TypeVar

from components.core.scores import Verdict
from components.files.comments import as_text
from components.text.languages import language_code

KEYS_VARIABLE = "UNBARB_API_KEYS"

MAX_TEXTS = 256
MODEL_HEADER = "X-Unbarb-Model"
# Costs are in bytes of UTF-8, which follow tokens in most scripts. Even an empty text has one.
COST_OF_A_TEXT, SHORT_COST = 30, 1500
Text = Annotated[
    str, BeforeValidator(lambda text: as_text(text) if isinstance(text, str) else text)
]

# What is no language is as if it were absent.
StatedLanguage = Annotated[str | None, BeforeValidator(language_code)]


Output = TypeVar("Output", default=Verdict)
"""What a model gives for one text."""


class ApiError(Exception):
    """Why a request gets no scores. Each protocol words it in its own way."""

    def __init__(
        self, status: int, message: str, reason: str | None = None, **details: Any
    ) -> None:
        super().__init__(message)
        self.status = status
        self.message = message
        self.reason = reason
        self.details = details


def invalid(problems: Sequence[Mapping[str, Any]]) -> ApiError:
    """From pydantic's list of errors."""
    problem = problems[0]
    place = [] if problem["type"] == "json_invalid" else problem["loc"]
    name = ".".join(map(str, place)).removeprefix("body.") or "body"
    return ApiError(400, f"{name}: {problem['msg']}", param=name)


def log_failure(error: BaseException) -> None:
    """Where it happened, but not its message, which could quote a comment."""
    place = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger("unbarb").error("A request failed with %s:\n%s", type(error).__name__, place)


def digests_from_environment() -> list[str]:
    """Only the digests of API keys leave the process that reads them."""
    return [_digest(key) for key in os.getenv(KEYS_VARIABLE, "").replace(",", " ").split()]


def keys_in(request: HTTPConnection) -> list[str]:
    """Wherever Google's and OpenAI's clients put them."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    bearer = token.strip() if scheme.lower() == "bearer" else None
    given = request.query_params.get("key"), request.headers.get("x-goog-api-key"), bearer
    return [key for key in given if key]


def require_key(given: Collection[str], digests: Collection[str]) -> None:
    if digests and not given:
        raise ApiError(401, "This server needs an API key.", "API_KEY_MISSING")
    if digests and not any(_digest(key) in digests for key in given):
        raise ApiError(401, "API key not valid. Please pass a valid API key.", "API_KEY_INVALID")


def _digest(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()


@dataclass(frozen=True)
class InferenceResult(Generic[Output]):
    model: str
    results: list[Output]
    thresholds: Sequence[Mapping[str, float]] = ()
    """For each result, the score from which each attribute counts."""
    languages: Sequence[str] = ()
    are_sure: Sequence[bool] = ()
    """For each result, whether its language is beyond doubt."""


def respond(body: dict[str, Any], answer: InferenceResult[Any]) -> JSONResponse:
    return JSONResponse(body, headers={MODEL_HEADER: quote(answer.model, safe="/@:")})


@dataclass(frozen=True)
class InferenceRequest:
    texts: Sequence[str]
    lang: str | None = None
    likely: Sequence[str] = ()
    """Languages that a guess should favour."""
    explain: bool = False
    best_effort: bool = False

    @cached_property
    def characters(self) -> int:
        return sum(map(len, self.texts))

    @cached_property
    def cost(self) -> int:
        return sum(COST_OF_A_TEXT + len(text.encode(errors="replace")) for text in self.texts)

    @property
    def is_short(self) -> bool:
        """Whether it is sure to take so little time that others can wait for it."""
        return self.cost <= SHORT_COST and not (self.explain or self.best_effort)
