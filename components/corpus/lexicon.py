"""Word lists in the factory: growing them, and making a comment rude with one and no LLM."""

import random
from collections import Counter
from collections.abc import Iterable

import regex

from components.text.wordlist import WordList
from components.text.words import fold, words

MIN_STEM = 4
MAX_ENDING = 5
MIN_COMMENTS_FOR_REVIEW = 2
MAX_NEW_WORDS = 200

FINAL_PUNCTUATION = regex.compile(r"(?r)[.!?…。！？؟।።\s]*\Z")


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


def toxify(text: str, wordlist: WordList, seed: int) -> str | None:
    """Adds an insult or an outburst. None if the list has nothing that is safe to insert."""
    chooser = random.Random(f"{seed} {text}")
    if not wordlist.phrases:
        return None
    phrase, insults = chooser.choice(wordlist.phrases), wordlist.insults
    opener = phrase[0].upper() + phrase[1:] if text[0].isupper() else phrase
    mark = "," if phrase in insults else chooser.choice(".!")
    if chooser.random() < 0.5:
        return f"{opener}{mark} {text}"
    ending = FINAL_PUNCTUATION.findall(text)[0]
    if phrase in insults or not ending:
        return f"{text.removesuffix(ending)}, {phrase}{ending}"
    return f"{text} {opener}{mark}"
