"""Train and measure each arm of `compare`, then put them in one table. Arms share the teacher."""

import shutil
from dataclasses import replace
from functools import cache
from typing import Any

import pyarrow.parquet as pq

from components.core.errors import UserError
from components.core.rows import Row, group_by, mean_of_known
from components.detection.classifier import load_classifier
from components.distillation.heads import has_offset
from components.metrics.detection import compare_systems, hatecheck_results, results_by_set
from components.runs.references import model_version
from components.sources.preparation import require_both_labels
from ray_jobs.evaluate.detector import SCORES_FILE, decided, store_scores
from ray_jobs.runtime.stage import Run, Stage, Summary, Work
from ray_jobs.train_detector import student
from ray_jobs.train_detector.deciding import decide, deciding_inputs, deciding_rows
from ray_jobs.train_detector.reading import read_parts

MEASURED_ON = ("development", "test", "hatecheck")


@cache
def trial_stage(name: str, number: int) -> Stage:
    """One seed of one arm. Its scores are kept, and its model is not."""

    def varied(run: Run) -> Run:
        config = run.config
        changes = {"detector": config.compare.detector_of(name, config.detector)}
        return replace(
            run, config=config.model_copy(update=changes | {"seed": config.seed + number})
        )

    def ready(run: Run) -> str | None:
        return run.config.compare.arms[name].classifier

    def build(run: Run, work: Work) -> Summary:
        if classifier := ready(run):
            return _measure(classifier, True, varied(run), work)
        model = work.draft / "model"
        model.mkdir()
        summary = student.train_student(varied(run), replace(work, draft=model), figures=False)
        summary |= _measure(work.shared(model), has_offset(model), varied(run), work)
        shutil.rmtree(model)
        return summary

    def inputs(run: Run) -> Any:
        made_from = model_version(ready(run)) or student.student_inputs(varied(run))
        data = [run.data.digests[role] for role in MEASURED_ON]
        return [
            made_from,
            data,
            run.config.compare.rows_per_set,
            deciding_inputs(varied(run)),
        ]

    def needs(run: Run) -> list[Stage]:
        return [] if ready(run) else student.student_needs(varied(run))

    def check(run: Run) -> None:
        if classifier := ready(run):
            load_classifier(classifier)
        else:
            student.check_student(varied(run))

    return Stage(f"arms/{name}/{number}", inputs, build, needs, check)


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


def _measure(model: str, with_offset: bool, run: Run, work: Work) -> Summary:
    limit = run.config.compare.rows_per_set
    # Rows are in the order of their hashes, so the first of a set are a random sample.
    sets = {role: group_by(run.data.tables[role], "source", "lang") for role in MEASURED_ON}
    parts = {role: [row for rows in sets[role].values() for row in rows[:limit]] for role in sets}
    parts |= deciding_rows(parts["development"], run)
    read = read_parts(parts, model, run, run.config.detector.precision)
    decision = decide(read, run, with_offset)
    test, hatecheck = (decided(read[role], decision) for role in ("test", "hatecheck"))
    store_scores(test, work.draft / SCORES_FILE)
    return decision | {
        "test": results_by_set(test, decision["threshold"], decision["thresholds"]),
        "hatecheck": hatecheck_results(hatecheck),
    }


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
