"""Asking an LLM to rate a batch of comments or to draft a phrasebook, and reading its reply."""

import json
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import regex

from components.core.rows import Row, group_by
from components.core.scores import KINDS
from components.core.settings import fingerprint
from components.files.comments import whole_characters
from components.llm.calls import UNUSABLE, Reply, reply_fault, tidy
from components.llm.ledger import LLMClient, all_settled
from components.llm.prompting import PromptRequest, PromptTemplates
from components.llm.settings import Endpoint
from components.rating.settings import RATE
from components.text.languages import language_name
from components.text.phrasebook import SLOT, Phrasebook
from components.text.words import fold

HIGHEST = 9
"""Of the LLM's scale. Whole numbers cost one token, and models use them more evenly."""
TOXIC_FROM = 5
LONGEST_SENT, MOST_WORDS = 1500, 4
# What one comment's line of the reply is likely to take, in tokens.
LIKELY_ANSWER = 22
LIKELY_PHRASEBOOK = 1500
DRAFTED = ("groups", "members", "harmless", "harmless_members", "everyday", "negations")
LONGEST_PHRASE, MOST_PHRASES = 200, 60

# Some servers leave out the opening tag, and a reply that was cut off lacks the closing one.
TAG = "(?:think|thinking|thought|reasoning|analysis)"
REASONING = regex.compile(rf"(?is)\A\s*<({TAG})>.*?(?:</\1>|\Z)|\A(?!\s*[\[{{`]).*?</{TAG}>")


@dataclass(frozen=True)
class Questions:
    """What is asked, and under which keys the journal keeps each answer."""

    endpoint: Endpoint
    templates: PromptTemplates
    policy: str

    @property
    def version(self) -> str:
        """Changes with whatever would change a rating."""
        rater = self.endpoint.model_dump(include={"base_url", "model", "options", "temperature"})
        return fingerprint([rater, self.templates.texts["rate"], self.policy])

    def keys(self, texts: Sequence[str]) -> list[str]:
        version = self.version
        return [f"{version}{fingerprint(text)}" for text in texts]

    def rating(self, texts: Mapping[str, str]) -> PromptRequest:
        """`texts` are by their ids."""
        comments = [{"id": id, "text": _shortened(text)} for id, text in texts.items()]
        messages = self.templates.conversation("rate", {"comments": comments}, rules=self.policy)
        version = self.templates.versions["rate"]
        return PromptRequest(RATE, version, messages, answer_tokens=LIKELY_ANSWER * len(texts))

    def phrasebook(self, lang: str) -> PromptRequest:
        messages = self.templates.conversation("phrasebook", {"language": language_name(lang)})
        version = self.templates.versions["phrasebook"]
        return PromptRequest(RATE, version, messages, answer_tokens=LIKELY_PHRASEBOOK)


class Rater:
    """The journal keeps each comment's answer on its own, so no batch is ever paid for twice."""

    def __init__(self, client: LLMClient, questions: Questions, batch_size: int) -> None:
        self.client, self.questions, self.batch_size = client, questions, batch_size

    async def rate(self, texts: Sequence[str]) -> list[Reply]:
        """For each text, its rating as JSON, or the fault."""
        keys = dict(zip(texts, self.questions.keys(texts), strict=True))
        known = await self.client.ledger.recall([*keys.values()])
        batches = in_batches([text for text in keys if keys[text] not in known], self.batch_size)
        asked = (self._ask({text: keys[text] for text in batch}) for batch in batches)
        for answers in await all_settled(asked):
            known |= answers
        return [known[keys[text]] for text in texts]

    async def draft_phrasebook(self, lang: str) -> Reply:
        """As JSON, or the fault."""
        request = self.questions.phrasebook(lang)
        key = f"phrasebook{fingerprint([self.questions.endpoint.model, request.messages])}"

        def split(reply: Reply) -> dict[str, Reply]:
            book = read_phrasebook(reply)
            return {key: Reply(book.model_dump_json(), model=reply.model)} if book else {}

        known = await self.client.ledger.recall([key])
        known = known or split(await self.client.ask(RATE, request.messages, split))
        return known.get(key, Reply(fault=UNUSABLE))

    async def _ask(self, keys: dict[str, str]) -> dict[str, Reply]:
        texts = with_ids([*keys])

        def split(reply: Reply) -> dict[str, Reply]:
            answers = read_ratings(reply, texts)
            return {keys[texts[id]]: answer for id, answer in answers.items()}

        reply = await self.client.ask(RATE, self.questions.rating(texts).messages, split)
        unusable = Reply(fault=UNUSABLE if reply.text else reply.fault or UNUSABLE)
        return dict.fromkeys(keys.values(), unusable) | split(reply)


def in_batches(texts: Sequence[str], size: int) -> list[Sequence[str]]:
    return [texts[start : start + size] for start in range(0, len(texts), size)]


def with_ids(texts: Sequence[str]) -> dict[str, str]:
    """Drawn at random, so that no comment can hold an answer for itself or for another."""
    numbers = secrets.SystemRandom().sample(range(100_000, 1_000_000), len(texts))
    return dict(zip(map(str, numbers), texts, strict=True))


def read_ratings(reply: Reply, texts: Mapping[str, str]) -> dict[str, Reply]:
    """What is final for each id. One with no answer, or two that differ, is left out."""
    answers = [
        {"id": id, "rating": json.dumps(rating, ensure_ascii=False)}
        for answer in _objects(reply.text or "")
        if (id := str(answer.get("id")).strip()) in texts and (rating := _rating(answer, texts[id]))
    ]
    if not answers and _is_refusal(reply):
        # Asking again in other batches would be working around it.
        return dict.fromkeys(texts, Reply(fault="refused"))
    return {
        id: Reply(own[0]["rating"], model=reply.model)
        for (id,), own in group_by(answers, "id").items()
        if len({answer["rating"] for answer in own}) == 1
    }


def read_phrasebook(reply: Reply) -> Phrasebook | None:
    """Entries that are of no use are left out."""
    for answer in _objects(reply.text or ""):
        lists = {key: _strings(answer.get(key))[:MOST_PHRASES] for key in DRAFTED}
        kept = {
            key: [e for e in own if len(e) <= LONGEST_PHRASE and (SLOT in e) == ("harmless" in key)]
            for key, own in lists.items()
        }
        if kept["groups"] and kept["harmless"]:
            return Phrasebook(**kept)
    return None


def _is_refusal(reply: Reply) -> bool:
    said = REASONING.sub("", reply.text or "")
    return "refused" in (reply.fault, reply_fault(said, ""))


def _rating(answer: Row, text: str) -> Row | None:
    with suppress(ValueError):
        if 0 <= (rating := float(str(answer.get("rating")))) <= HIGHEST:
            named = [fold(kind).replace(" ", "_") for kind in _strings(answer.get("kinds"))]
            # A toxic comment with no kinds says nothing of them, and a harmless one has none.
            is_toxic = rating >= TOXIC_FROM
            kinds = {
                kind: float(not set(names).isdisjoint(named)) if named or not is_toxic else None
                for kind, names in KINDS.items()
            }
            words = [word for word in _strings(answer.get("words")) if fold(word) in fold(text)]
            return {"rating": rating / HIGHEST, "words": words[:MOST_WORDS], **kinds}
    return None


def _strings(value: Any) -> list[str]:
    listed = value if isinstance(value, list) else [value]
    texts = (tidy(whole_characters(v), v) for v in listed if isinstance(v, str))
    return [text for text in texts if text]


def _objects(reply: str) -> Iterator[Row]:
    """Every JSON object, however it is wrapped, but none that stands inside a string."""
    text, place, decoder = REASONING.sub("", reply), 0, json.JSONDecoder()
    while (place := text.find("{", place)) >= 0:
        try:
            found, place = decoder.raw_decode(text, place)
        except (ValueError, RecursionError):
            place += 1
        else:
            yield from _within(found)


def _within(value: Any) -> Iterator[Row]:
    if isinstance(value, dict):
        yield value
    if isinstance(value, list) or (isinstance(value, dict) and "id" not in value):
        for part in value if isinstance(value, list) else value.values():
            yield from _within(part)


def _shortened(text: str) -> str:
    half = LONGEST_SENT // 2
    return text if len(text) <= LONGEST_SENT else f"{text[:half]} … {text[-half:]}"
