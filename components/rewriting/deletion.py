"""Rewriting by deleting listed words."""

from collections.abc import Collection

import regex

from components.languages.words import UNSPACED, fold

# Links and code come first, so that a rude word inside one is left alone. A compound such as
# "idiot-proof" is one token, and is deleted only if it is listed whole.
TOKEN = regex.compile(r"https?://\S+|`[^`]*`|[\w@#][\w'’-]*")


def delete_words(text: str, rude: Collection[str]) -> str:
    """The text without its rude words and the commas that set them off; the rest is as typed."""
    for word in sorted(filter(UNSPACED.search, rude), key=lambda word: (-len(word), word)):
        text = text.replace(word, "")
    for token in reversed(list(TOKEN.finditer(text))):
        if fold(token[0]) in rude:
            text = _join(text[: token.start()], text[token.end() :], token[0].istitle())
    return text


def delete_baseline(text: str, lexicon: Collection[str]) -> str:
    """The baseline of the TextDetox shared task: split at spaces, drop the listed words."""
    return " ".join(word for word in text.split() if word.lower() not in lexicon)


def _join(before: str, after: str, capitalised: bool) -> str:
    if not before.strip():
        after = after.lstrip(" ,.!?:;")
        return before + (after[:1].upper() + after[1:] if capitalised else after)
    if after.lstrip(" ")[:1] in ("", *",.!?:;\n"):
        return before.rstrip(" ,") + after.lstrip(" ")
    return before + after.lstrip(" ") if before[-1].isspace() else before + after
