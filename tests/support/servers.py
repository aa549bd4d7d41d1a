"""Scripted HTTP servers on loopback: an LLM endpoint, and a web site."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qs


class Seen(NamedTuple):
    time: float
    path: str
    headers: dict
    body: dict | None

    @property
    def fields(self):
        return json.loads(self.body["messages"][-1]["content"])


class Answer(NamedTuple):
    body: object = ""
    status: int = 200
    headers: dict = {}


class Server(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, script, port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.script = script
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.seen = []
        self.lock = threading.Lock()
        self.busy = self.most_busy = 0

    @property
    def calls(self):
        return [seen for seen in self.seen if seen.body]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        parse = parse_qs if "urlencoded" in self.headers.get("Content-Type", "") else json.loads
        seen = Seen(time.monotonic(), self.path, self.headers, parse(body) if body else None)
        server = self.server
        with server.lock:
            server.seen.append(seen)
            server.busy += 1
            server.most_busy = max(server.most_busy, server.busy)
        try:
            answer = server.script(seen)
        finally:
            with server.lock:
                server.busy -= 1
        if answer is None:
            return  # Hangs up.
        is_text = isinstance(answer.body, str)
        payload = (answer.body if is_text else json.dumps(answer.body)).encode()
        kind = {"Content-Type": "text/html" if is_text else "application/json"}
        with suppress(ConnectionError):
            self.send_response(answer.status)
            for name, value in (kind | {"Content-Length": len(payload)} | answer.headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(payload)

    do_GET = do_HEAD = do_POST

    def log_message(self, *_):
        pass


@contextmanager
def serving(script):
    with Server(script) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def completion(text, finish="stop", tokens=(100, 10), **message):
    choice = {"message": {"role": "assistant", "content": text, **message}, "finish_reason": finish}
    usage = tokens and {"prompt_tokens": tokens[0], "completion_tokens": tokens[1]}
    return Answer({"model": "scripted-1", "choices": [choice], "usage": usage})


def failure(status, message="", **headers):
    return Answer({"error": {"message": message}}, status, headers)


def site(pages):
    return serving(lambda seen: pages.get(seen.path, Answer(status=404)))
