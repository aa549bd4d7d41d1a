"""Train the detector with UD-KD, then choose its threshold on the development data."""

from functools import partial
from itertools import chain
from typing import Any

from actors.scoring import Scorer
from components.corpus.examples import generated_examples, identity_probes
from components.corpus.preparation import require_both_labels
from components.detection.detector import save_decision
from components.detection.supervised import trainable_classifier
from components.detection.udkd import UDKD
from components.errors import UserError
from components.files.tables import Row
from components.metrics.detection import best_threshold, detection_metrics
from components.metrics.grouping import group_by
from components.report.cards import write_card
from components.runs.references import model_version
from ray_jobs.generate.selection import CORPUS, corpus_pairs
from ray_jobs.prepare import SOURCES
from ray_jobs.runtime.command import job_command, run_as_script
from ray_jobs.runtime.dataflow import apply
from ray_jobs.runtime.fitting import fit
from ray_jobs.runtime.stage import Run, Stage, Summary, Work
from ray_jobs.train_teacher import TEACHER, teacher_model

ROLES = ("labelled", "unlabelled", "development")
# With fewer comments, a language is more likely a stray or a wrong guess than a target.
MIN_ROWS_TO_JUDGE = 20


def train_detector(run: Run, work: Work) -> Summary:
    settings, tables, teacher = run.config.detector, run.data.tables, teacher_model(run)
    # Given pairs are the rewriter's alone, so that the detector stays zero-shot.
    pairs = [pair for pair in corpus_pairs(run) if pair["strategy"] != "given"]
    languages = _languages(run, pairs)
    wordlists = [run.wordlists[lang] for lang in languages if lang in run.wordlists]
    generated = generated_examples(pairs, wordlists, run.config.seed)
    streams = {
        "labelled": (tables["labelled"], settings.batch_size),
        "generated": (generated, settings.generated_batch_size),
        "unlabelled": (tables["unlabelled"] or generated, settings.unlabelled_batch_size),
    }
    probes = identity_probes(wordlists) or identity_probes(run.wordlists.values())
    objective = partial(UDKD, settings, settings.model or teacher, teacher, probes)
    summary = fit(objective, settings, streams, run, work)
    if "mmd" not in summary["final_loss"]:
        run.terminal.say("  the teacher is built differently, so MMD, CKA and retention are off")

    summary |= _choose_threshold(run, work)
    summary |= {"model": settings.model or run.config.teacher.model, "languages": languages}
    shown = {pair["lang"] for pair in pairs if pair["uses_given_pairs"]}
    summary["supervised_languages"] = sorted(
        {*shown, *run.data.languages("labelled", "development")}
    )
    save_decision(work.draft, summary["threshold"], languages)
    write_card("detector", work.draft, summary, run.config, run.data.sources(*ROLES))
    return summary


def _choose_threshold(run: Run, work: Work) -> Summary:
    threshold, rows = run.config.detector.threshold, run.data.tables["development"]
    if not rows:
        return {"threshold": 0.5 if threshold is None else threshold, "development": []}
    scored = apply(Scorer, rows, run, "scoring development data", model=str(work.draft))
    sets = group_by(scored, "source", "lang")
    if threshold is None:
        threshold = best_threshold(list(sets.values()))
    results = [
        {"source": source, "lang": lang} | detection_metrics(rows, threshold)
        for (source, lang), rows in sets.items()
    ]
    return {"threshold": threshold, "development": results}


def _languages(run: Run, pairs: list[Row]) -> list[str]:
    by_language = group_by(chain(pairs, *(run.data.tables[role] for role in ROLES)), "lang")
    return [lang for (lang,), rows in by_language.items() if len(rows) >= MIN_ROWS_TO_JUDGE]


def _inputs(run: Run) -> Any:
    settings = run.config.detector
    tables = [run.data.digests[role] for role in ROLES]
    return [
        settings.shaping(),
        model_version(settings.model),
        tables,
        run.wordlists,
        run.config.seed,
    ]


def _check(run: Run) -> None:
    settings = run.config.detector
    require_both_labels(run.data, "labelled")
    if run.data.tables["development"]:
        require_both_labels(run.data, "development")
    if settings.model:
        trainable_classifier(settings.model, settings)
    elif not run.config.teacher.tune:
        raise UserError("With teacher.tune=false, name the student's encoder in detector.model.")


DETECTOR = Stage("detector", _inputs, train_detector, lambda run: [TEACHER, CORPUS], _check)
STAGES = [SOURCES, DETECTOR]

if __name__ == "__main__":
    run_as_script(job_command("train_detector"))
