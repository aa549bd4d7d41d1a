"""Building a conversation, and what it would cost.

Instructions come from files; a comment is only ever a JSON string.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, get_args

import regex

from components.core.errors import UserError
from components.core.settings import fingerprint
from components.llm.calls import Messages, Request
from components.llm.settings import Endpoint, Prompt, Role
from components.storage.filesystem import read_whole

BUNDLED = Path(__file__).parent / "prompts"
# The openings of chat templates' control tokens, such as <|im_end|>, </s> and [INST].
CONTROL_TOKEN = regex.compile(r"<(?=[^\s\d])|\[(?=/?[A-Z_]{3})")
BYTES_PER_TOKEN = 3.5
# Stands for text that is not scraped or written yet.
TYPICAL_COMMENT = "word " * 30


class PromptTemplates:
    def __init__(self, replacements: Mapping[Prompt, str]) -> None:
        self.texts: dict[Prompt, str] = {}
        for name in get_args(Prompt):
            path = replacements.get(name, str(BUNDLED / f"{name}.txt"))
            self.texts[name] = "\n".join(read_whole(path).strip().splitlines())
            if not self.texts[name]:
                raise UserError(f"The prompt {path} is empty.")
        self.versions = {name: f"{name}@{fingerprint(t)[:8]}" for name, t in self.texts.items()}

    def conversation(
        self,
        name: Prompt,
        fields: dict[str, Any],
        examples: Sequence[tuple[dict[str, Any], str]] = (),
        rules: str = "",
    ) -> Messages:
        """What all calls share comes first, because servers cache by prefix."""
        turns = [("system", f"{self.texts[name]}\n{_defused(rules)}".strip())]
        for question, answer in examples:
            turns += [("user", _quoted(question)), ("assistant", _defused(answer))]
        turns.append(("user", _quoted(fields)))
        return [{"role": role, "content": content} for role, content in turns]


class PromptRequest(NamedTuple):
    role: Role
    prompt: str
    """Its name and version."""
    messages: Messages
    subject: str = ""
    """The text that the LLM is to work on."""
    uses_given_pairs: bool = False
    answer_tokens: int | None = None
    """How many are likely. By default, a few more than the subject has."""


class LLMCalls(NamedTuple):
    endpoints: Mapping[Role, Endpoint]
    requests: Iterable[tuple[PromptRequest, int]]
    """Each with how often it is made. One whose role has no endpoint is not made."""


def _quoted(fields: dict[str, Any]) -> str:
    return _defused(json.dumps(fields, ensure_ascii=False))


def _defused(text: str) -> str:
    return CONTROL_TOKEN.sub(lambda opening: f"\\u{ord(opening[0]):04x}", text)


@dataclass
class CostEstimate:
    calls: int = 0
    likely_cost: float = 0
    worst_cost: float = 0

    def add(self, request: PromptRequest, endpoint: Endpoint, times: int) -> None:
        """As if it were not in the journal."""
        self.calls += times
        if endpoint.price:
            asked = (
                sum(len(turn["content"].encode()) for turn in request.messages) / BYTES_PER_TOKEN
            )
            subject = len((request.subject or TYPICAL_COMMENT).encode()) / BYTES_PER_TOKEN
            answered = request.answer_tokens or 1.3 * subject
            most = Request(request.messages, 0, endpoint.max_tokens).most_input_tokens
            self.likely_cost += times * endpoint.price.of(asked, answered)
            self.worst_cost += times * endpoint.price.of(most, endpoint.max_tokens)
