import asyncio
from types import SimpleNamespace

import pytest

from actors.ledger import LedgerActor, LedgerClient
from components.core.errors import UserError
from components.llm.calls import Reply
from components.llm.ledger import Call, CallOutcome
from components.llm.settings import LLMSettings

ONE_SLOT = {"toxify": SimpleNamespace(concurrency=1)}


def call(key):
    return Call(key, "toxify", 0, "writer", "life")


class Handle:
    """Retries a call on the restarted actor, as Ray does."""

    def __init__(self, path):
        self.path, self.calls = path, []
        self.actor = LedgerActor(path, LLMSettings(), ONE_SLOT)
        self.exchange = SimpleNamespace(remote=self.remote)

    async def remote(self, *arguments):
        while True:
            self.calls.append(task := asyncio.create_task(self.actor.exchange(*arguments)))
            await asyncio.wait([task])
            if not task.cancelled():
                return task.result()

    def restart(self):
        self.actor.journal.close()
        self.actor = LedgerActor(self.path, LLMSettings(), ONE_SLOT)
        for task in self.calls:
            task.cancel()


def test_requests_share_an_exchange_and_errors_reach_their_callers(tmp_path):
    async def scenario():
        handle = Handle(tmp_path / "journal")
        ledger = LedgerClient(handle)
        charge = await ledger.begin(call("a"))
        await ledger.finish(call("a"), charge, CallOutcome(Reply("hello"), 0))
        handle.calls.clear()
        replies = await asyncio.gather(*(ledger.begin(call("a")) for _ in range(50)))
        assert ({reply.text for reply in replies}, len(handle.calls)) == ({"hello"}, 1)
        await ledger.stop("no balance")
        with pytest.raises(UserError, match="no balance"):
            await ledger.begin(call("b"))

    asyncio.run(asyncio.wait_for(scenario(), 10))


def test_a_waiting_call_outlives_a_restart_of_the_ledger(tmp_path):
    async def scenario():
        handle = Handle(tmp_path / "journal")
        ledger = LedgerClient(handle)
        first = await ledger.begin(call("a"))
        waiting = asyncio.create_task(ledger.begin(call("b")))
        await asyncio.sleep(0.1)
        assert not waiting.done()
        handle.restart()
        charge = await waiting
        assert (type(charge), charge == first) == (int, False)

    asyncio.run(asyncio.wait_for(scenario(), 10))
