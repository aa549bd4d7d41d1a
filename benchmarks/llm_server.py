"""An OpenAI-compatible server with a fixed delay, which times its own callers."""

import asyncio
import json
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.request import urlopen

from aiohttp import web


def application(delay: float) -> web.Application:
    arrivals: list[float] = []

    async def complete(request: web.Request) -> web.Response:
        arrivals.append(time.monotonic())
        content = (await request.json())["messages"][-1]["content"]
        comment = json.loads(content)["comment"] if content.startswith("{") else content
        await asyncio.sleep(delay)
        message = {"role": "assistant", "content": f"{comment}, you idiot"}
        choices = [{"index": 0, "message": message, "finish_reason": "stop"}]
        usage = {"prompt_tokens": 150, "completion_tokens": 20, "total_tokens": 170}
        return web.json_response({"model": "scripted", "choices": choices, "usage": usage})

    async def rate(_: web.Request) -> web.Response:
        """From the first call's arrival to the last one's answer. Then it starts afresh."""
        calls, seconds = len(arrivals), arrivals[-1] + delay - arrivals[0]
        arrivals.clear()
        return web.json_response({"calls": calls, "per_second": calls / seconds})

    app = web.Application()
    app.add_routes([web.post("/v1/chat/completions", complete), web.get("/v1/rate", rate)])
    return app


@contextmanager
def running(delay: float) -> Iterator[str]:
    """In a process of its own. Gives the base URL."""
    with socket.create_server(("127.0.0.1", 0), backlog=1024) as listener:
        command = [sys.executable, __file__, str(delay), str(listener.fileno())]
        with subprocess.Popen(command, pass_fds=[listener.fileno()]) as server:
            try:
                yield f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
            finally:
                server.kill()


def measured(url: str) -> dict[str, float]:
    with urlopen(f"{url}/rate") as answer:
        return json.load(answer)


if __name__ == "__main__":
    listener = socket.socket(fileno=int(sys.argv[2]))
    web.run_app(application(float(sys.argv[1])), sock=listener, print=None, access_log=None)
