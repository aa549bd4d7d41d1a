"""The words that can be edited, making edits that leave all else as typed, and showing them."""

from collections.abc import Callable, Iterable, Sequence
from difflib import SequenceMatcher
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple, NotRequired, TypedDict

import regex

from components.rewriting.markup import CODE, SPAN, TAG, URL
from components.text.disguises import TOKEN
from components.text.words import UNSPACED, WORD, fold

ADDRESSES = regex.compile(
    rf"{URL}|{CODE}|(?<![A-Za-z\d_.+-])[A-Za-z\d_.+-]{{1,64}}@[A-Za-z\d-]+(?:\.[A-Za-z\d-]+)+"
)
LITERAL = regex.compile(
    rf"{ADDRESSES.pattern}|[{SPAN}{TAG}]|[@#][\w--\p{{Han}}]+|\d+(?:[.,:/]\d+)*", regex.V1
)
_LETTER = rf"[[\p{{L}}\p{{M}}]--{UNSPACED.pattern}]"
# "idiot-proof", "f*ck" and "sh1t" are one word each. Without spaces, each character is one.
_WORD = rf"{UNSPACED.pattern}\p{{M}}*|{_LETTER}+(?:(?:['’\u200c-]|[*\d]+){_LETTER}+)*\**"
UNIT = regex.compile(rf"({LITERAL.pattern})|{_WORD}", regex.V1)
COMMAS, ENDS = ",，、،", ".!?…。！？؟।።"
# Not the eyes of a smiley.
OWN_MARKS = regex.compile(rf"(?: *(?:[{COMMAS}{ENDS}]|[:;](?!\S)))+")
LOOSE_MARK = regex.compile(rf" +(?=[{COMMAS}{ENDS}]+(?!\S))")

PIECE = regex.compile(rf"{WORD.pattern}|\X")


Reason = Literal[
    "threat", "hate", "language", "quotation", "sensitive", "disguise", "bare_abuse",
    "possible_threat", "no_safe_edit",
]  # fmt: skip


class Rewritten(TypedDict):
    rewrite: str | None
    status: Literal["unchanged", "rewritten", "unchecked", "no_safe_rewrite"]
    reason: Reason | None
    diff: NotRequired[list[dict[str, str]] | None]


class Unit(NamedTuple):
    start: int
    end: int
    key: str
    """Its spelling, whatever the case."""
    is_literal: bool
    """A link, an address, a handle, a hashtag, a number, code, or a placeholder for markup."""


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str = ""


def units_of(text: str) -> list[Unit]:
    return [
        Unit(*found.span(), fold(found[0]).replace("’", "'"), found[1] is not None)
        for found in UNIT.finditer(text)
    ]


def undisguised_units(text: str, rude_reading: Callable[[str], str | None]) -> list[Unit]:
    """A rude word in disguise, such as `1d10t`, is one unit with its plain spelling as its key."""
    readings = ((token, rude_reading(token[0])) for token in TOKEN.finditer(text))
    found = [Unit(*token.span(), fold(plain), False) for token, plain in readings if plain]
    covered = {at for unit in found for at in range(unit.start, unit.end)}
    others = (u for u in units_of(text) if covered.isdisjoint((u.start, u.end - 1)))
    return sorted([*found, *others])


def keys_of(text: str) -> list[str]:
    return [unit.key for unit in units_of(text)]


def phrase_of(units: Sequence[Unit]) -> str:
    rest = (" " * (unit.start > last.end) + unit.key for last, unit in pairwise(units))
    return units[0].key + "".join(rest) if units else ""


def runs(text: str, units: Sequence[Unit], chosen: Iterable[int]) -> list[range]:
    """The chosen units, joined where only spaces part them."""
    found: list[range] = []
    for place in sorted(chosen):
        follows = found and found[-1].stop == place
        if follows and not text[units[place - 1].end : units[place].start].strip(" "):
            found[-1] = range(found[-1].start, place + 1)
        else:
            found.append(range(place, place + 1))
    return found


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """A deleted word takes with it the comma or the stop that was there for its sake."""
    for start, end, replacement in sorted(edits, reverse=True):
        before, old, after = text[:start], text[start:end], text[end:]
        if replacement:
            text = before + _in_the_case_of(old, replacement, not before.strip()) + after
        else:
            text = _join(before, after, old[0].isupper())
    return text


def spaced_like(original: str, text: str) -> str:
    """A generator learns from some corpora to put a space before a stop or a comma."""
    return text if LOOSE_MARK.search(original) else LOOSE_MARK.sub("", text)


def _in_the_case_of(old: str, new: str, is_first: bool) -> str:
    is_capitalised = old[0].isupper() and (is_first or not old.isupper())
    return new[0].upper() + new[1:] if is_capitalised else new


def _join(before: str, after: str, capitalised: bool) -> str:
    opening, marks = before.rstrip(" "), OWN_MARKS.match(after)
    if not opening.strip() or (opening[-1] in ENDS and (marks or before != opening)):
        after = after[marks.end() if marks else 0 :].lstrip(" ")
        if capitalised and not LITERAL.match(after):
            after = after[:1].upper() + after[1:]
        return before + after if after else opening
    if marks or not after.strip(" ") or after[0] in ")\n":
        return opening.rstrip(COMMAS) + after.lstrip(" ")
    if opening[-1] in COMMAS and not UNIT.search(after):
        return opening.rstrip(COMMAS) + after
    return before + after.lstrip(" ") if before[-1] in " \n(" else before + after


def delete_words(text: str, rude: frozenset[str]) -> str:
    """The text without its rude words and the commas that set them off; the rest is as typed."""
    if UNSPACED.search(text):
        text = _unspaced(rude).sub(lambda found: found[1] or "", text)
    units = units_of(text)
    listed = [place for place, unit in enumerate(units) if unit.key in rude]
    spans = runs(text, units, listed)
    return apply_edits(text, (Edit(units[run[0]].start, units[run[-1]].end) for run in spans))


@cache
def _unspaced(rude: frozenset[str]) -> regex.Pattern[str]:
    return regex.compile(
        rf"({LITERAL.pattern})|\L<words>", regex.V1, words=[*filter(UNSPACED.search, rude)]
    )


def diff(old: str, new: str) -> list[dict[str, str]]:
    """A rewrite as pieces of text that were kept, deleted and inserted."""
    before, after = PIECE.findall(old), PIECE.findall(new)
    pieces: list[tuple[str, list[str]]] = []
    for kind, start, end, first, last in SequenceMatcher(None, before, after).get_opcodes():
        if kind == "equal":
            pieces.append(("kept", before[start:end]))
        else:
            pieces += ("deleted", before[start:end]), ("inserted", after[first:last])
    return [{"change": change, "text": "".join(parts)} for change, parts in pieces if parts]
