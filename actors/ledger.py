"""The ledger as an actor, reached in batches: one Ray call costs more CPU than an LLM call."""

import asyncio
import uuid
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from components.core.errors import UserError
from components.llm.journal import JournalMirror
from components.llm.ledger import Ledger
from components.llm.settings import Endpoint, LLMSettings, Role
from components.runs.summaries import CallTotal
from components.storage.filesystem import is_url

Ticket = int
Requests = dict[Ticket, tuple[str, tuple[Any, ...]]]
Results = dict[Ticket, Any]
SECONDS_TO_GATHER = 0.002
SECONDS_BETWEEN_SAVES = 2


@dataclass
class Mailbox:
    results: Results = field(default_factory=dict)
    running: dict[Ticket, asyncio.Task[None]] = field(default_factory=dict)
    news: asyncio.Event = field(default_factory=asyncio.Event)


class LedgerActor(Ledger):
    def __init__(
        self, path: Path, llm: LLMSettings, endpoints: Mapping[Role, Endpoint], run: str = ""
    ) -> None:
        """If `run` is on object storage, the journal is merged from there and sent there."""
        super().__init__(path, llm, endpoints)
        self.mirror = JournalMirror(self.journal, run) if is_url(run) else None
        self.saving = asyncio.Lock()
        self.saver: asyncio.Task[None] | None = None
        self.life = uuid.uuid4().hex
        self.mailboxes: dict[str, Mailbox] = defaultdict(Mailbox)

    async def exchange(self, client: str, requests: Requests) -> tuple[str, Results]:
        """Starts the requests, and returns when there are results or the client calls again."""
        self.saver = self.saver or asyncio.create_task(self._keep_saving())
        mailbox = self.mailboxes[client]
        mailbox.news.set()
        mailbox.news = news = asyncio.Event()
        for ticket in (t for t in requests if t not in mailbox.running):
            mailbox.running[ticket] = asyncio.create_task(self._run(mailbox, ticket, requests))
        if mailbox.running and not mailbox.results:
            await news.wait()
        # Lets the calls that these requests released join the same answer, which saves a trip.
        for _ in range(4):
            await asyncio.sleep(0)
        results, mailbox.results = mailbox.results, {}
        return self.life, results

    async def save(self) -> None:
        async with self.saving:
            if self.mirror:
                await self.mirror.send()

    async def close(self) -> list[CallTotal]:
        await self.save()
        self.mirror = None
        return await super().close()

    async def _keep_saving(self) -> None:
        while self.mirror:
            await asyncio.sleep(SECONDS_BETWEEN_SAVES)
            with suppress(UserError):
                await self.save()

    async def _run(self, mailbox: Mailbox, ticket: Ticket, requests: Requests) -> None:
        method, arguments = requests[ticket]
        try:
            result = await getattr(self, method)(*arguments)
        except Exception as error:
            result = error
        mailbox.results[ticket] = result
        del mailbox.running[ticket]
        mailbox.news.set()


class LedgerClient:
    """Has the methods of `Ledger`."""

    def __init__(self, handle: Any) -> None:
        self.handle, self.name, self.tickets = handle, uuid.uuid4().hex, count()
        self.ledger_life: str | None = None
        self.open: Requests = {}
        self.unsent: Requests = {}
        self.answers: dict[Ticket, asyncio.Future[Any]] = {}
        self.exchanges: set[asyncio.Task[None]] = set()
        self.gathering = False

    def __getattr__(self, method: str) -> Any:
        async def call(*arguments: Any) -> Any:
            ticket = next(self.tickets)
            self.open[ticket] = self.unsent[ticket] = (method, arguments)
            answer = self.answers[ticket] = asyncio.get_running_loop().create_future()
            self._send_soon()
            if isinstance(result := await answer, Exception):
                raise result
            return result

        return call

    def _send_soon(self) -> None:
        if not self.gathering:
            self.gathering = True
            self.exchanges.add(asyncio.create_task(self._exchange()))

    async def _exchange(self) -> None:
        await asyncio.sleep(SECONDS_TO_GATHER)
        requests, self.unsent, self.gathering = self.unsent, {}, False
        try:
            life, results = await self.handle.exchange.remote(self.name, requests)
        except Exception as error:
            life, results = self.ledger_life, dict.fromkeys(self.open, error)
        for ticket in results.keys() & self.open.keys():
            del self.open[ticket]
            if not (answer := self.answers.pop(ticket)).cancelled():
                answer.set_result(results[ticket])
        if self.ledger_life not in (None, life):
            # A restarted ledger has forgotten what was waiting.
            self.unsent = dict(self.open)
        self.ledger_life = life
        self.exchanges.discard(asyncio.current_task())
        if self.unsent or (self.open and not self.exchanges):
            self._send_soon()
