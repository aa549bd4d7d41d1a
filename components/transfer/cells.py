"""The cells of the transfer experiments: what each trains and is tested on, and running one."""

import html
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

import regex
import torch

from components.core.rows import Row
from components.core.scores import TOXICITY
from components.core.settings import fingerprint
from components.detection.classifier import Classifier, load_classifier
from components.distillation.finetuning import SupervisedObjective
from components.models.pretrained import autocast, best_device
from components.runs.references import model_version
from components.runs.summaries import LanguagesSummary
from components.training.optimisation import Optimisation, training_batches
from components.transfer.settings import LanguageSettings, TransferModel, TransferSettings
from components.transfer.similarity import Weights, measure_for, quotas, weigh

LANGUAGE, CLUSTER, UNTUNED, POOLED, AUTO = "language", "cluster", "untuned", "pooled", "auto"

LogOdds = dict[str, list[float]]
"""For each tested language, in the order of its rows."""

LINK = r"(?:https?://|www\.)[!-~]+"
MASK = r"@user|\[(?:email|phone|ip)\]"
# Joiners and variation selectors belong to words too, so they go only with their emoji.
EMOJI = r"(?:[\p{S}\p{Extended_Pictographic}#*\d][\ufe0e\ufe0f\u20e3\u200d\U000e0020-\U000e007f]*)"
# Between letters, these spell a word: don't, ג'ירפה, צה"ל, בית־ספר.
SPELLING = r"(?<=[\p{L}\p{M}])(?:['’׳״־]|\"(?=\p{Hebrew}))(?=\p{L})|(?<=\p{Hebrew})׳"
NOISE = regex.compile(rf"({SPELLING})|{LINK}|{MASK}|{EMOJI}|[\p{{P}}\p{{N}}--〇]", regex.V1)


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
    languages: LanguagesSummary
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


@dataclass(frozen=True)
class Trial:
    """One seed of one cell: tune a model on some languages, and score the tests with it."""

    settings: TransferModel
    rows: Sequence[Row]
    tests: Mapping[str, Sequence[str]]
    seed: int

    def digest(self) -> str:
        """Equal for trials that would give the same result, whatever else is in the experiment."""
        fields = {
            k: v
            for k, v in self.settings.fingerprint_fields().items()
            if k not in ("seeds", "train_on")
        }
        rows = [(row["text"], row["label"]) for row in self.rows]
        version = model_version(self.settings.model)
        return fingerprint([fields, version, rows, self.tests, self.seed])

    def run(self) -> LogOdds:
        device = best_device()
        tuned = self._tuned(device) if self.settings.tune else None
        classifier = tuned or load_classifier(self.settings.model).to(device)
        with autocast(self.settings.precision, device):
            return {
                lang: classifier.predict_logits([*map(self._prepared, texts)])[:, 0].tolist()
                for lang, texts in self.tests.items()
            }

    def _tuned(self, device: torch.device) -> Classifier:
        settings = self.settings.for_rows(len(self.rows))
        rows = [{"text": self._prepared(row["text"]), "label": row["label"]} for row in self.rows]
        torch.manual_seed(self.seed)
        objective = SupervisedObjective(settings.model, [TOXICITY], settings).to(device)
        optimisation = Optimisation(objective, settings)
        batches = training_batches(partial(iter, rows), settings.batch_size, self.seed)
        for batch in islice(batches, settings.steps):
            optimisation.step(objective, {"labels": batch})
        return objective.trainee.classifier

    def _prepared(self, text: str) -> str:
        return clean(text) if self.settings.clean else text


def clean(text: str) -> str:
    """Drops links, masked contacts, emoji, symbols, digits and punctuation, and lowers the case.

    The pattern names what goes, so no script's letters or marks are lost.
    """
    # Not NFKC, which would turn Korean's ㅋㅋ into other letters.
    text = unicodedata.normalize("NFC", html.unescape(text))
    spaced = NOISE.sub(lambda found: found[1] or " ", text)
    return " ".join(spaced.replace("İ", "i").lower().split())
