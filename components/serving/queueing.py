"""The way to a model: a bounded queue, which refuses at once what it could only answer late."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Generic

from components.serving.protocol import ApiError, InferenceRequest, InferenceResult, Output

# However slow the model is, this many short requests may wait. They also measure its pace anew.
ALWAYS_ADMITTED = 32
# What the pace of the earlier answers still counts for, after one more.
MEMORY = 0.99
SECONDS_BETWEEN_LOOKS = 0.05


@dataclass(frozen=True)
class Limits:
    requests: int
    characters: int
    """Both are of all that waits or runs. Short and long requests are counted apart."""
    expected_seconds: float
    """The longest wait that a short request is admitted to."""
    characters_per_part: int
    seconds_per_part: float


SCORING = Limits(
    requests=96,
    characters=2_000_000,
    # Coral waits for 0.8.
    expected_seconds=0.45,
    characters_per_part=8000,
    seconds_per_part=60,
)
REWRITING = Limits(
    requests=32,
    characters=1_000_000,
    expected_seconds=math.inf,
    characters_per_part=2000,
    seconds_per_part=300,
)


@dataclass
class _Load:
    requests: int = 0
    characters: int = 0
    cost: int = 0

    def add(self, query: InferenceRequest, sign: int) -> None:
        self.requests += sign
        self.characters += sign * query.characters
        self.cost += sign * query.cost


class _Pace:
    """How fast short requests have lately been answered, while any were waiting."""

    def __init__(self) -> None:
        self.seconds = self.cost = self.last_answer = 0.0

    def note(self, cost: int, asked: float) -> None:
        now = time.monotonic()
        self.seconds = MEMORY * self.seconds + now - max(asked, self.last_answer)
        self.cost, self.last_answer = MEMORY * self.cost + cost, now

    def seconds_for(self, cost: int) -> float:
        return cost * self.seconds / self.cost if self.cost else 0


class ModelQueue(Generic[Output]):
    def __init__(
        self,
        call: Callable[[InferenceRequest], Awaitable[InferenceResult[Output] | None]],
        limits: Limits,
    ) -> None:
        self.call, self.limits = call, limits
        self.short, self.long, self.pace = _Load(), _Load(), _Pace()
        self.is_closed = False

    @property
    def requests(self) -> int:
        return self.short.requests + self.long.requests

    async def ask(self, query: InferenceRequest) -> InferenceResult[Output]:
        with self._admitted(query):
            if not query.is_short:
                return await self._in_parts(query)
            asked, answer = time.monotonic(), await self.answer(query)
            self.pace.note(query.cost, asked)
            return answer

    async def answer(self, query: InferenceRequest) -> InferenceResult[Output]:
        """Whole, and however full the queue is."""
        try:
            async with asyncio.timeout(self.limits.seconds_per_part):
                answer = await self.call(query)
        except TimeoutError:
            raise ApiError(503, "The model did not answer in time. Try again.") from None
        if answer is None:
            raise ApiError(500, "The model failed on this request.")
        return answer

    async def close(self) -> None:
        """Refuses new requests, and waits for the others."""
        self.is_closed = True
        while self.requests:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)

    @contextmanager
    def _admitted(self, query: InferenceRequest) -> Iterator[None]:
        if self.is_closed:
            raise ApiError(503, "The server is stopping.")
        load, limits = self.short if query.is_short else self.long, self.limits
        is_full = load.characters + query.characters > limits.characters and load.requests
        is_late = (
            query.is_short
            and load.requests >= ALWAYS_ADMITTED
            and self.pace.seconds_for(load.cost) > limits.expected_seconds
        )
        if is_full or is_late or load.requests >= limits.requests:
            raise ApiError(
                429,
                "Quota exceeded for quota metric 'queued requests'. Try again in a moment.",
                "RATE_LIMIT_EXCEEDED",
            )
        load.add(query, 1)
        try:
            yield
        finally:
            load.add(query, -1)

    async def _in_parts(self, query: InferenceRequest) -> InferenceResult[Output]:
        parts = [replace(query, texts=texts) for texts in self._parts(query)]
        answers = [await self.answer(part) for part in parts]
        if len({answer.model for answer in answers}) > 1:
            # A new model was published meanwhile, and an answer must be wholly by one.
            return await self._in_parts(query)
        return replace(
            answers[0],
            results=[result for answer in answers for result in answer.results],
            thresholds=[own for answer in answers for own in answer.thresholds],
        )

    def _parts(self, query: InferenceRequest) -> Iterator[Sequence[str]]:
        start, size = 0, 0
        for end, text in enumerate(query.texts):
            # Finding the words at fault reads a text many times over.
            if size and (query.explain or size + len(text) > self.limits.characters_per_part):
                yield query.texts[start:end]
                start, size = end, 0
            size += len(text)
        yield query.texts[start:]
