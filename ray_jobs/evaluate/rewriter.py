"""Measure the rewriter on the test pairs, beside copying the input and deleting listed words."""

from collections import Counter
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from actors.scoring import BestEffortRewriter, Scorer, SimilarityScorer
from components.detection.detector import load_detector
from components.files.tables import Row
from components.metrics.grouping import group_by
from components.metrics.rewriting import rewriting_metrics
from components.metrics.similarity import Similarity
from components.rewriting.deletion import delete_baseline
from components.runs.references import model_version
from ray_jobs.runtime.dataflow import apply
from ray_jobs.runtime.stage import Run, Stage, Summary, Work
from ray_jobs.train_detector import DETECTOR
from ray_jobs.train_rewriter import REWRITER

SYSTEMS = ("copy", "delete", "rewriter")
EXAMPLES = 8


def evaluate_rewriter(run: Run, work: Work) -> Summary:
    settings, judge = run.config.evaluation, run.config.independent_judge
    if not (inputs := _test_inputs(run)):
        return {"test": []}
    inputs = apply(BestEffortRewriter, inputs, run, "rewriting", folder=str(run.folder.path))
    rows = _outputs(inputs, run)
    similarity = {"model": settings.similarity_model, "pooling": settings.similarity_pooling}
    rows = apply(SimilarityScorer, rows, run, "measuring similarity", **similarity)
    if judge:
        judging = {"model": judge, "reads": "output", "adds": "toxicity"}
        rows = apply(Scorer, rows, run, "judging neutrality", **judging)
    elif settings.judge:
        run.terminal.say(
            f"  no neutrality: {settings.judge} shaped the models, so cannot judge them"
        )
    pq.write_table(pa.Table.from_pylist(rows), work.draft / "outputs.parquet")

    results = []
    for (source, lang), group in group_by(rows, "source", "lang").items():
        judged = judge is not None and lang in settings.judge_languages
        systems = {name: [row for row in group if row["system"] == name] for name in SYSTEMS}
        ours = systems["rewriter"]
        results.append(
            {
                "source": source,
                "lang": lang,
                "rows": len(ours),
                "systems": {name: rewriting_metrics(r, judged) for name, r in systems.items()},
                "statuses": Counter(row["status"] for row in ours),
                "examples": [
                    {field: row[field] for field in ("toxic", "output", "status")}
                    for row in ours[:EXAMPLES]
                ],
            }
        )
    return {"judge": judge, "similarity_model": settings.similarity_model, "test": results}


def _test_inputs(run: Run) -> list[Row]:
    groups = group_by(run.data.tables["test_pairs"], "source", "lang", "id")
    return [
        {"source": source, "lang": lang, "toxic": pairs[0]["toxic"]}
        | {"references": [pair["neutral"] for pair in pairs]}
        for (source, lang, _), pairs in groups.items()
    ]


def _outputs(inputs: list[Row], run: Run) -> list[Row]:
    lexicons = {lang: _lexicon(lang, run) for lang in {row["lang"] for row in inputs}}
    rows = []
    for row in inputs:
        deleted = delete_baseline(row["toxic"], lexicons[row["lang"]])
        outputs = zip(SYSTEMS, (row["toxic"], deleted, row.pop("rewrite")), strict=True)
        rows += [row | {"system": system, "output": output} for system, output in outputs]
    return rows


def _lexicon(lang: str, run: Run) -> set[str]:
    """The config's lexicon as published, to be comparable, or else our own list."""
    listed = {row["term"].lower() for row in run.data.tables["lexicon"] if row["lang"] == lang}
    return listed or set(run.wordlists[lang].rude_words if lang in run.wordlists else ())


def _inputs(run: Run) -> Any:
    settings, tables = run.config.evaluation, run.data.tables
    models = [
        model_version(model) for model in (run.config.independent_judge, settings.similarity_model)
    ]
    return [settings, models, tables["test_pairs"], tables["lexicon"]]


def _check(run: Run) -> None:
    settings, judge = run.config.evaluation, run.config.independent_judge
    if run.data.tables["test_pairs"]:
        Similarity(settings.similarity_model, settings.similarity_pooling)
        if judge:
            load_detector(judge)


REWRITER_EVALUATION = Stage(
    "evaluation/rewriter", _inputs, evaluate_rewriter, lambda run: [DETECTOR, REWRITER], _check
)
