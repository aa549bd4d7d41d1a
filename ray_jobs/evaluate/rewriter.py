"""Measure the rewriter on the test pairs, beside copying the input and deleting listed words."""

from collections import Counter

import pyarrow as pa
import pyarrow.parquet as pq

from actors.rewriting import BestEffortRewriter
from components.core.rows import Row, group_by
from components.metrics.rewriting import with_references
from components.rewriting.textdetox import delete_baseline
from ray_jobs.evaluate.outputs import (
    check_scoring,
    results_by_system,
    score_outputs,
    scoring_inputs,
    scoring_models,
)
from ray_jobs.runtime.dataflow import apply
from ray_jobs.runtime.stage import Run, Stage, Summary, Work
from ray_jobs.train_detector import DETECTOR
from ray_jobs.train_rewriter import ROUTER

EXAMPLES = 8
OUTPUTS_FILE = "outputs.parquet"


def evaluate_rewriter(run: Run, work: Work) -> Summary:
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
    return scoring_models(run) | {"test": results}


def by_the_cascade(rows: list[Row], run: Run) -> list[Row]:
    """Each with its best candidate as `output`, and its `status`."""
    return apply(BestEffortRewriter, rows, run, "rewriting", folder=run.folder.location)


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
