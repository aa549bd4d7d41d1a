"""The actors that call an LLM or hold one. All of them share one ledger."""

import asyncio
import json
import os
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import cycle
from typing import Any, Literal

import pyarrow as pa
import ray
from pydantic import SecretStr

from actors.base import Actor, use_threads
from actors.ledger import LedgerClient
from components.corpus.filters import Rules
from components.corpus.pairs import as_table
from components.corpus.prompts import PromptBuilder
from components.corpus.settings import Translation
from components.corpus.strategies import Strategies
from components.llm.calls import Backend, Reply, Request, read_reply
from components.llm.ledger import LLMClient, all_settled
from components.llm.settings import Endpoint, LLMSettings, Role
from components.rating.asking import Questions, Rater

Step = Literal["converse", "pair", "translate", "translate_labelled"]

SECONDS_TO_GATHER = 0.05


@dataclass(frozen=True)
class LLMServices:
    llm: LLMSettings
    endpoints: Mapping[Role, Endpoint]
    ledger: Any
    engines: Mapping[Role, list[Any]]
    keys: Mapping[str, SecretStr]
    """The driver's, by their variables. In a runtime environment, Ray would show and log them."""


class WritingActor(Actor):
    def __init__(
        self,
        step: Step,
        services: LLMServices,
        prompts: PromptBuilder,
        rules: Rules,
        translation: Translation,
    ) -> None:
        self.step = getattr(Strategies(_client(services), prompts, rules, translation), step)

    async def __call__(self, table: pa.Table) -> pa.Table:
        results = await all_settled(map(self.step, table.to_pylist()))
        return as_table([row for rows in results for row in rows])


class ChatActor(Actor):
    """For each row's `role`, `messages` and `subject`, the reply's `text` or its `fault`."""

    def __init__(self, services: LLMServices) -> None:
        self.client = _client(services)

    async def __call__(self, table: pa.Table) -> pa.Table:
        return pa.Table.from_pylist(await all_settled(map(self._ask, table.to_pylist())))

    async def _ask(self, row: dict[str, Any]) -> dict[str, str]:
        reply = await self.client.ask(row["role"], json.loads(row["messages"]))
        text, fault = read_reply(reply, row["subject"])
        return {"text": text or "", "fault": fault or ""}


class RatingActor(Actor):
    """For each row's `text`, its `answer` as JSON, or its `fault`."""

    def __init__(self, services: LLMServices, questions: Questions, batch_size: int) -> None:
        self.rater = Rater(_client(services), questions, batch_size)

    async def __call__(self, table: pa.Table) -> pa.Table:
        replies = await self.answer(table["text"].to_pylist())
        rows = [{"answer": reply.text or "", "fault": reply.fault or ""} for reply in replies]
        return pa.Table.from_pylist(rows)

    async def answer(self, texts: list[str]) -> list[Reply]:
        return await self.rater.rate(texts)


class PhrasebookActor(RatingActor):
    """Each `text` is a language's code."""

    async def answer(self, texts: list[str]) -> list[Reply]:
        return await all_settled(map(self.rater.draft_phrasebook, texts))


class _Remote:
    """Makes the methods of Ray actors, taken in turn, look like those of one local object."""

    def __init__(self, *handles: Any) -> None:
        self.handles = cycle(handles)

    def __getattr__(self, method: str) -> Any:
        async def call(*arguments: Any) -> Any:
            return await getattr(next(self.handles), method).remote(*arguments)

        return call


def _client(services: LLMServices) -> LLMClient:
    os.environ.update({name: key.get_secret_value() for name, key in services.keys.items()})
    backends = {role: _backend(role, services) for role in services.endpoints}
    name = str(ray.get_runtime_context().get_actor_id())
    return LLMClient(
        name, LedgerClient(services.ledger), services.llm, services.endpoints, backends
    )


def _backend(role: Role, services: LLMServices) -> Backend:
    if role in services.engines:
        return _Remote(*services.engines[role])
    from components.llm.chat_api import ChatApi

    return ChatApi(services.endpoints[role], services.llm.timeout_seconds)


class EngineActor:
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
