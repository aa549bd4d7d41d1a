"""Measure the rewriter on the test pairs, beside copying the input and deleting listed words."""

from collections import Counter
from itertools import chain
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from actors.models import JudgeActor
from actors.rewriting import RewriterActor
from components.core.rows import Row, group_by
from components.detection.classifier import load_classifier
from components.metrics.rewriting import (
    external_fluency,
    require_command,
    rewriting_metrics,
    with_measures,
    with_references,
)
from components.models.pretrained import require_encoder
from components.rewriting.textdetox import delete_baseline
from components.runs.references import model_version
from components.runs.summaries import PairSetResult, RewriterEvaluation, ScoringModels
from ray_jobs.runtime.data import embed, map_rows, map_texts
from ray_jobs.runtime.stage import Run, Stage, Work
from ray_jobs.stages.detector import DETECTOR
from ray_jobs.stages.router import ROUTER

EXAMPLES = 8
OUTPUTS_FILE = "outputs.parquet"

MOST_TOKENS = 256


def evaluate_rewriter(run: Run, work: Work) -> RewriterEvaluation:
    if not (inputs := with_references(run.data.tables["test_pairs"])):
        return {"test": []}
    ours = by_the_cascade(inputs, run)
    systems = {
        "copy": [row["toxic"] for row in ours],
        "delete": by_deleting(ours, run),
        "rewriter": [row["output"] for row in ours],
    }
    rows = [
        row | {"system": system, "output": output}
        for system, outputs in systems.items()
        for row, output in zip(ours, outputs, strict=True)
    ]
    scored = score_outputs(rows, run)
    pq.write_table(pa.Table.from_pylist(scored), work.draft / OUTPUTS_FILE)
    results, sets = results_by_system(scored), group_by(ours, "source", "lang")
    for result in results:
        own = sets[result["source"], result["lang"]]
        result["statuses"] = Counter(row["status"] for row in own)
        result["examples"] = [
            {field: row[field] for field in ("toxic", "output", "status")} for row in own[:EXAMPLES]
        ]
    return {**scoring_models(run), "test": results}


def by_the_cascade(rows: list[Row], run: Run) -> list[Row]:
    """Each with its best candidate as `output`, and its `status`."""
    return map_rows(RewriterActor, rows, run, "rewriting", folder=run.folder.location)


def by_deleting(rows: list[Row], run: Run) -> list[str]:
    """With all the config's lexicons as one, as in the shared task, or else with our own list."""
    pooled = {row["term"].lower() for row in run.data.tables["lexicon"]}
    listed = run.data.languages("lexicon")
    own = {lang: set(wordlist.rude_words) for lang, wordlist in run.wordlists.items()}
    return [
        delete_baseline(row["toxic"], lang, pooled if lang in listed else own.get(lang, ()))
        for row in rows
        for lang in [row["lang"]]
    ]


def _check(run: Run) -> None:
    if run.data.tables["test_pairs"]:
        check_scoring(run)


REWRITER_EVALUATION = Stage(
    "evaluation/rewriter",
    lambda run: [scoring_inputs(run), run.data.digests["test_pairs"], run.data.digests["lexicon"]],
    evaluate_rewriter,
    lambda run: [DETECTOR, ROUTER],
    _check,
)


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
    read = map_texts(JudgeActor, texts(judged), run, "judging neutrality", model=judge)
    neutrality = {text: 1 - row["toxicity"] for text, row in read.items()}
    command = settings.fluency_command
    fluencies = external_fluency(command, rows) if command else [None] * len(rows)
    return [
        with_measures(
            row, vectors, neutrality if row["lang"] in settings.judge_languages else {}, fluency
        )
        for row, fluency in zip(rows, fluencies, strict=True)
    ]


def results_by_system(scored: list[Row]) -> list[PairSetResult]:
    """For each set, with the systems in the order in which they first come."""
    results: list[PairSetResult] = []
    for (source, lang), rows in group_by(scored, "source", "lang").items():
        names = dict.fromkeys(row["system"] for row in rows)
        systems = {n: rewriting_metrics([r for r in rows if r["system"] == n]) for n in names}
        inputs = len(rows) // len(names)
        results.append({"source": source, "lang": lang, "rows": inputs, "systems": systems})
    return results


def scoring_models(run: Run) -> ScoringModels:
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
