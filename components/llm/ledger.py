"""The one gate that every LLM call passes: the journal, the money cap, the rate and concurrency."""

import asyncio
import sqlite3
import time
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import AsyncExitStack
from pathlib import Path
from typing import NamedTuple

from components.errors import UserError
from components.llm.calls import Reply
from components.llm.journal import Journal
from components.llm.settings import Endpoint, LLMSettings, Role

MAX_FAULTS_IN_A_ROW = 100
SECONDS_TO_REPORT_BACK = 60
SECONDS_BETWEEN_LOOKS = 0.05


class Call(NamedTuple):
    key: str
    role: Role
    worst_cost: float
    caller: str
    life: str
    """Differs each time that the caller is restarted."""


class Outcome(NamedTuple):
    reply: Reply
    cost: float
    keep: bool = True
    """False for a failure that a later call might not meet."""
    last_try: bool = True
    pause: float = 0
    """Seconds for which no actor may call."""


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

    async def finish(self, call: Call, charge: int, outcome: Outcome) -> None:
        key = call.key if outcome.keep else None
        try:
            self.journal.settle(charge, outcome.cost, outcome.reply, key)
        except sqlite3.Error as error:
            # Replies that cannot be kept must not go on being paid for.
            await self.stop(f"Cannot write the journal: {error}. The same command resumes.")
        self.next_start = max(self.next_start, time.monotonic() + outcome.pause)
        if outcome.last_try:
            self._watch_for_faults(call.role, outcome.reply.fault)
        await self._release(charge)

    async def stop(self, reason: str) -> None:
        self.stopped = self.stopped or reason

    async def register(self, caller: str, life: str) -> None:
        """Frees the slots that the caller held before it was killed."""
        self.lives[caller] = life
        for charge, (call, _, _) in list(self.open.items()):
            if self._is_orphan(call):
                await self._release(charge)

    async def close(self) -> list[dict[str, object]]:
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
