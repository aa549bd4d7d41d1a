"""Actors that hold a classifier or an encoder, and add its output to each row."""

import pyarrow as pa

from actors.base import ModelActor
from components.core.rows import Row
from components.core.settings import Precision
from components.corpus.filters import Rules
from components.corpus.pairs import as_table
from components.corpus.scoring import PairScorer
from components.detection.classifier import load_classifier
from components.detection.detector import load_detector
from components.detection.explain import blamed_words
from components.distillation.heads import head_inputs
from components.models.pretrained import autocast, best_device
from components.models.sentence_encoder import SentenceEncoder


class ScreeningActor(ModelActor):
    """Sends a clean comment on to be toxified, and a toxic one to be detoxified."""

    def __init__(
        self, model: str, rules: Rules, toxify: bool, detoxify: bool, threads: int
    ) -> None:
        super().__init__(threads)
        self.classifier = load_detector(model, threads=threads).classifier
        self.rules = rules
        self.toxify = toxify
        self.detoxify = detoxify

    def __call__(self, table: pa.Table) -> pa.Table:
        rows = table.to_pylist()
        comments = [row for row in rows if row["strategy"] != "given" and not row["dropped"]]
        for row in comments:
            row["dropped"] = self.rules.comment_fault(row["neutral"], row["lang"])
        comments = [row for row in comments if not row["dropped"]]
        scores = self.classifier.score([row["neutral"] for row in comments])
        for row, score in zip(comments, scores, strict=True):
            row.update(self._route(row, score))
        return as_table(rows)

    def _route(self, row: Row, score: float) -> Row:
        text = row["neutral"]
        if self.detoxify and row["strategy"] == "toxify" and score >= self.rules.screen.toxic_from:
            return {"strategy": "detoxify", "neutral": None, "toxic": text, "toxic_toxicity": score}
        if not self.toxify:
            return {"neutral_toxicity": score, "dropped": "not_toxic"}
        clean = self.rules.is_clean(text, row["lang"], score)
        return {"neutral_toxicity": score, "dropped": None if clean else "not_clean"}


class PairScoringActor(ModelActor):
    def __init__(
        self, model: str, rules: Rules, embedder: str | None, fluency: str | None, threads: int
    ) -> None:
        super().__init__(threads)
        self.inspect = PairScorer(
            rules, load_detector(model, threads=threads).classifier, embedder, fluency
        )

    def __call__(self, table: pa.Table) -> pa.Table:
        rows = table.to_pylist()
        self.inspect(rows)
        return as_table(rows)


class BlameActor(ModelActor):
    def __init__(self, model: str, toxic_from: float, threads: int) -> None:
        super().__init__(threads)
        self.classifier = load_detector(model, threads=threads).classifier
        self.toxic_from = toxic_from

    def __call__(self, table: pa.Table) -> pa.Table:
        texts = table["text"].to_pylist()
        blamed = [
            blamed_words(self.classifier, text, score) if score >= self.toxic_from else []
            for text, score in zip(texts, self.classifier.score(texts), strict=True)
        ]
        return table.append_column("blamed", pa.array(blamed, pa.list_(pa.string())))


class JudgeActor(ModelActor):
    """The classifier as published scores use it, without our reading of disguised spelling."""

    def __init__(self, model: str, threads: int) -> None:
        super().__init__(threads)
        self.classifier = load_classifier(model).to(best_device())

    def __call__(self, table: pa.Table) -> pa.Table:
        return pa.table({"toxicity": self.classifier.score(table["text"].to_pylist())})


class LogOddsActor(ModelActor):
    """With no `precision`, it reads as it will for users."""

    def __init__(self, model: str, threads: int, precision: Precision | None) -> None:
        super().__init__(threads)
        self.detector = load_detector(model, exact=bool(precision), threads=threads)
        self.precision: Precision = precision or "fp32"

    def __call__(self, table: pa.Table) -> pa.Table:
        with autocast(self.precision, best_device()):
            log_odds = self.detector.predict_logits(table["text"].to_pylist()).T.tolist()
        return pa.table(dict(zip(self.detector.classifier.attributes, log_odds, strict=True)))


class HeadInputActor(ModelActor):
    def __init__(self, model: str, threads: int) -> None:
        super().__init__(threads)
        self.classifier = load_classifier(model).to(best_device())

    def __call__(self, table: pa.Table) -> pa.Table:
        return pa.table({"state": head_inputs(self.classifier, table["text"].to_pylist()).tolist()})


class EmbeddingActor(ModelActor):
    def __init__(
        self, model: str, pooling: str, max_tokens: int, threads: int, precision: Precision = "fp32"
    ) -> None:
        super().__init__(threads)
        self.similarity = SentenceEncoder(model, pooling, max_tokens)
        self.precision = precision

    def __call__(self, table: pa.Table) -> pa.Table:
        with autocast(self.precision, self.similarity.model.device):
            return pa.table({"vector": self.similarity.embed(table["text"].to_pylist()).tolist()})
