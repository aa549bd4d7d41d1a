"""Splitting text into words and sentences, and comparing texts by their words alone."""

import unicodedata

import regex

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]"
UNSPACED = regex.compile(_UNSPACED)
# Scripts without spaces count each character as a word.
WORD = regex.compile(rf"(?V1){_UNSPACED}|[[\p{{L}}\p{{M}}\p{{N}}]--{_UNSPACED}]+")
_SIGN = rf"[[\w@$*]--{_UNSPACED}]"
# With the signs that disguise it, as in `sh!t`, so that it can be shown whole.
TYPED_WORD = regex.compile(rf"(?V1){_UNSPACED}|{_SIGN}{{1,40}}(?:['’!-]{_SIGN}{{1,40}}){{0,3}}")

# A word whose other letters show that its capital I is a dotless one. Beside E, Ö or Ü it is
# more likely an i that a program put in capitals, since Turkish vowels harmonise.
_DOTLESS = regex.compile(r"\b(?=\w*[ıİ]|(?!\w*[EÖÜeöü])\w*[ĞŞğş])\w+")

# No language has more marks on one letter, and normalising them takes quadratic time.
MOST_MARKS = 30
_MARK = r"[\p{M}\uff9e\uff9f]"
_HEAPED = regex.compile(rf"{_MARK}{{{MOST_MARKS}}}\K{_MARK}+")

# In scripts with and without spaces. Code is never split.
SENTENCE = regex.compile(
    r"(?=\S)(?:```[\s\S]*?```|`[^`\n]*`|[^\r\n])+?(?:(?<=[.!?…؟।።])(?! [.!?])(?=\s)"
    r"|(?<=[。！？])(?![。！？])|(?<=\S)(?=\s*?(?:[\r\n]|\Z)))"
)


def fold(text: str) -> str:
    """One spelling for upper and lower case. Turkish ı and i are different letters."""
    text = unicodedata.normalize("NFKC", text if len(text) < MOST_MARKS else _HEAPED.sub("", text))
    if "I" in text and not text.isascii():
        text = _DOTLESS.sub(lambda word: word[0].replace("I", "ı"), text)
    return text.replace("İ", "i").casefold().replace("i\u0307", "i")


def loose_fold(text: str) -> str:
    """With ı as i, for finding a word among a few known ones, such as a column's names."""
    return fold(text).replace("ı", "i")


def words(text: str) -> list[str]:
    return WORD.findall(fold(text))


def text_key(text: str) -> str:
    """Equal for texts that differ only in case, spacing or punctuation."""
    return "".join(words(text)) or text.strip()
