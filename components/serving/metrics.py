"""Prometheus metrics. No label holds anything that a client wrote."""

import time
from collections.abc import Mapping
from functools import partial

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from components.serving.messages import MODEL_HEADER
from components.serving.queueing import ModelQueue

SECONDS = (0.01, 0.025, 0.05, 0.1, 0.2, 0.4, 0.8, 1.5, 3, 10, 30)


class Metrics:
    def __init__(
        self,
        app: ASGIApp,
        registry: CollectorRegistry,
        routes: frozenset[str],
        queues: Mapping[str, ModelQueue],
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

        async def noting(message: Message) -> None:
            if message["type"] == "http.response.start":
                model = Headers(raw=message["headers"]).get(MODEL_HEADER, "")
                self.requests.labels(route, message["status"], model).inc()
                self.seconds.labels(route).observe(time.monotonic() - started)
            await send(message)

        await self.app(scope, receive, noting)
