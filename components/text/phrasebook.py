"""Sentences in a language that teach a detector what single words cannot."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from pydantic import field_validator

from components.core.settings import Settings
from components.storage.yaml import read_yaml, validate
from components.text.words import words

BUNDLED = Path(__file__).parent / "phrasebooks"
SLOT = "{}"


class Phrasebook(Settings):
    groups: list[str] = []
    """Identity groups, in the plural."""
    members: list[str] = []
    other_groups: list[str] = []
    """Such as landlords. Only these are ever put into a `hostile` template."""
    harmless: list[str] = []
    harmless_members: list[str] = []
    hostile: list[str] = []
    insults: list[str] = []
    denials: list[str] = []
    self_mockery: list[str] = []
    threats: list[str] = []
    everyday: list[str] = []
    """Harmless sentences that resemble a threat or hold a lookalike of a rude word."""
    negations: list[str] = []
    innocent_words: list[str] = []
    """Never words at fault, whatever the ratings say."""

    @field_validator("harmless", "harmless_members", "hostile")
    @classmethod
    def _have_a_slot(cls, templates: list[str]) -> list[str]:
        return require_slots(templates)

    @property
    def blameless_words(self) -> set[str]:
        entries = (*self.groups, *self.members, *self.negations, *self.innocent_words)
        return {word for entry in entries for word in words(entry)}


def require_slots(templates: list[str]) -> list[str]:
    if missing := [template for template in templates if SLOT not in template]:
        raise ValueError(f"'{missing[0]}' has no {SLOT} for the group")
    return templates


def fill(template: str, group: str) -> str:
    sentence = template.replace(SLOT, group)
    return sentence[:1].upper() + sentence[1:]


def read_phrasebooks(own: Mapping[str, str]) -> dict[str, Phrasebook]:
    """The bundled ones, and those in the files of `own`."""
    return _bundled() | {lang: _read(path) for lang, path in own.items()}


@cache
def _bundled() -> dict[str, Phrasebook]:
    return {path.stem: _read(str(path)) for path in sorted(BUNDLED.glob("*.yaml"))}


def _read(path: str) -> Phrasebook:
    return validate(Phrasebook, read_yaml(path), path)
