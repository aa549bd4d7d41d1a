"""Splitting text into words, and comparing texts by their words alone."""

import unicodedata

import regex

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]"
UNSPACED = regex.compile(_UNSPACED)
# Scripts without spaces count each character as a word.
WORD = regex.compile(rf"(?V1){_UNSPACED}|[[\p{{L}}\p{{M}}\p{{N}}]--{_UNSPACED}]+")


def fold(text: str) -> str:
    """One spelling for upper and lower case, with Turkish's four i's as one letter."""
    return unicodedata.normalize("NFKC", text).replace("İ", "i").casefold().replace("ı", "i")


def words(text: str) -> list[str]:
    return WORD.findall(fold(text))


def text_key(text: str) -> str:
    """Equal for texts that differ only in case, spacing or punctuation."""
    return "".join(words(text)) or text.strip()
