"""Build the corpus on Ray Data: screen comments, toxify the clean ones, verify each pair."""

from collections import Counter, defaultdict
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import pyarrow.compute as pc
import pyarrow.parquet as pq

from actors.screening import Screener, Verifier
from actors.toxifiers import EndpointToxifier, LexiconToxifier
from components.corpus.chat import ChatEndpoint
from components.corpus.pairs import PAIR_SCHEMA, PairRules
from components.corpus.prompts import INSTRUCTIONS
from components.detection.detector import load_detector
from components.errors import UserError
from components.files.tables import Row
from components.runs.references import model_version
from ray_jobs.prepare import SOURCES, stored_table
from ray_jobs.runtime.command import job_command, run_as_script
from ray_jobs.runtime.dataflow import read_table, stream, through
from ray_jobs.runtime.stage import Run, Stage, Summary, Work
from ray_jobs.train_teacher import TEACHER, teacher_model

if TYPE_CHECKING:
    from ray.data import Dataset

PAIRS_FILE = "pairs.parquet"
DROPPED_FILE = "dropped.parquet"


def build_corpus(run: Run, work: Work) -> Summary:
    total = len(run.data.tables["unlabelled"])
    gate = {
        "model": run.config.corpus.classifier or teacher_model(run),
        "rules": PairRules(run.config.corpus, run.wordlists),
    }
    rows = read_table(stored_table(run, "unlabelled"), total, run.placement)
    rows = through(rows, Screener, run.placement.halved(), **gate)
    rows = _toxified(rows, run)
    rows = through(rows, Verifier, run.placement.halved(), **gate)

    funnel: dict[str, Counter[str]] = defaultdict(Counter)
    with (
        pq.ParquetWriter(work.draft / PAIRS_FILE, PAIR_SCHEMA) as kept,
        pq.ParquetWriter(work.draft / DROPPED_FILE, PAIR_SCHEMA) as dropped,
    ):
        for table in stream(rows, run, "screening, toxifying, verifying", total):
            kept.write_table(table.filter(pc.field("dropped").is_null()))
            dropped.write_table(table.filter(pc.field("dropped").is_valid()))
            for row in table.select(["lang", "dropped"]).to_pylist():
                funnel[row["lang"]][row["dropped"] or "kept"] += 1
    _report_empty_languages(funnel, run)
    return {"toxifier": run.config.llm.model or "lexicon", "funnel": dict(sorted(funnel.items()))}


def generated_pairs(run: Run) -> list[Row]:
    return list(pq.read_table(run.folder.path / CORPUS.name / PAIRS_FILE).to_pylist())


def _toxified(rows: "Dataset", run: Run) -> "Dataset":
    llm, shared = run.config.llm, {"wordlists": run.wordlists, "seed": run.config.seed}
    if llm.backend == "lexicon":
        return through(rows, LexiconToxifier, run.placement, **shared)
    pool = replace(run.placement, workers=min(run.placement.workers, llm.concurrency))
    each = llm.concurrency // pool.workers
    return through(rows, EndpointToxifier, pool, llm=llm, calls_at_once=each, **shared)


def _report_empty_languages(funnel: dict[str, Counter[str]], run: Run) -> None:
    outcomes = sum(funnel.values(), Counter[str]())
    if not outcomes["kept"]:
        raise UserError(
            f"No pair passed the corpus checks. Dropped: {dict(outcomes.most_common())}. "
            "docs/pipeline.md explains each reason."
        )
    if empty := sorted(lang for lang, counts in funnel.items() if not counts["kept"]):
        run.terminal.say(f"  no pairs in {', '.join(empty)}; {DROPPED_FILE} has the reasons")


def _inputs(run: Run) -> Any:
    config = run.config
    asking = [config.llm.model_dump(include={"base_url", "model", "temperature", "max_tokens"})]
    return [
        config.corpus,
        model_version(config.corpus.classifier),
        [*asking, INSTRUCTIONS] if config.llm.backend == "openai" else None,
        run.data.tables["unlabelled"],
        run.wordlists,
        config.seed,
    ]


def _check(run: Run) -> None:
    languages = run.data.languages("unlabelled")
    if not languages:
        raise UserError("The config has no data.unlabelled: the comments to learn from.")
    if not run.wordlists.keys() & languages:
        raise UserError(
            f"There is no word list for {', '.join(languages)}. "
            f"Add one with data.wordlists.{languages[0]}=FILE (see docs/configuration.md)."
        )
    if run.config.corpus.classifier:
        load_detector(run.config.corpus.classifier)
    if run.config.llm.backend == "openai" and not run.placement.on_cluster:
        # One short call finds a wrong URL, key or model before the teacher is trained.
        ChatEndpoint(run.config.llm).ask("Reply with one word.", "Hello")


def _needs(run: Run) -> list[Stage]:
    return [] if run.config.corpus.classifier else [TEACHER]


CORPUS = Stage("data/corpus", _inputs, build_corpus, _needs, _check)
STAGES = [SOURCES, CORPUS]

if __name__ == "__main__":
    run_as_script(job_command("generate"))
