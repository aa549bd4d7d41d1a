"""Growing a short word list from a public lexicon, or from the words that a classifier blames."""

from collections import Counter
from collections.abc import Iterable

from components.detection.reader import Reader
from components.languages.wordlist import WordList
from components.languages.words import WORD, fold, words

MAX_WORDS = 30
MIN_DROP = 0.25
MIN_STEM = 4
MAX_ENDING = 5
MIN_COMMENTS_FOR_REVIEW = 2
MAX_NEW_WORDS = 200


def blamed_words(classifier: Reader, text: str, score: float) -> list[str]:
    """The words whose removal makes a toxic comment much less toxic."""
    tokens = list(WORD.finditer(text))
    if len(tokens) > MAX_WORDS:
        return []
    without = classifier.score([text[: token.start()] + text[token.end() :] for token in tokens])
    drops = zip(tokens, without, strict=True)
    return sorted({_lower(token[0]) for token, rest in drops if score - rest >= MIN_DROP})


def sort_new_words(
    blamed: Counter[str], lexicon: Iterable[str], wordlist: WordList
) -> dict[str, list[str]]:
    """A classifier blames slurs and names of groups as readily as insults, and public lexicons
    list them. So only a form of a vetted word is `accepted`; the rest is `for_review`."""
    vetted = {word for phrase in wordlist.phrases for word in words(phrase)} & wordlist.deletable
    stems = tuple(word for word in vetted if len(word) >= MIN_STEM)
    known = {fold(phrase) for phrase in wordlist.phrases}
    found = [word for word, _ in blamed.most_common()] + sorted(lexicon, key=len)
    new = [word for word in dict.fromkeys(found) if word.isalpha() and fold(word) not in known]
    accepted = wordlist.insertable(w for w in new if _is_form_of(fold(w), stems))[:MAX_NEW_WORDS]
    doubtful = (w for w in new if blamed[w] >= MIN_COMMENTS_FOR_REVIEW and w not in accepted)
    unlisted = (word for word in doubtful if fold(word) not in wordlist.deletable)
    return {"accepted": accepted, "for_review": wordlist.insertable(unlisted)[:MAX_NEW_WORDS]}


def grown(wordlist: WordList, accepted: list[str]) -> WordList:
    entries = wordlist.model_dump()
    return WordList(**entries | {key: entries[key] + accepted for key in ("insults", "rude_words")})


def _is_form_of(word: str, stems: tuple[str, ...]) -> bool:
    """The ending is short, since a compound could hold anything."""
    return any(word.startswith(stem) and len(word) - len(stem) <= MAX_ENDING for stem in stems)


def _lower(word: str) -> str:
    return word.replace("İ", "i").lower()
