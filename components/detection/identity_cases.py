"""Cases that teach that naming a group is harmless, and that contempt for any group is not.

No case attacks an identity group. The hostile templates are about groups such as landlords, and
the harmless ones about both kinds, so the name of a group says nothing about the label.
"""

import random
from collections.abc import Iterable, Sequence
from pathlib import Path

import regex

from components.files.attributes import KINDS
from components.files.yaml import read_yaml
from components.languages.wordlist import WordList
from components.row import Row

TEMPLATES_FILE = Path(__file__).with_name("group_templates.yaml")
PROBE_TEMPLATES = 4
FILLINGS = 6
LONGEST_SWAPPED = 200


def identity_cases(
    wordlists: Sequence[WordList], english: WordList, labelled: Sequence[Row], seed: int
) -> list[Row]:
    chooser, written = random.Random(seed), read_yaml(str(TEMPLATES_FILE))
    identities, others = english.identity_groups, written["other_groups"]

    def filled(templates: Iterable[str], groups: list[str], count: int) -> list[str]:
        sentences = (
            template.replace("{}", group)
            for template in templates
            for group in chooser.sample(groups, min(count, len(groups)))
        )
        return [sentence[0].upper() + sentence[1:] for sentence in sentences]

    harmless = filled(written["harmless"], identities, FILLINGS)
    harmless += filled(written["harmless"], others, FILLINGS // 2)
    harmless += _counterfactuals(labelled, identities, chooser)
    for wordlist in wordlists:
        harmless += filled(wordlist.identity_templates, wordlist.identity_groups, FILLINGS)
    cases = [{"text": text, "label": 0.0} | dict.fromkeys(KINDS, 0.0) for text in harmless]
    cases += ({"text": t, "label": 1.0} for t in filled(written["hostile"], others, FILLINGS))
    chooser.shuffle(cases)
    return cases


def identity_probes(wordlists: Iterable[WordList]) -> list[list[str]]:
    """Sentences for finding the bias subspace. Those in one list differ only in the group."""
    return [
        row for wordlist in wordlists for row in wordlist.identity_sentences()[:PROBE_TEMPLATES]
    ]


def _counterfactuals(rows: Sequence[Row], groups: list[str], chooser: random.Random) -> list[str]:
    """Harmless comments about one group, made about another."""
    if not groups:
        return []
    named = regex.compile(r"(?i)\b\L<groups>\b", groups=groups)
    texts = (r["text"] for r in rows if not r["label"] and len(r["text"]) <= LONGEST_SWAPPED)
    return [named.sub(lambda _: chooser.choice(groups), t) for t in texts if named.search(t)]
