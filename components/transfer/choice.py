"""From similarity to training rows: ranking the sources, weighing them, and drawing the rows."""

import math
import random
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import cycle, islice

from components.corpus.mixing import fill_shares
from components.metrics.grouping import group_by
from components.row import Row
from components.transfer.measures import Table

Weights = dict[str, float]
# A source that is this much less similar gets 1/e of the weight.
FALL_OFF = 0.1


def measure_for(target: str, measures: Mapping[str, Table], wanted: str) -> str:
    """A language with no text has only its description."""
    return wanted if measures[wanted].get(target) else "description"


def ranking(target: str, measures: Mapping[str, Table], wanted: str) -> list[str]:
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


def draw(rows: Sequence[Row], counts: Mapping[str, int], seed: int) -> list[Row]:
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
