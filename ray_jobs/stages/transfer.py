"""Train on some languages and test on the others. Each cell is a job, and is kept once done."""

from pathlib import Path
from typing import Any

import ray
from ray.util import ActorPool

from actors.trainer import TrialActor
from components.core.errors import UserError
from components.core.rows import FEWEST_OF_A_LABEL, Row, group_by
from components.detection.classifier import load_classifier
from components.distillation.finetuning import require_trainable
from components.runs.folder import CELLS
from components.runs.references import ENTAIL, model_version
from components.runs.summaries import TransferSummary
from components.storage.filesystem import read_json, write_json
from components.transfer.cells import Cell, Plan, Trial
from components.transfer.findings import CellOutcome, findings
from components.transfer.similarity import draw_training_rows
from ray_jobs.runtime.placement import require_room
from ray_jobs.runtime.stage import Run, Stage, Work
from ray_jobs.stages.languages import LANGUAGES, sources_of

RESTARTS = 2


def measure_transfer(run: Run, _: Work) -> TransferSummary:
    config, tests = run.config, _tests(run)
    languages = LANGUAGES.summary(run)
    plan = Plan(config.transfer, config.languages, languages, run.data.tables["labelled"], [*tests])
    cells = [(cell, {t.digest(): t for t in _trials(cell, run)}) for cell in plan.cells()]
    everything = {name: trial for _, trials in cells for name, trial in trials.items()}
    missing = {name: t for name, t in everything.items() if not _scores_file(name, run).exists()}
    _run_all(missing, len(everything), run)
    labels = {lang: [row["label"] for row in rows] for lang, rows in tests.items()}
    outcomes = [
        CellOutcome(cell, [read_json(_scores_file(name, run)) for name in trials], labels)
        for cell, trials in cells
    ]
    return {
        "targets": [*tests],
        "models": findings(plan, outcomes),
        "trials": len(everything),
        "trials_run": len(missing),
    }


def _trials(cell: Cell, run: Run) -> list[Trial]:
    settings, tests = run.config.transfer.models[cell.model], _tests(run)
    texts = {lang: [row["text"] for row in tests[lang]] for lang in cell.targets}
    seeds = [run.config.seed + n for n in range(settings.seeds if settings.tune else 1)]
    labelled = run.data.tables["labelled"]
    return [
        Trial(settings, draw_training_rows(labelled, cell.rows, seed), texts, seed)
        for seed in seeds
    ]


def _run_all(trials: dict[str, Trial], total: int, run: Run) -> None:

    placement = run.placement
    require_room(placement, run.terminal)
    runner = ray.remote(TrialActor).options(
        num_cpus=placement.cpus,
        num_gpus=placement.gpus,
        max_restarts=RESTARTS,
        max_task_retries=RESTARTS,
    )
    pool = ActorPool([runner.remote(placement.threads) for _ in list(trials)[: placement.workers]])
    results = pool.map_unordered(lambda actor, job: actor.run.remote(*job), list(trials.items()))
    with run.terminal.progress("cells", total) as show:
        for done, (name, log_odds) in enumerate(results, total - len(trials) + 1):
            _scores_file(name, run).parent.mkdir(exist_ok=True)
            write_json(_scores_file(name, run), log_odds)
            run.folder.upload(f"{CELLS}/{name}.json")
            show(done)


def _scores_file(name: str, run: Run) -> Path:
    """Outside the stage's folder, so that a changed experiment finds the cells that it shares."""
    return run.folder.path / CELLS / f"{name}.json"


def _tests(run: Run) -> dict[str, list[Row]]:
    return {lang: rows for (lang,), rows in group_by(run.data.tables["test"], "lang").items()}


def _inputs(run: Run) -> Any:
    config = run.config
    versions = [model_version(model.model) for model in config.transfer.models.values()]
    data = [run.data.digests[role] for role in ("labelled", "test")]
    return [config.transfer, versions, data, config.languages.most_sources, config.seed]


def _check(run: Run) -> None:
    _check_data(run)
    for model in run.config.transfer.models.values():
        if model.tune and not model.model.startswith(ENTAIL):
            require_trainable(model.model)
        else:
            load_classifier(model.model)


def _check_data(run: Run) -> None:
    settings, sources = run.config.transfer, sources_of(run)
    if not _tests(run):
        raise UserError("Measuring transfer needs data.test.")
    for lang, rows in _tests(run).items():
        if len({row["label"] for row in rows}) < 2:
            raise UserError(f"data.test needs both toxic and harmless examples in '{lang}'.")
    tuned = {name: model for name, model in settings.models.items() if model.tune}
    in_clusters = {lang for cluster in settings.clusters or () for lang in cluster}
    for name, model in tuned.items():
        usable = {*sources, "languages", "choices"} if sources else set()
        if sources and (settings.clusters is None or in_clusters & sources.keys()):
            usable.add("clusters")
        if lacking := [wanted for wanted in model.train_on if wanted not in usable]:
            raise UserError(
                f"transfer.models.{name} cannot train on '{lacking[0]}'. A language needs "
                f"{FEWEST_OF_A_LABEL} toxic and {FEWEST_OF_A_LABEL} harmless rows in data.labelled."
            )
    for (lang,), rows in group_by(run.data.tables["labelled"], "lang").items():
        if tuned and lang in sources and len(rows) < (settings.rows or 0):
            raise UserError(
                f"transfer.rows is {settings.rows}, and '{lang}' has {len(rows)} labelled rows. "
                "Lower it, so that all cells are the same size."
            )


TRANSFER = Stage("transfer", _inputs, measure_transfer, lambda run: [LANGUAGES], _check)
