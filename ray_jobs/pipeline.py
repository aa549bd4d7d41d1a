"""Bringing stages up to date: check everything first, then build only what changed."""

import os
import shutil
import time
import uuid
from collections.abc import Sequence
from contextlib import ExitStack, suppress

from components.config import Config, load_wordlists
from components.core.errors import UserError
from components.core.settings import fingerprint
from components.report.results import CARD, write_results
from components.runs.folder import CONFIG, LOG, RECORD, RESULTS, REVIEW, RunFolder
from components.runs.summaries import StageRecord
from components.sources.preparation import prepare
from components.storage.filesystem import atomic_write, is_url, write_json
from components.storage.yaml import write_yaml
from ray_jobs.runtime.launcher import cluster_address, explain_failures, ray_session
from ray_jobs.runtime.placement import place
from ray_jobs.runtime.progress import Terminal
from ray_jobs.runtime.stage import Run, Stage, Work
from ray_jobs.stages.comparison import COMPARISON
from ray_jobs.stages.data.corpus import CORPUS
from ray_jobs.stages.data.sources import SOURCES
from ray_jobs.stages.detector import DETECTOR
from ray_jobs.stages.evaluation.detector import DETECTOR_EVALUATION
from ray_jobs.stages.evaluation.rewriter import REWRITER_EVALUATION
from ray_jobs.stages.languages import LANGUAGES
from ray_jobs.stages.rewriter_comparison import REWRITER_COMPARISON
from ray_jobs.stages.router import ROUTER
from ray_jobs.stages.submission import SUBMISSION
from ray_jobs.stages.teacher import TEACHER
from ray_jobs.stages.transfer import TRANSFER

GOALS = {
    stage.name: stage
    for stage in (
        SOURCES,
        LANGUAGES,
        TEACHER,
        CORPUS,
        DETECTOR,
        ROUTER,
        DETECTOR_EVALUATION,
        REWRITER_EVALUATION,
        COMPARISON,
        REWRITER_COMPARISON,
        TRANSFER,
        SUBMISSION,
    )
}
"""The stages that a job can have as its goals."""


def run_stages(
    goals: Sequence[Stage],
    config: Config,
    folder: RunFolder,
    order: Sequence[str] = (),
    asks_again: Sequence[str] = (),
) -> None:
    """`order` and `asks_again` are a job's."""
    terminal = Terminal()
    terminal.say("Checking the data and the models")
    run = open_run(config, folder, terminal)
    address, placement = cluster_address(config.ray.address), run.placement
    stages = plan(goals, run, order)
    outdated = _outdated(stages, run)
    asking = (stage for stage in stages if stage.name.startswith(tuple(asks_again)))
    again = [stage for stage in asking if stage not in outdated and stage.has_unanswered(run)]
    outdated += again
    if outdated:
        placement.require_gpus(1)
    for stage in outdated:
        stage.check(run)

    log = folder.path / LOG
    with folder.writing(), ExitStack() as session:
        write_yaml(folder.path / CONFIG, config.model_dump())
        folder.upload(CONFIG)
        on_ray = False
        for number, stage in enumerate(stages, 1):
            title = f"[{number}/{len(stages)}] {stage.name}"
            if stage not in again and _is_current(stage, run):
                terminal.say(f"{title}: up to date")
                continue
            if stage.uses_ray and not on_ray:
                terminal.say(f"{'Joining' if address else 'Starting'} Ray; its log is {log}")
                session.enter_context(ray_session(address, placement.slots, log))
                on_ray = True
            terminal.say(title)
            with explain_failures(stage.name, log):
                _build(stage, run)
        if folder.record(REVIEW) and not folder.reviews():
            terminal.say(
                "The detector has changed, so your review and its threshold no longer apply."
            )
        _describe(stages, run)
        write_results(folder, config)
        folder.upload(*RESULTS)


def open_run(config: Config, folder: RunFolder, terminal: Terminal) -> Run:
    """Reads the sources, and writes nothing."""
    placement = place(config.ray, on_cluster=cluster_address(config.ray.address) is not None)
    data = prepare(config.data, config.withheld_languages)
    return Run(config, folder, data, load_wordlists(config), placement, terminal)


def plan(goals: Sequence[Stage], run: Run, order: Sequence[str] = ()) -> list[Stage]:
    """The goals and all that they need. With an `order`, every one of them must be in it."""

    def position(stage: Stage) -> int:
        # `advisers` stands for every stage in that folder.
        listed = [f"{stage.name}/".startswith(f"{name}/") for name in order]
        if not any(listed):
            raise LookupError(f"the job needs the stage {stage.name}, and does not list it")
        return listed.index(True)

    needed = [stage for goal in goals for stage in (*plan(goal.needs(run), run), goal)]
    stages = list(dict.fromkeys(needed))
    return sorted(stages, key=position) if order else stages


def _outdated(stages: list[Stage], run: Run) -> list[Stage]:
    """Those that may have to be built."""
    outdated: list[Stage] = []
    for stage in stages:
        if any(need in outdated for need in stage.needs(run)) or not _is_current(stage, run):
            outdated.append(stage)
    return outdated


def _is_current(stage: Stage, run: Run) -> bool:
    record = run.folder.record(stage.name)
    return record is not None and record.get("fingerprint") == _fingerprint(stage, run)


def _fingerprint(stage: Stage, run: Run) -> str:
    return fingerprint([stage.inputs(run), _builds_needed(stage, run)])


def _builds_needed(stage: Stage, run: Run) -> dict[str, str | None]:
    # Builds, not their fingerprints: the same settings need not give the same result twice.
    return {need.name: run.folder.build(need.name) for need in stage.needs(run)}


def _build(stage: Stage, run: Run) -> None:
    started = time.monotonic()
    digest = _fingerprint(stage, run)
    draft = run.folder.new_draft(stage.name)
    exchange, curves = (
        f"{run.folder.location}/{kind}/{stage.name}/{digest}" for kind in ("work", "tensorboard")
    )
    summary = stage.build(run, Work(draft, draft.parent / digest, exchange, curves))
    if card := stage.card(run, summary):
        (draft / CARD).write_text(card, encoding="utf-8")
    seconds = round(time.monotonic() - started)
    record: StageRecord = {
        "fingerprint": digest,
        "build": summary.pop("content", uuid.uuid4().hex),
        "needs": _builds_needed(stage, run),
        "data": fingerprint(run.data.digests),
        "seconds": seconds,
        "summary": summary,
    }
    run.folder.publish(stage.name, record)
    run.terminal.say(f"  done in {seconds // 60} min {seconds % 60} s")


def _describe(own: Sequence[Stage], run: Run) -> None:
    """Brings the cards up to date, and notes the stages that new data has left behind."""
    folder, current = run.folder, _all_current(own, run)
    records = {name: r for name in folder.stages() if name != REVIEW and (r := folder.record(name))}
    for name, stage in current.items():
        card, file = stage.card(run, records[name]["summary"]), folder.path / name / CARD
        if card and not (file.exists() and file.read_text(encoding="utf-8") == card):
            _amend(folder, name, records[name], card)
    data = fingerprint(run.data.digests)
    behind = [name for name in records if name not in current and records[name].get("data") != data]
    if (sources := records.get(SOURCES.name)) and sources.get("outdated", []) != behind:
        _amend(folder, SOURCES.name, sources | {"outdated": behind})


def _all_current(own: Sequence[Stage], run: Run) -> dict[str, Stage]:
    """The stages that no command would redo with this config. Its `own` have just been made so."""
    current: dict[str, Stage] = {}
    for goal in GOALS.values():
        # The config need not be one that this stage could be built with.
        with suppress(UserError):
            stages = plan([goal], run)
            outdated = _outdated(stages, run)
            current |= {stage.name: stage for stage in stages if stage not in outdated}
    return current | {stage.name: stage for stage in own}


def _amend(folder: RunFolder, stage: str, record: StageRecord, card: str | None = None) -> None:
    """Its build stays the same, so nothing is redone."""
    target = folder.path / stage
    # On object storage, a stage's files are never written again, so it gets new ones.
    if is_remote := is_url(folder.location):
        draft, left_out = folder.new_draft(stage), shutil.ignore_patterns(RECORD)
        target = shutil.copytree(
            target, draft, ignore=left_out, copy_function=os.link, dirs_exist_ok=True
        )
    if card:
        with atomic_write(target / CARD) as file:
            file.write(card)
    if is_remote:
        folder.publish(stage, record)
    else:
        write_json(target / RECORD, record)
