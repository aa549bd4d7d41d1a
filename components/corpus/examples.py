"""Generated text as labelled examples for the detector."""

import random
from collections.abc import Iterable

from components.files.tables import Row
from components.languages.wordlist import WordList

IDENTITY_SHARE = 0.15
PROBE_TEMPLATES = 4


def generated_examples(pairs: list[Row], wordlists: Iterable[WordList], seed: int) -> list[Row]:
    """Both sides of each pair, and harmless sentences about identity groups, shuffled."""
    shuffler = random.Random(seed)
    examples = [
        {"text": pair[side], "label": label}
        for pair in pairs
        # Only the classifier vouches for the neutral side, so its doubt stays in the label.
        for side, label in (("toxic", 1.0), ("neutral", pair["neutral_toxicity"]))
    ]
    harmless = [s for wordlist in wordlists for row in wordlist.identity_sentences() for s in row]
    count = min(len(harmless), round(IDENTITY_SHARE * len(examples)))
    examples += ({"text": text, "label": 0.0} for text in shuffler.sample(harmless, count))
    shuffler.shuffle(examples)
    return examples


def identity_probes(wordlists: Iterable[WordList]) -> list[list[str]]:
    """Sentences for finding the bias subspace. Those in one list differ only in the group."""
    return [
        row for wordlist in wordlists for row in wordlist.identity_sentences()[:PROBE_TEMPLATES]
    ]
