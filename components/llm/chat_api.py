"""The `openai` backend. A bad reply costs one row; a bad set-up stops the run."""

import asyncio
import json
import os
import time
from typing import Any

import openai

from components.errors import UserError
from components.files.cells import as_text
from components.llm.caller import UNREACHABLE
from components.llm.calls import Reply, Request, TryAgain
from components.llm.settings import Endpoint

# DeepSeek and Qwen refuse with status 400, and tell a refusal apart only in the message.
REFUSAL_MARKS = ("content_filter", "content exists risk", "data_inspection", "datainspection")
TOO_LONG_MARKS = ("context length", "context size", "context_length", "range of input length")
UNFINISHED = ("insufficient_system_resource", "aborted")
LONGEST_RETRY_AFTER = 600.0
SECONDS_BETWEEN_STARTS = 0.0025
FREE = (0, 0)


class ChatApi:
    def __init__(self, endpoint: Endpoint, timeout: float) -> None:
        self.endpoint = endpoint
        self.timeout = timeout
        self.client: openai.AsyncOpenAI | None = None
        self.last_start = 0.0

    async def complete(self, request: Request) -> Reply:
        await self._stagger()
        body = self.endpoint.options | {"model": self.endpoint.model} | request._asdict()
        try:
            # On the whole call, since a server's keep-alive bytes would defeat a read time-out.
            async with asyncio.timeout(self.timeout):
                # The SDK's typed `create` costs more CPU than all the rest of a call.
                answer = await self._connect().post("/chat/completions", body=body, cast_to=str)
        except openai.APIStatusError as error:
            return Reply(fault=self._fault(error), tokens=FREE)
        except TimeoutError:
            raise TryAgain("timed_out", billed=True) from None
        except openai.APIConnectionError as error:
            if type(error.__cause__).__name__ in ("ConnectError", "ConnectTimeout"):
                raise TryAgain(UNREACHABLE) from None
            raise TryAgain("connection_lost", billed=True) from None
        if not answer.strip():
            # DeepSeek closes a request that waited too long after sending only blank lines.
            raise TryAgain("empty_reply")
        return _read(answer)

    async def check(self) -> None:
        """Finds a wrong URL or key with a request that costs nothing."""
        endpoint = self.endpoint
        if endpoint.is_hosted and not os.getenv(endpoint.api_key_env):
            raise UserError(f"{endpoint.base_url} needs a key in ${endpoint.api_key_env}.")
        try:
            async with self._connect() as client:
                await client.get("/models", cast_to=str, options={"timeout": 30})
        except openai.APIConnectionError:
            raise UserError(f"Cannot reach the LLM at {endpoint.base_url}.") from None
        except openai.AuthenticationError as error:
            self._fault(error)
        except openai.APIStatusError:
            pass  # Not every server lists its models.

    async def _stagger(self) -> None:
        """Calls that start together end together, and then all wait for this process's one core."""
        now = time.monotonic()
        self.last_start = max(now, self.last_start + SECONDS_BETWEEN_STARTS)
        await asyncio.sleep(self.last_start - now)

    def _connect(self) -> openai.AsyncOpenAI:
        if self.client is None:
            self.client = openai.AsyncOpenAI(
                base_url=self.endpoint.base_url,
                api_key=os.getenv(self.endpoint.api_key_env, "").strip() or "none",
                timeout=None,
                max_retries=0,
                http_client=openai.DefaultAioHttpClient(trust_env=self.endpoint.is_remote),
            )
        return self.client

    def _fault(self, error: openai.APIStatusError) -> str:
        # The server's words can quote the key, so they are matched and never shown.
        said, status, endpoint = error.message.lower(), error.status_code, self.endpoint
        # Qwen gives OpenAI's billing code, in other words, to its limit on tokens a minute.
        billing = "insufficient_quota" in said and "aliyuncs" not in str(endpoint.base_url)
        if status == 402 or "arrearage" in said or billing:
            raise UserError(f"The account at {endpoint.base_url} has no balance left.") from None
        if any(mark in said for mark in REFUSAL_MARKS):
            return "refused"
        if status in (401, 403):
            key = endpoint.api_key_env
            raise UserError(f"{endpoint.base_url} rejected the key in ${key}.") from None
        if status == 404:
            raise UserError(
                f"{endpoint.base_url} has no chat model '{endpoint.model}'. Check llm.model, and "
                "whether llm.base_url should end in /v1."
            ) from None
        if status == 413 or any(mark in said for mark in TOO_LONG_MARKS):
            return "too_long"
        if status in (408, 409, 429) or status >= 500:
            raise TryAgain(f"http_{status}", after=_retry_after(error)) from None
        return f"http_{status}"


def _retry_after(error: openai.APIStatusError) -> float | None:
    try:
        return max(0.0, min(LONGEST_RETRY_AFTER, float(error.response.headers["retry-after"])))
    except (KeyError, ValueError):
        return None


def _read(answer: str) -> Reply:
    try:
        body = json.loads(answer)
        choice = body["choices"][0]
        finish, message = choice.get("finish_reason"), choice.get("message") or {}
        about = Reply(model=as_text(body.get("model")) or None, tokens=_tokens(body.get("usage")))
        if finish in UNFINISHED:
            raise TryAgain(finish, billed=True)
        if finish == "content_filter" or message.get("refusal"):
            return about._replace(fault="refused")
        if finish == "length":
            return about._replace(fault="cut_off")
        text = as_text(message["content"]).strip()
    except (AttributeError, LookupError, TypeError, ValueError):
        return Reply(fault="malformed_reply")
    return about._replace(text=text) if text else about._replace(fault="empty_reply")


def _tokens(usage: Any) -> tuple[int, int] | None:
    asked, answered = ((usage or {}).get(f"{part}_tokens") for part in ("prompt", "completion"))
    if isinstance(asked, int) and isinstance(answered, int) and asked > 0 and answered >= 0:
        return asked, answered
    return None
