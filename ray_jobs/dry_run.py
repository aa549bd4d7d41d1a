"""`--dry-run`: the LLM calls that a config would make, and their cost. Nothing is written."""

from collections.abc import Sequence
from contextlib import closing

from rich.console import Console

from components.config import Config
from components.llm.journal import JOURNAL_FILE, Journal, JournalMirror
from components.llm.prompting import CostEstimate
from components.llm.settings import require_prices
from components.report.terminal import figures_table
from components.runs.folder import RunFolder
from components.storage.filesystem import is_url
from ray_jobs.pipeline import open_run, plan
from ray_jobs.runtime.progress import Terminal
from ray_jobs.runtime.stage import Stage


def print_estimate(goals: Sequence[Stage], config: Config, folder: RunFolder) -> None:
    run = open_run(config, folder, Terminal())
    planned = [stage.llm_calls(run) for stage in plan(goals, run)]
    endpoints = {role: endpoint for calls in planned for role, endpoint in calls.endpoints.items()}
    require_prices(endpoints)
    if not endpoints:
        print("This command makes no LLM calls with this config.")
        return
    estimates = {role: CostEstimate() for role in endpoints}
    for calls in planned:
        for request, times in calls.requests if calls.endpoints else ():
            if endpoint := calls.endpoints.get(request.role):
                estimates[request.role].add(request, endpoint, times)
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


def _spent(folder: RunFolder) -> float:
    if not (folder.exists() and (is_url(folder.location) or (folder.path / JOURNAL_FILE).exists())):
        return 0.0
    with closing(Journal(folder.path / JOURNAL_FILE)) as journal:
        if is_url(folder.location):
            JournalMirror(journal, folder.location)
        return journal.spent
