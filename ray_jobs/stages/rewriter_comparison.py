"""Score the outputs of `compare.rewriters` alike, and route each language to the best."""

import pyarrow as pa
import pyarrow.parquet as pq

from components.core.errors import UserError, suggest
from components.core.rows import group_by
from components.metrics.rewriting import best_system, selection_score
from components.runs.summaries import RewriterComparison
from components.storage.filesystem import read_json
from ray_jobs.runtime.stage import Run, Stage, Work
from ray_jobs.stages.evaluation.rewriter import (
    OUTPUTS_FILE,
    check_scoring,
    results_by_system,
    score_outputs,
    scoring_inputs,
    scoring_models,
)
from ray_jobs.stages.rewriters import ROLES, WRITTEN_FILE, compared_pairs, outputs_stage

ROUTED = "routed"


def compare_rewriters(run: Run, work: Work) -> RewriterComparison:
    inputs, names = compared_pairs(run), list(run.config.compare.rewriters)
    rows = [
        row | {"system": name, "output": output}
        for name in names
        for row, output in zip(
            inputs,
            read_json(run.folder.path / outputs_stage(name).name / WRITTEN_FILE),
            strict=True,
        )
    ]
    scored = score_outputs(rows, run)
    pq.write_table(pa.Table.from_pylist(scored), work.draft / OUTPUTS_FILE)
    development, test = ([row for row in scored if row["role"] == role] for role in ROLES)
    routes = {
        lang: best_system(
            {n: [selection_score(r) for r in own if r["system"] == n] for n in names}, names[0]
        )
        for (lang,), own in group_by(development, "lang").items()
    }
    test += [r | {"system": ROUTED} for r in test if r["system"] == routes.get(r["lang"], names[0])]
    return {**scoring_models(run), "routes": routes, "test": results_by_system(test)}


def _check(run: Run) -> None:
    known = [source["name"] for source in run.data.sources(*ROLES)]
    for name in sorted(set(run.config.compare.pair_sets) - set(known)):
        raise UserError(f"compare.pair_sets: there is no set '{name}'. {suggest(name, known)}")
    if not compared_pairs(run):
        raise UserError("Comparing rewriters needs data.test_pairs or data.development_pairs.")
    check_scoring(run)


REWRITER_COMPARISON = Stage(
    "rewriter_comparison",
    lambda run: [scoring_inputs(run), list(run.config.compare.rewriters)],
    compare_rewriters,
    lambda run: [*map(outputs_stage, run.config.compare.rewriters)],
    _check,
)
