"""What every request passes first: Prometheus' metrics, the key and the body's limits."""

import asyncio
import json
import time
from collections.abc import Awaitable, Collection, Mapping
from functools import partial
from typing import Any

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from components.serving import moderations
from components.serving.perspective import BATCH, PERSPECTIVE_PATHS
from components.serving.perspective_format import google_error
from components.serving.protocol import (
    KEYS_VARIABLE,
    MODEL_HEADER,
    ApiError,
    keys_in,
    log_failure,
    require_key,
)
from components.serving.queueing import ModelQueue
from components.storage.filesystem import is_loopback

MAX_BODY_BYTES = 1_000_000
# Its clients send whole articles as context, and a thousand comments in a batch.
MAX_PERSPECTIVE_BYTES = 8_000_000
SECONDS_FOR_A_BODY = 30
NEEDING_A_KEY = ("/v1", "/metrics")

SECONDS = (0.01, 0.025, 0.05, 0.1, 0.2, 0.4, 0.8, 1.5, 3, 10, 30)


class AdmissionMiddleware:
    def __init__(self, app: ASGIApp, key_digests: Collection[str]) -> None:
        self.app = app
        self.key_digests = key_digests

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        request = Request(scope, receive)
        try:
            self._admit(request)
            unread: asyncio.Queue[Message] = asyncio.Queue()
            unread.put_nowait({"type": "http.request", "body": await _read_body(request)})
            if scope["path"] != BATCH:
                _call_it_json(scope)
            await _unless_abandoned(self.app(scope, unread.get, send), receive)
        except ApiError as error:
            await _worded(error, scope["path"])(scope, receive, send)
        except ClientDisconnect:
            return
        except Exception as error:
            log_failure(error)
            await _worded(ApiError(500, "The server failed."), scope["path"])(scope, receive, send)

    def _admit(self, request: Request) -> None:
        if self.key_digests:
            # A batch has a key in each of its parts.
            if request.scope["path"].startswith(NEEDING_A_KEY):
                require_key(keys_in(request), self.key_digests)
        elif not is_loopback(request.scope["server"][0]):
            raise ApiError(403, f"Beyond loopback, this server needs keys in {KEYS_VARIABLE}.")
        elif request.method == "POST" and request.headers.get("sec-fetch-site") == "cross-site":
            raise ApiError(403, "Without API keys, other sites' pages may not call this server.")


async def _read_body(request: Request) -> bytes:
    """Counts bytes as they arrive: Ray Serve has no limit, and Content-Length can be absent."""
    is_perspective = request.scope["path"].startswith(PERSPECTIVE_PATHS)
    limit, body = MAX_PERSPECTIVE_BYTES if is_perspective else MAX_BODY_BYTES, bytearray()
    try:
        async with asyncio.timeout(SECONDS_FOR_A_BODY):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise ApiError(413, f"The body is over the limit of {limit:,} bytes.")
    except TimeoutError:
        raise ApiError(408, f"The body took over {SECONDS_FOR_A_BODY} seconds to arrive.") from None
    return bytes(body)


async def _unless_abandoned(answering: Awaitable[None], receive: Receive) -> None:
    """After the body, the only message that can come is that the client has left."""
    work, leaving = asyncio.ensure_future(answering), asyncio.ensure_future(receive())
    try:
        await asyncio.wait([work, leaving], return_when=asyncio.FIRST_COMPLETED)
    finally:
        work.cancel()
        leaving.cancel()
    if work.done():
        work.result()


def _call_it_json(scope: Scope) -> None:
    """`curl -d` and many scripts send JSON as a form, or with no type."""
    others = [header for header in scope["headers"] if header[0] != b"content-type"]
    scope["headers"] = [*others, (b"content-type", b"application/json")]


def _worded(error: ApiError, path: str) -> Response:
    status, body = error.status, {"detail": error.message}
    if path.startswith(PERSPECTIVE_PATHS):
        status, body = google_error(error)
    elif path == moderations.PATH:
        body = moderations.openai_error(error)
    headers = {"Retry-After": "1"} if status in (429, 503) else {}
    return Response(json.dumps(body), status, headers, "application/json")


class MetricsMiddleware:
    """No label holds anything that a client wrote."""

    def __init__(
        self,
        app: ASGIApp,
        registry: CollectorRegistry,
        routes: frozenset[str],
        queues: Mapping[str, ModelQueue[Any]],
    ) -> None:
        self.app = app
        self.routes = routes
        self.requests = Counter(
            "unbarb_requests", "Requests.", ["route", "status", "model"], registry=registry
        )
        self.seconds = Histogram(
            "unbarb_request_seconds", "Latency.", ["route"], buckets=SECONDS, registry=registry
        )
        queued = Gauge(
            "unbarb_queued_requests", "Waiting or running.", ["queue"], registry=registry
        )
        for name, queue in queues.items():
            queued.labels(name).set_function(partial(getattr, queue, "requests"))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = time.monotonic()
        route = scope["path"] if scope.get("path") in self.routes else "other"

        is_answered = False

        async def noting(message: Message) -> None:
            nonlocal is_answered
            if message["type"] == "http.response.start":
                is_answered = True
                model = Headers(raw=message["headers"]).get(MODEL_HEADER, "")
                self.requests.labels(route, message["status"], model).inc()
                self.seconds.labels(route).observe(time.monotonic() - started)
            await send(message)

        try:
            await self.app(scope, receive, noting)
        finally:
            if not is_answered:
                self.requests.labels(route, "abandoned", "").inc()
