"""The one gate that every LLM call passes, and the client that calls through it.

The ledger keeps the journal, the money cap, the rate and the concurrency.
"""

import asyncio
import random
import sqlite3
import time
import uuid
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import AsyncExitStack
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

from pydantic_core import to_json

from components.core.errors import UserError
from components.llm.calls import (
    UNUSABLE,
    Backend,
    Messages,
    Reply,
    Request,
    TryAgain,
    is_unanswered,
)
from components.llm.journal import Journal
from components.llm.settings import Endpoint, LLMSettings, Role
from components.runs.summaries import CallTotal

MAX_FAULTS_IN_A_ROW = 100
SECONDS_TO_REPORT_BACK = 60
SECONDS_BETWEEN_LOOKS = 0.05

FIRST_WAIT = 1.0
LONGEST_WAIT = 60.0
RATE_LIMITED = "http_429"

Split = Callable[[Reply], Mapping[str, Reply]]


class Call(NamedTuple):
    key: str
    role: Role
    worst_cost: float
    caller: str
    life: str
    """Differs each time that the caller is restarted."""


class CallOutcome(NamedTuple):
    reply: Reply
    cost: float
    keep: bool = True
    """False for a failure that a later call might not meet."""
    last_try: bool = True
    pause: float = 0
    """Seconds for which no actor may call."""
    parts: Mapping[str, Reply] | None = None
    """What the journal keeps in place of the reply, each under its own key."""


class Ledger:
    def __init__(self, path: Path, llm: LLMSettings, endpoints: Mapping[Role, Endpoint]) -> None:
        self.journal = Journal(path)
        self.llm = llm
        self.role_slots = {role: asyncio.Semaphore(e.concurrency) for role, e in endpoints.items()}
        self.all_slots = asyncio.Semaphore(max(e.concurrency for e in endpoints.values()))
        self.turn = asyncio.Lock()
        self.next_start = 0.0
        self.asking: dict[str, asyncio.Event] = {}
        self.open: dict[int, tuple[Call, AsyncExitStack, asyncio.TimerHandle]] = {}
        self.lives: dict[str, str] = {}
        self.faults: dict[Role, Counter[str]] = defaultdict(Counter)
        self.stopped: str | None = None

    async def begin(self, call: Call) -> Reply | int:
        """The journalled reply, or else, once a call may start, the charge to finish it with."""
        while twin := self.asking.get(call.key):
            await twin.wait()
        if reply := self.journal.reply(call.key):
            return reply
        async with AsyncExitStack() as held:
            self.asking[call.key] = asyncio.Event()
            held.callback(lambda: self.asking.pop(call.key).set())
            await held.enter_async_context(self.role_slots[call.role])
            await held.enter_async_context(self.all_slots)
            await self._wait_for_turn(call)
            charge = self.journal.reserve(call.role, call.worst_cost)
            # A caller that dies for good must not hold its slot forever.
            deadline = asyncio.get_running_loop().call_later(
                self.llm.timeout_seconds + SECONDS_TO_REPORT_BACK,
                lambda: asyncio.ensure_future(self._release(charge)),
            )
            self.open[charge] = (call, held.pop_all(), deadline)
        return charge

    async def finish(self, call: Call, charge: int, outcome: CallOutcome) -> None:
        kept = {call.key: outcome.reply} if outcome.parts is None else outcome.parts
        try:
            self.journal.settle(charge, outcome.cost, outcome.reply, kept if outcome.keep else {})
        except sqlite3.Error as error:
            # Replies that cannot be kept must not go on being paid for.
            await self.stop(f"Cannot write the journal: {error}. The same command resumes.")
        self.next_start = max(self.next_start, time.monotonic() + outcome.pause)
        if outcome.last_try:
            self._watch_for_faults(call.role, outcome.reply.fault)
        await self._release(charge)

    async def recall(self, keys: Iterable[str]) -> dict[str, Reply]:
        return {key: reply for key in keys if (reply := self.journal.reply(key))}

    async def stop(self, reason: str) -> None:
        self.stopped = self.stopped or reason

    async def register(self, caller: str, life: str) -> None:
        """Frees the slots that the caller held before it was killed."""
        self.lives[caller] = life
        for charge, (call, _, _) in list(self.open.items()):
            if self._is_orphan(call):
                await self._release(charge)

    async def close(self) -> list[CallTotal]:
        totals = self.journal.totals()
        self.journal.close()
        return totals

    async def _wait_for_turn(self, call: Call) -> None:
        async with self.turn:
            while not (self.stopped or self._is_orphan(call)):
                wait = self.next_start - time.monotonic()
                if wait > 0:
                    await asyncio.sleep(min(wait, 1))
                elif self._is_affordable(call):
                    per_minute = self.llm.requests_per_minute
                    self.next_start = time.monotonic() + (60 / per_minute if per_minute else 0)
                    return
                elif self.open:
                    # Calls in flight mostly cost less than was set aside for them.
                    await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
                else:
                    self.stopped = (
                        f"The next call could pass llm.max_cost={self.llm.max_cost:g}: "
                        f"{self.journal.spent:.4f} is spent. Every reply is saved; raise the cap "
                        "and run the same command."
                    )
        raise UserError(self.stopped or "The actor that asked is gone.")

    def _is_affordable(self, call: Call) -> bool:
        cap = self.llm.max_cost
        return cap is None or not call.worst_cost or self.journal.spent + call.worst_cost <= cap

    def _is_orphan(self, call: Call) -> bool:
        return self.lives.get(call.caller, call.life) != call.life

    def _watch_for_faults(self, role: Role, fault: str | None) -> None:
        faults = self.faults[role]
        if fault is None:
            faults.clear()
            return
        faults[fault] += 1
        if faults.total() >= MAX_FAULTS_IN_A_ROW and not self.stopped:
            self.stopped = (
                f"Stopped early: the last {faults.total()} calls for the role '{role}' gave no "
                f"usable reply: {dict(faults.most_common())}. docs/corpus.md explains each reason."
            )

    async def _release(self, charge: int) -> None:
        if charge in self.open:
            _, held, deadline = self.open.pop(charge)
            deadline.cancel()
            await held.aclose()


class LLMClient:
    """`ledger` has the methods of `Ledger`, and may live in another process."""

    def __init__(
        self,
        name: str,
        ledger: Any,
        llm: LLMSettings,
        endpoints: Mapping[Role, Endpoint],
        backends: Mapping[Role, Backend],
    ) -> None:
        self.name, self.life = name, uuid.uuid4().hex
        self.ledger = ledger
        self.llm = llm
        self.endpoints = endpoints
        self.backends = backends
        self.key_prefixes = {
            role: to_json(endpoint.fingerprint_fields()) for role, endpoint in endpoints.items()
        }
        # Enough to keep a queue at the ledger, and few enough that backing off eases the load.
        self.room = asyncio.Semaphore(
            2 * max((e.concurrency for e in endpoints.values()), default=1)
        )
        self.registered: asyncio.Future[None] | None = None

    async def ask(self, role: Role, messages: Messages, split: Split | None = None) -> Reply:
        """With `split`, the journal keeps the parts that it finds, for `Ledger.recall`."""
        if self.registered is None:
            self.registered = asyncio.ensure_future(self.ledger.register(self.name, self.life))
        await self.registered
        endpoint = self.endpoints[role]
        request = Request(messages, endpoint.temperature, endpoint.max_tokens)
        key = blake2b(self.key_prefixes[role] + to_json(messages), digest_size=16).hexdigest()
        worst = _cost(endpoint, (request.most_input_tokens, request.max_tokens))
        async with self.room:
            try:
                return await self._until_answered(
                    Call(key, role, worst, self.name, self.life), request, split
                )
            except UserError as error:
                await self.ledger.stop(str(getattr(error, "cause", error)))
                raise

    async def _until_answered(self, call: Call, request: Request, split: Split | None) -> Reply:
        endpoint = self.endpoints[call.role]
        for attempt in range(self.llm.retries + 1):
            charge = await self.ledger.begin(call)
            if isinstance(charge, Reply):
                return charge
            try:
                reply = await self.backends[call.role].complete(request)
            except TryAgain as failure:
                reply, last_try = Reply(fault=failure.fault), attempt == self.llm.retries
                backoff = min(FIRST_WAIT * 2**attempt, LONGEST_WAIT) * random.uniform(0.75, 1)
                wait = backoff if failure.after is None else failure.after
                pause = wait if failure.fault == RATE_LIMITED else 0
                cost = call.worst_cost if failure.billed else 0
                await self.ledger.finish(
                    call, charge, CallOutcome(reply, cost, False, last_try, pause)
                )
                if not last_try:
                    await asyncio.sleep(wait)
                elif failure.if_lasting:
                    raise UserError(f"{failure.if_lasting} The same command resumes.") from None
                continue
            except UserError as error:
                await self.ledger.stop(str(error))
                await self.ledger.finish(
                    call, charge, CallOutcome(Reply(fault="stopped"), 0, False)
                )
                raise
            cost = _cost(endpoint, reply.tokens) if reply.tokens else call.worst_cost
            keep, parts = not is_unanswered(reply.fault), split(reply) if split else None
            noted = reply if parts is None else reply._replace(fault=_fault_of(parts, reply))
            await self.ledger.finish(call, charge, CallOutcome(noted, cost, keep, parts=parts))
            return reply
        return reply


async def all_settled(calls: Iterable[Awaitable[Any]]) -> list[Any]:
    """If one stops the run, the calls in flight still reach the journal first."""
    results = await asyncio.gather(*calls, return_exceptions=True)
    for result in results:
        if isinstance(result, BaseException):
            raise result
    return results


def _cost(endpoint: Endpoint, tokens: tuple[int, int]) -> float:
    return endpoint.price.of(*tokens) if endpoint.price else 0.0


def _fault_of(parts: Mapping[str, Reply], reply: Reply) -> str | None:
    """None if any part is of use."""
    faults = [part.fault for part in parts.values()] or [reply.fault or UNUSABLE]
    return faults[0] if all(faults) else None
