"""Train and measure one seed of one arm of `compare`. Arms share the teacher."""

import shutil
from dataclasses import replace
from functools import cache
from typing import Any, cast

from components.core.rows import group_by
from components.detection.classifier import load_classifier
from components.distillation.heads import has_bias
from components.metrics.detection import hatecheck_results, results_by_set
from components.runs.references import model_version
from components.runs.summaries import (
    ArmScores,
    ArmSummary,
)
from ray_jobs.runtime.data import predict_parts
from ray_jobs.runtime.stage import Run, Stage, Work
from ray_jobs.stages import student
from ray_jobs.stages.detector import calibration_inputs, calibration_rows, decide
from ray_jobs.stages.evaluation.detector import SCORES_FILE, apply_decision, store_scores

MEASURED_ON = ("development", "test", "hatecheck")


@cache
def trial_stage(name: str, number: int) -> Stage[ArmSummary]:
    """One seed of one arm. Its scores are kept, and its model is not."""

    def varied(run: Run) -> Run:
        config = run.config
        changes = {"detector": config.compare.detector_of(name, config.detector)}
        return replace(
            run, config=config.model_copy(update=changes | {"seed": config.seed + number})
        )

    def ready(run: Run) -> str | None:
        return run.config.compare.arms[name].classifier

    def build(run: Run, work: Work) -> ArmSummary:
        if classifier := ready(run):
            return {**_measure(classifier, True, varied(run), work), "cka_similarity": None}
        model = work.draft / "model"
        model.mkdir()
        summary = student.train_student(varied(run), replace(work, draft=model), figures=False)
        measured = _measure(work.shared(model), has_bias(model), varied(run), work)
        shutil.rmtree(model)
        return cast(ArmSummary, {**summary, **measured})

    def inputs(run: Run) -> Any:
        made_from = model_version(ready(run)) or student.student_inputs(varied(run))
        data = [run.data.digests[role] for role in MEASURED_ON]
        return [
            made_from,
            data,
            run.config.compare.rows_per_set,
            calibration_inputs(varied(run)),
        ]

    def needs(run: Run) -> list[Stage]:
        return [] if ready(run) else student.student_needs(varied(run))

    def check(run: Run) -> None:
        if classifier := ready(run):
            load_classifier(classifier)
        else:
            student.check_student(varied(run))

    return Stage(f"arms/{name}/{number}", inputs, build, needs, check)


def _measure(model: str, with_bias: bool, run: Run, work: Work) -> ArmScores:
    limit = run.config.compare.rows_per_set
    # Rows are in the order of their hashes, so the first of a set are a random sample.
    sets = {role: group_by(run.data.tables[role], "source", "lang") for role in MEASURED_ON}
    parts = {role: [row for rows in sets[role].values() for row in rows[:limit]] for role in sets}
    parts |= calibration_rows(parts["development"], run)
    read = predict_parts(parts, model, run, run.config.detector.precision)
    decision = decide(read, run, with_bias)
    test, hatecheck = (
        apply_decision(read[role], decision["calibration"], decision)
        for role in ("test", "hatecheck")
    )
    store_scores(test, work.draft / SCORES_FILE)
    return {
        **decision,
        "test": results_by_set(test, decision),
        "hatecheck": hatecheck_results(hatecheck),
    }
