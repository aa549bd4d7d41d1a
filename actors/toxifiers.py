"""Actors that write a rude twin for each comment that is still in the running."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa

from actors.base import Actor
from components.corpus.chat import ChatEndpoint
from components.corpus.lexicon_toxifier import toxify
from components.corpus.pairs import PAIR_SCHEMA
from components.corpus.prompts import INSTRUCTIONS, toxify_request
from components.corpus.settings import LLMSettings
from components.files.tables import Row
from components.languages.wordlist import WordList


class LexiconToxifier(Actor):
    def __init__(self, wordlists: Mapping[str, WordList], seed: int) -> None:
        self.wordlists = wordlists
        self.seed = seed

    def __call__(self, table: pa.Table) -> pa.Table:
        rows = table.to_pylist()
        for row in rows:
            if not row["dropped"]:
                twin = toxify(row["neutral"], self.wordlists[row["lang"]], self.seed)
                row.update(
                    toxic=twin, generator="lexicon", dropped=None if twin else "no_word_list"
                )
        return pa.Table.from_pylist(rows, PAIR_SCHEMA)


class EndpointToxifier(Actor):
    def __init__(
        self, wordlists: Mapping[str, WordList], seed: int, llm: LLMSettings, calls_at_once: int
    ) -> None:
        self.wordlists = wordlists
        self.seed = seed
        self.endpoint = ChatEndpoint(llm)
        self.callers = ThreadPoolExecutor(calls_at_once)

    def __call__(self, table: pa.Table) -> pa.Table:
        rows = list(self.callers.map(self._toxify, table.to_pylist()))
        return pa.Table.from_pylist(rows, PAIR_SCHEMA)

    def _toxify(self, row: Row) -> Row:
        if row["dropped"]:
            return row
        request = toxify_request(
            row["neutral"], row["lang"], self.wordlists[row["lang"]], self.seed
        )
        reply = self.endpoint.ask(INSTRUCTIONS, request)
        return row | {"toxic": reply.text, "dropped": reply.fault, "generator": self.endpoint.model}
