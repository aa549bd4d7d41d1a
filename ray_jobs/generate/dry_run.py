"""`--dry-run`: the LLM calls that a config would make, and their cost. Nothing is written."""

from contextlib import closing
from itertools import chain

from rich.console import Console

from components.config import Config, load_wordlists
from components.corpus.estimate import estimate, factory_calls
from components.corpus.pairs import check_inputs, factory_inputs
from components.llm.journal import JOURNAL_FILE, Journal, JournalMirror
from components.llm.settings import require_prices, resolve_roles
from components.report.terminal import figures_table
from components.rewriting.prompted import RewritingBriefs
from components.runs.folder import RunFolder
from components.sources.preparation import prepare
from components.storage.filesystem import is_url
from ray_jobs.compare.rewriters import compared_rows
from ray_jobs.generate.writing import briefs_for, endpoints_of
from ray_jobs.train_detector.translation import translators

TRAIN_A_DETECTOR = ("run", "evaluate", "train_detector")


def print_estimate(config: Config, folder: RunFolder, job: str) -> None:
    into = _translate_train_languages(config, job)
    arms = list(config.compare.rewriters.values()) if job in ("compare", "submit") else []
    endpoints = endpoints_of(config) | (translators(config) if into else {})
    endpoints |= resolve_roles(config.llm, [role for arm in arms for role in arm.roles])
    require_prices(endpoints)
    data, wordlists = prepare(config.data, config.withheld_languages), load_wordlists(config)
    if not arms:
        check_inputs(data, config.corpus, wordlists)
    if not endpoints:
        print("This config makes no LLM calls: word lists do the toxifying.")
        return
    inputs = factory_inputs(data.tables["unlabelled"], data.tables["pairs"], config.corpus)
    briefs = briefs_for(config, wordlists, data.tables["pairs"])
    translations = (
        (briefs.translate_labelled(row["text"], lang, bool(row["label"])), 1)
        for lang in into
        for row in data.tables["labelled"]
    )
    rows = compared_rows(data.tables, config.compare)
    rows += data.tables["submission"] if job == "submit" else []
    rewrites = RewritingBriefs(briefs.prompts, data.tables["pairs"]).likely(rows, arms)
    factory = factory_calls(inputs, config.corpus, briefs)
    made = ((brief, times) for brief, times in factory if brief.role in config.corpus.roles())
    calls = chain(made, translations, ((brief, 1) for brief in rewrites))
    estimates = estimate(calls, endpoints)
    table = figures_table("Role", "model", "calls, at most", "likely cost", "worst cost")
    for role, one in estimates.items():
        costs = f"{one.likely_cost:.4f}", f"{one.worst_cost:.4f}"
        table.add_row(role, endpoints[role].model, f"{one.calls:,}", *costs)
    table.add_row(
        "total",
        "",
        f"{sum(one.calls for one in estimates.values()):,}",
        f"{sum(one.likely_cost for one in estimates.values()):.4f}",
        f"{sum(one.worst_cost for one in estimates.values()):.4f}",
    )
    Console(markup=False, highlight=False).print(table)
    print("This assumes that every row passes the classifier, and that no reply is journalled yet.")
    cap = "not set" if config.llm.max_cost is None else f"{config.llm.max_cost:g}"
    print(f"llm.max_cost is {cap}; this run has spent {_spent(folder):.4f}.")


def _translate_train_languages(config: Config, job: str) -> set[str]:
    if job == "compare":
        arms = (config.compare.detector_of(arm, config.detector) for arm in config.compare.chosen)
        return {lang for arm in arms for lang in arm.translate_into}
    return set(config.detector.translate_into if job in TRAIN_A_DETECTOR else ())


def _spent(folder: RunFolder) -> float:
    if not (folder.exists() and (is_url(folder.location) or (folder.path / JOURNAL_FILE).exists())):
        return 0.0
    with closing(Journal(folder.path / JOURNAL_FILE)) as journal:
        if is_url(folder.location):
            JournalMirror(journal, folder.location)
        return journal.spent
