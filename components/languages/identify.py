"""Guessing the language of a text that comes without one."""

from collections.abc import Collection
from functools import cache

import py3langid
import regex

# A few words fit many languages about equally well. In log-probability.
BENEFIT_OF_DOUBT = 6.0
CHARACTERS_READ = 2000


def identify_language(text: str, expected: Collection[str] = ()) -> str:
    """The likeliest language, or an expected one that is nearly as likely."""
    ranked = py3langid.rank(text[:CHARACTERS_READ].lower())
    best, best_score = ranked[0]
    close = (lang for lang, score in ranked if score >= best_score - BENEFIT_OF_DOUBT)
    return str(next((lang for lang in close if lang in expected), best))


def is_in_language(text: str, lang: str) -> bool:
    """True as well for a language that the identifier does not know."""
    if lang == "hin":
        return not regex.search(r"[\p{L}--\p{Latin}]", text, regex.V1)
    return lang not in _known_languages() or identify_language(text, [lang]) == lang


@cache
def _known_languages() -> set[str]:
    return {lang for lang, _ in py3langid.rank("any text")}
