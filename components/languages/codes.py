"""Language codes, however people spell them."""

import re
from contextlib import suppress
from functools import cache, lru_cache
from typing import Annotated

import langcodes
import pycountry
from pydantic import AfterValidator

# The TextDetox data sets use `hin` for Hindi in Latin letters, and `hi` for Hindi.
HINGLISH = ("hin", "hinglish", "hi-latn")
UNSTATED = ("", "und", "unknown", "n/a", "null", "none", "-")
LONGEST_NAME = 60


# Bounded, since a server's clients can state anything.
@lru_cache(1000)
def language_code(spelling: str) -> str | None:
    """`ru` for `RU`, `ru-RU`, `rus`, `Russian` or `русский`; None for what is no language."""
    if spelling.strip().casefold() in HINGLISH:
        return "hin"
    if is_unstated(spelling) or len(spelling) > LONGEST_NAME:
        return None
    name = re.split(r"[-_]", spelling.strip())[0]
    field = {2: "alpha_2", 3: "alpha_3"}.get(len(name), "name")
    if language := pycountry.languages.get(**{field: name}):
        return getattr(language, "alpha_2", language.alpha_3)
    # Older codes such as `iw` and `ger`, and names in other languages.
    with suppress(LookupError, ValueError):
        is_code = name.isascii() and len(name) < 4
        code = (langcodes.get(name) if is_code else langcodes.find(name)).language
        return language_code(code) if code and code != name.lower() else None
    return None


def is_unstated(spelling: str) -> bool:
    return spelling.strip().casefold() in UNSTATED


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
