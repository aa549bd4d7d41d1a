"""Waiting for work on Ray, and showing its progress."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from ray_jobs.runtime.terminal import Terminal

Result = TypeVar("Result")


def with_progress(
    task: Callable[[], Result],
    done: Callable[[], int],
    terminal: Terminal,
    activity: str,
    total: int,
) -> Result:
    """The task gets a thread of its own, also because in the main one Ray Train would take over
    Ctrl-C and exit with status 0.
    """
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
            show(done())
    return future.result()
