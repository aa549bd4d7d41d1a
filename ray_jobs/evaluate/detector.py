"""Measure the detector on the test data."""

import pyarrow as pa
import pyarrow.parquet as pq

from actors.scoring import Scorer
from components.metrics.detection import detection_metrics
from components.metrics.grouping import group_by
from ray_jobs.runtime.dataflow import apply
from ray_jobs.runtime.stage import Run, Stage, Summary, Work
from ray_jobs.train_detector import DETECTOR


def evaluate_detector(run: Run, work: Work) -> Summary:
    if not (rows := run.data.tables["test"]):
        return {"test": []}
    detector = run.folder.summary(DETECTOR.name)
    threshold, with_labels = detector["threshold"], detector["supervised_languages"]
    scored = apply(Scorer, rows, run, "scoring test data", model=str(run.folder.path))
    pq.write_table(pa.Table.from_pylist(scored), work.draft / "scores.parquet")
    results = [
        {"source": source, "lang": lang, "zero_shot": lang not in with_labels}
        | detection_metrics(group, threshold)
        for (source, lang), group in group_by(scored, "source", "lang").items()
    ]
    return {"test": results}


DETECTOR_EVALUATION = Stage(
    "evaluation/detector",
    inputs=lambda run: run.data.digests["test"],
    build=evaluate_detector,
    needs=lambda run: [DETECTOR],
)
