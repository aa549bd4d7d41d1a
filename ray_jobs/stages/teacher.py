"""Tune the teacher on labels. It screens the corpus and teaches UD-KD."""

from collections.abc import Callable
from functools import partial
from typing import Any

from components.detection.classifier import load_classifier
from components.detection.onnx_export import export_int8
from components.distillation.finetuning import (
    SupervisedObjective,
    learnable_attributes,
    require_trainable,
)
from components.distillation.settings import TeacherSettings
from components.runs.references import model_version
from components.runs.summaries import TeacherSummary
from components.sources.preparation import require_both_labels
from ray_jobs.runtime.stage import Run, Stage, Work
from ray_jobs.runtime.train import fit
from ray_jobs.stages.data.choice import choice_stages, training_rows


def tuning_stage(name: str, settings_of: Callable[[Run], TeacherSettings]) -> Stage[TeacherSummary]:
    def tune(run: Run, work: Work) -> TeacherSummary:
        settings = settings_of(run)
        about: TeacherSummary = {
            "model": settings.model,
            "tuned": settings.tune,
            "precision": settings.precision,
        }
        if not settings.tune:
            return about
        attributes = learnable_attributes(run.data.tables["labelled"])
        objective = partial(SupervisedObjective, settings.model, attributes, settings)
        streams = {"labels": (training_rows(run), settings.batch_size)}
        training = fit(objective, settings, streams, run, work)
        int8 = export_int8(work.draft, run.data.texts("labelled", "unlabelled"))
        return {**about, **training, "int8": int8}

    def inputs(run: Run) -> Any:
        settings = settings_of(run)
        training = [settings.fingerprint_fields(), run.data.digests["labelled"], run.config.seed]
        return [model_version(settings.model), training if settings.tune else None]

    def check(run: Run) -> None:
        settings = settings_of(run)
        if settings.tune:
            require_both_labels(run.data, "labelled")
            require_trainable(settings.model)
        else:
            load_classifier(settings.model)

    def needs(run: Run) -> list[Stage]:
        return choice_stages(run) if settings_of(run).tune else []

    return Stage(name, inputs, tune, needs, check)


def tuned_model(run: Run, stage: Stage[TeacherSummary]) -> str:
    summary = stage.summary(run)
    return f"{run.folder.location}/{stage.name}" if summary["tuned"] else summary["model"]


def teacher_model(run: Run) -> str:
    return tuned_model(run, TEACHER)


TEACHER = tuning_stage("teacher", lambda run: run.config.teacher)
