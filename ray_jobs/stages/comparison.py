"""Put the arms of `compare` in one table, with intervals."""

import pyarrow.parquet as pq

from components.core.errors import UserError
from components.core.rows import Row, mean_of_known
from components.metrics.detection import compare_systems
from components.runs.summaries import ArmResult, ArmSummary, ComparisonSummary
from components.sources.preparation import require_both_labels
from ray_jobs.runtime.stage import Run, Stage, Work
from ray_jobs.stages.arms import trial_stage
from ray_jobs.stages.evaluation.detector import SCORES_FILE


def tabulate(run: Run, _: Work) -> ComparisonSummary:
    def scores(stage: Stage) -> list[Row]:
        return list(pq.read_table(run.folder.path / stage.name / SCORES_FILE).to_pylist())

    trials = _trials(run)
    compared = compare_systems({name: [*map(scores, stages)] for name, stages in trials.items()})
    arms: list[ArmResult] = []
    for name, stages in trials.items():
        summaries = [stage.summary(run) for stage in stages]
        hatecheck = [result for summary in summaries for result in summary["hatecheck"]]
        arms.append(
            {
                "name": name,
                "title": run.config.compare.arms[name].title or name,
                **compared[name],
                "auc": mean_of_known([r["auc"] for summary in summaries for r in summary["test"]]),
                "fpri": mean_of_known([r["fpri"]["flagged"] for r in hatecheck]),
                "derogation": mean_of_known([r["derogation"]["flagged"] for r in hatecheck]),
                "cka_similarity": mean_of_known([s.get("cka_similarity") for s in summaries]),
            }
        )
    return {"arms": arms}


def _trials(run: Run) -> dict[str, list[Stage[ArmSummary]]]:
    arms = run.config.compare.chosen
    return {name: [trial_stage(name, n) for n in range(arm.seeds)] for name, arm in arms.items()}


def _check(run: Run) -> None:
    if not run.config.compare.arms:
        raise UserError("compare.arms is empty. Add arms, or `extends: [udkd_arms]` to the config.")
    require_both_labels(run.data, "test")


COMPARISON = Stage(
    "comparison",
    inputs=lambda run: [[name, arm.title] for name, arm in run.config.compare.chosen.items()],
    build=tabulate,
    needs=lambda run: [stage for stages in _trials(run).values() for stage in stages],
    check=_check,
    uses_ray=False,
)
