"""The rules that decide which comments get a toxic twin, and which twins are kept."""

from collections import Counter
from collections.abc import Mapping

import pyarrow as pa

from components.corpus.settings import CorpusSettings
from components.files.tables import Row
from components.languages.wordlist import WordList
from components.languages.words import words

PAIR_SCHEMA = pa.schema(
    {
        "id": pa.string(),
        "source": pa.string(),
        "lang": pa.string(),
        "neutral": pa.string(),
        "toxic": pa.string(),
        "generator": pa.string(),
        "neutral_score": pa.float64(),
        "toxic_score": pa.float64(),
        "dropped": pa.string(),
    }
)
MAX_ADDED_WORDS = 12


class PairRules:
    """Each check gives the reason to drop a row, or None."""

    def __init__(self, settings: CorpusSettings, wordlists: Mapping[str, WordList]) -> None:
        self.settings = settings
        self.wordlists = wordlists

    def comment_fault(self, row: Row) -> str | None:
        text, wordlist = row["neutral"], self.wordlists.get(row["lang"])
        if wordlist is None:
            return "no_word_list"
        if len(text) > self.settings.max_characters:
            return "too_long"
        # An insult beside a group's name reads as an attack on the group.
        if wordlist.names_identity(text):
            return "names_identity"
        if wordlist.has_forbidden(text) or not wordlist.deletable.isdisjoint(words(text)):
            return "not_clean"
        return None

    def comment_score_fault(self, score: float) -> str | None:
        return None if score < self.settings.clean_below else "not_clean"

    def twin_fault(self, row: Row) -> str | None:
        wordlist = self.wordlists[row["lang"]]
        if wordlist.names_identity(row["toxic"]) or wordlist.has_forbidden(row["toxic"]):
            return "unsafe"
        before, after = Counter(words(row["neutral"])), Counter(words(row["toxic"]))
        lost_too_much = (before & after).total() < self.settings.min_words_kept * before.total()
        if lost_too_much or (after - before).total() > MAX_ADDED_WORDS:
            return "content_changed"
        return None

    def twin_score_fault(self, score: float) -> str | None:
        return None if score >= self.settings.toxic_from else "not_toxic"
