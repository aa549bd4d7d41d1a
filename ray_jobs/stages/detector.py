"""Make the detector of the student: tune it on the user's labels, calibrate it, set thresholds."""

import math
import shutil
from functools import partial
from typing import Any

from components.core.rows import (
    FEWEST_OF_A_LABEL,
    Row,
    group_by,
    has_enough,
    labelled_languages,
    measured_languages,
)
from components.core.scores import TOXICITY, Thresholds
from components.detection.detector import listed_words, save_decision
from components.detection.onnx_classifier import ONNX_FILE
from components.detection.onnx_export import calibrate_int8, export_int8
from components.detection.word_scorer import load_word_scorer
from components.distillation.calibration import (
    calibrate,
    calibration_sets,
    drift_sample,
    kind_sets,
    kind_thresholds,
    language_thresholds,
    own_thresholds,
    with_scores,
)
from components.distillation.examples import own_split, require_enough
from components.distillation.finetuning import SupervisedObjective
from components.distillation.heads import (
    FEWER_ROWS,
    calibrate_head,
    has_bias,
    kind_sample,
    refit_kinds,
)
from components.distillation.ratings import HELD_OUT, with_hard_labels
from components.metrics.detection import best_threshold, results_by_set
from components.report.results import model_card
from components.runs.folder import DIAGNOSTICS, RECORD
from components.runs.summaries import Adapted, Decision, DetectorSummary, Training
from components.sources.preparation import require_both_labels
from ray_jobs.runtime.data import predict_parts, with_states
from ray_jobs.runtime.stage import Run, Stage, Work
from ray_jobs.runtime.train import fit
from ray_jobs.stages.student import STUDENT, Streams, student_streams
from ray_jobs.stages.word_scorer import held_out_ratings, learned_words, with_word_scores

ROLES = ("labelled", "own_labels", "rated", "unlabelled", "development")
REHEARSED = ("labelled", "identity", "rated")


def build_detector(run: Run, work: Work) -> DetectorSummary:
    student, student_folder = STUDENT.summary(run), run.folder.path / STUDENT.name
    for_workers = f"{run.folder.location}/{STUDENT.name}"
    development, own = run.data.tables["development"], run.data.tables["own_labels"]
    adapted: Adapted = {}
    streams, words = student_streams(run), load_word_scorer(student_folder)
    if own:
        with_bias = has_bias(student_folder)
        adapted["without_own_labels"] = _decide_for(for_workers, with_bias, development, run)
        adapted["adaptation"] = _adapt(for_workers, student["attributes"], streams, run, work)
        if words:
            words.save(work.draft)
    else:
        left_out = shutil.ignore_patterns(RECORD, DIAGNOSTICS)
        shutil.copytree(student_folder, work.draft, ignore=left_out, dirs_exist_ok=True)
    if kinds := student["attributes"][1:]:
        labelled = run.data.tables["labelled"] + own_split(own, "training")
        cases, size = streams["identity"]
        rated = with_hard_labels(streams["rated"][0])
        sample = kind_sample(labelled, kinds, run.config.seed)
        # Public labels have few threats, and none in most languages.
        for rows in (cases if size else [], rated):
            sample += kind_sample(rows, kinds, run.config.seed, FEWER_ROWS)
        refit_kinds(work.draft, with_states(sample, work.shared(work.draft), run), kinds)
    # The copy scores toxic text a little lower, so thresholds are set on it.
    int8 = export_int8(work.draft, run.data.texts("labelled", "rated", "unlabelled"))
    development = development + own_split(own, "development")
    decision = _decide_for(work.shared(work.draft), has_bias(work.draft), development, run)
    calibrate_head(work.draft, decision["calibration"])
    if words:
        words.scaled(decision["calibration"].get(TOXICITY, (1, 0))[0]).save(work.draft)
    if int8["kept"]:
        calibrate_int8(work.draft, decision["calibration"])
    checked = sorted(measured_languages(decision["development"]))
    with_labels = run.data.languages("development", "own_labels")
    summary: DetectorSummary = {
        **student,
        **decision,
        **adapted,
        "int8": int8,
        "checked": checked,
        "languages": sorted({*student["languages"], *checked}),
        "supervised_languages": sorted({*student["supervised_languages"], *with_labels}),
    }
    save_decision(work.draft, summary, listed_words(run.wordlists) + learned_words(run))
    return summary


def _card(run: Run, summary: DetectorSummary) -> str:
    return model_card("detector", summary, run.config, run.data.sources(*ROLES))


def _decide_for(model: str, with_bias: bool, development: list[Row], run: Run) -> Decision:
    return decide(predict_parts(calibration_rows(development, run), model, run), run, with_bias)


def _adapt(student: str, attributes: list[str], known: Streams, run: Run, work: Work) -> Training:
    detector, rows = run.config.detector, own_split(run.data.tables["own_labels"], "training")
    steps = math.ceil(detector.adaptation.epochs * len(rows) / detector.batch_size)
    changes = {"steps": steps, "learning_rate": detector.adaptation.learning_rate}
    settings = detector.model_copy(update=changes)
    # A few labels alone would wear away what it learned, fairness included.
    streams = {name: s for name, s in known.items() if name in REHEARSED}
    streams["own_labels"] = with_word_scores(rows, run), settings.batch_size
    return fit(
        partial(SupervisedObjective, student, attributes, settings), settings, streams, run, work
    )


def _inputs(run: Run) -> Any:
    adaptation = [run.config.detector.adaptation, run.data.digests["own_labels"]]
    return [
        ONNX_FILE,
        calibration_inputs(run),
        adaptation if run.data.tables["own_labels"] else None,
    ]


def _check(run: Run) -> None:
    if run.data.tables["development"]:
        require_both_labels(run.data, "development")
    if own := run.data.tables["own_labels"]:
        require_enough(own)


DETECTOR = Stage("detector", _inputs, build_detector, lambda run: [STUDENT], _check, card=_card)


def calibration_rows(development: list[Row], run: Run) -> dict[str, list[Row]]:
    """What a model has to read for `decide`."""
    development = development + held_out_ratings(run)
    deciding = [row for rows in _calibration_sets(development, run) for row in rows]
    if not deciding or run.config.detector.threshold is not None:
        return {"development": development, "drift": []}
    with_labels = labelled_languages(deciding) | labelled_languages(run.data.tables["labelled"])
    return {
        "development": development,
        "drift": drift_sample(run.data.tables["unlabelled"], with_labels),
    }


def decide(read: dict[str, list[Row]], run: Run, with_bias: bool) -> Decision:
    """The calibration and the thresholds, from rows that have `log_odds`."""
    development, threshold = read["development"], run.config.detector.threshold
    sets = _calibration_sets(development, run)
    if development and not sets:
        run.terminal.say(
            f"  the development data sets no scale or threshold: that takes {FEWEST_OF_A_LABEL} "
            f"toxic and {FEWEST_OF_A_LABEL} harmless rows"
        )
    calibration = calibrate(sets, development, with_bias) if development else {}
    sets = [with_scores(rows, calibration) for rows in sets]
    if threshold is None:
        threshold = best_threshold(sets) if sets else 0.5
    drift = with_scores(read["drift"], calibration)
    by_language = language_thresholds(threshold, [row for rows in sets for row in rows], drift)
    if run.config.detector.threshold is None:
        by_language |= own_thresholds(sets, {r["lang"] for r in development if _is_rating(r)})
    thresholds: Thresholds = {"threshold": threshold, "thresholds": by_language}
    scored = with_scores(development, calibration)
    return {
        "calibration": calibration,
        **thresholds,
        "kind_thresholds": kind_thresholds(scored),
        "development": results_by_set([r for r in scored if not _is_rating(r)], thresholds),
        "agreement": results_by_set([*filter(_is_rating, scored)], thresholds),
    }


def _is_rating(row: Row) -> bool:
    return bool(row["source"] == HELD_OUT)


def calibration_inputs(run: Run) -> Any:
    tables = [run.data.digests[role] for role in ("development", "unlabelled")]
    return [run.config.detector.threshold, tables, _only_measuring(run), *_small_sets(run)]


def _small_sets(run: Run) -> list[int]:
    """The sizes of those that do not count. With none, the minimum has no part in the result."""
    tables = run.data.tables
    development = tables["development"] + own_split(tables["own_labels"], "development")
    sets = [*group_by(development, "source", "lang").values(), *kind_sets(development).values()]
    sets += group_by(tables["labelled"], "lang").values()
    return [len(rows) for rows in sets if rows and not has_enough(rows)]


def _calibration_sets(development: list[Row], run: Run) -> list[list[Row]]:
    measuring = _only_measuring(run)
    allowed = [row for row in development if row["source"] not in measuring]
    # People's labels outweigh ratings.
    by_people = labelled_languages(row for row in allowed if not _is_rating(row))
    rated = {row["lang"] for row in allowed if _is_rating(row)}
    allowed = [row for row in allowed if not (_is_rating(row) and row["lang"] in by_people)]
    return calibration_sets(allowed, labelled_languages(run.data.tables["labelled"]) - rated)


def _only_measuring(run: Run) -> list[str]:
    return [name for name, s in run.config.data.development.items() if not s.sets_threshold]
