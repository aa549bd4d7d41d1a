"""Google's formats: request bodies, read as leniently as it read them, errors and batches."""

import json
import re
from collections.abc import Sequence
from email import message_from_bytes
from email.message import Message
from http import HTTPStatus
from typing import Annotated, Any, Literal, NamedTuple, TypeVar
from urllib.parse import unquote, urlsplit
from uuid import uuid4

import pyjson5
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    ValidationError,
    model_validator,
)
from pydantic.alias_generators import to_camel
from starlette.requests import HTTPConnection
from starlette.responses import Response

from components.core.settings import Share
from components.files.comments import whole_characters
from components.serving.protocol import ApiError, invalid
from components.text.languages import language_code

MAX_COMMENT_BYTES = 20_480
MAX_ENTRIES = 64
Probability = Literal["PROBABILITY", "SCORE_TYPE_UNSPECIFIED"]
AnyText = Annotated[
    str, BeforeValidator(lambda t: whole_characters(t) if isinstance(t, str) else t)
]

STATUS_NAMES = {
    400: "INVALID_ARGUMENT",
    403: "PERMISSION_DENIED",
    404: "NOT_FOUND",
    408: "DEADLINE_EXCEEDED",
    429: "RESOURCE_EXHAUSTED",
    500: "INTERNAL",
    503: "UNAVAILABLE",
}
GENERAL_REASONS = {"API_KEY_MISSING": 403, "API_KEY_INVALID": 400, "RATE_LIMIT_EXCEEDED": 429}
UNSUPPORTED = "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE"
TYPES = "type.googleapis.com/google"

MAX_PARTS = 1000


def _stated(given: Any) -> Any:
    """What is no language is as if it were absent."""
    listed = given if isinstance(given, list) else [given]
    return listed if len(listed) > MAX_ENTRIES else [*filter(language_code, listed)]


class GoogleModel(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, given: Any) -> Any:
        if isinstance(given, dict):
            return {name: value for name, value in given.items() if value is not None}
        return {} if given is None else given


class TextEntry(GoogleModel):
    text: AnyText = ""
    type: str = "PLAIN_TEXT"


class Context(GoogleModel):
    entries: list[Any] = []
    article_and_parent_comment: dict[Any, Any] = {}


class CommentRequest(GoogleModel):
    comment: TextEntry = TextEntry()
    context: Context = Context()
    languages: Annotated[
        list[AnyText], Field(max_length=MAX_ENTRIES), BeforeValidator(_stated)
    ] = []
    client_token: AnyText = ""
    do_not_store: bool = False


class AttributeOptions(GoogleModel):
    score_type: Probability = "PROBABILITY"
    score_threshold: float = 0


class AnalyzeRequest(CommentRequest):
    requested_attributes: Annotated[dict[str, AttributeOptions], Field(max_length=MAX_ENTRIES)] = {}
    span_annotations: bool = False
    drop_unsupported_attributes: bool = False


class SuggestedScore(GoogleModel):
    value: Share = 0
    type: Probability = "PROBABILITY"


class SpanScore(GoogleModel):
    begin: NonNegativeInt
    end: NonNegativeInt
    score: SuggestedScore


class AttributeScores(GoogleModel):
    summary_score: SuggestedScore | None = None
    span_scores: Annotated[list[SpanScore], Field(max_length=4 * MAX_ENTRIES)] = []


class SuggestRequest(CommentRequest):
    attribute_scores: Annotated[dict[str, AttributeScores], Field(max_length=MAX_ENTRIES)] = {}


Body = TypeVar("Body", bound=CommentRequest)


def parse(body: bytes, shape: type[Body]) -> Body:
    try:
        request = shape.model_validate(_decoded(body.decode("utf-8-sig")))
    except ValidationError as error:
        raise invalid(error.errors()) from None
    except (pyjson5.Json5Exception, UnicodeDecodeError, RecursionError):
        raise ApiError(400, "Invalid JSON payload received. It must be UTF-8.") from None
    _check_comment(request.comment)
    if request.context.entries and request.context.article_and_parent_comment:
        raise ApiError(400, "Context can have either entries or article_and_parent_comment.")
    return request


def _decoded(body: str) -> Any:
    """Google's samples have unquoted keys. Only the strict parser takes half of a cut emoji."""
    try:
        return json.loads(body)
    except ValueError:
        return pyjson5.decode(body)


def _check_comment(comment: TextEntry) -> None:
    if not comment.text.strip():
        raise ApiError(400, "Comment must be non-empty.", "COMMENT_EMPTY")
    if (size := len(comment.text.encode())) > MAX_COMMENT_BYTES:
        limit = f"Value ({size}) exceeded limit ({MAX_COMMENT_BYTES})."
        raise ApiError(400, f"Comment text was too many bytes. {limit}", "COMMENT_TOO_LONG")
    if comment.type == "HTML":
        raise ApiError(400, "Only PLAIN_TEXT comments are supported, not HTML.")
    if comment.type not in ("PLAIN_TEXT", "TEXT_TYPE_UNSPECIFIED"):
        raise ApiError(400, "Unknown text type")


def google_error(error: ApiError) -> tuple[int, dict[str, Any]]:
    status = GENERAL_REASONS.get(error.reason or "", error.status)
    name = STATUS_NAMES.get(status, STATUS_NAMES[400])
    body: dict[str, Any] = {"code": status, "message": error.message, "status": name}
    if error.reason in GENERAL_REASONS:
        body["details"] = [{"@type": f"{TYPES}.rpc.ErrorInfo", "reason": error.reason}]
    elif status == 400:
        kind = error.reason or "INVALID_REQUEST"
        more = (
            {"languageNotSupportedByAttributeError": error.details} if kind == UNSUPPORTED else {}
        )
        body["details"] = [
            {"@type": f"{TYPES}.commentanalyzer.v1alpha1.Error", "errorType": kind} | more
        ]
    return status, {"error": body}


class BatchPart(NamedTuple):
    method: str
    path: str
    head: HTTPConnection
    body: bytes


def parts_of(content_type: str, body: bytes) -> list[Message]:
    """A batch has whole HTTP requests as the parts of a multipart body."""
    try:
        parts = message_from_bytes(
            f"Content-Type: {content_type}\n\n".encode() + body
        ).get_payload()
    except RecursionError:
        parts = None
    if not isinstance(parts, list) or not 0 < len(parts) <= MAX_PARTS:
        raise ApiError(400, f"A batch is multipart/mixed, with 1 to {MAX_PARTS:,} parts.")
    return [part for part in parts if isinstance(part, Message)]


def call_in(part: Message) -> BatchPart:
    payload = part.get_payload(decode=True)
    try:
        assert isinstance(payload, bytes)
        head, body = re.split(rb"\r?\n\r?\n", payload.lstrip(), maxsplit=1)
        first, *lines = head.splitlines()
        method, target, *_ = first.decode().split()
        url = urlsplit(target)
    except (AssertionError, ValueError):
        raise ApiError(400, "This part is not an HTTP request with a body.") from None
    fields = (line.partition(b":") for line in lines)
    headers = [(name.lower(), value.strip()) for name, _, value in fields]
    scope = {"type": "http", "headers": headers, "query_string": url.query.encode()}
    return BatchPart(method, unquote(url.path), HTTPConnection(scope), body)


def joined(parts: Sequence[Message], responses: Sequence[Response]) -> Response:
    boundary, lines = f"batch_{uuid4().hex}", list[bytes]()
    for part, response in zip(parts, responses, strict=True):
        lines += f"--{boundary}".encode(), b"Content-Type: application/http"
        # A long id arrives folded, and the client looks for it in one line.
        if name := " ".join(str(part.get("Content-ID", "")).split()).strip("<>"):
            lines.append(f"Content-ID: <response-{name}>".encode(errors="replace"))
        status = HTTPStatus(response.status_code)
        lines += b"", f"HTTP/1.1 {status.value} {status.phrase}".encode()
        lines += *(b": ".join(header) for header in response.raw_headers), b"", bytes(response.body)
    body = b"\r\n".join([*lines, f"--{boundary}--".encode(), b""])
    return Response(body, media_type=f"multipart/mixed; boundary={boundary}")
