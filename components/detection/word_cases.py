"""Short cases that teach a language's rude words, which an encoder mostly does not know.

Each rude case has a harmless twin that is cut and spliced in the same way, so that only the word
tells them apart. No teacher checks them: the words that it would reject are the ones to learn.
"""

import random
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from components.languages.wordlist import WordList
from components.languages.words import UNSPACED, WORD
from components.metrics.grouping import group_by
from components.row import Row

RUDE, HARMLESS = 0.9, 0.02
SURELY_CLEAN, NEVER_CLEAN = 0.1, 0.5
USES_OF_A_WORD = 4
LONGEST_CONTEXT = 12


def word_cases(comments: Sequence[Row], wordlists: Mapping[str, WordList], seed: int) -> list[Row]:
    """`comments` have soft labels, or none."""
    chooser = random.Random(seed)
    cases: list[Row] = []
    by_language = group_by((row for row in comments if row["lang"] in wordlists), "lang")
    in_use = [wordlists[lang] for (lang,) in by_language]
    for wordlist, rows in zip(in_use, by_language.values(), strict=True):
        if clean := [text for text in _calm_texts(rows) if _is_plain(text, wordlist)]:
            cases += _cases(clean, wordlist, in_use, chooser)
    chooser.shuffle(cases)
    return cases


def words_to_learn(wordlist: WordList, in_use: Sequence[WordList]) -> list[str]:
    """Not a slur that another language uses as its plain name for a group, as with `negro`."""
    stems = [entry.removesuffix("*") for entry in wordlist.abusive_words]
    words = dict.fromkeys([*wordlist.insertable(wordlist.rude_words), *stems])
    return [word for word in words if not any(other.names_identity(word) for other in in_use)]


def identity_words(wordlist: WordList) -> list[str]:
    whole = [entry for entry in wordlist.identity_words if not entry.endswith("*")]
    return whole + wordlist.identity_groups


def _cases(
    clean: list[str], wordlist: WordList, in_use: Sequence[WordList], chooser: random.Random
) -> Iterator[Row]:
    insertable = dict.fromkeys([*wordlist.insertable(wordlist.rude_words), *wordlist.phrases])
    ordinary = [word for text in clean for word in WORD.findall(text)]
    for word in [*insertable] * USES_OF_A_WORD:
        before, after = _context(clean, chooser)
        yield _case([*before, word, *after], RUDE)
        yield _case([*before, chooser.choice(ordinary), *after], HARMLESS)
    # These may be slurs, which are never put into a sentence.
    alone = [word for word in words_to_learn(wordlist, in_use) if word not in insertable]
    for word in alone * USES_OF_A_WORD:
        yield _case([word], RUDE)
        yield _case([chooser.choice(ordinary)], HARMLESS)
    for word in wordlist.lookalikes * USES_OF_A_WORD + identity_words(wordlist):
        before, after = _context(clean, chooser)
        yield _case([*before, word, *after], HARMLESS)


def _context(clean: list[str], chooser: random.Random) -> tuple[list[str], list[str]]:
    text = chooser.choice(clean)
    parts = WORD.findall(text) if UNSPACED.search(text) else text.split()
    start = chooser.randrange(len(parts))
    parts = parts[start : start + chooser.randint(1, LONGEST_CONTEXT)]
    cut = chooser.randint(0, len(parts))
    return parts[:cut], parts[cut:]


def _case(parts: list[str], label: float) -> Row:
    return {"text": ("" if UNSPACED.search("".join(parts)) else " ").join(parts), "label": label}


def _calm_texts(rows: Sequence[Row]) -> list[str]:
    """An unsure teacher calls nothing surely clean. Its calmest quarter then stands in."""
    labels = [row.get("label") or 0 for row in rows]
    limit = np.clip(np.quantile(labels, 0.25), SURELY_CLEAN, NEVER_CLEAN)
    return [row["text"] for row, label in zip(rows, labels, strict=True) if label <= limit]


def _is_plain(text: str, wordlist: WordList) -> bool:
    unfit = wordlist.has_abuse, wordlist.names_identity, wordlist.has_forbidden
    return bool(WORD.search(text)) and not any(finds(text) for finds in unfit)
