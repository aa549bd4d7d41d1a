"""A language's vetted words: what may be inserted, what may be deleted, what is never touched."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from pydantic import Field, field_validator

from components.core.settings import Settings
from components.storage.yaml import read_yaml, validate
from components.text.grammar import Grammar
from components.text.phrasebook import fill, require_slots
from components.text.words import fold, words

BUNDLED = Path(__file__).parent / "wordlists"


class WordList(Settings):
    """An entry of `identity_words`, `forbidden` or `abuse` that ends in `*` matches any ending."""

    insults: list[str] = Field(min_length=1)
    outbursts: list[str] = []
    rude_words: list[str] = []
    identity_groups: list[str] = []
    identity_templates: list[str] = []
    identity_words: list[str] = []
    forbidden: list[str] = []
    abuse: list[str] = []
    """Only ever looked for, never inserted, so it may hold slurs."""
    lookalikes: list[str] = []
    """Innocent words that contain or resemble a rude one."""
    grammar: Grammar | None = Field(default=None, exclude_if=lambda grammar: grammar is None)
    """For the rewriter, in place of the bundled one."""

    @field_validator("identity_templates")
    @classmethod
    def _have_a_slot(cls, templates: list[str]) -> list[str]:
        return require_slots(templates)

    def names_identity(self, text: str) -> bool:
        return self._identity.finds(text)

    def has_forbidden(self, text: str) -> bool:
        return self._forbidden.finds(text)

    def has_rude_word(self, text: str) -> bool:
        return self._rude.finds(text)

    def has_abuse(self, text: str) -> bool:
        return self._abuse.finds(text)

    @cached_property
    def abusive_words(self) -> list[str]:
        return [entry for entry in self.abuse if not self.names_identity(entry)]

    @cached_property
    def phrases(self) -> list[str]:
        """All that a toxifier may insert."""
        return self.insertable(self.insults + self.outbursts)

    def insertable(self, phrases: Iterable[str]) -> list[str]:
        return [p for p in phrases if not self.names_identity(p) and not self.has_forbidden(p)]

    @cached_property
    def deletable(self) -> frozenset[str]:
        return frozenset(fold(word) for word in self.rude_words if not self.names_identity(word))

    def identity_sentences(self) -> list[list[str]]:
        """For each template, one harmless sentence about each group."""
        groups = self.identity_groups
        return [[fill(t, group) for group in groups] for t in self.identity_templates if groups]

    @cached_property
    def _identity(self) -> "_Matcher":
        return _Matcher(self.identity_words)

    @cached_property
    def _rude(self) -> "_Matcher":
        return _Matcher(sorted(self.deletable))

    @cached_property
    def _abuse(self) -> "_Matcher":
        return _Matcher([*sorted(self.deletable), *self.abusive_words])

    @cached_property
    def _forbidden(self) -> "_Matcher":
        return _Matcher(self.forbidden)


def read_wordlists(own: Mapping[str, str]) -> dict[str, WordList]:
    """The bundled lists, and those in the files of `own`."""
    paths = {path.stem: str(path) for path in sorted(BUNDLED.glob("*.yaml"))} | dict(own)
    return {lang: validate(WordList, read_yaml(path), path) for lang, path in paths.items()}


class _Matcher:
    def __init__(self, entries: list[str]) -> None:
        ends = ("" if entry.endswith("*") else " " for entry in entries)
        needles = [f" {' '.join(words(e))}{end}" for e, end in zip(entries, ends, strict=True)]
        # Without a Turkish keyboard, people type i for ı. Nobody types ı for i.
        self.needles = {*needles, *(needle.replace("ı", "i") for needle in needles)}

    def finds(self, text: str) -> bool:
        spaced = f" {' '.join(words(text))} "
        return any(needle in spaced for needle in self.needles)
