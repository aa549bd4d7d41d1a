"""Actors that add a model's output to each row, for evaluation."""

import pyarrow as pa

from actors.base import ModelActor
from components.detection.kinds import head_inputs
from components.detection.loading import load_classifier
from components.detection.stored import load_detector
from components.metrics.similarity import Similarity
from components.pretrained import best_device
from components.training.precision import computing_in
from components.training.settings import Precision


class Judge(ModelActor):
    """The classifier as published scores use it, without our reading of disguised spelling."""

    def __init__(self, model: str, threads: int) -> None:
        super().__init__(threads)
        self.classifier = load_classifier(model).to(best_device())

    def __call__(self, table: pa.Table) -> pa.Table:
        return pa.table({"toxicity": self.classifier.score(table["text"].to_pylist())})


class LogOddsReader(ModelActor):
    """With no `precision`, it reads as it will for users."""

    def __init__(self, model: str, threads: int, precision: Precision | None) -> None:
        super().__init__(threads)
        self.detector = load_detector(model, exact=bool(precision), threads=threads)
        self.precision: Precision = precision or "fp32"

    def __call__(self, table: pa.Table) -> pa.Table:
        with computing_in(self.precision, best_device()):
            log_odds = self.detector.read(table["text"].to_pylist()).T.tolist()
        return pa.table(dict(zip(self.detector.classifier.attributes, log_odds, strict=True)))


class StateReader(ModelActor):
    def __init__(self, model: str, threads: int) -> None:
        super().__init__(threads)
        self.classifier = load_classifier(model).to(best_device())

    def __call__(self, table: pa.Table) -> pa.Table:
        return pa.table({"state": head_inputs(self.classifier, table["text"].to_pylist()).tolist()})


class Embedder(ModelActor):
    def __init__(
        self, model: str, pooling: str, max_tokens: int, threads: int, precision: Precision = "fp32"
    ) -> None:
        super().__init__(threads)
        self.similarity = Similarity(model, pooling, max_tokens)
        self.precision = precision

    def __call__(self, table: pa.Table) -> pa.Table:
        with computing_in(self.precision, self.similarity.model.device):
            return pa.table({"vector": self.similarity.embed(table["text"].to_pylist()).tolist()})
