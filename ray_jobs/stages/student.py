"""Train the student with UD-KD."""

import random
import shutil
from functools import partial
from itertools import chain
from typing import Any

from components.core.errors import UserError
from components.core.rows import Row, group_by
from components.detection.word_scorer import WORD_SCORER_FILE
from components.distillation.diagnostics import UDKDWithDiagnostics, choose_probes
from components.distillation.examples import (
    identity_probes,
    identity_words,
    pair_examples,
    phrasebook_cases,
    word_cases,
    words_to_learn,
)
from components.distillation.finetuning import learnable_attributes, require_trainable
from components.distillation.udkd import RATED, SOURCE, TARGET, UDKDInputs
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
from ray_jobs.stages.data.phrasebooks import phrasebooks
from ray_jobs.stages.data.translated import translated_rows, translation_stages
from ray_jobs.stages.teacher import TEACHER, teacher_model
from ray_jobs.stages.word_scorer import (
    WORD_SCORER,
    held_out_ratings,
    teaching_ratings,
    with_word_scores,
    word_scorer_folder,
    word_scorer_stages,
)

Streams = dict[str, tuple[list[Row], int]]
ROLES = ("labelled", "unlabelled")
DETECTOR_STAGE_KEYS = ("adaptation", "threshold")
# With fewer comments, a language is more likely a stray or a wrong guess than a target.
MIN_ROWS_TO_JUDGE = 20


def train_student(run: Run, work: Work, figures: bool = True) -> StudentSummary:
    settings, teacher, streams = run.config.detector, teacher_model(run), student_streams(run)
    wordlists = _wordlists(run)
    taught = _teaching_lists(run).keys() & _languages(run)
    inputs = UDKDInputs(
        settings.model or teacher,
        teacher,
        learnable_attributes(run.data.tables["labelled"]),
        identity_probes(wordlists) or identity_probes(run.wordlists.values()),
        [
            word
            for lang in sorted(taught)
            for word in words_to_learn(run.wordlists[lang], wordlists)
            if settings.word_batch_size
        ],
        [word for wordlist in wordlists for word in identity_words(wordlist)],
    )
    probes = choose_probes(streams, run.data.tables["development"], figures)
    training = fit(
        partial(UDKDWithDiagnostics, settings, inputs, probes), settings, streams, run, work
    )
    if word_scorer_stages(run):
        shutil.copy(word_scorer_folder(run) / WORD_SCORER_FILE, work.draft)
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
        "rated_languages": _rated_languages(run),
    }


def student_streams(run: Run) -> Streams:
    settings, seed = run.config.detector, run.config.seed
    labelled, rated = training_rows(run) + translated_rows(run), teaching_ratings(run)
    held_out = [row["text"] for row in held_out_ratings(run)]
    unrated = HeldOut([*held_out, *(row["text"] for row in rated)]).remove_from
    target = unrated(target_rows(run))
    random.Random(seed).shuffle(labelled)
    generated = pair_examples(HeldOut(held_out).remove_from(_pairs(run)), seed)
    words = word_cases(target, _teaching_lists(run), seed) if settings.word_batch_size else []
    in_use = {lang: run.wordlists.get(lang) for lang in _languages(run)}
    identity = phrasebook_cases(phrasebooks(run), in_use, labelled, seed)
    unseen = HeldOut(run.data.evaluation_texts()).remove_from
    streams = {
        SOURCE: (labelled, settings.batch_size),
        TARGET: (
            target or [{"text": row["text"]} for row in generated],
            settings.unlabelled_batch_size,
        ),
        "generated": (generated, settings.generated_batch_size),
        "words": (unseen(words), settings.word_batch_size),
        "identity": (unseen(identity), settings.identity_batch_size),
    }
    streams = {name: (with_word_scores(rows, run), size) for name, (rows, size) in streams.items()}
    return streams | {RATED: (rated, settings.rated_batch_size)}


def _pairs(run: Run) -> list[Row]:
    """Given pairs are the rewriter's alone, so that the detector stays zero-shot."""
    pairs = corpus_pairs(run) if run.config.detector.generated_batch_size else []
    return [pair for pair in pairs if pair["strategy"] != "given"]


def _languages(run: Run) -> list[str]:
    unlabelled = run.data.tables["unlabelled"]
    rows = chain(_pairs(run), translated_rows(run), training_rows(run), unlabelled)
    by_language = group_by(rows, "lang")
    seen = (lang for (lang,), rows in by_language.items() if len(rows) >= MIN_ROWS_TO_JUDGE)
    return sorted({*seen, *_rated_languages(run)})


def _rated_languages(run: Run) -> list[str]:
    sets = WORD_SCORER.summary(run)["sets"] if word_scorer_stages(run) else []
    return sorted({own["lang"] for own in sets if own["rows"] >= MIN_ROWS_TO_JUDGE})


def _teaching_lists(run: Run) -> dict[str, WordList]:
    """Where there are ratings, they say which words are rude: the policy may allow listed ones."""
    rated = _rated_languages(run)
    return {lang: wordlist for lang, wordlist in run.wordlists.items() if lang not in rated}


def _wordlists(run: Run) -> list[WordList]:
    return [run.wordlists[lang] for lang in _languages(run) if lang in run.wordlists]


def student_needs(run: Run) -> list[Stage]:
    corpus = [CORPUS] if run.config.detector.generated_batch_size else []
    teachers = [*word_scorer_stages(run), TEACHER, *corpus, *opinion_stages(run)]
    return [*choice_stages(run), *teachers, *translation_stages(run)]


def student_inputs(run: Run) -> Any:
    settings = run.config.detector
    return [
        {k: v for k, v in settings.fingerprint_fields().items() if k not in DETECTOR_STAGE_KEYS},
        model_version(settings.model),
        [run.data.digests[role] for role in ROLES],
        list(opinion_stages(run).values()),
        run.wordlists,
        phrasebooks(run) if settings.identity_batch_size else None,
        run.config.seed,
    ]


def check_student(run: Run) -> None:
    require_both_labels(run.data, "labelled")
    if run.config.policy and not run.config.rater:
        run.terminal.say("No LLM is named to rate comments, so the policy has no effect.")
    if model := run.config.detector.model:
        require_trainable(model)
    elif not run.config.teacher.tune:
        raise UserError("With teacher.tune=false, name the student's encoder in detector.model.")


STUDENT = Stage("student", student_inputs, train_student, student_needs, check_student)
