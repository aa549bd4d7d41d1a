"""Measure the detector on the test data and on HateCheck, and the gain from a user's labels."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from components.core.rows import Row, group_by
from components.detection.detector import EVALUATION
from components.distillation.calibration import with_scores
from components.distillation.examples import own_split
from components.metrics.detection import (
    compare_systems,
    hatecheck_results,
    results_by_set,
    worst_errors,
)
from ray_jobs.runtime.data import predict_parts, with_log_odds
from ray_jobs.runtime.stage import Run, Stage, Summary, Work
from ray_jobs.stages.detector import DETECTOR
from ray_jobs.stages.student import STUDENT

SCORES_FILE = "scores.parquet"
STORED = ("id", "source", "lang", "text", "label", "function", "group", "score", "flagged")


def evaluate_detector(run: Run, work: Work) -> Summary:
    detector, tables = run.folder.summary(DETECTOR.name), run.data.tables
    with_labels = detector["supervised_languages"]
    parts = {role: tables[role] for role in ("test", "hatecheck")}
    parts["held_out"] = own_split(tables["own_labels"], "held_out")
    read = predict_parts(parts, run.folder.location, run)
    # The detector's weights hold its calibration.
    scored = {
        part: apply_decision(rows, detector | {"calibration": {}}) for part, rows in read.items()
    }
    store_scores(scored["test"], work.draft / SCORES_FILE)
    store_scores(scored["hatecheck"], work.draft / "hatecheck.parquet")
    results = results_by_set(scored["test"], detector["threshold"], detector["thresholds"])
    own_languages = run.data.languages("own_labels")
    gauges = scored["held_out"] + [row for row in scored["test"] if row["lang"] in own_languages]
    return {
        "test": [result | {"zero_shot": result["lang"] not in with_labels} for result in results],
        "hatecheck": hatecheck_results(scored["hatecheck"]),
        "worst_errors": worst_errors(scored["test"]),
        "gain": _gain(gauges, detector["without_own_labels"], run) if gauges else [],
    }


def apply_decision(rows: list[Row], decision: Summary) -> list[Row]:
    scored = with_scores(rows, decision["calibration"])
    own, shared = decision["thresholds"], decision["threshold"]
    return [row | {"flagged": row["score"] >= own.get(row["lang"], shared)} for row in scored]


def store_scores(rows: list[Row], file: Path) -> None:
    if rows:
        stored = [{field: row[field] for field in STORED if field in row} for row in rows]
        pq.write_table(pa.Table.from_pylist(stored), file)


def _gain(rows: list[Row], earlier: Summary, run: Run) -> list[Summary]:
    student = f"{run.folder.location}/{STUDENT.name}"
    before = apply_decision(
        with_log_odds(rows, student, run, "scoring without your labels"), earlier
    )
    sets_before = group_by(before, "source", "lang")
    return [
        {"source": source, "lang": lang, "rows": len(after)}
        | compare_systems({"before": [sets_before[source, lang]], "after": [after]})
        for (source, lang), after in group_by(rows, "source", "lang").items()
    ]


DETECTOR_EVALUATION = Stage(
    EVALUATION,
    inputs=lambda run: [run.data.digests[role] for role in ("test", "hatecheck")],
    build=evaluate_detector,
    needs=lambda run: [DETECTOR],
)
