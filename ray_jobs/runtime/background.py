"""Waiting for work on Ray whose workers write their progress to files."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path
from typing import TypeVar

from components.files.writing import read_json
from ray_jobs.runtime.terminal import Terminal

Result = TypeVar("Result")


def with_progress(
    task: Callable[[], Result], folder: Path, terminal: Terminal, activity: str, total: int
) -> Result:
    """Shows the sum of the counts in `folder`'s JSON files.

    The task gets a thread of its own, also because in the main one Ray Train would take over
    Ctrl-C and exit with status 0.
    """
    folder.mkdir(parents=True, exist_ok=True)
    future: Future[Result] = Future()

    def settle() -> None:
        try:
            future.set_result(task())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=settle, daemon=True).start()
    with terminal.progress(activity, total) as show:
        while not future.done():
            wait([future], timeout=0.5)
            show(sum(map(read_json, folder.glob("*.json"))))
    return future.result()
