"""What a rewrite must satisfy besides the detector's verdict."""

from collections import Counter

import regex

from components.languages.wordlist import WordList
from components.languages.words import words
from components.rewriting.deletion import delete_words

LITERAL = regex.compile(r"https?://\S*[\w/]|`[^`]*`|[@#]\w+|\d+(?:[.,:]\d+)*")
ENGLISH_NEGATION = regex.compile(r"(?i)\b(?:not|no|never|nothing|nobody|none|cannot)\b|n['’ ]+t\b")
MIN_WORDS_KEPT = 0.5
MAX_WORDS_ADDED = 0.5


def may_be_rewritten(text: str, wordlist: WordList) -> bool:
    """Without its swearing, a threat or an attack on a group is still one. Abuse alone is empty."""
    if wordlist.has_forbidden(text) or wordlist.names_identity(text):
        return False
    abuse = {word for phrase in wordlist.insults + wordlist.outbursts for word in words(phrase)}
    return not set(words(text)) <= abuse | wordlist.deletable


def is_faithful(original: str, candidate: str, wordlist: WordList) -> bool:
    """Mostly the original's words, which keeps its language too, and none of the listed ones."""
    before = Counter(words(delete_words(original, wordlist.deletable)))
    after = Counter(words(candidate))
    return (
        bool(after)
        and not wordlist.has_rude_word(candidate)
        and not wordlist.has_forbidden(candidate)
        and not wordlist.names_identity(candidate)
        and (before & after).total() >= MIN_WORDS_KEPT * before.total()
        and (after - before).total() <= MAX_WORDS_ADDED * after.total()
        and sorted(LITERAL.findall(original)) == sorted(LITERAL.findall(candidate))
        and len(ENGLISH_NEGATION.findall(original)) == len(ENGLISH_NEGATION.findall(candidate))
    )
