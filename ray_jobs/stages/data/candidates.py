"""The streaming pipeline that writes and scores every candidate pair."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from statistics import median
from typing import Any

import pyarrow.parquet as pq
import ray
from ray.data import Dataset

from actors.llm import LLMServices, Step
from actors.models import PairScoringActor, ScreeningActor
from components.config import Config
from components.core.errors import UserError
from components.core.rows import Row
from components.corpus.filters import SCORE_COLUMNS, Rules, measure_versions
from components.corpus.pairs import (
    CANDIDATE_SCHEMA,
    as_table,
    check_inputs,
    factory_inputs,
    persona_seeds,
)
from components.corpus.prompts import PromptBuilder
from components.corpus.scoring import FluencyModel
from components.corpus.selection import YieldMonitor, explain_drops
from components.corpus.strategies import factory_calls
from components.detection.detector import load_detector
from components.llm.calls import is_unanswered
from components.llm.prompting import LLMCalls
from components.models.sentence_encoder import SentenceEncoder
from components.runs.references import model_version
from components.runs.summaries import CandidatesSummary
from ray_jobs.runtime.data import LIGHT_CPUS, ROWS_PER_BLOCK, map_dataset, read_table, stream
from ray_jobs.runtime.llm import (
    check_llms,
    endpoints_of,
    llm_services,
    prompt_builder,
    uses_engines,
    write_through,
)
from ray_jobs.runtime.placement import require_room
from ray_jobs.runtime.stage import Run, Stage, Work
from ray_jobs.stages.data.scraped import comments
from ray_jobs.stages.data.wordlists import (
    WORDLISTS,
    check_classifier,
    corpus_classifier,
    factory_wordlists,
    screening_inputs,
    screening_needs,
)

CANDIDATES_FILE = "candidates.parquet"
WATCHED = ["lang", "strategy", "derivation", "llm_sides", "dropped", *SCORE_COLUMNS.values()]

CLASSIFIERS_REASONS = ("not_clean", "not_toxic", "low_style_accuracy")
ROWS_TO_TRY = 100


def write_candidates(run: Run, work: Work) -> CandidatesSummary:
    corpus, endpoints = run.config.corpus, endpoints_of(run.config)
    prompts = prompt_builder(run.config, factory_wordlists(run), run.data.tables["pairs"])
    if corpus.toxify and "toxify" not in endpoints:
        why = "; a hosted API toxifies only if llm.roles.toxify names it"
        run.terminal.say(f"  toxifying with word lists{why if _names_llm(run.config) else ''}")
    inputs = work.draft.parent / "inputs.parquet"
    given = factory_inputs(comments(run), run.data.tables["pairs"], corpus)
    total = _store(chain(given, persona_seeds(corpus.personas)), inputs)

    with llm_services(run, endpoints) as services:
        rows = _pipeline(
            read_table(work.shared(inputs), total, run.placement), run, services, prompts
        )
        outcomes = _collect(rows, run, work.draft / CANDIDATES_FILE, total)
        calls = ray.get(services.ledger.close.remote()) if endpoints else []
    if not outcomes["kept"] and corpus.min_yield:
        raise UserError(f"No pair was made. {explain_empty(run, outcomes)}")
    if unanswered := sum(rows for reason, rows in outcomes.items() if is_unanswered(reason)):
        run.terminal.say(f"  rows unanswered: {unanswered}; `unbarb generate` asks for them again")
    for name, text in _own_prompts(prompts).items() if endpoints else ():
        (work.draft / f"{name}.txt").write_text(text + "\n", encoding="utf-8")
    models = {str(role): endpoint.model for role, endpoint in endpoints.items()}
    return {"models": ({"toxify": "word lists"} if corpus.toxify else {}) | models, "calls": calls}


def _pipeline(rows: Dataset, run: Run, services: LLMServices, prompts: PromptBuilder) -> Dataset:
    corpus = run.config.corpus
    rules = Rules(corpus.screen, prompts.wordlists)
    judge = {"model": corpus_classifier(run), "rules": rules}
    scorers = run.placement.shared()
    if uses_engines(services.endpoints) and not scorers.on_cluster:
        scorers = replace(scorers, gpus=0)
    pools = 3 if "translate" in services.endpoints else 2
    # The writers, and the task that reads the input, need a little too.
    spare_cpus = 1 + math.ceil(pools * scorers.workers * LIGHT_CPUS)
    require_room(scorers, run.terminal, pools, spare_cpus)

    def written(rows: Dataset, step: Step) -> Dataset:
        return write_through(rows, step, run, services, prompts)

    def inspected(rows: Dataset) -> Dataset:
        return map_dataset(
            rows, PairScoringActor, scorers, **judge, **_inspecting_models(run.config)
        )

    if corpus.personas.languages:
        rows = written(rows, "converse")
    rows = map_dataset(
        rows, ScreeningActor, scorers, **judge, toxify=corpus.toxify, detoxify=corpus.detoxify
    )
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


def _collect(rows: Dataset, run: Run, path: Path, total: int) -> Counter[str]:
    corpus = run.config.corpus
    watch = YieldMonitor(corpus.filters, corpus.min_yield, partial(explain_empty, run))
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
    return screening_needs(run) + ([WORDLISTS] if run.config.corpus.grow_wordlists else [])


def _inputs(run: Run) -> object:
    config, corpus, endpoints = run.config, run.config.corpus, endpoints_of(run.config)
    prompts = prompt_builder(config, run.wordlists, run.data.tables["pairs"])
    steps = {"personas", "toxify", "detoxify", "translate", "screen"}
    return [
        screening_inputs(run),
        corpus.model_dump(include=steps),
        [model_version(model) for model in _inspecting_models(config).values()],
        {role: endpoint.fingerprint_fields() for role, endpoint in endpoints.items()},
        [_own_prompts(prompts), prompts.examples] if endpoints else None,
        run.data.digests["pairs"] if corpus.include_pairs else None,
        config.seed,
        *measure_versions(),
    ]


def _own_prompts(prompts: PromptBuilder) -> dict[str, str]:
    texts = prompts.templates.texts.items()
    return {name: text for name, text in texts if name not in ("rate", "phrasebook")}


def _llm_calls(run: Run) -> LLMCalls:
    corpus, tables = run.config.corpus, run.data.tables
    check_inputs(run.data, corpus, run.wordlists)
    inputs = factory_inputs(tables["unlabelled"][: corpus.comments], tables["pairs"], corpus)
    prompts = prompt_builder(run.config, run.wordlists, tables["pairs"])
    return LLMCalls(endpoints_of(run.config), factory_calls(inputs, corpus, prompts))


def _check(run: Run) -> None:
    check_inputs(run.data, run.config.corpus, run.wordlists)
    check_llms(run, endpoints_of(run.config))
    check_classifier(run)
    models = _inspecting_models(run.config)
    if models["embedder"]:
        SentenceEncoder(models["embedder"], "mean")
    if models["fluency"]:
        FluencyModel(models["fluency"])


def explain_empty(run: Run, outcomes: Counter[str]) -> str:
    """Why rows were dropped, and first whether the fault lies with the classifier."""
    drops = explain_drops(outcomes)
    if not any(outcomes[reason] for reason in CLASSIFIERS_REASONS):
        return drops
    corpus, teacher = run.config.corpus, run.config.teacher
    if corpus.classifier or not teacher.tune:
        key = "corpus.classifier" if corpus.classifier else "teacher.model"
        who, verdict, remedy = key, "does not suit this data", "Name a better classifier there."
    else:
        who, verdict = f"The teacher (teacher.steps={teacher.steps})", "is undertrained"
        remedy = "Raise teacher.steps, or add rows to data.labelled."
    clean, toxic = (_median_score(run, label) for label in (0, 1))
    screen = corpus.screen
    if (
        clean is None
        or toxic is None
        or (clean < screen.clean_below and toxic >= screen.toxic_from)
    ):
        return f"{drops} {who} scored them; corpus.screen and corpus.filters set the limits."
    return (
        f"{who} {verdict}: on data.labelled, it scores a typical clean row {clean:.2f} and a toxic "
        f"one {toxic:.2f}, where pairs need under {screen.clean_below:g} and at least "
        f"{screen.toxic_from:g}. {remedy} {drops}"
    )


def _median_score(run: Run, label: int) -> float | None:
    texts = [row["text"] for row in run.data.tables["labelled"] if row["label"] == label]
    if not texts:
        return None
    sample = texts[:: max(1, len(texts) // ROWS_TO_TRY)]
    return median(load_detector(corpus_classifier(run)).classifier.score(sample))


def _has_unanswered(run: Run) -> bool:
    table = pq.read_table(run.folder.path / CANDIDATES.name / CANDIDATES_FILE, columns=["dropped"])
    return any(map(is_unanswered, table["dropped"].unique().to_pylist()))


CANDIDATES: Stage[CandidatesSummary] = Stage(
    "data/candidates",
    _inputs,
    write_candidates,
    _needs,
    _check,
    llm_calls=_llm_calls,
    has_unanswered=_has_unanswered,
)
