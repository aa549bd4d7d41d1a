"""Progress on standard error: live bars on a terminal, plain lines in a log."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

SECONDS_BETWEEN_LINES = 30

Result = TypeVar("Result")


class Terminal:
    def __init__(self) -> None:
        # A copy of the descriptor, which outlives the redirection of Ray's output.
        stream = os.fdopen(os.dup(2), "w", errors="replace")
        self.console = Console(file=stream, markup=False, highlight=False, soft_wrap=True)

    def say(self, line: str) -> None:
        self.console.print(line)

    @contextmanager
    def progress(self, activity: str, total: int) -> Iterator[Callable[[int], None]]:
        """Gives a function to call with the amount done so far."""
        if self.console.is_terminal:
            columns = TextColumn(f"  {activity}"), BarColumn(), MofNCompleteColumn()
            with Progress(
                *columns,
                TimeElapsedColumn(),
                console=self.console,
                redirect_stdout=False,
                redirect_stderr=False,
                refresh_per_second=2,
            ) as bar:
                task = bar.add_task(activity, total=total)
                yield lambda done: bar.update(task, completed=done)
            return
        last_time, last_done = time.monotonic(), 0

        def show(done: int) -> None:
            nonlocal last_time, last_done
            due = done == total or time.monotonic() - last_time > SECONDS_BETWEEN_LINES
            if due and done != last_done:
                self.say(f"  {activity}: {done}/{total}")
                last_time, last_done = time.monotonic(), done

        yield show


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
