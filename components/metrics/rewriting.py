"""The 2024 TextDetox measures: neutrality, similarity to the input, chrF against references."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from sacrebleu import CHRF

from components.files.tables import Row


def chrf(output: str, references: Sequence[str]) -> float:
    """Against the nearest reference."""
    return float(CHRF().sentence_score(output, references).score) / 100


def rewriting_metrics(rows: Sequence[Row], judged: bool) -> dict[str, Any]:
    """Rows hold `output`, `references`, `similarity` and, if `judged`, the judge's `toxicity`."""
    overlaps = [chrf(row["output"], row["references"]) for row in rows]
    metrics = {
        "neutrality": None,
        "similarity": fmean(row["similarity"] for row in rows),
        "chrf": fmean(overlaps),
        "product": None,
    }
    if judged:
        metrics["neutrality"] = fmean(1 - row["toxicity"] for row in rows)
        metrics["product"] = fmean(
            (1 - row["toxicity"]) * row["similarity"] * overlap
            for row, overlap in zip(rows, overlaps, strict=True)
        )
    return metrics
