"""The meaning of one cell. A ValueError says what is wrong; the caller adds where."""

import math
import re
from typing import Any

from components.files.limits import MAX_CHARACTERS
from components.text.answers import answer_meanings
from components.text.words import loose_fold

LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")
TOXIC = ("toxic", "off", "offensive", "offense", "abusive", "abuse", "hate", "hateful", "insult",
         "threat", "violence", "racism", "sexism")  # fmt: skip
HARMLESS = ("neutral", "not", "clean", "normal", "harmless")
NEGATION = re.compile(r"(?:not|non|no)[ _-]?")
LABEL_WORDS = dict.fromkeys(TOXIC, 1) | dict.fromkeys(HARMLESS, 0)


def is_blank(value: Any) -> bool:
    if isinstance(value, str):
        return not value.strip()
    return value is None or (isinstance(value, float) and math.isnan(value))


def as_text(value: Any) -> str:
    if isinstance(value, list | dict | bytes):
        raise ValueError(f"expected text, found a {type(value).__name__}")
    text = value if isinstance(value, str) else "" if is_blank(value) else str(value)
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"the text has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}")
    return whole_characters(text)


def whole_characters(text: str) -> str:
    """JavaScript leaves half an emoji behind when it cuts a string, and tokenizers reject that."""
    return LONE_SURROGATE.sub("\ufffd", text)


def as_label(value: Any, advice: str = "Write yes or no", lang: str | None = None) -> int:
    """1 for toxic. A share of raters counts as toxic from one half up."""
    word = loose_fold(str(value)).strip()
    if word in LABEL_WORDS:
        return LABEL_WORDS[word]
    if (negation := NEGATION.match(word)) and word[negation.end() :] in TOXIC:
        return 0
    try:
        share = float(word.strip("%").replace(",", ".")) / (100 if "%" in word else 1)
    except ValueError:
        meanings = answer_meanings(word, lang)
        if len(meanings) > 1:
            raise ValueError(
                f"the label {word!r} is yes in one language and no in another. {advice}"
            ) from None
        share = meanings[0] if meanings else math.nan
    if not 0 <= share <= 1:
        raise ValueError(
            f"the label {str(value)[:40]!r} is neither yes/no nor a number from 0 to 1. {advice}"
        )
    return int(share >= 0.5)
