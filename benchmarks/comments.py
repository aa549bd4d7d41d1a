"""Any number of distinct comments, made of the sample's words."""

import random

from components.config import PRESETS, Config, load_wordlists


def comments(count: int) -> list[str]:
    wordlist, chooser = load_wordlists(Config())["en"], random.Random(0)
    pairs = (PRESETS / "sample" / "pairs.tsv").read_text().splitlines()[1:]
    words = [word for line in pairs for word in line.split("\t")[1].lower().split()]
    listed = (wordlist.names_identity, wordlist.has_forbidden, wordlist.has_rude_word)
    words = [word for word in words if word.isalpha() and not any(has(word) for has in listed)]
    return [" ".join(chooser.choices(words, k=16)) for _ in range(count)]
