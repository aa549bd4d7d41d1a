"""Building a conversation. Instructions come from files; a comment is only ever a JSON string."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, get_args

import regex

from components.core.errors import UserError
from components.core.settings import fingerprint
from components.llm.calls import Messages
from components.llm.settings import Prompt, Role
from components.storage.filesystem import read_whole

BUNDLED = Path(__file__).parent / "prompts"
# The openings of chat templates' control tokens, such as <|im_end|>, </s> and [INST].
CONTROL_TOKEN = regex.compile(r"<(?=[^\s\d])|\[(?=/?[A-Z_]{3})")


class Prompts:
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
    ) -> Messages:
        """What all calls share comes first, because servers cache by prefix."""
        turns = [("system", self.texts[name])]
        for question, answer in examples:
            turns += [("user", _quoted(question)), ("assistant", _defused(answer))]
        turns.append(("user", _quoted(fields)))
        return [{"role": role, "content": content} for role, content in turns]


def _quoted(fields: dict[str, Any]) -> str:
    return _defused(json.dumps(fields, ensure_ascii=False))


def _defused(text: str) -> str:
    return CONTROL_TOKEN.sub(lambda opening: f"\\u{ord(opening[0]):04x}", text)


class Brief(NamedTuple):
    role: Role
    prompt: str
    """Its name and version."""
    messages: Messages
    subject: str = ""
    """The text that the LLM is to work on."""
    uses_given_pairs: bool = False
