"""Measuring pairs. Only rules drop a row here; thresholds are applied later, to the scores."""

from components.corpus.duplicates import minhashes
from components.corpus.fluency import Fluency
from components.corpus.rows import LEXICON, SIDES
from components.corpus.rules import Rules, words_kept
from components.corpus.safety import SafetyCheck
from components.detection.reader import Reader
from components.metrics.similarity import Similarity
from components.row import Row


class Inspection:
    def __init__(
        self, rules: Rules, classifier: Reader, embedder: str | None, fluency: str | None
    ) -> None:
        self.rules = rules
        self.classifier = classifier
        self.similarity = Similarity(embedder, "mean") if embedder else None
        self.safety = SafetyCheck(self.similarity) if self.similarity else None
        self.fluency = Fluency(fluency) if fluency else None

    def __call__(self, rows: list[Row]) -> None:
        """Fills in the rows that are neither dropped nor measured yet."""
        fresh = [row for row in rows if not row["dropped"] and row["style_accuracy"] is None]
        for row in fresh:
            row["dropped"] = self.rules.pair_fault(row)
        self._check_meaning(_needing_models(fresh))
        self._score_fluency(_needing_models(fresh))
        self._score_toxicity([row for row in fresh if not row["dropped"]])
        for row in fresh:
            if row["dropped"] == "unsafe":
                row.update(dict.fromkeys(row["llm_sides"]))

    def _check_meaning(self, rows: list[Row]) -> None:
        if not (rows and self.similarity and self.safety):
            return
        neutral, toxic = ([row[side] for row in rows] for side in SIDES)
        verdicts = self.safety.adds_unsafe(list(zip(neutral, toxic, strict=True)))
        for row, unsafe, cosine in zip(
            rows, verdicts, self.similarity(neutral, toxic), strict=True
        ):
            row.update(similarity=max(0.0, cosine), dropped="unsafe" if unsafe else None)

    def _score_fluency(self, rows: list[Row]) -> None:
        """Of the worse side that an LLM wrote; for a given pair, of its neutral side."""
        if self.fluency:
            sides = [row["llm_sides"] or ["neutral"] for row in rows]
            texts = [row[side] for row, names in zip(rows, sides, strict=True) for side in names]
            scores = iter(self.fluency(texts))
            for row, names in zip(rows, sides, strict=True):
                row["fluency"] = min(next(scores) for _ in names)

    def _score_toxicity(self, rows: list[Row]) -> None:
        for side in SIDES:
            unscored = [row for row in rows if row[f"{side}_toxicity"] is None]
            scores = self.classifier.score([row[side] for row in unscored])
            for row, score in zip(unscored, scores, strict=True):
                row[f"{side}_toxicity"] = score
            for row, minhash in zip(rows, minhashes(row[side] for row in rows), strict=True):
                row[f"{side}_minhash"] = minhash
        for row in rows:
            row["style_accuracy"] = (1 - row["neutral_toxicity"] + row["toxic_toxicity"]) / 2
            row["words_kept"] = words_kept(row["neutral"], row["toxic"])


def _needing_models(rows: list[Row]) -> list[Row]:
    """A person's comment with a vetted phrase added is safe, similar and fluent as it stands."""
    return [row for row in rows if not row["dropped"] and row["models"] != [LEXICON]]
