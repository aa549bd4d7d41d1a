"""The classifier actors of the corpus factory."""

import pyarrow as pa

from actors.base import ModelActor
from components.corpus.growth import blamed_words
from components.corpus.inspection import Inspection
from components.corpus.rows import as_table
from components.corpus.rules import Rules
from components.detection.stored import load_detector
from components.row import Row


class Screener(ModelActor):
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


class Inspector(ModelActor):
    def __init__(
        self, model: str, rules: Rules, embedder: str | None, fluency: str | None, threads: int
    ) -> None:
        super().__init__(threads)
        self.inspect = Inspection(
            rules, load_detector(model, threads=threads).classifier, embedder, fluency
        )

    def __call__(self, table: pa.Table) -> pa.Table:
        rows = table.to_pylist()
        self.inspect(rows)
        return as_table(rows)


class Blamer(ModelActor):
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
