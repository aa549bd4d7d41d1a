"""The measures of the TextDetox task, by its formulas of 2024 and 2025."""

import json
import math
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sacrebleu import CHRF
from scipy.stats import sem

from components.core.errors import UserError
from components.core.rows import Row, group_by, mean_of_known
from components.text.languages import is_in_language

MEASURES = ("neutrality", "similarity", "chrf", "product", "in_language")
MEASURES_2025 = ("sta_2025", "sim_2025", "fluency", "product_2025")

FEWEST_ROWS = 10


def with_references(pairs: Sequence[Row]) -> list[Row]:
    """One row for each input, with all its rewrites."""
    return [
        {"source": source, "lang": lang, "toxic": alike[0]["toxic"]}
        | {"references": [pair["neutral"] for pair in alike]}
        for (source, lang, _), alike in group_by(pairs, "source", "lang", "id").items()
    ]


def chrf(output: str, references: Sequence[str]) -> float:
    """Against the nearest reference."""
    return float(CHRF().sentence_score(output, references).score) / 100


def style_accuracy(original: float, output: float, reference: float) -> float:
    """2025's, from three neutralities. Ties favour the output."""
    return 1.0 if output >= reference else (output + (output >= original)) / 2


def keeps_language(original: str, output: str, lang: str) -> bool:
    """If the input is not taken for its language either, it is the guess that is wrong."""
    return is_in_language(output, lang) or not is_in_language(original, lang)


def with_measures(
    row: Row,
    vectors: Mapping[str, NDArray[np.float64]],
    neutrality: Mapping[str, float],
    fluency: float | None,
) -> Row:
    """`neutrality` is empty without a judge. 2025's formulas take the first reference."""
    original, output, reference = row["toxic"], row["output"], row["references"][0]
    near, agreed = (float(vectors[output] @ vectors[text]) for text in (original, reference))
    overlap, sim = chrf(output, row["references"]), 0.4 * near + 0.6 * agreed
    measures: dict[str, Any] = dict.fromkeys(MEASURES + MEASURES_2025)
    measures.update(similarity=near, chrf=overlap, sim_2025=sim, fluency=fluency)
    measures["in_language"] = keeps_language(original, output, row["lang"])
    if neutrality:
        sta = style_accuracy(*(neutrality[text] for text in (original, output, reference)))
        measures.update(neutrality=neutrality[output], product=neutrality[output] * near * overlap)
        measures.update(
            sta_2025=sta, product_2025=sta * sim * (overlap if fluency is None else fluency)
        )
    return row | measures


def selection_score(row: Row) -> float:
    """What systems are chosen by."""
    return float(row["chrf"] if row["product_2025"] is None else row["product_2025"])


def rewriting_metrics(rows: Sequence[Row]) -> dict[str, float | None]:
    return {name: mean_of_known([row[name] for row in rows]) for name in MEASURES + MEASURES_2025}


def require_command(command: Sequence[str]) -> None:
    if command and not shutil.which(command[0]):
        raise UserError(f"evaluation.fluency_command: there is no program '{command[0]}'.")


def external_fluency(command: Sequence[str], rows: Sequence[Row]) -> list[float | None]:
    """From a program of the user's, since COMET cannot share an environment with ours."""
    asked = ({"src": r["toxic"], "mt": r["output"], "ref": r["references"][0]} for r in rows)
    lines = "".join(json.dumps(fields) + "\n" for fields in asked)
    result = subprocess.run(command, input=lines, capture_output=True, text=True, check=False)
    try:
        scores = [float(line) for line in result.stdout.split()]
    except ValueError:
        scores = []
    if result.returncode or len(scores) != len(rows) or not all(map(math.isfinite, scores)):
        last = (result.stderr.strip() or result.stdout.strip()).rpartition("\n")[2][:200]
        raise UserError(
            f"evaluation.fluency_command must print {len(rows)} numbers. It said: {last}"
        )
    return list(scores)


def best_system(scores: Mapping[str, Sequence[float]], default: str) -> str:
    """Each has a score for each of the same rows. A lead within its standard error is luck."""

    def is_clearly_better(name: str) -> bool:
        gains = np.subtract(scores[name], scores[default])
        return len(gains) >= FEWEST_ROWS and gains.mean() > sem(gains)

    return max(filter(is_clearly_better, scores), key=lambda n: fmean(scores[n]), default=default)
