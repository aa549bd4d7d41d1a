"""Bringing stages up to date: check everything first, then build only what changed."""

import time
import uuid
from collections.abc import Sequence
from contextlib import ExitStack

from components.corpus.preparation import prepare
from components.files.yaml import write_yaml
from components.report.results import write_results
from components.runs.config import Config
from components.runs.fingerprint import fingerprint
from components.runs.folder import RunFolder
from components.runs.loading import load_wordlists
from ray_jobs.runtime.failures import explain_failures
from ray_jobs.runtime.launcher import cluster_address, ray_session
from ray_jobs.runtime.placement import check_gpus, place
from ray_jobs.runtime.stage import Run, Stage, Work
from ray_jobs.runtime.terminal import Terminal

EVALUATIONS = "evaluation/"


def run_stages(targets: Sequence[Stage], config: Config, folder: RunFolder) -> None:
    terminal = Terminal()
    terminal.say("Checking the data and the models")
    address = cluster_address(config.ray.address)
    placement = place(config.ray, on_cluster=address is not None)
    run = Run(config, folder, prepare(config.data), load_wordlists(config), placement, terminal)
    stages = _in_order(targets, run)
    outdated = _outdated(stages, run)
    if outdated:
        check_gpus(placement)
    for stage in outdated:
        stage.check(run)

    log = folder.path / "logs" / "ray.log"
    with folder.writing(), ExitStack() as session:
        write_yaml(folder.path / "config.yaml", config.model_dump())
        outdated = _outdated(stages, run)
        if any(stage.uses_ray for stage in outdated):
            terminal.say(f"{'Joining' if address else 'Starting'} Ray; its log is {log}")
            session.enter_context(ray_session(address, placement.slots, log))
        for number, stage in enumerate(stages, 1):
            title = f"[{number}/{len(stages)}] {stage.name}"
            if stage not in outdated:
                terminal.say(f"{title}: up to date")
                continue
            terminal.say(title)
            with explain_failures(stage.name, log):
                _build(stage, run)
        if any(stage.name.startswith(EVALUATIONS) for stage in stages):
            write_results(folder, config)


def _in_order(targets: Sequence[Stage], run: Run) -> list[Stage]:
    ordered: list[Stage] = []
    for target in targets:
        ordered += [*_in_order(target.needs(run), run), target]
    return list(dict.fromkeys(ordered))


def _outdated(stages: list[Stage], run: Run) -> list[Stage]:
    outdated: list[Stage] = []
    for stage in stages:
        record = run.folder.record(stage.name)
        waits = any(need in outdated for need in stage.needs(run))
        if waits or record is None or record["fingerprint"] != _fingerprint(stage, run):
            outdated.append(stage)
    return outdated


def _fingerprint(stage: Stage, run: Run) -> str:
    # Builds, not their fingerprints: the same settings need not give the same LLM replies twice.
    builds = [(run.folder.record(need.name) or {})["build"] for need in stage.needs(run)]
    return fingerprint([stage.inputs(run), builds])


def _build(stage: Stage, run: Run) -> None:
    started = time.monotonic()
    digest = _fingerprint(stage, run)
    draft = run.folder.new_draft(stage.name)
    summary = stage.build(run, Work(draft, checkpoints=draft.parent / digest))
    seconds = round(time.monotonic() - started)
    record = {"fingerprint": digest, "build": uuid.uuid4().hex, "seconds": seconds}
    run.folder.publish(stage.name, record | {"summary": summary})
    run.terminal.say(f"  done in {seconds // 60} min {seconds % 60} s")
