"""The way to a model: a bounded queue, in which a large request takes turns with small ones."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from components.serving.protocol import Answer, Job, Refusal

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


class ModelQueue:
    def __init__(self, call: Callable[[Job], Awaitable[Answer | None]], limits: Limits) -> None:
        self.call = call
        self.limits = limits
        self.requests = 0
        self.characters = 0

    async def ask(self, job: Job) -> Answer:
        size, limits = sum(map(len, job.texts)), self.limits
        is_full = self.requests >= limits.requests or self.characters + size > limits.characters
        if is_full and self.requests:
            raise Refusal(
                429,
                "Quota exceeded for quota metric 'queued requests'. Try again in a moment.",
                "RATE_LIMIT_EXCEEDED",
            )
        self.requests += 1
        self.characters += size
        try:
            return await self._in_turns(job)
        finally:
            self.requests -= 1
            self.characters -= size

    async def turn(self, job: Job) -> Answer:
        try:
            async with asyncio.timeout(self.limits.seconds_per_turn):
                answer = await self.call(job)
        except TimeoutError:
            raise Refusal(503, "The model did not answer in time. Try again.") from None
        if answer is None:
            raise Refusal(500, "The model failed on this request.")
        return answer

    async def _in_turns(self, job: Job) -> Answer:
        parts = [replace(job, texts=texts) for texts in self._parts(job)]
        answers = [await self.turn(part) for part in parts]
        if len({answer.model for answer in answers}) > 1:
            # A new model was published meanwhile, and an answer must be wholly by one.
            return await self.turn(job)
        results = [result for answer in answers for result in answer.results]
        return replace(answers[0], results=results, cuts=[c for a in answers for c in a.cuts])

    def _parts(self, job: Job) -> Iterator[Sequence[str]]:
        start, size = 0, 0
        for end, text in enumerate(job.texts):
            # Finding the words at fault reads a text many times over.
            if size and (job.explain or size + len(text) > self.limits.characters_per_turn):
                yield job.texts[start:end]
                start, size = end, 0
            size += len(text) + OVERHEAD
        yield job.texts[start:]
