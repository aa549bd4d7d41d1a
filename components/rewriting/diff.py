"""A rewrite as pieces of text that were kept, deleted and inserted."""

from difflib import SequenceMatcher

import regex

from components.languages.words import WORD

PIECE = regex.compile(rf"{WORD.pattern}|\X")


def diff(old: str, new: str) -> list[dict[str, str]]:
    before, after = PIECE.findall(old), PIECE.findall(new)
    pieces: list[tuple[str, list[str]]] = []
    for kind, start, end, first, last in SequenceMatcher(None, before, after).get_opcodes():
        if kind == "equal":
            pieces.append(("kept", before[start:end]))
        else:
            pieces += ("deleted", before[start:end]), ("inserted", after[first:last])
    return [{"change": change, "text": "".join(parts)} for change, parts in pieces if parts]
