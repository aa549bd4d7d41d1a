"""Making a comment rude with no LLM, by adding an insult or an outburst from a vetted list."""

import random

import regex

from components.languages.wordlist import WordList

FINAL_PUNCTUATION = regex.compile(r"(?r)[.!?…。！？؟।።\s]*\Z")


def toxify(text: str, wordlist: WordList, seed: int) -> str | None:
    """None if the list has nothing that is safe to insert."""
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
