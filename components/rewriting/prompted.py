"""What an LLM is asked when it rewrites: SVATS's structured prompt, and back-translation."""

from collections.abc import Iterator, Sequence

import numpy as np

from components.core.rows import Row, group_by
from components.corpus.prompts import PromptBuilder
from components.llm.prompting import PromptRequest, PromptTemplates
from components.rewriting.editor import SpellingIndex
from components.text.contacts import mask_contacts

RETRIEVED = 4


class ExampleIndex:
    """The pairs of one language, found by the likeness of their spelling."""

    def __init__(self, pairs: Sequence[Row]) -> None:
        self.pairs = list({pair["id"]: pair for pair in pairs}.values())
        texts = (pair["toxic"] for pair in self.pairs)
        self.index = SpellingIndex(texts, ngram_range=(2, 5), sublinear_tf=True)

    def nearest(self, text: str) -> list[tuple[str, str]]:
        """The very nearest comes last, next to the question."""
        nearness = self.index.nearness(text)
        chosen = (self.pairs[index] for index in np.argsort(nearness, kind="stable")[-RETRIEVED:])
        return [(pair["toxic"], pair["neutral"]) for pair in chosen]


class RewritingPrompts:
    def __init__(self, templates: PromptTemplates, pairs: Sequence[Row]) -> None:
        self.prompts = PromptBuilder(templates, {}, {}, 0)
        self.pairs = group_by(pairs, "lang")
        self.examples: dict[str, ExampleIndex] = {}

    def structured(self, row: Row) -> PromptRequest:
        text, lang = mask_contacts(row["toxic"]), row["lang"]
        if (lang,) in self.pairs and lang not in self.examples:
            self.examples[lang] = ExampleIndex(self.pairs[lang,])
        shots = self.examples[lang].nearest(text) if lang in self.examples else []
        return self.prompts.structured(text, lang, shots)

    def into_english(self, row: Row) -> PromptRequest | None:
        request = self.prompts.translate_labelled(mask_contacts(row["toxic"]), "en", toxic=True)
        return None if row["lang"] == "en" else request

    def out_of_english(self, text: str | None, lang: str) -> PromptRequest | None:
        return self.prompts.translate(mask_contacts(text), lang) if text and lang != "en" else None

    def likely(self, rows: Sequence[Row], method: str) -> Iterator[PromptRequest]:
        """For an estimate. Each input stands in for its own English rewrite."""
        for row in rows:
            if method == "prompting":
                yield self.structured(row)
            elif method == "back_translation":
                trip = self.into_english(row), self.out_of_english(row["toxic"], row["lang"])
                yield from filter(None, trip)
