"""Scoring rewrites, whatever wrote them."""

from itertools import chain
from typing import Any

from actors.models import Judge
from components.core.rows import Row, group_by
from components.detection.classifier import load_classifier
from components.metrics.rewriting import (
    external_fluency,
    require_command,
    rewriting_metrics,
    with_measures,
)
from components.models.pretrained import require_encoder
from components.runs.references import model_version
from ray_jobs.embedding import embed
from ray_jobs.runtime.dataflow import by_text
from ray_jobs.runtime.stage import Run, Summary

MOST_TOKENS = 256


def score_outputs(rows: list[Row], run: Run) -> list[Row]:
    """Rows have `toxic`, `output`, `references` and `lang`."""
    settings, judge = run.config.evaluation, run.config.independent_judge

    def texts(rows: list[Row]) -> set[str]:
        return set(chain(*((row["toxic"], row["output"], row["references"][0]) for row in rows)))

    encoder = {"model": settings.similarity_model, "pooling": settings.similarity_pooling}
    vectors = embed(texts(rows), run, "measuring similarity", MOST_TOKENS, **encoder)
    if settings.judge and not judge:
        run.terminal.say(
            f"  no neutrality: {settings.judge} shaped the models, so cannot judge them"
        )
    judged = [row for row in rows if judge and row["lang"] in settings.judge_languages]
    read = by_text(Judge, texts(judged), run, "judging neutrality", model=judge)
    neutrality = {text: 1 - row["toxicity"] for text, row in read.items()}
    command = settings.fluency_command
    fluencies = external_fluency(command, rows) if command else [None] * len(rows)
    return [
        with_measures(
            row, vectors, neutrality if row["lang"] in settings.judge_languages else {}, fluency
        )
        for row, fluency in zip(rows, fluencies, strict=True)
    ]


def results_by_system(scored: list[Row]) -> list[Summary]:
    """For each set, with the systems in the order in which they first come."""
    results = []
    for (source, lang), rows in group_by(scored, "source", "lang").items():
        names = dict.fromkeys(row["system"] for row in rows)
        systems = {n: rewriting_metrics([r for r in rows if r["system"] == n]) for n in names}
        about = {"source": source, "lang": lang, "rows": len(rows) // len(names)}
        results.append(about | {"systems": systems})
    return results


def scoring_models(run: Run) -> Summary:
    settings = run.config.evaluation
    return {
        "judge": run.config.independent_judge,
        "similarity_model": settings.similarity_model,
        "fluency_command": settings.fluency_command,
    }


def scoring_inputs(run: Run) -> Any:
    models = run.config.independent_judge, run.config.evaluation.similarity_model
    return [run.config.evaluation, [*map(model_version, models)]]


def check_scoring(run: Run) -> None:
    require_encoder(run.config.evaluation.similarity_model)
    require_command(run.config.evaluation.fluency_command)
    if judge := run.config.independent_judge:
        load_classifier(judge)
