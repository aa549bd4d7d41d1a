"""A classifier's calibration and thresholds, from the run's development data."""

from typing import Any

from components.core.rows import FEWEST_OF_A_LABEL, Row, group_by, has_enough, labelled_languages
from components.distillation.calibration import (
    calibrate,
    deciding_sets,
    drift_sample,
    kind_sets,
    kind_thresholds,
    language_thresholds,
    with_scores,
)
from components.distillation.examples import own_part
from components.metrics.detection import best_threshold, results_by_set
from ray_jobs.runtime.stage import Run, Summary


def deciding_rows(development: list[Row], run: Run) -> dict[str, list[Row]]:
    """What a model has to read for `decide`."""
    deciding = [row for rows in _deciding_sets(development, run) for row in rows]
    if not deciding or run.config.detector.threshold is not None:
        return {"development": development, "drift": []}
    with_labels = labelled_languages(deciding) | labelled_languages(run.data.tables["labelled"])
    return {
        "development": development,
        "drift": drift_sample(run.data.tables["unlabelled"], with_labels),
    }


def decide(read: dict[str, list[Row]], run: Run, with_offset: bool) -> Summary:
    """The calibration and the thresholds, from rows that have `log_odds`."""
    development, threshold = read["development"], run.config.detector.threshold
    sets = _deciding_sets(development, run)
    if development and not sets:
        run.terminal.say(
            f"  the development data sets no scale or threshold: that takes {FEWEST_OF_A_LABEL} "
            f"toxic and {FEWEST_OF_A_LABEL} harmless rows"
        )
    calibration = calibrate(sets, development, with_offset) if development else {}
    sets = [with_scores(rows, calibration) for rows in sets]
    if threshold is None:
        threshold = best_threshold(sets) if sets else 0.5
    drift = with_scores(read["drift"], calibration)
    thresholds = language_thresholds(threshold, [row for rows in sets for row in rows], drift)
    scored = with_scores(development, calibration)
    decision = {"calibration": calibration, "threshold": threshold, "thresholds": thresholds}
    results = results_by_set(scored, threshold, thresholds)
    return decision | {"kind_thresholds": kind_thresholds(scored), "development": results}


def deciding_inputs(run: Run) -> Any:
    tables = [run.data.digests[role] for role in ("development", "unlabelled")]
    return [run.config.detector.threshold, tables, _only_measuring(run), *_small_sets(run)]


def _small_sets(run: Run) -> list[int]:
    """The sizes of those that do not count. With none, the minimum has no part in the result."""
    tables = run.data.tables
    development = tables["development"] + own_part(tables["own_labels"], "development")
    sets = [*group_by(development, "source", "lang").values(), *kind_sets(development).values()]
    sets += group_by(tables["labelled"], "lang").values()
    return [len(rows) for rows in sets if rows and not has_enough(rows)]


def _deciding_sets(development: list[Row], run: Run) -> list[list[Row]]:
    measuring = _only_measuring(run)
    allowed = [row for row in development if row["source"] not in measuring]
    return deciding_sets(allowed, labelled_languages(run.data.tables["labelled"]))


def _only_measuring(run: Run) -> list[str]:
    return [name for name, s in run.config.data.development.items() if not s.sets_threshold]
