"""Store the run's cleaned sources, as one Parquet file for each role."""

import pyarrow as pa
import pyarrow.parquet as pq

from components.runs.summaries import SourcesSummary
from ray_jobs.runtime.stage import Run, Stage, Work


def store_sources(run: Run, work: Work) -> SourcesSummary:
    for role, rows in run.data.tables.items():
        if rows:
            pq.write_table(pa.Table.from_pylist(rows), work.draft / f"{role}.parquet")
    return {"sources": run.data.accounts}


# Other stages depend on the rows that they read, not on this stage: new test data retrains nothing.
SOURCES = Stage(
    "data/sources",
    inputs=lambda run: [run.data.digests, run.data.accounts],
    build=store_sources,
    uses_ray=False,
)
