"""Google's /batch: whole HTTP requests and responses as the parts of a multipart body."""

import re
from collections.abc import Sequence
from email import message_from_bytes
from email.message import Message
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import unquote, urlsplit
from uuid import uuid4

from starlette.requests import HTTPConnection
from starlette.responses import Response

from components.serving.refusal import Refusal

MAX_PARTS = 1000


class Call(NamedTuple):
    method: str
    path: str
    head: HTTPConnection
    body: bytes


def parts_of(content_type: str, body: bytes) -> list[Message]:
    try:
        parts = message_from_bytes(
            f"Content-Type: {content_type}\n\n".encode() + body
        ).get_payload()
    except RecursionError:
        parts = None
    if not isinstance(parts, list) or not 0 < len(parts) <= MAX_PARTS:
        raise Refusal(400, f"A batch is multipart/mixed, with 1 to {MAX_PARTS:,} parts.")
    return [part for part in parts if isinstance(part, Message)]


def call_in(part: Message) -> Call:
    payload = part.get_payload(decode=True)
    try:
        assert isinstance(payload, bytes)
        head, body = re.split(rb"\r?\n\r?\n", payload.lstrip(), maxsplit=1)
        first, *lines = head.splitlines()
        method, target, *_ = first.decode().split()
        url = urlsplit(target)
    except (AssertionError, ValueError):
        raise Refusal(400, "This part is not an HTTP request with a body.") from None
    fields = (line.partition(b":") for line in lines)
    headers = [(name.lower(), value.strip()) for name, _, value in fields]
    scope = {"type": "http", "headers": headers, "query_string": url.query.encode()}
    return Call(method, unquote(url.path), HTTPConnection(scope), body)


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
