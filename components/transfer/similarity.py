"""How near one language is to another, and from that, which labelled rows to train on.

A measure's table is read as `table[target][source]`.
"""

import math
import random
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import cycle, islice

import langcodes
import numpy as np
from countryinfo import CountryInfo, CountryNotFoundError
from langcodes.data_dicts import LIKELY_SUBTAGS, NORMALIZED_MACROLANGUAGES
from numpy.typing import NDArray
from qq import Database, Languoid
from scipy.cluster.hierarchy import cut_tree, linkage
from sklearn.linear_model import RidgeClassifier

from components.core.rows import FEWEST_OF_A_LABEL, Row, fill_shares, group_by
from components.metrics.detection import macro_f1
from components.text.languages import language_name

SimilarityTable = dict[str, dict[str, float]]
Vectors = NDArray[np.float64]
# With fewer, a language is more likely a stray or a wrong guess.
FEWEST_TEXTS = 20
RIDGE = 3.0

Weights = dict[str, float]
# A source that is this much less similar gets 1/e of the weight.
FALL_OFF = 0.1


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


def cosines(vectors: Mapping[str, Vectors]) -> SimilarityTable:
    """The paper's equation 1, between one vector for each language."""
    units = {lang: vector / np.linalg.norm(vector) for lang, vector in vectors.items()}
    return {a: {b: float(units[a] @ units[b]) for b in units} for a in units}


def agreement(
    sources: Mapping[str, tuple[Vectors, Sequence[int]]], texts: Mapping[str, Vectors]
) -> SimilarityTable:
    """The macro-F1 of a source's verdicts on a target's text, against those of all sources.

    A source's verdicts are from a line fitted to its embeddings and labels. The joint verdict is
    blind to each line's offset, so a source that takes all foreign text for toxic does badly.
    """
    lines = {
        lang: RidgeClassifier(RIDGE, class_weight="balanced").fit(vectors, labels)
        for lang, (vectors, labels) in sources.items()
    }
    table: SimilarityTable = {}
    for target, vectors in texts.items():
        said = {lang: lines[lang].decision_function(vectors) for lang in lines if lang != target}
        joint = sum((scores - scores.mean()) / (scores.std() or 1) for scores in said.values()) > 0
        table[target] = {
            lang: float(macro_f1(np.bincount(2 * joint + (scores > 0), minlength=4)))
            for lang, scores in said.items()
        }
    return table


def describe(code: str) -> str:
    """The paper's sentence about a language: its name, family (Glottolog) and region (CLDR, UN)."""
    entries = _entries(code)
    family = next((entry.root_family.name for entry in entries if entry.root_family), None)
    region = _region(code, entries)
    name = language_name(code).partition(" (")[0]
    parts = [f"{name} language", family and f"{family} family", region and f"spoken in {region}"]
    return " ".join(filter(None, parts))


def _entries(code: str) -> list[Languoid]:
    """A macrolanguage, such as Arabic, has no place in the tree. Its main variety does."""
    varieties = [variety for variety, macro in NORMALIZED_MACROLANGUAGES.items() if macro == code]
    found = []
    for candidate in (code, *varieties):
        try:
            found.append(_database().guess(candidate))
        except KeyError:
            continue
    return found


def _region(code: str, entries: list[Languoid]) -> str | None:
    likely = LIKELY_SUBTAGS.get(code)
    home = [langcodes.get(likely).territory] if likely else []
    for country in (*home, *(country for entry in entries for country in entry.country_codes)):
        try:
            return CountryInfo(str(country)).subregion()
        except CountryNotFoundError:  # Such as 001, the world.
            continue
    return None


@cache
def _database() -> Database:
    return Database.load()


def as_matrix(table: SimilarityTable) -> NDArray[np.float64]:
    return np.array([[table[a][b] for b in table] for a in table])


def tree(table: SimilarityTable) -> NDArray[np.float64]:
    distances = 1 - as_matrix(table)[np.triu_indices(len(table), 1)]
    return linkage(distances.clip(0), "average")


def clusters(table: SimilarityTable, count: int) -> list[list[str]]:
    """By average linkage on cosine distance."""
    numbers = cut_tree(tree(table), min(count, len(table)))[:, 0]
    members = list(zip(table, numbers, strict=True))
    return sorted(sorted(lang for lang, n in members if n == number) for number in set(numbers))


def measure_for(target: str, measures: Mapping[str, SimilarityTable], wanted: str) -> str:
    """A language with no text has only its description."""
    return wanted if measures[wanted].get(target) else "description"


def ranking(target: str, measures: Mapping[str, SimilarityTable], wanted: str) -> list[str]:
    """Every other language, best first. Those that the measure cannot rate come last."""
    rated, described = measures[wanted].get(target, {}), measures["description"][target]
    others = [lang for lang in described if lang != target]
    return sorted(others, key=lambda lang: (-rated.get(lang, -math.inf), -described[lang]))


def weigh(similarity: Mapping[str, float], candidates: Collection[str], most: int) -> Weights:
    best = sorted(candidates, key=lambda lang: (-similarity[lang], lang))[:most]
    weights = {lang: math.exp(similarity[lang] / FALL_OFF) for lang in best}
    return {lang: weight / sum(weights.values()) for lang, weight in weights.items()}


def quotas(rows: Sequence[Row], weights: Weights, total: int, repeats: int = 1) -> dict[str, int]:
    """How many rows each language gives, if none is used more than `repeats` times."""
    sizes = Counter(row["lang"] for row in rows)
    return fill_shares({lang: sizes[lang] * repeats for lang in weights}, weights, total)


def draw_training_rows(rows: Sequence[Row], counts: Mapping[str, int], seed: int) -> list[Row]:
    """Each language keeps its toxic share, and repeats no row before it has given them all."""
    shuffler = random.Random(seed)
    drawn: list[Row] = []
    for lang, count in sorted(counts.items()):
        own = [row for row in rows if row["lang"] == lang]
        shuffler.shuffle(own)
        spread = [
            ((place + 0.5) / len(alike), row)
            for alike in group_by(own, "label").values()
            for place, row in enumerate(alike)
        ]
        spread.sort(key=lambda placed: placed[0])
        drawn += islice(cycle(row for _, row in spread), count)
    shuffler.shuffle(drawn)
    return drawn
