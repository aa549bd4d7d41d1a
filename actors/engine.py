"""The actor that holds a local LLM."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from actors.base import use_threads
from components.llm.calls import Reply, Request
from components.llm.settings import Endpoint

SECONDS_TO_GATHER = 0.05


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
