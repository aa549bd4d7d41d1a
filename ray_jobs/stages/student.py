"""Train the student with UD-KD."""

import random
from functools import partial
from itertools import chain
from typing import Any

from components.core.errors import UserError
from components.core.rows import Row, group_by
from components.distillation.diagnostics import UDKDWithDiagnostics, choose_probes
from components.distillation.examples import (
    identity_cases,
    identity_probes,
    identity_words,
    pair_examples,
    word_cases,
    words_to_learn,
)
from components.distillation.finetuning import learnable_attributes, require_trainable
from components.distillation.udkd import SOURCE, TARGET, UDKDInputs
from components.runs.folder import DIAGNOSTICS
from components.runs.references import model_version
from components.runs.summaries import StudentSummary
from components.sources.preparation import HeldOut, require_both_labels
from components.storage.filesystem import read_json
from components.text.wordlist import WordList
from ray_jobs.runtime.stage import Run, Stage, Work
from ray_jobs.runtime.train import fit
from ray_jobs.stages.data.choice import choice_stages, training_rows
from ray_jobs.stages.data.corpus import CORPUS, corpus_pairs
from ray_jobs.stages.data.opinions import opinion_stages, target_rows
from ray_jobs.stages.data.translated import translated_rows, translation_stages
from ray_jobs.stages.teacher import TEACHER, teacher_model

Streams = dict[str, tuple[list[Row], int]]
ROLES = ("labelled", "unlabelled")
DETECTOR_STAGE_KEYS = ("adaptation", "threshold")
# With fewer comments, a language is more likely a stray or a wrong guess than a target.
MIN_ROWS_TO_JUDGE = 20


def train_student(run: Run, work: Work, figures: bool = True) -> StudentSummary:
    settings, teacher, streams = run.config.detector, teacher_model(run), student_streams(run)
    wordlists = _wordlists(run)
    inputs = UDKDInputs(
        settings.model or teacher,
        teacher,
        learnable_attributes(run.data.tables["labelled"]),
        identity_probes(wordlists) or identity_probes(run.wordlists.values()),
        [
            word
            for w in wordlists
            for word in words_to_learn(w, wordlists)
            if settings.word_batch_size
        ],
        [word for wordlist in wordlists for word in identity_words(wordlist)],
    )
    probes = choose_probes(streams, run.data.tables["development"], figures)
    training = fit(
        partial(UDKDWithDiagnostics, settings, inputs, probes), settings, streams, run, work
    )
    diagnostics = read_json(work.draft / DIAGNOSTICS)
    if not diagnostics["aligned"]:
        run.terminal.say("  the teacher is built differently, so MMD and CKA were off")
    shown = {pair["lang"] for pair in _pairs(run) if pair["uses_given_pairs"]}
    return {
        **training,
        "model": settings.model or run.config.teacher.model,
        "attributes": inputs.attributes,
        "languages": _languages(run),
        "supervised_languages": sorted({*shown, *run.data.languages("labelled")}),
        "cka_similarity": diagnostics["cka_similarity"],
    }


def student_streams(run: Run) -> Streams:
    settings, seed = run.config.detector, run.config.seed
    labelled, target = training_rows(run) + translated_rows(run), target_rows(run)
    random.Random(seed).shuffle(labelled)
    generated = pair_examples(_pairs(run), seed)
    words = word_cases(target, run.wordlists, seed) if settings.word_batch_size else []
    identity = identity_cases(_wordlists(run), run.wordlists["en"], labelled, seed)
    unseen = HeldOut(run.data.evaluation_texts()).remove_from
    return {
        SOURCE: (labelled, settings.batch_size),
        TARGET: (
            target or [{"text": row["text"]} for row in generated],
            settings.unlabelled_batch_size,
        ),
        "generated": (generated, settings.generated_batch_size),
        "words": (unseen(words), settings.word_batch_size),
        "identity": (unseen(identity), settings.identity_batch_size),
    }


def _pairs(run: Run) -> list[Row]:
    """Given pairs are the rewriter's alone, so that the detector stays zero-shot."""
    pairs = corpus_pairs(run) if run.config.detector.generated_batch_size else []
    return [pair for pair in pairs if pair["strategy"] != "given"]


def _languages(run: Run) -> list[str]:
    unlabelled = run.data.tables["unlabelled"]
    rows = chain(_pairs(run), translated_rows(run), training_rows(run), unlabelled)
    by_language = group_by(rows, "lang")
    return [lang for (lang,), rows in by_language.items() if len(rows) >= MIN_ROWS_TO_JUDGE]


def _wordlists(run: Run) -> list[WordList]:
    return [run.wordlists[lang] for lang in _languages(run) if lang in run.wordlists]


def student_needs(run: Run) -> list[Stage]:
    corpus = [CORPUS] if run.config.detector.generated_batch_size else []
    return [*choice_stages(run), TEACHER, *corpus, *opinion_stages(run), *translation_stages(run)]


def student_inputs(run: Run) -> Any:
    settings = run.config.detector
    return [
        {k: v for k, v in settings.fingerprint_fields().items() if k not in DETECTOR_STAGE_KEYS},
        model_version(settings.model),
        [run.data.digests[role] for role in ROLES],
        list(opinion_stages(run).values()),
        run.wordlists,
        run.config.seed,
    ]


def check_student(run: Run) -> None:
    require_both_labels(run.data, "labelled")
    if model := run.config.detector.model:
        require_trainable(model)
    elif not run.config.teacher.tune:
        raise UserError("With teacher.tune=false, name the student's encoder in detector.model.")


STUDENT = Stage("student", student_inputs, train_student, student_needs, check_student)
