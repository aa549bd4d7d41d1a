"""Measure the detector on the test data and on HateCheck, and the gain from a user's labels."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from components.core.rows import Row, group_by
from components.core.scores import Thresholds, language_threshold
from components.detection.detector import EVALUATION
from components.distillation.calibration import with_scores
from components.distillation.examples import own_split
from components.metrics.detection import (
    compare_systems,
    hatecheck_results,
    results_by_set,
    worst_errors,
)
from components.runs.summaries import Calibration, Decision, DetectorEvaluation, Gain
from ray_jobs.runtime.data import predict_parts, with_log_odds
from ray_jobs.runtime.stage import Run, Stage, Work
from ray_jobs.stages.detector import DETECTOR
from ray_jobs.stages.student import STUDENT

SCORES_FILE = "scores.parquet"
STORED = ("id", "source", "lang", "text", "label", "function", "group", "score", "flagged")


def evaluate_detector(run: Run, work: Work) -> DetectorEvaluation:
    detector, tables = DETECTOR.summary(run), run.data.tables
    with_labels = detector["supervised_languages"]
    parts = {role: tables[role] for role in ("test", "hatecheck")}
    parts["held_out"] = own_split(tables["own_labels"], "held_out")
    read = predict_parts(parts, run.folder.location, run)
    # The detector's weights hold its calibration.
    scored = {part: apply_decision(rows, {}, detector) for part, rows in read.items()}
    store_scores(scored["test"], work.draft / SCORES_FILE)
    store_scores(scored["hatecheck"], work.draft / "hatecheck.parquet")
    results = results_by_set(scored["test"], detector)
    own_languages = run.data.languages("own_labels")
    gauges = scored["held_out"] + [row for row in scored["test"] if row["lang"] in own_languages]
    return {
        "test": [{**result, "zero_shot": result["lang"] not in with_labels} for result in results],
        "hatecheck": hatecheck_results(scored["hatecheck"]),
        "worst_errors": worst_errors(scored["test"]),
        "gain": _gain(gauges, detector["without_own_labels"], run) if gauges else [],
    }


def apply_decision(rows: list[Row], calibration: Calibration, thresholds: Thresholds) -> list[Row]:
    return [
        row | {"flagged": row["score"] >= language_threshold(thresholds, row["lang"])}
        for row in with_scores(rows, calibration)
    ]


def store_scores(rows: list[Row], file: Path) -> None:
    if rows:
        stored = [{field: row[field] for field in STORED if field in row} for row in rows]
        pq.write_table(pa.Table.from_pylist(stored), file)


def _gain(rows: list[Row], earlier: Decision, run: Run) -> list[Gain]:
    student = f"{run.folder.location}/{STUDENT.name}"
    read = with_log_odds(rows, student, run, "scoring without your labels")
    before = group_by(apply_decision(read, earlier["calibration"], earlier), "source", "lang")
    return [
        Gain(source=source, lang=lang, rows=len(after), before=both["before"], after=both["after"])
        for (source, lang), after in group_by(rows, "source", "lang").items()
        for both in [compare_systems({"before": [before[source, lang]], "after": [after]})]
    ]


DETECTOR_EVALUATION = Stage(
    EVALUATION,
    inputs=lambda run: [run.data.digests[role] for role in ("test", "hatecheck")],
    build=evaluate_detector,
    needs=lambda run: [DETECTOR],
)
