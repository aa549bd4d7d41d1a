"""Run each of `compare.rewriters`, score them alike, and route each language to the best."""

from functools import cache

import pyarrow as pa
import pyarrow.parquet as pq

from components.config import CompareSettings
from components.core.errors import UserError, suggest
from components.core.rows import Row, group_by
from components.metrics.rewriting import best_system, merit, with_references
from components.storage.filesystem import read_json, write_json
from ray_jobs.compare.systems import systems_of
from ray_jobs.evaluate.outputs import (
    check_scoring,
    results_by_system,
    score_outputs,
    scoring_inputs,
    scoring_models,
)
from ray_jobs.evaluate.rewriter import OUTPUTS_FILE
from ray_jobs.runtime.stage import Run, Stage, Summary, Work

ROLES = ("development_pairs", "test_pairs")
WRITTEN_FILE = "outputs.json"
ROUTED = "routed"


def compare_rewriters(run: Run, work: Work) -> Summary:
    inputs, names = _inputs(run), list(run.config.compare.rewriters)
    rows = [
        row | {"system": name, "output": output}
        for name in names
        for row, output in zip(
            inputs, read_json(run.folder.path / _writing(name).name / WRITTEN_FILE), strict=True
        )
    ]
    scored = score_outputs(rows, run)
    pq.write_table(pa.Table.from_pylist(scored), work.draft / OUTPUTS_FILE)
    development, test = ([row for row in scored if row["role"] == role] for role in ROLES)
    routes = {
        lang: best_system({n: [merit(r) for r in own if r["system"] == n] for n in names}, names[0])
        for (lang,), own in group_by(development, "lang").items()
    }
    test += [r | {"system": ROUTED} for r in test if r["system"] == routes.get(r["lang"], names[0])]
    return scoring_models(run) | {"routes": routes, "test": results_by_system(test)}


@cache
def _writing(name: str) -> Stage:
    def write(run: Run, work: Work) -> Summary:
        write_json(work.draft / WRITTEN_FILE, systems_of(run)[name].outputs(_inputs(run)))
        return {}

    return Stage(
        f"rewriters/{name}/outputs",
        lambda run: [systems_of(run)[name].inputs(), _inputs(run)],
        write,
        lambda run: systems_of(run)[name].needs(),
        lambda run: systems_of(run)[name].check(),
    )


def _inputs(run: Run) -> list[Row]:
    return compared_rows(run.data.tables, run.config.compare)


def compared_rows(tables: dict[str, list[Row]], settings: CompareSettings) -> list[Row]:
    return [
        row | {"role": role}
        for role in ROLES
        for rows in group_by(with_references(tables[role]), "source", "lang").values()
        for row in rows[: settings.rows_per_set]
        if row["source"] in settings.pair_sets or not settings.pair_sets
    ]


def _check(run: Run) -> None:
    known = [source["name"] for source in run.data.sources(*ROLES)]
    for name in sorted(set(run.config.compare.pair_sets) - set(known)):
        raise UserError(f"compare.pair_sets: there is no set '{name}'. {suggest(name, known)}")
    if not _inputs(run):
        raise UserError("Comparing rewriters needs data.test_pairs or data.development_pairs.")
    check_scoring(run)


REWRITER_COMPARISON = Stage(
    "rewriter_comparison",
    lambda run: [scoring_inputs(run), list(run.config.compare.rewriters)],
    compare_rewriters,
    lambda run: [*map(_writing, run.config.compare.rewriters)],
    _check,
)
