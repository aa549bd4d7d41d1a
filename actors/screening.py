"""Classifier actors of the corpus pipeline. A dropped row travels on, with its reason."""

import pyarrow as pa

from actors.base import ModelActor
from components.corpus.pairs import PAIR_SCHEMA, PairRules
from components.detection.detector import load_detector
from components.files.tables import Row


class _Gate(ModelActor):
    def __init__(self, model: str, rules: PairRules, threads: int) -> None:
        super().__init__(threads)
        self.classifier = load_detector(model).classifier
        self.rules = rules

    def score_survivors(self, rows: list[Row], side: str) -> list[Row]:
        survivors = [row for row in rows if not row["dropped"]]
        scores = self.classifier.score([row[side] for row in survivors])
        for row, score in zip(survivors, scores, strict=True):
            row[f"{side}_score"] = score
        return survivors


class Screener(_Gate):
    """Lets only clean comments through."""

    def __call__(self, table: pa.Table) -> pa.Table:
        rows = [row | {"neutral": row["text"]} for row in table.to_pylist()]
        for row in rows:
            row["dropped"] = self.rules.comment_fault(row)
        for row in self.score_survivors(rows, "neutral"):
            row["dropped"] = self.rules.comment_score_fault(row["neutral_score"])
        return pa.Table.from_pylist(rows, PAIR_SCHEMA)


class Verifier(_Gate):
    """Keeps a twin that is toxic, safe, and still says what the comment said."""

    def __call__(self, table: pa.Table) -> pa.Table:
        rows = table.to_pylist()
        for row in rows:
            row["dropped"] = row["dropped"] or self.rules.twin_fault(row)
            if row["dropped"] == "unsafe":
                row["toxic"] = None
        for row in self.score_survivors(rows, "toxic"):
            row["dropped"] = self.rules.twin_score_fault(row["toxic_score"])
        return pa.Table.from_pylist(rows, PAIR_SCHEMA)
