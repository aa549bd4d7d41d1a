"""Language codes, however people spell them, and guessing the language of a text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Container, Iterable
from contextlib import suppress
from functools import cache, lru_cache
from typing import Annotated, NamedTuple

import langcodes
import py3langid
import pycountry
import regex
from langcodes.data_dicts import MACROLANGUAGES
from language_data.names import data_filename, load_trie, normalize_name
from pydantic import AfterValidator

from components.core.errors import notify
from components.text.words import WORD

# The TextDetox data sets use `hin` for Hindi in Latin letters, and `hi` for Hindi.
HINGLISH = ("hin", "hinglish", "hi-latn")
UNDETERMINED = "und"
# What exports, R, pandas and language detectors write for a missing value. Several, such as `NA`,
# `nan` and `nil`, are also the codes of rare languages.
UNSTATED = (
    *("", "und", "undetermined", "unknown", "unk", "un", "zxx", "mul", "mis", "auto", "other"),
    *("na", "n/a", "n.a.", "#n/a", "<na>", "nan", "nat", "null", "nul", "nil", "none", "undefined"),
    *("all", "any", "mix", "mixed", "oth", "tbd", "err", "yok"),
    *("not set", "not specified", "not detected", "not available", "no language", "no data"),
)
LONGEST_NAME = 60

# A few words fit many languages about equally well. Both are in log-probability.
BENEFIT_OF_DOUBT, SURE_LEAD = 6.0, 3.0
CHARACTERS_READ = 2000
# Links, addresses, handles and tags look English in any language.
NOT_PROSE = regex.compile(
    r"(?:https?://|www\.)[!-~]+|(?<![a-z\d.+-])[a-z\d.+-]*@[a-z\d_.-]+|</?[a-z][^<>]*>"
)
# The identifier scatters a few percent of any language's comments over its neighbours.
SMALLEST_SHARE = 0.1


def language_code(spelling: object) -> str | None:
    """`ru` for `RU`, `ru-RU`, `rus`, `Russian` or `русский`; None for what is no language."""
    if not isinstance(spelling, str) or len(spelling := spelling.strip()) > LONGEST_NAME:
        return None
    return _code(unicodedata.normalize("NFKC", spelling))


def stated_language(value: object) -> str | None:
    """Of a value that comes with a comment. One that is no language is as if it were absent."""
    if not (code := language_code(value)) and not _is_unstated(str(value)):
        _mention(str(value)[:40])
    return code


def required_language(spelling: str) -> str:
    """Of a setting, where a slip would change every row."""
    if code := language_code(spelling):
        return code
    raise ValueError(f"{spelling[:40]!r} is not a language; use an ISO code such as 'tr'")


@lru_cache(1000)
def _mention(value: str) -> None:
    notify(f"{value!r} is not a language, so it counts as not stated.")


# Bounded, since a server's clients can state anything.
@lru_cache(1000)
def _code(spelling: str) -> str | None:
    if spelling.casefold() in HINGLISH:
        return "hin"
    if _is_unstated(spelling):
        return None
    unqualified = re.split(r"[-_(,.]", spelling)[0].strip()
    return _look_up(spelling) or (None if _is_unstated(unqualified) else _look_up(unqualified))


def _is_unstated(spelling: str) -> bool:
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


Language = Annotated[str, AfterValidator(required_language)]


class TextLanguage(NamedTuple):
    code: str | None
    is_sure: bool
    """Stated, or a guess beyond doubt."""
    likeliest: str | None
    """The identifier's own choice, whatever is stated or expected."""


def guess_language(text: str, expected: Collection[str] = ()) -> TextLanguage:
    """The likeliest language, or an expected one that is nearly as likely."""
    if not WORD.search(text):
        return TextLanguage(None, False, None)
    ranked = py3langid.rank(NOT_PROSE.sub(" ", text[:CHARACTERS_READ].lower()))
    scores = {_codes()[label]: score for label, score in ranked}
    best = next(iter(scores))
    if scores[best] == ranked[-1][1]:
        # It knows none of the letters, as in "ok".
        return TextLanguage("en" if "en" in expected else min(expected, default=None), False, None)
    close = (lang for lang, score in scores.items() if score >= scores[best] - BENEFIT_OF_DOUBT)
    code = next((lang for lang in close if lang in expected), best)
    # Egyptian Arabic is no rival of Arabic.
    rival = next(lang for lang in scores if code not in (lang, MACROLANGUAGES.get(lang or "")))
    return TextLanguage(code, bool(code) and scores[code] - scores[rival] >= SURE_LEAD, best)


def identify_language(text: str, expected: Collection[str] = ()) -> str:
    """For a row of a corpus, which must have a code."""
    return guess_language(text, expected).code or UNDETERMINED


def main_languages(comments: Iterable[tuple[str, str | None]]) -> list[str]:
    """Of texts with their stated codes. Doubtful guesses count only if there is nothing else."""
    sure, doubtful = Counter[str](), Counter[str]()
    for text, stated in comments:
        code, is_sure, _ = (stated, True, None) if stated else guess_language(text)
        (sure if is_sure else doubtful).update([code] if code else [])
    counts = sure or doubtful
    fewest = min(SMALLEST_SHARE * counts.total(), max(counts.values(), default=0))
    return [code for code, count in counts.most_common() if count >= fewest]


def is_in_language(text: str, lang: str) -> bool:
    """True as well for a language that the identifier does not know."""
    if lang == "hin":
        return not regex.search(r"[\p{L}--\p{Latin}]", text, regex.V1)
    return lang not in _codes().values() or guess_language(text, [lang]).code in (lang, None)


@cache
def _codes() -> dict[str, str | None]:
    """Ours for each of the identifier's labels. One label is for text in no language."""
    return {label: language_code(label) for label, _ in py3langid.rank("any text")}
