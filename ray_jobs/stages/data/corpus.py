"""Select the corpus from the scored candidates. This needs no model, no LLM and no Ray."""

from collections import Counter
from hashlib import file_digest
from pathlib import Path

import pyarrow.parquet as pq

from components.core.errors import UserError
from components.core.rows import Row
from components.corpus.filters import FILTERS
from components.corpus.pairs import source_names
from components.corpus.selection import DROPPED_FILE, PAIRS_FILE, drop_reasons, write_corpus
from components.report.results import dataset_card
from components.runs.summaries import CorpusSummary
from components.sources.preparation import EVALUATION_ROLES, HeldOut
from ray_jobs.runtime.stage import Run, Stage, Work
from ray_jobs.stages.data.candidates import CANDIDATES, CANDIDATES_FILE, explain_empty

COLUMNS = ["lang", "neutral", "toxic", "neutral_toxicity", "strategy", "uses_given_pairs", "source"]
LOW_SCORES = [own.reason for own in FILTERS.values()]


def select_corpus(run: Run, work: Work) -> CorpusSummary:
    corpus = run.config.corpus
    candidates = run.folder.path / CANDIDATES.name / CANDIDATES_FILE
    reasons = drop_reasons(candidates, corpus.filters, corpus.mix, run.data.evaluation_texts())
    funnel = write_corpus(candidates, reasons, work.draft)
    outcomes = sum(funnel.values(), Counter[str]())
    if not outcomes["kept"] and corpus.min_yield:
        raise UserError(f"No pair was kept. {explain_empty(run, outcomes)}")
    digests = [_digest(work.draft / name) for name in (PAIRS_FILE, DROPPED_FILE)]
    return {
        **CANDIDATES.summary(run),
        "funnel": {**funnel},
        "content": digests[0],
        "digests": digests,
    }


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def corpus_pairs(run: Run) -> list[Row]:
    return list(
        pq.read_table(run.folder.path / CORPUS.name / PAIRS_FILE, columns=COLUMNS).to_pylist()
    )


def low_scoring_pairs(run: Run) -> list[Row]:
    """Those that only `corpus.filters` dropped, and not a rule of safety."""
    file = run.folder.path / CORPUS.name / DROPPED_FILE
    dropped = pq.read_table(file, columns=COLUMNS, filters=[("dropped", "in", LOW_SCORES)])
    whole = (pair for pair in dropped.to_pylist() if pair["toxic"] and pair["neutral"])
    return HeldOut(run.data.evaluation_texts()).remove_from(whole)


def _card(run: Run, summary: CorpusSummary) -> str:
    roles = ["unlabelled", *(["pairs"] if run.config.corpus.include_pairs else [])]
    return dataset_card(summary, run.config, run.data.sources(*roles))


def _inputs(run: Run) -> object:
    corpus = run.config.corpus
    return [corpus.filters, corpus.mix, [run.data.digests[role] for role in EVALUATION_ROLES]]


def _check(run: Run) -> None:
    corpus = run.config.corpus
    corpus.mix.require_known(source_names(run.data, corpus), "corpus.mix")


CORPUS = Stage(
    "data/corpus", _inputs, select_corpus, lambda run: [CANDIDATES], _check, False, _card
)
