"""The cells of the transfer experiments: what each trains on, and what it is tested on."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from components.row import Row
from components.transfer.choice import Weights, measure_for, quotas, weigh
from components.transfer.settings import LanguageSettings, TransferModel, TransferSettings

LANGUAGE, CLUSTER, UNTUNED, POOLED, AUTO = "language", "cluster", "untuned", "pooled", "auto"


@dataclass(frozen=True)
class Cell:
    model: str
    kind: str
    rows: Mapping[str, int]
    """The training rows from each language."""
    targets: Sequence[str]

    @property
    def training(self) -> str:
        return "+".join(sorted(self.rows)) or UNTUNED


@dataclass(frozen=True)
class Plan:
    settings: TransferSettings
    choosing: LanguageSettings
    languages: Mapping[str, Any]
    """What `unbarb languages` found."""
    labelled: Sequence[Row]
    targets: Sequence[str]

    def cells(self) -> Iterator[Cell]:
        for name, model in self.settings.models.items():
            if not model.tune:
                yield Cell(name, UNTUNED, {}, self.targets)
                continue
            for kind, weights, targets in self._trainings(model):
                yield Cell(name, kind, self._rows(weights), targets)

    def clusters(self) -> list[list[str]]:
        stated, sources = self.settings.clusters, self.languages["labelled"]
        found = self.languages["clusters"] if stated is None else stated
        kept = (sorted(set(cluster) & set(sources)) for cluster in found)
        return [cluster for cluster in kept if cluster]

    def _trainings(self, model: TransferModel) -> Iterator[tuple[str, Weights, Sequence[str]]]:
        sources, measures = self.languages["labelled"], self.languages["similarity"]
        for lang in sources:
            if {"languages", "choices", lang} & {*model.train_on}:
                yield LANGUAGE, {lang: 1}, self.targets
        for cluster in self.clusters() if "clusters" in model.train_on else ():
            yield CLUSTER, dict.fromkeys(cluster, 1), self.targets
        for target in self.targets if "choices" in model.train_on else ():
            if others := [lang for lang in sources if lang != target]:
                similarity = measures[measure_for(target, measures, self.choosing.measure)][target]
                yield POOLED, dict.fromkeys(others, 1), [target]
                yield AUTO, weigh(similarity, others, self.choosing.most_sources), [target]

    def _rows(self, weights: Weights) -> dict[str, int]:
        if self.settings.rows:
            return quotas(self.labelled, weights, self.settings.rows)
        return Counter(row["lang"] for row in self.labelled if row["lang"] in weights)
