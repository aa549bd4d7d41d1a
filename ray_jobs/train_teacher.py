"""Tune a multilingual encoder on the labelled data. It screens the corpus and teaches UD-KD."""

from functools import partial
from typing import Any

from components.corpus.preparation import require_both_labels
from components.detection.classifier import load_classifier
from components.detection.supervised import Supervised, trainable_classifier
from components.runs.references import model_version
from ray_jobs.prepare import SOURCES
from ray_jobs.runtime.command import job_command, run_as_script
from ray_jobs.runtime.fitting import fit
from ray_jobs.runtime.stage import Run, Stage, Summary, Work


def tune_teacher(run: Run, work: Work) -> Summary:
    settings = run.config.teacher
    about = {"model": settings.model, "tuned": settings.tune}
    if not settings.tune:
        return about
    streams = {"labelled": (run.data.tables["labelled"], settings.batch_size)}
    return about | fit(partial(Supervised, settings), settings, streams, run, work)


def teacher_model(run: Run) -> str:
    teacher = run.config.teacher
    return str(run.folder.path / TEACHER.name) if teacher.tune else teacher.model


def _inputs(run: Run) -> Any:
    settings = run.config.teacher
    training = [settings.shaping(), run.data.digests["labelled"], run.config.seed]
    return [model_version(settings.model), training if settings.tune else None]


def _check(run: Run) -> None:
    settings = run.config.teacher
    if settings.tune:
        require_both_labels(run.data, "labelled")
        trainable_classifier(settings.model, settings)
    else:
        load_classifier(settings.model)


TEACHER = Stage("teacher", _inputs, tune_teacher, check=_check)
STAGES = [SOURCES, TEACHER]

if __name__ == "__main__":
    run_as_script(job_command("train_teacher"))
