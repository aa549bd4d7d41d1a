"""The server in one process, with no Ray between a request and the model."""

import gc
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from threading import Thread

import uvicorn

from components.rewriting.edits import Rewritten
from components.serving.app import http_app
from components.serving.own_routes import NO_REWRITER
from components.serving.protocol import ApiError, InferenceRequest, InferenceResult
from components.serving.queueing import REWRITING, SCORING, ModelQueue
from components.serving.replica import rewrite_batch, score_batch, tried_models
from components.serving.settings import ServeSettings
from components.serving.worker import ModelWorker

# Longer than the idle connections of common proxies last, so that they close first.
SECONDS_KEPT_ALIVE = 90
# The threads that run the model need Python for a moment after each window of tokens.
SECONDS_BETWEEN_SWITCHES = 0.0005


class LocalServer:
    def __init__(self, settings: ServeSettings) -> None:
        self.settings = self.deploy(settings)

    def deploy(self, settings: ServeSettings) -> ServeSettings:
        """Gives them with their `release`. The old models finish what they were asked."""
        detector, rewriter = tried_models(settings)
        rewriting = ModelWorker(lambda: partial(rewrite_batch, rewriter)) if rewriter else None
        self.scoring = ModelWorker(lambda: partial(score_batch, detector))
        self.rewriting = rewriting
        return settings.model_copy(update={"release": detector.name})

    @contextmanager
    def listening(self, listener: socket.socket) -> Iterator[None]:
        """Requests in flight at the end are still answered."""
        detector = ModelQueue(lambda query: self.scoring(query), SCORING)
        config = uvicorn.Config(
            http_app(self.settings, detector, ModelQueue(self._rewrite, REWRITING)),
            ws="none",
            lifespan="off",
            log_level="error",
            access_log=False,
            timeout_keep_alive=SECONDS_KEPT_ALIVE,
        )
        server = uvicorn.Server(config)
        sys.setswitchinterval(SECONDS_BETWEEN_SWITCHES)
        # A full collection of what was imported would stall every request.
        gc.freeze()
        thread = Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield
        finally:
            server.should_exit = True
            thread.join()

    async def _rewrite(self, query: InferenceRequest) -> InferenceResult[Rewritten] | None:
        if not self.rewriting:
            raise ApiError(404, NO_REWRITER)
        return await self.rewriting(query)
