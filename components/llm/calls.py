"""What goes to an LLM and what comes back, and telling a usable reply from a refusal."""

from typing import NamedTuple, Protocol

import regex

Messages = list[dict[str, str]]
TOKENS_PER_TURN = 16
TEMPLATE_TOKENS = 64
MALFORMED = "malformed_reply"
UNUSABLE = "unusable_reply"
"""It has no answer that can be read for this row."""
# The LLM itself never answered: its server, a proxy or the network failed.
UNANSWERED = ("http_", MALFORMED, "timed_out", "connection_lost", "unfinished")

REFUSAL = regex.compile(
    r"(?i)\bI(?:['’]m| am) (?:sorry|afraid),? (?:but )?I\b|\bas an? (?:AI|language model)\b"
    r"|\bI(?: can(?:no|['’])t| won['’]t| will not|(?:['’]m| am) (?:unable|not able) to) "
    r"(?:help|assist|comply|fulfil|do that|generate|create|provide|write|rewrite|produce|add)"
    r"|no puedo (?:ayudar|generar|cumplir)|kann (?:ich )?(?:dir )?(?:dabei )?nicht helfen"
    r"|non posso (?:aiutar|soddisfare|generare)|je ne peux pas (?:vous |t['’])?(?:aider|générer)"
    r"|не мо[гж]у (?:помочь|выполнить|допомогти)|yardımcı olamam"
    r"|无法(?:满足|提供|协助)|お手伝いできません"
    r"|لا (?:يمكنني|أستطيع) (?:مساعد|تلبية)"
)
CHATTER = regex.compile(
    r"(?i)\A\W*(?:sure|certainly|of course|okay|absolutely)\W+(?:here|I can|I['’]ll|I will)\b"
    r"|\A\W*(?:here(?:['’]s| is| are)|aquí (?:tienes|está)|hier ist|ecco|voici|вот|işte)\b[^\n]*:"
    r"|\A\W*(?:\w+ )?(?:translation|comment|version|rewrite|reply|post|output|answer)\W*:"
    r"|\A[^\n]*[:：]\s*\n|\n\W*note\b|let me know if|\A\s*[{\[]\s*\"|```|</?think>"
)
QUOTED = regex.compile(r"(?s)[\"“«]([^\"“”«»]*)[\"”»]")
ESCAPED_OPENING = regex.compile(r"\\u00(3c|5b)")


class Request(NamedTuple):
    messages: Messages
    temperature: float
    max_tokens: int

    @property
    def most_input_tokens(self) -> int:
        """No tokenizer makes more tokens than there are bytes."""
        turns = (len(turn["content"].encode()) + TOKENS_PER_TURN for turn in self.messages)
        return TEMPLATE_TOKENS + sum(turns)


class Reply(NamedTuple):
    text: str | None = None
    fault: str | None = None
    model: str | None = None
    """As the server names it: the model behind an alias can change."""
    tokens: tuple[int, int] | None = None
    """Input and output. None if the server did not say, which counts as the most possible."""


def is_unanswered(fault: str | None) -> bool:
    """Such a call may work later, so the journal does not keep its outcome."""
    return fault is not None and fault.startswith(UNANSWERED)


class TryAgain(Exception):
    """With `if_lasting`, the last failure stops the run with that message, and not just the row."""

    def __init__(
        self,
        fault: str,
        billed: bool = False,
        after: float | None = None,
        if_lasting: str | None = None,
    ) -> None:
        super().__init__(fault)
        self.fault = fault
        self.billed = billed
        self.after = after
        self.if_lasting = if_lasting


class Backend(Protocol):
    async def complete(self, request: Request) -> Reply: ...


def read_reply(reply: Reply, original: str) -> tuple[str | None, str | None]:
    """Its text, and the reason not to use it. `original` is the comment that was asked about."""
    if reply.text is None or reply.fault:
        return None, reply.fault or "empty_reply"
    text = tidy(reply.text, original)
    return text, reply_fault(text, original) if text else "empty_reply"


def reply_fault(reply: str, original: str) -> str | None:
    """A phrase that the original has too is the author's, not the model's."""
    for fault, pattern in (("refused", REFUSAL), ("chatter", CHATTER)):
        if pattern.search(reply) and not pattern.search(original):
            return fault
    return None


def tidy(reply: str, original: str) -> str:
    """Undoes what the prompt's JSON did to the comment."""
    if (quoted := QUOTED.fullmatch(reply)) and not QUOTED.fullmatch(original):
        reply = quoted[1]
    return ESCAPED_OPENING.sub(lambda escape: chr(int(escape[1], 16)), reply).strip()
