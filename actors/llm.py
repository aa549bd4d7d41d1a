"""The actors that write: a pool for each step, which all share one ledger and the engines."""

import asyncio
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import cycle
from typing import Any, Literal

import pyarrow as pa

from actors.base import Actor, use_threads
from actors.ledger import LedgerClient
from components.corpus.briefs import Briefs
from components.corpus.rows import as_table
from components.corpus.rules import Rules
from components.corpus.settings import Translation
from components.corpus.strategies import Strategies
from components.llm.caller import Caller
from components.llm.calls import Backend, Reply, Request
from components.llm.settings import Endpoint, LLMSettings, Role

Step = Literal["converse", "pair", "translate", "translate_labelled"]
SECONDS_TO_GATHER = 0.05


@dataclass(frozen=True)
class LLMServices:
    llm: LLMSettings
    endpoints: Mapping[Role, Endpoint]
    ledger: Any
    engines: Mapping[Role, list[Any]]


class Writer(Actor):
    def __init__(
        self,
        step: Step,
        services: LLMServices,
        briefs: Briefs,
        rules: Rules,
        translation: Translation,
    ) -> None:
        import ray

        backends = {role: _backend(role, services) for role in services.endpoints}
        name = str(ray.get_runtime_context().get_actor_id())
        ledger = LedgerClient(services.ledger)
        caller = Caller(name, ledger, services.llm, services.endpoints, backends)
        self.step = getattr(Strategies(caller, briefs, rules, translation), step)

    async def __call__(self, table: pa.Table) -> pa.Table:
        # If one row stops the run, the calls in flight still reach the journal first.
        results = await asyncio.gather(*map(self.step, table.to_pylist()), return_exceptions=True)
        rows = []
        for result in results:
            if isinstance(result, BaseException):
                raise result
            rows += result
        return as_table(rows)


class Engine:
    """Holds a model for every role that names it, and batches the requests that are waiting."""

    def __init__(self, endpoint: Endpoint, threads: int) -> None:
        from components.llm.engines import ENGINES

        use_threads(threads)
        self.engine = ENGINES[endpoint.backend](endpoint)
        self.worker = ThreadPoolExecutor(1, initializer=use_threads, initargs=(threads,))
        self.waiting: list[tuple[Request, asyncio.Future[Reply]]] = []
        self.busy = asyncio.Lock()

    async def ready(self) -> None:
        """Returns once the model is loaded."""

    async def complete(self, request: Request) -> Reply:
        loop = asyncio.get_running_loop()
        reply: asyncio.Future[Reply] = loop.create_future()
        self.waiting.append((request, reply))
        async with self.busy:
            if not reply.done():
                await asyncio.sleep(SECONDS_TO_GATHER)
                batch, self.waiting = self.waiting, []
                requests = [request for request, _ in batch]
                try:
                    replies = await loop.run_in_executor(
                        self.worker, self.engine.generate, requests
                    )
                except Exception as error:
                    for _, future in batch:
                        future.set_exception(error)
                else:
                    for (_, future), answer in zip(batch, replies, strict=True):
                        future.set_result(answer)
        return await reply


class _Remote:
    """Makes the methods of Ray actors, taken in turn, look like those of one local object."""

    def __init__(self, *handles: Any) -> None:
        self.handles = cycle(handles)

    def __getattr__(self, method: str) -> Any:
        async def call(*arguments: Any) -> Any:
            return await getattr(next(self.handles), method).remote(*arguments)

        return call


def _backend(role: Role, services: LLMServices) -> Backend:
    if role in services.engines:
        return _Remote(*services.engines[role])
    from components.llm.chat_api import ChatApi

    return ChatApi(services.endpoints[role], services.llm.timeout_seconds)
