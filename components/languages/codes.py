"""Language codes, however people spell them."""

import re
from collections.abc import Container
from contextlib import suppress
from functools import cache, lru_cache
from typing import Annotated

import langcodes
import pycountry
from language_data.names import data_filename, load_trie, normalize_name
from pydantic import AfterValidator

# The TextDetox data sets use `hin` for Hindi in Latin letters, and `hi` for Hindi.
HINGLISH = ("hin", "hinglish", "hi-latn")
UNSTATED = (
    *("", "und", "undetermined", "unknown", "n/a", "null", "none"),
    *("not set", "not specified", "not detected", "no language", "no data"),
)
LONGEST_NAME = 60


# Bounded, since a server's clients can state anything.
@lru_cache(1000)
def language_code(spelling: str) -> str | None:
    """`ru` for `RU`, `ru-RU`, `rus`, `Russian` or `русский`; None for what is no language."""
    if spelling.strip().casefold() in HINGLISH:
        return "hin"
    if is_unstated(spelling) or len(spelling) > LONGEST_NAME:
        return None
    unqualified = re.split(r"[-_(,]", spelling)[0]
    return _look_up(spelling.strip()) or _look_up(unqualified.strip())


def is_unstated(spelling: str) -> bool:
    return re.sub(r"[-_]", " ", spelling).strip().casefold() in UNSTATED


def _look_up(name: str) -> str | None:
    field = {2: "alpha_2", 3: "alpha_3"}.get(len(name), "name")
    if language := pycountry.languages.get(**{field: name}):
        return getattr(language, "alpha_2", language.alpha_3)
    # Older codes such as `iw` and `ger`, and names in other languages.
    with suppress(LookupError, ValueError):
        code = langcodes.get(name).language if name.isascii() and len(name) < 4 else _named(name)
        return language_code(code) if code and code != name.lower() else None
    return None


def _named(name: str) -> str | None:
    """`find` alone accepts whatever starts with a name, and so takes `Roman Urdu` for Romany."""
    return langcodes.find(name).language if normalize_name(name) in _known_names() else None


@cache
def _known_names() -> Container[str]:
    return load_trie(data_filename("trie/und/name_to_language.marisa"))


@cache
def language_name(code: str) -> str:
    if code == "hin":
        return "Hinglish (Hindi in Latin letters)"
    language = pycountry.languages.get(**{f"alpha_{len(code)}": code})
    return language.name if language else code


def _require_code(spelling: str) -> str:
    if code := language_code(spelling):
        return code
    raise ValueError(f"'{spelling}' is not a language; use an ISO code such as 'tr'")


Language = Annotated[str, AfterValidator(_require_code)]
