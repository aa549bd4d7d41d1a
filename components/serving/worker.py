"""One model's thread. It answers short requests in batches, and gives long ones turns in between.

A long request has a thread of its own, which only keeps its place: one thread runs at a time.
"""

import asyncio
import os
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from queue import PriorityQueue
from threading import Semaphore, Thread
from typing import Any, Generic

from components.core.turns import ON_PAUSE
from components.serving.protocol import InferenceRequest, InferenceResult, Output, log_failure

Answering = Callable[[Sequence[InferenceRequest]], list[InferenceResult[Output]]]

# On two cores, a batch takes about as long as a turn.
BATCH_COST, SECONDS_PER_TURN = 4000, 0.05
# Of the long requests, the smaller go first, but none is passed over for ever.
PATIENCE_PER_COST = 0.001
WARM_UP = [InferenceRequest(["Good morning."])]


class ModelWorker(Generic[Output]):
    def __init__(self, load: Callable[[], Answering[Output]], niceness: int = 0) -> None:
        # On Linux the niceness is this thread's, and that of the threads that it starts.
        self.thread = ThreadPoolExecutor(1, initializer=os.nice, initargs=(niceness,))
        self.answer = self.thread.submit(load).result()
        self.thread.submit(self.answer, WARM_UP).result()
        self.short: deque[_Waiting] = deque()
        self.long: PriorityQueue[_Waiting] = PriorityQueue()

    async def __call__(self, query: InferenceRequest) -> InferenceResult[Output] | None:
        """None if the model fails on it. Cancelling this drops the work."""
        waiting = _Waiting(time.monotonic() + PATIENCE_PER_COST * query.cost, query)
        (self.short.append if query.is_short else self.long.put)(waiting)
        self.thread.submit(self._work)
        return await asyncio.wrap_future(waiting.result)

    def _work(self) -> None:
        while self.short or not self.long.empty():
            self._answer(self._next_batch())
            self._give_turn()

    def _next_batch(self) -> list["_Waiting"]:
        batch, cost = [], 0
        while self.short and cost < BATCH_COST:
            if not (waiting := self.short.popleft()).result.cancelled():
                batch.append(waiting)
                cost += waiting.query.cost
        return batch

    def _give_turn(self) -> None:
        ends = time.monotonic() + SECONDS_PER_TURN
        while not self.long.empty() and time.monotonic() < ends:
            waiting = self.long.get()
            waiting.turns = waiting.turns or _Turns(self._answer, waiting)
            if not waiting.turns.run_until(ends):
                self.long.put(waiting)

    def _answer(self, batch: Sequence["_Waiting"]) -> None:
        answers = isolating_failures(self.answer, [own.query for own in batch]) if batch else []
        for waiting, answer in zip(batch, answers, strict=True):
            with suppress(InvalidStateError):  # Its client has left.
                waiting.result.set_result(answer)


@dataclass(order=True)
class _Waiting:
    due: float
    query: InferenceRequest = field(compare=False)
    result: Future[Any] = field(default_factory=Future, compare=False)
    turns: "_Turns | None" = field(default=None, compare=False)


class _Abandoned(BaseException):
    """No `Exception`, since it is no failure of the model."""


class _Turns:
    """A request's work, which runs only during `run_until`."""

    def __init__(self, answer: Callable[[Sequence[_Waiting]], None], waiting: _Waiting) -> None:
        self.result, self.ends, self.is_done = waiting.result, 0.0, False
        self.resumed, self.stopped = Semaphore(0), Semaphore(0)
        Thread(target=self._run, args=(answer, waiting), daemon=True).start()

    def run_until(self, ends: float) -> bool:
        """Whether it is done. It stops at its first pause after that time."""
        self.ends = ends
        self.resumed.release()
        self.stopped.acquire()
        return self.is_done

    def _run(self, answer: Callable[[Sequence[_Waiting]], None], waiting: _Waiting) -> None:
        ON_PAUSE.set(self._pause)
        self.resumed.acquire()
        try:
            with suppress(_Abandoned):
                self._pause()
                answer([waiting])
        finally:
            self.is_done = True
            self.stopped.release()

    def _pause(self) -> None:
        if time.monotonic() > self.ends:
            self.stopped.release()
            self.resumed.acquire()
        if self.result.cancelled():
            raise _Abandoned


def isolating_failures(
    answer: Answering[Output], queries: Sequence[InferenceRequest]
) -> list[InferenceResult[Output] | None]:
    """None for a request on which the model fails. The others of its batch are still answered."""
    try:
        return [*answer(queries)]
    except Exception as error:
        if len(queries) == 1:
            log_failure(error)
            return [None]
    return [isolating_failures(answer, [query])[0] for query in queries]
