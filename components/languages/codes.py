"""Language codes, however people spell them."""

import re
from functools import cache
from typing import Annotated

import pycountry
from pydantic import AfterValidator

# The TextDetox data sets use `hin` for Hindi in Latin letters, and `hi` for Hindi.
HINGLISH = ("hin", "hinglish", "hi-latn")


@cache
def language_code(spelling: str) -> str | None:
    """`ru` for `ru`, `RU`, `ru-RU`, `rus` or `Russian`; None for anything that is no language."""
    if spelling.strip().casefold() in HINGLISH:
        return "hin"
    name = re.split(r"[-_]", spelling.strip())[0]
    field = {2: "alpha_2", 3: "alpha_3"}.get(len(name), "name")
    language = pycountry.languages.get(**{field: name})
    return language and getattr(language, "alpha_2", language.alpha_3)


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
