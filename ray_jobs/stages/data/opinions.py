"""Each teacher reads the unlabelled text once, so that training needs none of them for it."""

from functools import cache

import pyarrow as pa
import pyarrow.parquet as pq

from components.core.rows import Row
from components.distillation.examples import pseudo_labels
from components.runs.summaries import OpinionsSummary, TeacherSummary
from ray_jobs.runtime.data import with_log_odds
from ray_jobs.runtime.stage import Run, Stage, Work
from ray_jobs.stages.advisers import adviser_stage
from ray_jobs.stages.teacher import TEACHER, tuned_model

LOG_ODDS_FILE = "log_odds.parquet"


def opinion_stages(run: Run) -> dict[Stage, float]:
    """With their votes. None is needed unless a term uses their labels."""
    config = run.config
    loss = config.detector.loss
    uses_labels = loss.retention or loss.domain_contrastive or config.detector.word_batch_size
    if not (uses_labels and run.data.tables["unlabelled"]):
        return {}
    # A ready teacher may not read these languages at all. If it does, it can be an adviser too.
    votes = {TEACHER: 1.0} if config.teacher.tune else {}
    votes |= {adviser_stage(name): adviser.vote for name, adviser in config.advisers.items()}
    return {_opinions_of(teacher): vote for teacher, vote in votes.items()}


def target_rows(run: Run) -> list[Row]:
    """The unlabelled rows, with soft labels if there are opinions."""
    opinions = [
        (vote, pq.read_table(run.folder.path / stage.name / LOG_ODDS_FILE).to_pylist())
        for stage, vote in opinion_stages(run).items()
    ]
    rows, evidence = run.data.tables["unlabelled"], run.config.detector.word_evidence
    return pseudo_labels(rows, opinions, run.wordlists, evidence) if opinions else rows


@cache
def _opinions_of(teacher: Stage[TeacherSummary]) -> Stage[OpinionsSummary]:
    def read(run: Run, work: Work) -> OpinionsSummary:
        rows = run.data.tables["unlabelled"]
        model, precision = tuned_model(run, teacher), teacher.summary(run)["precision"]
        read = with_log_odds(rows, model, run, "reading unlabelled text", precision)
        table = pa.Table.from_pylist([row["log_odds"] for row in read])
        pq.write_table(table, work.draft / LOG_ODDS_FILE)
        return {"rows": len(rows)}

    name = f"data/opinions/{teacher.name}"
    return Stage(name, lambda run: run.data.digests["unlabelled"], read, lambda run: [teacher])
