"""From the student to the detector: tune it on the user's labels, calibrate it, set its cut."""

import math
import shutil
from functools import partial
from typing import Any

from components.core.rows import Row, measured_languages
from components.detection.detector import save_decision
from components.detection.onnx_classifier import FAST_FILE
from components.detection.onnx_export import export_int8
from components.distillation.examples import own_part, require_enough
from components.distillation.finetuning import Supervised
from components.distillation.heads import has_offset, kind_sample, refit_kinds, write_into_head
from components.report.results import model_card
from components.runs.folder import DIAGNOSTICS, RECORD
from components.sources.preparation import require_both_labels
from ray_jobs.runtime.fitting import fit
from ray_jobs.runtime.stage import Run, Stage, Summary, Work
from ray_jobs.train_detector.deciding import decide, deciding_inputs, deciding_rows
from ray_jobs.train_detector.reading import read_parts, with_states
from ray_jobs.train_detector.student import STUDENT, student_streams

ROLES = ("labelled", "own_labels", "unlabelled", "development")
REHEARSED = ("labelled", "identity")


def finish_detector(run: Run, work: Work) -> Summary:
    summary, student = run.folder.summary(STUDENT.name), run.folder.path / STUDENT.name
    for_workers = f"{run.folder.location}/{STUDENT.name}"
    development, own = run.data.tables["development"], run.data.tables["own_labels"]
    if own:
        summary["without_own_labels"] = _decide_for(
            for_workers, has_offset(student), development, run
        )
        summary["adaptation"] = _adapt(for_workers, summary["attributes"], run, work)
    else:
        left_out = shutil.ignore_patterns(RECORD, DIAGNOSTICS)
        shutil.copytree(student, work.draft, ignore=left_out, dirs_exist_ok=True)
    if kinds := summary["attributes"][1:]:
        sample = kind_sample(
            run.data.tables["labelled"] + own_part(own, "training"), kinds, run.config.seed
        )
        refit_kinds(work.draft, with_states(sample, work.shared(work.draft), run), kinds)
    development = development + own_part(own, "development")
    # The copy scores toxic text a little lower, so the cuts are set on it and not on the original.
    export_int8(work.draft, texts := run.data.texts("labelled", "unlabelled"))
    summary |= _decide_for(work.shared(work.draft), has_offset(work.draft), development, run)
    write_into_head(work.draft, summary["calibration"])
    summary["int8"] = export_int8(work.draft, texts)

    checked = summary["checked"] = sorted(measured_languages(summary["development"]))
    with_labels = run.data.languages("development", "own_labels")
    summary["languages"] = sorted({*summary["languages"], *checked})
    summary["supervised_languages"] = sorted({*summary["supervised_languages"], *with_labels})
    save_decision(work.draft, summary, run.wordlists)
    return summary


def _card(run: Run, summary: Summary) -> str:
    return model_card("detector", summary, run.config, run.data.sources(*ROLES))


def _decide_for(model: str, with_offset: bool, development: list[Row], run: Run) -> Summary:
    return decide(read_parts(deciding_rows(development, run), model, run), run, with_offset)


def _adapt(student: str, attributes: list[str], run: Run, work: Work) -> Summary:
    detector, rows = run.config.detector, own_part(run.data.tables["own_labels"], "training")
    steps = math.ceil(detector.adaptation.epochs * len(rows) / detector.batch_size)
    changes = {"steps": steps, "learning_rate": detector.adaptation.learning_rate}
    settings = detector.model_copy(update=changes)
    # A few labels alone would wear away what it learned, fairness included.
    streams = {name: s for name, s in student_streams(run).items() if name in REHEARSED}
    streams["own_labels"] = rows, settings.batch_size
    return fit(partial(Supervised, student, attributes, settings), settings, streams, run, work)


def _inputs(run: Run) -> Any:
    adaptation = [run.config.detector.adaptation, run.data.digests["own_labels"]]
    return [FAST_FILE, deciding_inputs(run), adaptation if run.data.tables["own_labels"] else None]


def _check(run: Run) -> None:
    if run.data.tables["development"]:
        require_both_labels(run.data, "development")
    if own := run.data.tables["own_labels"]:
        require_enough(own)


DETECTOR = Stage("detector", _inputs, finish_detector, lambda run: [STUDENT], _check, card=_card)
