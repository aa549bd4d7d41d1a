"""An OpenAI-compatible chat endpoint. A bad reply costs one row; a bad set-up stops the run."""

import os
from typing import Any, NamedTuple

import openai

from components.corpus.settings import LLMSettings
from components.errors import UserError
from components.files.cells import as_text

# DeepSeek and Qwen refuse with status 400, and tell a refusal apart only in the message.
REFUSAL_MARKS = ("content_filter", "content exists risk", "data_inspection", "datainspection")
NO_BALANCE_MARKS = ("arrearage", "insufficient_quota")


class Reply(NamedTuple):
    text: str | None = None
    fault: str | None = None


class ChatEndpoint:
    def __init__(self, settings: LLMSettings) -> None:
        self.settings = settings
        self.model = str(settings.model)
        self.client = openai.OpenAI(
            base_url=settings.base_url,
            api_key=os.getenv(settings.api_key_env) or "none",
            timeout=settings.timeout_seconds,
            max_retries=settings.retries,
        )

    def ask(self, instructions: str, request: str) -> Reply:
        try:
            completion = self.client.chat.completions.create(
                model=self.model,
                messages=[
                    {"role": "system", "content": instructions},
                    {"role": "user", "content": request},
                ],
                temperature=self.settings.temperature,
                max_tokens=self.settings.max_tokens,
            )
            return _read(completion.choices[0])
        except openai.APIStatusError as error:
            return Reply(fault=self._fault(error))
        except openai.APITimeoutError:
            return Reply(fault="timed_out")
        except openai.APIConnectionError:
            raise UserError(f"Cannot reach the LLM at {self.settings.base_url}.") from None
        except (AttributeError, LookupError, TypeError, ValueError):
            # The SDK does not validate replies, so a wrong shape shows up on first use.
            return Reply(fault="malformed_reply")

    def _fault(self, error: openai.APIStatusError) -> str:
        # The server's words can quote the key, so they are matched and never shown.
        said, status, url = error.message.lower(), error.status_code, self.settings.base_url
        if any(mark in said for mark in REFUSAL_MARKS):
            return "refused"
        if status == 402 or any(mark in said for mark in NO_BALANCE_MARKS):
            raise UserError(f"The account at {url} has no balance left.") from None
        if status in (401, 403):
            raise UserError(f"{url} rejected the key in ${self.settings.api_key_env}.") from None
        if status == 404:
            raise UserError(f"{url} has no chat model '{self.model}'.") from None
        return f"http_{status}"


def _read(choice: Any) -> Reply:
    if choice.finish_reason == "content_filter" or choice.message.refusal:
        return Reply(fault="refused")
    if choice.finish_reason == "length":
        return Reply(fault="cut_off")
    text = as_text(choice.message.content).strip()
    return Reply(text) if text else Reply(fault="empty_reply")
