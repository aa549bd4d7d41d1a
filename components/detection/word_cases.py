"""Short cases that teach a language's rude words, which an encoder mostly does not know.

Each rude case has a harmless twin that is cut and spliced in the same way, so that only the word
tells them apart. No teacher checks them: the words that it would reject are the ones to learn.
"""

import random
from collections.abc import Iterator, Mapping, Sequence

from components.files.tables import Row
from components.languages.wordlist import WordList
from components.languages.words import UNSPACED, WORD
from components.metrics.grouping import group_by

RUDE, HARMLESS = 0.9, 0.02
CLEAN_BELOW = 0.1
USES_OF_A_WORD = 4
LONGEST_CONTEXT = 12


def word_cases(comments: Sequence[Row], wordlists: Mapping[str, WordList], seed: int) -> list[Row]:
    """`comments` have soft labels, or none."""
    chooser = random.Random(seed)
    cases: list[Row] = []
    for (lang,), rows in group_by(comments, "lang").items():
        if wordlist := wordlists.get(lang):
            clean = [row["text"] for row in rows if _is_clean(row, wordlist)]
            cases += _cases(clean, wordlist, chooser) if clean else []
    chooser.shuffle(cases)
    return cases


def words_to_learn(wordlist: WordList) -> list[str]:
    stems = [entry.removesuffix("*") for entry in wordlist.abusive_words]
    return list(dict.fromkeys([*wordlist.insertable(wordlist.rude_words), *stems]))


def _cases(clean: list[str], wordlist: WordList, chooser: random.Random) -> Iterator[Row]:
    insertable = dict.fromkeys([*wordlist.insertable(wordlist.rude_words), *wordlist.phrases])
    ordinary = [word for text in clean for word in WORD.findall(text)]
    for word in [*insertable] * USES_OF_A_WORD:
        before, after = _context(clean, chooser)
        yield _case([*before, word, *after], RUDE)
        yield _case([*before, chooser.choice(ordinary), *after], HARMLESS)
    # These may be slurs, which are never put into a sentence.
    for word in [w for w in words_to_learn(wordlist) if w not in insertable] * USES_OF_A_WORD:
        yield _case([word], RUDE)
        yield _case([chooser.choice(ordinary)], HARMLESS)
    for word in wordlist.lookalikes * USES_OF_A_WORD:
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


def _is_clean(row: Row, wordlist: WordList) -> bool:
    text = row["text"]
    unfit = wordlist.has_abuse, wordlist.names_identity, wordlist.has_forbidden
    is_calm = (row.get("label") or 0) < CLEAN_BELOW
    return is_calm and bool(WORD.search(text)) and not any(finds(text) for finds in unfit)
