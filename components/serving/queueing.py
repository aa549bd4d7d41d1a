"""The way to a model: a bounded queue, in which a large request takes turns with small ones."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from components.serving.protocol import ApiError, InferenceRequest, InferenceResult, Output

# A text costs about as much as this many characters, however short it is.
OVERHEAD = 30


@dataclass(frozen=True)
class Limits:
    requests: int
    characters: int
    """Both are of all that waits or runs."""
    characters_per_turn: int
    seconds_per_turn: float


SCORING = Limits(requests=96, characters=2_000_000, characters_per_turn=8000, seconds_per_turn=60)
REWRITING = Limits(
    requests=32, characters=1_000_000, characters_per_turn=2000, seconds_per_turn=300
)


class ModelQueue(Generic[Output]):
    def __init__(
        self,
        call: Callable[[InferenceRequest], Awaitable[InferenceResult[Output] | None]],
        limits: Limits,
    ) -> None:
        self.call = call
        self.limits = limits
        self.requests = 0
        self.characters = 0

    async def ask(self, query: InferenceRequest) -> InferenceResult[Output]:
        size, limits = sum(map(len, query.texts)), self.limits
        is_full = self.requests >= limits.requests or self.characters + size > limits.characters
        if is_full and self.requests:
            raise ApiError(
                429,
                "Quota exceeded for quota metric 'queued requests'. Try again in a moment.",
                "RATE_LIMIT_EXCEEDED",
            )
        self.requests += 1
        self.characters += size
        try:
            return await self._in_turns(query)
        finally:
            self.requests -= 1
            self.characters -= size

    async def turn(self, query: InferenceRequest) -> InferenceResult[Output]:
        try:
            async with asyncio.timeout(self.limits.seconds_per_turn):
                answer = await self.call(query)
        except TimeoutError:
            raise ApiError(503, "The model did not answer in time. Try again.") from None
        if answer is None:
            raise ApiError(500, "The model failed on this request.")
        return answer

    async def _in_turns(self, query: InferenceRequest) -> InferenceResult[Output]:
        parts = [replace(query, texts=texts) for texts in self._parts(query)]
        answers = [await self.turn(part) for part in parts]
        if len({answer.model for answer in answers}) > 1:
            # A new model was published meanwhile, and an answer must be wholly by one.
            return await self.turn(query)
        results = [result for answer in answers for result in answer.results]
        return replace(
            answers[0], results=results, thresholds=[c for a in answers for c in a.thresholds]
        )

    def _parts(self, query: InferenceRequest) -> Iterator[Sequence[str]]:
        start, size = 0, 0
        for end, text in enumerate(query.texts):
            # Finding the words at fault reads a text many times over.
            if size and (query.explain or size + len(text) > self.limits.characters_per_turn):
                yield query.texts[start:end]
                start, size = end, 0
            size += len(text) + OVERHEAD
        yield query.texts[start:]
