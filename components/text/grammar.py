"""What must be known of a language to rewrite it safely, as regular expressions over its words."""

import unicodedata
from functools import cache, cached_property
from pathlib import Path
from string import Template

import regex
from pydantic import model_validator

from components.core.settings import Settings
from components.storage.yaml import read_yaml, validate
from components.text.words import UNSPACED, fold

BUNDLED = Path(__file__).parent / "grammars"
NEVER = "(?!)"
_LETTER = rf"[\w--{UNSPACED.pattern}]"
_ACCENTS = regex.compile(r"[\u0300-\u036f]")
Pattern = regex.Pattern[str]


class Grammar(Settings):
    """Patterns are in lower case, and ` | ` is `|`. `$name` is one of `terms`."""

    negation: str
    threats: str
    """Plain threats. A comment with one is declined, however polite its words."""
    people: str
    menaces: str
    """What veiled threats speak of. A rude comment about `people` with one is declined."""
    vocative: str = NEVER
    modifiers: str = NEVER
    insults: str = NEVER
    """Names that people are called, beside the word list's. With `modifiers`, this is `$insult`."""
    expletives: str = NEVER
    outbursts: str = NEVER
    """Clauses that can go only from the start of a sentence. Later, they may be its point."""
    unfinished: str = r",.*,|^(?:\S+ )?\S+,$"
    """The start of a sentence that needs the insult after it: for its grammar, or as sarcasm."""
    continued: str = NEVER
    """The first words of a clause that needs what came before it."""
    edits: dict[str, str] = {}
    """What can replace a match within a clause, with grammar and meaning intact."""
    terms: dict[str, str] = {}
    filler: list[str] = []
    """Words that say nothing once the abuse around them is gone."""
    mild: list[str] = []
    """Those of the word list's `forbidden` and `identity_words` that are mostly plain swearing."""

    @model_validator(mode="after")
    def _compiles(self) -> "Grammar":
        patterns = [value for _, value in self if isinstance(value, str)]
        for pattern in (*patterns, *self.edits):
            try:
                regex.compile(self.expanded(pattern), regex.V1)
            except (regex.error, RecursionError) as error:
                raise ValueError(f"'{pattern[:40]}' is no regular expression: {error}") from None
        return self

    def expanded(self, pattern: str, **more: str) -> str:
        used = {
            name: self.terms[name]
            for name in Template(pattern).get_identifiers()
            if name in self.terms
        }
        terms = {name: self.expanded(term) for name, term in (used | more).items()}
        pattern = pattern.replace(" | ", "|").replace("ß", "ss")
        return f"(?:{Template(pattern).safe_substitute(terms)})"

    def whole_words(self, pattern: str) -> Pattern:
        return _whole_words(self.expanded(pattern))

    def negations(self, text: str) -> list[tuple[int, int]]:
        return [found.span() for found in self._negation.finditer(text.replace("’", "'"))]

    def has_threat(self, text: str) -> bool:
        return bool(self._unaccented["threats"].search(_as_guards_read(text)))

    def has_menace(self, text: str, is_aimed: bool) -> bool:
        """`is_aimed` says that it is about a person, even if it has no word for one."""
        text, patterns = _as_guards_read(text), self._unaccented
        return bool(
            (is_aimed or patterns["people"].search(text)) and patterns["menaces"].search(text)
        )

    @cached_property
    def _negation(self) -> Pattern:
        return self.whole_words(f"(?i:{self.negation})")

    @cached_property
    def _unaccented(self) -> dict[str, Pattern]:
        keys = ("threats", "people", "menaces")
        return {key: _whole_words(_unaccented(self.expanded(getattr(self, key)))) for key in keys}


@cache
def bundled_grammar(code: str) -> Grammar | None:
    paths = {path.stem: str(path) for path in BUNDLED.glob("*.yaml")}
    return validate(Grammar, read_yaml(paths[code]), paths[code]) if code in paths else None


def _whole_words(pattern: str) -> Pattern:
    edge = rf"(?:(?<!{_LETTER})|(?!{_LETTER}))"
    return regex.compile(f"{edge}{pattern}{edge}", regex.V1)


def _as_guards_read(text: str) -> str:
    return " ".join(regex.sub("[’ʼ]", "'", _unaccented(fold(text))).split())


def _unaccented(text: str) -> str:
    """A threat is often typed with no accents."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", text)).replace("ı", "i")
    return unicodedata.normalize("NFC", bare)
