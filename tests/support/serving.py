"""The real HTTP application on a real port, with models that are already loaded."""

import socket
import threading
from contextlib import contextmanager
from functools import partial

import requests
import uvicorn

from components.serving.app import http_app
from components.serving.queueing import REWRITING, SCORING, ModelQueue
from components.serving.replica import rewrite_batch, score_batch
from components.serving.settings import ServeSettings
from components.serving.worker import ModelWorker
from support.commands import wait_until


class Client(requests.Session):
    def __init__(self, url):
        super().__init__()
        self.url = url
        self.trust_env = False

    def request(self, method, path, *arguments, **options):
        return super().request(method, self.url + path, *arguments, **{"timeout": 120} | options)


def queue_to(answer, limits):
    return ModelQueue(ModelWorker(lambda: answer), limits)


def app_for(detector, rewriter=None, **settings):
    scoring = queue_to(partial(score_batch, detector), SCORING)
    rewriting = rewriter and queue_to(partial(rewrite_batch, rewriter), REWRITING)
    return http_app(ServeSettings(model="in this process", **settings), scoring, rewriting)


@contextmanager
def serving(app):
    server = uvicorn.Server(uvicorn.Config(app, log_level="error"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            wait_until(lambda: server.started, seconds=30)
            with Client(url) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()
