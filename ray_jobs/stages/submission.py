"""Rewrite `data.submission`, each language with its best system, into a PAN TextDetox zip."""

from collections import Counter

from components.core.errors import UserError
from components.core.rows import Row
from components.llm.prompting import LLMCalls
from components.rewriting.settings import RewriterArm
from components.rewriting.textdetox import SUBMISSION_FILE, write_submission
from components.runs.summaries import SubmissionSummary
from components.sources.loading import load_source
from ray_jobs.runtime.stage import Run, Stage, Work
from ray_jobs.stages.rewriter_comparison import REWRITER_COMPARISON
from ray_jobs.stages.rewriters import System, systems_of


def submit(run: Run, work: Work) -> SubmissionSummary:
    rows, systems = _rows(run), _systems(run)
    routes = REWRITER_COMPARISON.summary(run)["routes"] if len(systems) > 1 else {}
    chosen = {row["lang"]: routes.get(row["lang"], next(iter(systems))) for row in rows}
    for name, system in systems.items():
        if own := [row for row in rows if chosen[row["lang"]] == name]:
            for row, output in zip(own, system.outputs(own), strict=True):
                row["output"] = output
    write_submission(rows, work.draft / SUBMISSION_FILE)
    return {"systems": chosen, "inputs": Counter(row["lang"] for row in rows)}


def _rows(run: Run) -> list[Row]:
    """As they are in the file, since the organisers find an output by its input's exact text."""
    return [
        row
        for name, source in run.config.data.submission.items()
        for row in load_source(source, f"data.submission.{name}", ("toxic",), verbatim=True)[0]
    ]


def _systems(run: Run) -> dict[str, System]:
    return systems_of(run) or {"cascade": System("cascade", RewriterArm(method="cascade"), run)}


def _needs(run: Run) -> list[Stage]:
    first, *others = _systems(run).values()
    return [REWRITER_COMPARISON] if others else first.needs()


def _llm_calls(run: Run) -> LLMCalls:
    """As if every system got every row, since the routes are not chosen yet."""
    each = [system.llm_calls(run.data.tables["submission"]) for system in _systems(run).values()]
    endpoints = {role: endpoint for calls in each for role, endpoint in calls.endpoints.items()}
    return LLMCalls(endpoints, (request for calls in each for request in calls.requests))


def _check(run: Run) -> None:
    if not run.config.data.submission:
        raise UserError("Name the inputs, as in data.submission=test_inputs.tsv.")
    for system in _systems(run).values():
        system.check()


SUBMISSION = Stage(
    "submission",
    lambda run: [_rows(run), [system.inputs() for system in _systems(run).values()]],
    submit,
    _needs,
    _check,
    llm_calls=_llm_calls,
)
