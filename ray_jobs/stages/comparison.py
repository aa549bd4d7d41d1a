"""Put the arms of `compare` in one table, with intervals."""

import pyarrow.parquet as pq

from components.core.errors import UserError
from components.core.rows import Row, mean_of_known
from components.metrics.detection import compare_systems
from components.sources.preparation import require_both_labels
from ray_jobs.runtime.stage import Run, Stage, Summary, Work
from ray_jobs.stages.arms import trial_stage
from ray_jobs.stages.evaluation.detector import SCORES_FILE


def tabulate(run: Run, _: Work) -> Summary:
    def scores(stage: Stage) -> list[Row]:
        return list(pq.read_table(run.folder.path / stage.name / SCORES_FILE).to_pylist())

    trials = _trials(run)
    compared = compare_systems({name: [*map(scores, stages)] for name, stages in trials.items()})
    arms = []
    for name, stages in trials.items():
        summaries = [run.folder.summary(stage.name) for stage in stages]
        hatecheck = [result for summary in summaries for result in summary["hatecheck"]]
        means = {
            "auc": [result["auc"] for summary in summaries for result in summary["test"]],
            "fpri": [result["fpri"]["flagged"] for result in hatecheck],
            "derogation": [result["derogation"]["flagged"] for result in hatecheck],
            "cka_similarity": [summary.get("cka_similarity") for summary in summaries],
        }
        about = {"name": name, "title": run.config.compare.arms[name].title or name}
        arms.append(about | compared[name] | {key: mean_of_known(v) for key, v in means.items()})
    return {"arms": arms}


def _trials(run: Run) -> dict[str, list[Stage]]:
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
