"""The streaming pipeline that writes and scores every candidate pair."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow.parquet as pq

from actors.llm import LLMServices, Step
from actors.models import Inspector, Screener
from components.config import Config
from components.core.errors import UserError
from components.core.rows import Row
from components.corpus.filters import Rules
from components.corpus.pairs import (
    CANDIDATE_SCHEMA,
    as_table,
    check_inputs,
    factory_inputs,
    persona_seeds,
)
from components.corpus.prompts import Briefs
from components.corpus.scoring import Fluency
from components.corpus.selection import YieldWatch
from components.llm.calls import is_unanswered
from components.models.sentence_encoder import Similarity
from components.runs.references import model_version
from ray_jobs.generate.classifier import (
    check_classifier,
    corpus_classifier,
    explain_empty,
    reading_inputs,
    reading_needs,
)
from ray_jobs.generate.scraping import comments
from ray_jobs.generate.services import check_llms, llm_services, uses_engines
from ray_jobs.generate.wordlists import WORDLISTS, factory_wordlists
from ray_jobs.generate.writing import briefs_for, endpoints_of, write_through
from ray_jobs.runtime.capacity import require_room
from ray_jobs.runtime.dataflow import LIGHT_CPUS, ROWS_PER_BLOCK, read_table, stream, through
from ray_jobs.runtime.stage import Run, Stage, Summary, Work

if TYPE_CHECKING:
    from ray.data import Dataset

CANDIDATES_FILE = "candidates.parquet"
WATCHED = ["lang", "strategy", "derivation", "llm_sides", "dropped", "neutral_toxicity"]
WATCHED += ["toxic_toxicity", "style_accuracy", "similarity", "words_kept", "fluency"]


def write_candidates(run: Run, work: Work) -> Summary:
    import ray

    corpus, endpoints = run.config.corpus, endpoints_of(run.config)
    briefs = briefs_for(run.config, factory_wordlists(run), run.data.tables["pairs"])
    if corpus.toxify and "toxify" not in endpoints:
        why = "; a hosted API toxifies only if llm.roles.toxify names it"
        run.terminal.say(f"  toxifying with word lists{why if _names_llm(run.config) else ''}")
    inputs = work.draft.parent / "inputs.parquet"
    given = factory_inputs(comments(run), run.data.tables["pairs"], corpus)
    total = _store(chain(given, persona_seeds(corpus.personas)), inputs)

    with llm_services(run, endpoints) as services:
        rows = _pipeline(
            read_table(work.shared(inputs), total, run.placement), run, services, briefs
        )
        outcomes = _collect(rows, run, work.draft / CANDIDATES_FILE, total)
        calls = ray.get(services.ledger.close.remote()) if endpoints else []
    if not outcomes["kept"] and corpus.min_yield:
        raise UserError(f"No pair was made. {explain_empty(run, outcomes)}")
    if unanswered := sum(rows for reason, rows in outcomes.items() if is_unanswered(reason)):
        run.terminal.say(f"  rows unanswered: {unanswered}; `unbarb generate` asks for them again")
    for name, text in briefs.prompts.texts.items() if endpoints else ():
        (work.draft / f"{name}.txt").write_text(text + "\n", encoding="utf-8")
    models = {role: endpoint.model for role, endpoint in endpoints.items()}
    return {"models": ({"toxify": "word lists"} if corpus.toxify else {}) | models, "calls": calls}


def _pipeline(rows: "Dataset", run: Run, services: LLMServices, briefs: Briefs) -> "Dataset":
    corpus = run.config.corpus
    rules = Rules(corpus.screen, briefs.wordlists)
    judge = {"model": corpus_classifier(run), "rules": rules}
    scorers = run.placement.shared()
    if uses_engines(services.endpoints) and not scorers.on_cluster:
        scorers = replace(scorers, gpus=0)
    pools = 3 if "translate" in services.endpoints else 2
    # The writers, and the task that reads the input, need a little too.
    spare_cpus = 1 + math.ceil(pools * scorers.workers * LIGHT_CPUS)
    require_room(scorers, run.terminal, pools, spare_cpus)

    def written(rows: "Dataset", step: Step) -> "Dataset":
        return write_through(rows, step, run, services, briefs)

    def inspected(rows: "Dataset") -> "Dataset":
        return through(rows, Inspector, scorers, **judge, **_inspecting_models(run.config))

    if corpus.personas.languages:
        rows = written(rows, "converse")
    rows = through(rows, Screener, scorers, **judge, toxify=corpus.toxify, detoxify=corpus.detoxify)
    rows = inspected(written(rows, "pair"))
    if "translate" in services.endpoints:
        rows = inspected(written(rows, "translate"))
    return rows


def _names_llm(config: Config) -> bool:
    return bool(config.llm.base_url or config.llm.provider) and "toxify" not in config.llm.roles


def _inspecting_models(config: Config) -> dict[str, str | None]:
    """Pairs made from word lists alone need neither."""
    needed = bool(endpoints_of(config)) or config.corpus.include_pairs
    models = {"embedder": config.corpus.embedder, "fluency": config.corpus.fluency_model}
    return {name: model if needed else None for name, model in models.items()}


def _store(rows: Iterable[Row], path: Path) -> int:
    total, remaining = 0, iter(rows)
    with pq.ParquetWriter(path, CANDIDATE_SCHEMA) as writer:
        while batch := list(islice(remaining, 16 * ROWS_PER_BLOCK)):
            writer.write_table(as_table(batch))
            total += len(batch)
    return total


def _collect(rows: "Dataset", run: Run, path: Path, total: int) -> Counter[str]:
    corpus = run.config.corpus
    watch = YieldWatch(corpus.filters, corpus.min_yield, partial(explain_empty, run))
    outcomes: Counter[str] = Counter()

    def originals(table: Any) -> int:
        return int(table["parent"].null_count)

    with pq.ParquetWriter(path, CANDIDATE_SCHEMA) as writer:
        for table in stream(rows, run, "writing and scoring", total, originals):
            writer.write_table(table)
            outcomes.update(reason or "kept" for reason in table["dropped"].to_pylist())
            watch.see(table.select(WATCHED).to_pylist())
            watch.stop_if_hopeless()
    return outcomes


def _needs(run: Run) -> list[Stage]:
    return reading_needs(run) + ([WORDLISTS] if run.config.corpus.grow_wordlists else [])


def _inputs(run: Run) -> object:
    config, corpus, endpoints = run.config, run.config.corpus, endpoints_of(run.config)
    briefs = briefs_for(config, run.wordlists, run.data.tables["pairs"])
    steps = {"personas", "toxify", "detoxify", "translate", "screen"}
    return [
        reading_inputs(run),
        corpus.model_dump(include=steps),
        [model_version(model) for model in _inspecting_models(config).values()],
        {role: endpoint.shaping() for role, endpoint in endpoints.items()},
        [briefs.prompts.texts, briefs.examples] if endpoints else None,
        run.data.digests["pairs"] if corpus.include_pairs else None,
        config.seed,
    ]


def _check(run: Run) -> None:
    check_inputs(run.data, run.config.corpus, run.wordlists)
    check_llms(run, endpoints_of(run.config))
    check_classifier(run)
    models = _inspecting_models(run.config)
    if models["embedder"]:
        Similarity(models["embedder"], "mean")
    if models["fluency"]:
        Fluency(models["fluency"])


CANDIDATES = Stage("data/candidates", _inputs, write_candidates, _needs, _check)
