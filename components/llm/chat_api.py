"""The `openai` backend. A bad reply costs one row; a bad set-up stops the run."""

import asyncio
import json
import os
import re
import time
from typing import Any

import openai

from components.core.errors import UserError
from components.files.comments import as_text
from components.llm.calls import MALFORMED, Reply, Request, TryAgain
from components.llm.settings import Endpoint

# Servers share a few statuses among many causes, and tell them apart only in their words.
REFUSAL = re.compile(r"content_filter|content exists risk|data_?inspection")
TOO_LONG = re.compile(r"context[ _](length|size)|range of input length")
NO_BALANCE = re.compile(r"arrearage|billoverdue")
NO_QUOTA = re.compile(r"insufficient_quota|allocationquota|free allocated quota")
# Qwen gives the code of a spent quota to its limit on tokens a minute too.
TOKEN_RATE = re.compile(r"#token-limit|increase your quota limit")
NO_MODEL = re.compile(
    r"supported api model names|model[ _]not[ _](exist|found|supported)"
    r"|(invalid|unknown|unsupported|not a valid) model\b|model \S+ (does not exist|not found)"
)
KEY_LIKE = re.compile(r"\bsk-\S+|\S*\*{3}\S*")
LONGEST_QUOTE = 300
UNFINISHED = ("insufficient_system_resource", "aborted", "error")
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
            return self._failure(error.status_code, error.body, _retry_after(error))
        except TimeoutError:
            raise TryAgain("timed_out", billed=True) from None
        except openai.APIConnectionError as error:
            if type(error.__cause__).__name__ in ("ConnectError", "ConnectTimeout"):
                raise TryAgain("unreachable", if_lasting=self._unreachable) from None
            raise TryAgain("connection_lost", billed=True) from None
        if not answer.strip():
            # DeepSeek closes a request that waited too long after sending only blank lines.
            raise TryAgain("connection_lost")
        try:
            document = json.loads(answer)
            if not document.get("choices") and (problem := document.get("error")):
                # A proxy that has already sent status 200 can report a failure only in the body.
                return self._failure(_status_in(problem), problem)
            return _read(document)
        except (AttributeError, LookupError, TypeError, ValueError):
            return Reply(fault=MALFORMED)

    async def check(self) -> None:
        """Finds a wrong URL or key with a request that costs nothing."""
        endpoint = self.endpoint
        # A proxy on this machine may add the key itself.
        if endpoint.is_hosted and endpoint.is_remote and not self._key:
            raise UserError(f"{endpoint.base_url} needs a key in ${endpoint.api_key_env}.")
        await self.models()

    async def models(self) -> list[str]:
        """Those that the server lists. Not every server does."""
        try:
            async with self._connect() as client:
                listing = await client.get("/models", cast_to=str, options={"timeout": 30})
            return [str(model["id"]) for model in json.loads(listing)["data"]]
        except openai.APIConnectionError:
            raise UserError(self._unreachable) from None
        except openai.AuthenticationError as error:
            self._failure(error.status_code, error.body)
        except (openai.APIStatusError, LookupError, TypeError, ValueError):
            pass
        return []

    @property
    def _key(self) -> str:
        return os.getenv(self.endpoint.api_key_env, "").strip()

    @property
    def _unreachable(self) -> str:
        return f"Cannot reach the LLM at {self.endpoint.base_url}."

    async def _stagger(self) -> None:
        """Calls that start together end together, and then all wait for this process's one core."""
        now = time.monotonic()
        self.last_start = max(now, self.last_start + SECONDS_BETWEEN_STARTS)
        await asyncio.sleep(self.last_start - now)

    def _connect(self) -> openai.AsyncOpenAI:
        if self.client is None:
            self.client = openai.AsyncOpenAI(
                base_url=self.endpoint.base_url,
                api_key=self._key or "none",
                timeout=None,
                max_retries=0,
                http_client=openai.DefaultAioHttpClient(trust_env=self.endpoint.is_remote),
            )
        return self.client

    def _failure(self, status: int, problem: object, retry_after: float | None = None) -> Reply:
        """The fault of one row. Raises if the call should be repeated, or the run stopped."""
        said, endpoint = str(problem).lower(), self.endpoint
        url, quote = endpoint.base_url, self._quote(problem)
        if status == 402 or NO_BALANCE.search(said):
            raise UserError(f"The account at {url} has no balance left.{quote}") from None
        if NO_QUOTA.search(said):
            spent = f"The account at {url} has used up its quota, or has no balance left.{quote}"
            if status == 429 and TOKEN_RATE.search(said) and "free" not in said:
                raise TryAgain("http_429", after=retry_after, if_lasting=spent) from None
            raise UserError(spent) from None
        if REFUSAL.search(said):
            return Reply(fault="refused", tokens=FREE)
        if status == 404 or NO_MODEL.search(said):
            hint = ", and whether llm.base_url should end in /v1" if status == 404 else ""
            raise UserError(
                f"{url} has no chat model '{endpoint.model}'. Check llm.model{hint}.{quote}"
            ) from None
        if status in (401, 403):
            # With 401 a server may show any part of the key. With 403 it says what is forbidden.
            why = quote if status == 403 else ""
            raise UserError(f"{url} rejected the key in ${endpoint.api_key_env}.{why}") from None
        if status == 413 or TOO_LONG.search(said):
            return Reply(fault="too_long", tokens=FREE)
        if status in (408, 409, 429) or status >= 500:
            raise TryAgain(f"http_{status}", after=retry_after) from None
        return Reply(fault=MALFORMED if status == 200 else f"http_{status}", tokens=FREE)

    def _quote(self, problem: object) -> str:
        """The server's words on one line, without the key."""
        message = problem.get("message", problem) if isinstance(problem, dict) else problem
        words = " ".join(str(message or "").split())
        words = KEY_LIKE.sub("[key]", words.replace(self._key, "[key]") if self._key else words)
        return f" The server says: {words[:LONGEST_QUOTE]!r}" if words else ""


def _status_in(problem: object) -> int:
    code = str(problem.get("code")) if isinstance(problem, dict) else ""
    return int(code) if re.fullmatch(r"[45]\d\d", code) else 200


def _retry_after(error: openai.APIStatusError) -> float | None:
    try:
        return max(0.0, min(LONGEST_RETRY_AFTER, float(error.response.headers["retry-after"])))
    except (KeyError, ValueError):
        return None


def _read(body: Any) -> Reply:
    choice = body["choices"][0]
    finish, message = choice.get("finish_reason"), choice.get("message") or {}
    about = Reply(model=as_text(body.get("model")) or None, tokens=_tokens(body.get("usage")))
    if finish in UNFINISHED:
        raise TryAgain("unfinished", billed=True)
    if finish == "content_filter" or message.get("refusal"):
        return about._replace(fault="refused")
    if finish == "length":
        # The first answers of a batch are still good.
        return about._replace(fault="cut_off", text=as_text(message.get("content")) or None)
    text = as_text(message["content"]).strip()
    return about._replace(text=text) if text else about._replace(fault="empty_reply")


def _tokens(usage: Any) -> tuple[int, int] | None:
    asked, answered = ((usage or {}).get(f"{part}_tokens") for part in ("prompt", "completion"))
    if isinstance(asked, int) and isinstance(answered, int) and asked > 0 and answered >= 0:
        return asked, answered
    return None
