"""How near one language is to another. A measure's table is read as `table[target][source]`."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import RidgeClassifier

from components.metrics.detection import macro_f1
from components.metrics.grouping import group_by
from components.row import Row

Table = dict[str, dict[str, float]]
Vectors = NDArray[np.float64]
# With fewer, a language is more likely a stray or a wrong guess.
FEWEST_TEXTS, FEWEST_OF_A_LABEL = 20, 10
RIDGE = 3.0


def source_samples(labelled: Sequence[Row], size: int) -> dict[str, list[Row]]:
    """For each language that can be a source, up to half of `size` rows of each label."""
    groups = group_by(labelled, "lang")
    samples = {}
    for (lang,), rows in groups.items():
        harmless, toxic = ([row for row in rows if row["label"] == label] for label in (0, 1))
        if min(len(harmless), len(toxic)) >= FEWEST_OF_A_LABEL:
            samples[lang] = harmless[: size // 2] + toxic[: size // 2]
    return samples


def text_samples(
    unlabelled: Sequence[Row], labelled: Sequence[Row], size: int
) -> dict[str, list[str]]:
    """Where a language has too little unlabelled text, that of its labelled rows stands in."""
    return {
        lang: [row["text"] for row in rows[:size]]
        for table in (labelled, unlabelled)
        for (lang,), rows in group_by(table, "lang").items()
        if len(rows) >= FEWEST_TEXTS
    }


def cosines(vectors: Mapping[str, Vectors]) -> Table:
    """The paper's equation 1, between one vector for each language."""
    units = {lang: vector / np.linalg.norm(vector) for lang, vector in vectors.items()}
    return {a: {b: float(units[a] @ units[b]) for b in units} for a in units}


def agreement(
    sources: Mapping[str, tuple[Vectors, Sequence[int]]], texts: Mapping[str, Vectors]
) -> Table:
    """The macro-F1 of a source's verdicts on a target's text, against those of all sources.

    A source's verdicts are from a line fitted to its embeddings and labels. The joint verdict is
    blind to each line's offset, so a source that takes all foreign text for toxic does badly.
    """
    lines = {
        lang: RidgeClassifier(RIDGE, class_weight="balanced").fit(vectors, labels)
        for lang, (vectors, labels) in sources.items()
    }
    table: Table = {}
    for target, vectors in texts.items():
        said = {lang: lines[lang].decision_function(vectors) for lang in lines if lang != target}
        joint = sum((scores - scores.mean()) / (scores.std() or 1) for scores in said.values()) > 0
        table[target] = {
            lang: float(macro_f1(np.bincount(2 * joint + (scores > 0), minlength=4)))
            for lang, scores in said.items()
        }
    return table
