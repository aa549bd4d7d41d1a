"""The steps in which a row gets text written for it. Each takes one row and gives rows back."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from components.core.rows import Row
from components.corpus.filters import LEXICON, SIDES, Rules
from components.corpus.lexicon import toxify
from components.corpus.pairs import new_row, persona_seeds
from components.corpus.prompts import PromptBuilder
from components.corpus.settings import CorpusSettings, Translation
from components.llm.calls import read_reply
from components.llm.ledger import LLMClient
from components.llm.prompting import TYPICAL_COMMENT, PromptRequest
from components.text.contacts import mask_contacts


@dataclass(frozen=True)
class Strategies:
    client: LLMClient
    prompts: PromptBuilder
    rules: Rules
    translation: Translation

    async def converse(self, row: Row) -> list[Row]:
        """A persona posts; the civil reply is the row's comment."""
        if row["strategy"] == "personas":
            await self._write(row, "neutral", self.prompts.post(row))
            if not row["dropped"]:
                await self._write(row, "neutral", self.prompts.reply(row["neutral"], row["lang"]))
        return [row]

    async def pair(self, row: Row) -> list[Row]:
        """Writes the side that is missing."""
        if row["dropped"] or row["strategy"] == "given":
            return [row]
        if row["strategy"] == "detoxify":
            await self._write(row, "neutral", self.prompts.detoxify(row["toxic"], row["lang"]))
        elif "toxify" in self.client.endpoints:
            await self._write(row, "toxic", self.prompts.toxify(row["neutral"], row["lang"]))
        else:
            twin = toxify(row["neutral"], self.prompts.wordlists[row["lang"]], self.prompts.seed)
            row.update(toxic=twin, dropped=None if twin else "no_word_list")
            row["models"].append(LEXICON)
        return [row]

    async def translate(self, row: Row) -> list[Row]:
        """The row, and for a verified pair its translations and round trips."""
        if not self.rules.is_verified(row):
            return [row]
        into, back_via = translation_targets(row, self.translation)
        derived = [self._translated(row, lang) for lang in into]
        derived += [self._round_trip(row, lang) for lang in back_via]
        return [row, *await asyncio.gather(*derived)]

    async def translate_labelled(self, row: Row) -> list[Row]:
        """Replaces the row's one side with its translation into the row's language."""
        side = "toxic" if row["toxic"] else "neutral"
        request = self.prompts.translate_labelled(row[side], row["lang"], toxic=side == "toxic")
        await self._write(row, side, request)
        return [row]

    async def _translated(self, pair: Row, lang: str) -> Row:
        row = _child(pair, f"{pair['id']}>{lang}", lang)
        await self._write(row, "neutral", self.prompts.translate(pair["neutral"], lang))
        if not row["dropped"]:
            request = self.prompts.translate_toxic(pair["toxic"], lang, row["neutral"])
            await self._write(row, "toxic", request)
        return row

    async def _round_trip(self, pair: Row, via: str) -> Row:
        row = await self._translated(pair, via)
        if row["dropped"]:
            # It is not in the row's language, whose word list could not check it.
            row.update(dict.fromkeys(SIDES))
        else:
            row = await self._translated(row, pair["lang"])
        row.update(id=f"{pair['id']}>{via}>{pair['lang']}", lang=pair["lang"], parent=pair["id"])
        return row | {"derivation": "back_translated"}

    async def _write(self, row: Row, side: str, request: PromptRequest) -> None:
        reply = await self.client.ask(request.role, request.messages)
        model = reply.model or self.client.endpoints[request.role].model
        for column, value in (("models", model), ("prompts", request.prompt), ("llm_sides", side)):
            if value not in row[column]:
                row[column].append(value)
        row["uses_given_pairs"] |= request.uses_given_pairs
        text, row["dropped"] = read_reply(reply, request.subject)
        if text is not None:
            row[side] = mask_contacts(text)


def translation_targets(row: Row, settings: Translation) -> tuple[list[str], list[str]]:
    """Personas write in each language themselves, and given pairs are only paraphrased."""
    spreads = row["strategy"] in ("toxify", "detoxify") and row["lang"] == settings.source_language
    into = settings.into if spreads else []
    return (
        [lang for lang in dict.fromkeys(into) if lang != row["lang"]],
        [lang for lang in dict.fromkeys(settings.back_via) if lang != row["lang"]],
    )


def factory_calls(
    inputs: Iterable[Row], settings: CorpusSettings, prompts: PromptBuilder
) -> Iterator[tuple[PromptRequest, int]]:
    """Those of the steps above, as if every row passed the checks that need a model."""
    rules = Rules(settings.screen, prompts.wordlists)
    rows = [(row, 1) for row in inputs] + [(row, 1) for row in persona_seeds(settings.personas)]
    for name, forum in settings.forums.items():
        rows.append((new_row("", forum.lang or "en", name, "toxify"), forum.max_comments))
    for row, times in rows:
        yield from ((request, times) for request in _requests(row, settings, prompts, rules))


def _requests(
    row: Row, settings: CorpusSettings, prompts: PromptBuilder, rules: Rules
) -> Iterator[PromptRequest]:
    text, lang = row["neutral"] or TYPICAL_COMMENT, row["lang"]
    if row["strategy"] != "given" and rules.comment_fault(text, lang):
        return
    if row["strategy"] == "personas":
        yield from (prompts.post(row), prompts.reply(text, lang))
    if row["strategy"] != "given":
        # A comment goes one way or the other. Without a classifier, either may be its way.
        yield prompts.toxify(text, lang)
    if row["strategy"] == "toxify":
        yield prompts.detoxify(text, lang)
    into, back_via = translation_targets(row, settings.translate)
    for target, trips in Counter(into + back_via + [lang] * len(back_via)).items():
        yield from [
            prompts.translate(text, target),
            prompts.translate_toxic(text, target, text),
        ] * trips


def _child(pair: Row, id: str, lang: str) -> Row:
    history = {"models": [*pair["models"]], "prompts": [*pair["prompts"]], "parent": pair["id"]}
    return new_row(
        id,
        lang,
        pair["source"],
        pair["strategy"],
        derivation="translated",
        uses_given_pairs=pair["uses_given_pairs"],
        **history,
    )
