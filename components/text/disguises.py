"""Undoing disguised spelling, by whole words: a rude word inside an innocent one is left alone."""

import unicodedata
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from itertools import islice, product

import regex

from components.core.turns import pause
from components.text.words import fold

ALPHABETIC = r"[\p{Latin}\p{Cyrillic}\p{Greek}]"
# Full-width, circled, squared and mathematical letters.
STYLED = regex.compile(r"[Ａ-Ｚａ-ｚⒶ-ⓩ🄰-🅉\U0001d400-\U0001d7ff]+")
# Joiners belong in Persian and in emoji, and one or two accents in many languages.
CLUTTER = regex.compile(
    rf"(?<={ALPHABETIC})(?:\p{{Cf}}+|[\u0300-\u036f]{{3,}}|[\u0332-\u0338]+)|\p{{Cf}}+(?={ALPHABETIC})"
)
SIGN = rf"(?:{ALPHABETIC}|[\d@$!])"
SPACED = regex.compile(rf"(?<![\w'’]){SIGN}(?P<gap>[ ._*-]){SIGN}(?:(?P=gap){SIGN}){{1,38}}(?!\w)")
TOKEN = regex.compile(r"\w+://\S+|[\w@$]++(?:[*#!._-]{0,8}+[\w@$]++)*+\*{0,8}+")
EMPHASIS = regex.compile(r"(?<!\S)\*+\w")
# Of a road or a part, such as A55 or 5H17: one capital among digits.
CODE = regex.compile(r"(?=.{3})\d*\p{Lu}\d*")
HELD = regex.compile(r"(.)\1\1")
SCRIPTS = {name: regex.compile(rf"\p{{{name}}}") for name in ("LATIN", "CYRILLIC", "GREEK")}
LATIN, CYRILLIC = "aeopcyxkmtbhisj", "аеорсухкмтвніѕј"
TO_LATIN = str.maketrans(CYRILLIC + "αεικορτυχν", LATIN + "aeikoptuxv")
TO_CYRILLIC = str.maketrans(LATIN[:12] + "αεκορτχ", CYRILLIC[:12] + "аекортх")
LATIN_SIGNS = dict(zip("03457@$!", "oeastasi", strict=True)) | {"1": "il"}
CYRILLIC_SIGNS = {"0": "о", "1": "и", "3": "зе", "4": "ча", "6": "б", "@": "а"}
LONGEST_WORD = 40
LONGEST_SPACED_WORD = 14
MOST_READINGS = 32
REMEMBERED = 20_000
SHORTEST_ORDINARY_WORD = 4


class Deobfuscator:
    """`rude` has word-list entries, and `vocabulary` a tokenizer's tokens, as a dictionary."""

    def __init__(self, rude: Iterable[str], vocabulary: Container[str]) -> None:
        entries = list(dict.fromkeys(rude))
        self.rude = {fold(entry.removesuffix("*")): entry.removesuffix("*") for entry in entries}
        self.stems = tuple(fold(entry[:-1]) for entry in entries if entry.endswith("*"))
        self.listing = "\n".join(self.rude)
        self.vocabulary = vocabulary
        self._remembered = lru_cache(REMEMBERED)(self._token)

    def deobfuscate(self, text: str) -> str:
        """Text with nothing disguised comes back as it is."""
        text = STYLED.sub(lambda styled: unicodedata.normalize("NFKC", styled[0]), text)
        text = SPACED.sub(self._joined, CLUTTER.sub("", text))
        has_emphasis = bool(EMPHASIS.search(text))

        def plain(token: regex.Match[str]) -> str:
            word = token[0]
            return word if len(word) > LONGEST_WORD else self._remembered(word, has_emphasis)

        return TOKEN.sub(plain, text)

    def _joined(self, match: regex.Match[str]) -> str:
        """The longest known words, from the left. Signs between them are joined as they are."""
        signs, joined, start = match[0][::2], "", 0
        while start < len(signs):
            pause()
            ends = range(min(len(signs), start + LONGEST_SPACED_WORD), start + 2, -1)
            found = ((self._reading(signs[start:end], inflected=False), end) for end in ends)
            word, end = next((f for f in found if f[0]), (None, start + 1))
            joined, start = joined + (f" {word} " if word else signs[start]), end
        return match[0] if joined == signs else " ".join(joined.split())

    def _token(self, token: str, has_emphasis: bool) -> str:
        pause()
        if not any(sign.isalpha() for sign in token) or CODE.fullmatch(token):
            return token
        word = token.rstrip("*")
        stars = token[len(word) :]
        # After a whole word, stars are a footnote or Markdown.
        if len(stars) >= max(2, len(word)) and not has_emphasis:
            word, stars = token, ""
        if word.isalpha() and not HELD.search(word):
            return _one_script(word, self.rude) + stars
        lower = word.lower()
        plain = self._reading(word) or self._unmasked(lower)
        plain = plain or self.rude.get(fold(regex.sub(r"[*._-]", "", lower)))
        return _cased_like(word, plain) + stars if plain else token

    def _reading(self, word: str, inflected: bool = True) -> str | None:
        readings = list(_readings(word.lower()))
        # Codes such as A100 and 10am have too few letters to be taken for ordinary words.
        is_wordy = word[0] != "@" and 2 * sum(sign.isalpha() for sign in word) > len(word)
        rude = (r for r in readings if fold(r) in self.rude)
        forms = (r for r in readings if inflected and is_wordy and fold(r).startswith(self.stems))
        ordinary = (r for r in readings if is_wordy and self._is_ordinary(r))
        found = next(rude, None) or next(ordinary, None) or next(forms, None)
        return found and _cased_like(word, found)

    def _unmasked(self, word: str) -> str | None:
        if not regex.fullmatch(r"\p{L}+(?:[*#@]+\p{L}*)+", word):
            return None
        found = regex.search(f"(?m)^{regex.sub('[*#@]', '.', fold(word))}$", self.listing)
        return self.rude[found[0]] if found else None

    def _is_ordinary(self, word: str) -> bool:
        starts = ("▁", "Ġ") if "▁a" in self.vocabulary or "Ġa" in self.vocabulary else ("",)
        is_known = any(start + word in self.vocabulary for start in starts)
        return len(word) >= SHORTEST_ORDINARY_WORD and is_known


def signs_as_letters(text: str) -> str:
    """The first reading of every word, known or not. It is for guards, which may guess wrong."""

    def read(token: regex.Match[str]) -> str:
        word = token[0]
        is_mixed = len(word) <= LONGEST_WORD and not word.isalpha() and any(map(str.isalpha, word))
        return next(_readings(fold(word)), word) if is_mixed else word

    return TOKEN.sub(read, text)


def _readings(word: str) -> Iterator[str]:
    """With digits and signs read as letters, and a letter held for long written once or twice."""
    word, options = _one_script(word, ()), []
    stands_for = CYRILLIC_SIGNS if "CYRILLIC" in _scripts(word) else LATIN_SIGNS
    for run in regex.finditer(r"(.)\1{2,}|.", word):
        letters = stands_for.get(run[0][0], run[0][0])
        counts = (1, 2) if len(run[0]) > 1 else (1,)
        options.append([letter * count for count in counts for letter in letters])
    return filter(str.isalpha, map("".join, islice(product(*options), MOST_READINGS)))


def _one_script(word: str, rude: Container[str]) -> str:
    if word.isascii() or len(scripts := _scripts(word)) < 2:
        return word
    lower = word.lower()
    forms = [lower.translate(TO_LATIN), lower.translate(TO_CYRILLIC)]
    if scripts.get("CYRILLIC", 0) > scripts.get("LATIN", 0):
        forms.reverse()
    whole = [form for form in forms if len(_scripts(form)) == 1]
    return _cased_like(word, min(whole, key=lambda f: fold(f) not in rude)) if whole else word


def _scripts(word: str) -> dict[str, int]:
    counts = {name: len(letter.findall(word)) for name, letter in SCRIPTS.items()}
    return {script: count for script, count in counts.items() if count}


def _cased_like(original: str, word: str) -> str:
    if original.isupper() and sum(sign.isalpha() for sign in original) > 1:
        return word.upper()
    return word[0].upper() + word[1:] if original[0].isupper() else word
