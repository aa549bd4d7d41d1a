"""A classifier's calibration and thresholds, from the run's development data."""

from typing import Any

from components.detection.calibration import calibrate, with_scores
from components.detection.thresholds import drift_sample, kind_thresholds, language_thresholds
from components.metrics.detection import best_threshold, results_by_set
from components.metrics.grouping import group_by
from components.row import Row
from ray_jobs.runtime.stage import Run, Summary


def deciding_rows(development: list[Row], run: Run) -> dict[str, list[Row]]:
    """What a model has to read for `decide`."""
    if not development or run.config.detector.threshold is not None:
        return {"development": development, "drift": []}
    deciding = {rows[0]["lang"] for rows in _deciding_sets(development, run)}
    with_labels = {*deciding, *run.data.languages("labelled", "own_labels")}
    return {
        "development": development,
        "drift": drift_sample(run.data.tables["unlabelled"], with_labels),
    }


def decide(read: dict[str, list[Row]], run: Run, with_offset: bool) -> Summary:
    """The calibration and the thresholds, from rows that have `log_odds`."""
    development, threshold = read["development"], run.config.detector.threshold
    if not development:
        default = 0.5 if threshold is None else threshold
        cuts = {"threshold": default, "thresholds": {}, "kind_thresholds": {}}
        return cuts | {"calibration": {}, "development": []}
    sets = _deciding_sets(development, run)
    calibration = calibrate(sets, development, with_offset)
    sets = [with_scores(rows, calibration) for rows in sets]
    threshold = best_threshold(sets) if threshold is None else threshold
    drift = with_scores(read["drift"], calibration)
    thresholds = language_thresholds(threshold, [row for rows in sets for row in rows], drift)
    scored = with_scores(development, calibration)
    decision = {"calibration": calibration, "threshold": threshold, "thresholds": thresholds}
    results = results_by_set(scored, threshold, thresholds)
    return decision | {"kind_thresholds": kind_thresholds(scored), "development": results}


def deciding_inputs(run: Run) -> Any:
    tables = [run.data.digests[role] for role in ("development", "unlabelled")]
    return [run.config.detector.threshold, tables, _only_measuring(run)]


def _deciding_sets(development: list[Row], run: Run) -> list[list[Row]]:
    """A model is surer in the languages of its labels, so the others stand better for targets."""
    sets = list(group_by(development, "source", "lang").values())
    allowed = [rows for rows in sets if rows[0]["source"] not in _only_measuring(run)]
    usable = [rows for rows in allowed if len({row["label"] for row in rows}) > 1]
    familiar = run.data.languages("labelled")
    return [rows for rows in usable if rows[0]["lang"] not in familiar] or usable or sets


def _only_measuring(run: Run) -> list[str]:
    return [name for name, s in run.config.data.development.items() if not s.sets_threshold]
