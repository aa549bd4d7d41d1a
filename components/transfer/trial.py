"""One seed of one cell: tune a model on some languages, and read the tests with it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

import torch

from components.detection.classifier import Classifier
from components.detection.labels import TOXICITY
from components.detection.loading import load_classifier
from components.detection.supervised import Supervised
from components.pretrained import best_device
from components.row import Row
from components.runs.fingerprint import fingerprint
from components.runs.references import model_version
from components.training.batches import training_batches
from components.training.optimisation import Optimisation
from components.training.precision import computing_in
from components.transfer.cleaning import clean
from components.transfer.settings import TransferModel

LogOdds = dict[str, list[float]]
"""For each tested language, in the order of its rows."""


@dataclass(frozen=True)
class Trial:
    settings: TransferModel
    rows: Sequence[Row]
    tests: Mapping[str, Sequence[str]]
    seed: int

    def digest(self) -> str:
        """Equal for trials that would give the same result, whatever else is in the experiment."""
        shaping = {
            k: v for k, v in self.settings.shaping().items() if k not in ("seeds", "train_on")
        }
        rows = [(row["text"], row["label"]) for row in self.rows]
        version = model_version(self.settings.model)
        return fingerprint([shaping, version, rows, self.tests, self.seed])

    def run(self) -> LogOdds:
        device = best_device()
        tuned = self._tuned(device) if self.settings.tune else None
        classifier = tuned or load_classifier(self.settings.model).to(device)
        with computing_in(self.settings.precision, device):
            return {
                lang: classifier.read([*map(self._prepared, texts)])[:, 0].tolist()
                for lang, texts in self.tests.items()
            }

    def _tuned(self, device: torch.device) -> Classifier:
        settings = self.settings.for_rows(len(self.rows))
        rows = [{"text": self._prepared(row["text"]), "label": row["label"]} for row in self.rows]
        torch.manual_seed(self.seed)
        objective = Supervised(settings.model, [TOXICITY], settings).to(device)
        optimisation = Optimisation(objective, settings)
        batches = training_batches(partial(iter, rows), settings.batch_size, self.seed)
        for batch in islice(batches, settings.steps):
            optimisation.step(objective, {"labels": batch})
        return objective.trainee.classifier

    def _prepared(self, text: str) -> str:
        return clean(text) if self.settings.clean else text
