"""Clients for a real `unbarb serve`, which share its cores. Each request is Coral's."""

import asyncio
import os
import socket
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from typing import NamedTuple

import aiohttp
import numpy as np
import psutil


class Server(NamedTuple):
    url: str
    process: psutil.Process


@contextmanager
def running_server(run: str, checkout: str | None = None) -> Iterator[Server]:
    """`checkout` is the folder of another version of unbarb."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "unbarb", "serve", run, "--port", str(port)]
    variables = os.environ | ({"PYTHONPATH": checkout} if checkout else {})
    options = {"cwd": checkout, "env": variables, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **options) as process:
        try:
            next(line for line in process.stderr if line.startswith("Serving at"))
            url = f"http://127.0.0.1:{port}/v1alpha1/comments:analyze"
            yield Server(url, psutil.Process(process.pid))
        finally:
            process.terminate()


async def _ask(session: aiohttp.ClientSession, server: Server, text: str) -> tuple[str, float]:
    body = {"comment": {"text": text}, "languages": ["en"], "requestedAttributes": {"TOXICITY": {}}}
    started = time.perf_counter()
    try:
        async with session.post(server.url, json=body) as response:
            await response.read()
            outcome = str(response.status)
    except (aiohttp.ClientError, TimeoutError) as error:
        outcome = type(error).__name__
    return outcome, 1000 * (time.perf_counter() - started)


def _session() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0), timeout=aiohttp.ClientTimeout(30)
    )


def closed_loop(server: Server, texts: list[str], clients: int) -> tuple[float, float]:
    """Comments a second, and the 99th percentile in milliseconds."""

    async def everyone() -> list[list[tuple[str, float]]]:
        async def client() -> list[tuple[str, float]]:
            return [await _ask(session, server, text) for text in waiting]

        waiting = iter(texts)
        async with _session() as session:
            return await asyncio.gather(*(client() for _ in range(clients)))

    started = time.perf_counter()
    outcomes, waits = zip(*(r for own in asyncio.run(everyone()) for r in own), strict=True)
    assert set(outcomes) == {"200"}, Counter(outcomes)
    return len(texts) / (time.perf_counter() - started), np.quantile(waits, 0.99)


def open_loop(
    server: Server, texts: list[str], rate: float, seconds: float
) -> list[tuple[str, float]]:
    """Sends at a fixed rate whatever comes back. Gives each one's outcome and milliseconds."""

    async def send() -> list[tuple[str, float]]:
        endless, started, asked = cycle(texts), time.perf_counter(), []
        async with _session() as session:
            for number in range(round(seconds * rate)):
                await asyncio.sleep(started + number / rate - time.perf_counter())
                asked.append(asyncio.create_task(_ask(session, server, next(endless))))
            return await asyncio.gather(*asked)

    return asyncio.run(send())


def memory(server: Server) -> float:
    """In GiB, of all its processes."""
    processes = [server.process, *server.process.children(recursive=True)]
    return sum(process.memory_full_info().pss for process in processes) / 2**30
