"""Soft labels for unlabelled text, from what the teachers and the word lists make of it."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.special import expit

from components.detection.labels import TOXICITY
from components.languages.wordlist import WordList
from components.row import Row


def soft_labels(
    rows: Sequence[Row],
    opinions: Sequence[tuple[float, Sequence[Row]]],
    wordlists: Mapping[str, WordList],
    word_evidence: float,
) -> list[Row]:
    """`opinions` has each teacher's vote, and its log-odds by attribute for every row."""
    labelled = []
    for index, row in enumerate(rows):
        said = [(vote, log_odds[index]) for vote, log_odds in opinions]
        agreed = {name: _mean(said, name) for _, log_odds in said for name in log_odds}
        if (wordlist := wordlists.get(row["lang"])) and wordlist.has_abuse(row["text"]):
            agreed[TOXICITY] += word_evidence
        labels = {name: float(expit(log_odds)) for name, log_odds in agreed.items()}
        labelled.append(row | {"label": labels.pop(TOXICITY)} | labels)
    return labelled


def _mean(said: Sequence[tuple[float, Row]], attribute: str) -> float:
    votes, log_odds = zip(
        *((v, own[attribute]) for v, own in said if attribute in own), strict=True
    )
    return float(np.average(log_odds, weights=votes))
