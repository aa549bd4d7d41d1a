"""The meaning of one cell. A ValueError says what is wrong; the caller adds where."""

import math
import re
from typing import Any

MAX_CHARACTERS = 100_000
LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")
LABEL_WORDS = {
    **dict.fromkeys(["true", "yes", "toxic", "off", "offensive"], 1),
    **dict.fromkeys(["false", "no", "neutral", "not", "clean", "non-toxic", "not toxic"], 0),
}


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


def as_label(value: Any) -> int:
    """1 for toxic. A share of raters counts as toxic from one half up."""
    word = str(value).strip().casefold()
    if word in LABEL_WORDS:
        return LABEL_WORDS[word]
    try:
        share = float(word.replace(",", "."))
    except ValueError:
        share = math.nan
    if not 0 <= share <= 1:
        raise ValueError(f"the label {value!r} is neither yes/no nor a number from 0 to 1")
    return int(share >= 0.5)
