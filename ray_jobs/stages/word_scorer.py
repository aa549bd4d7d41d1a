"""Fit the word scorer on the ratings, or else on the word lists, and list the words at fault."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from components.core.errors import UserError
from components.core.rows import FEWEST_OF_A_LABEL, Row, group_by
from components.detection.word_scorer import load_word_scorer
from components.distillation.finetuning import WORD_LOG_ODDS
from components.distillation.ratings import (
    HELD_OUT,
    TOXIC_FROM,
    blameless_words,
    can_teach,
    fit_word_scorer,
    rated_by_lists,
    split_ratings,
    with_hard_labels,
    words_at_fault,
)
from components.runs.summaries import RatedSet, WordScorerSummary
from components.storage.yaml import read_yaml, write_yaml
from components.text.reading import as_read
from ray_jobs.runtime.stage import Run, Stage, Work
from ray_jobs.stages.data.phrasebooks import phrasebook_stages, phrasebooks
from ray_jobs.stages.data.ratings import rated_rows, rating_stages

UNSEEN_FILE, WORDS_FILE = "unseen_log_odds.npy", "words_at_fault.yaml"
TEXT_FOR_LISTS = ["labelled", "unlabelled"]
HEADER = "# Model-labelled. To clear a word, add it to `innocent_words` in a phrasebook.\n"


def fit_words(run: Run, work: Work) -> WordScorerSummary:
    if has_ratings := _learns_from_ratings(run):
        rated, rows = rated_rows(run), _training_rows(run)
        _require_enough(rows)
    else:
        tables = (run.data.tables[role] for role in TEXT_FOR_LISTS)
        rated, rows = [], rated_by_lists(tables, run.wordlists)
    languages = {row["lang"] for row in rows}
    blameless = blameless_words(
        (book for lang, book in phrasebooks(run).items() if lang in languages),
        (wordlist for lang, wordlist in run.wordlists.items() if lang in languages),
    )
    scorer, unseen = fit_word_scorer(rows, run.wordlists, blameless)
    scorer.save(work.draft)
    np.save(work.draft / UNSEEN_FILE, unseen)
    found = words_at_fault(rows, blameless) if has_ratings else {}
    write_yaml(work.draft / WORDS_FILE, found, HEADER)
    teaching = {row["id"] for row in rows}
    sets = [
        RatedSet(
            source=source,
            lang=lang,
            rows=len(own),
            toxic_rows=sum(row["rating"] >= TOXIC_FROM for row in own),
            held_out=sum(row["id"] not in teaching for row in own),
        )
        for (source, lang), own in group_by(rated, "source", "lang").items()
    ]
    return {"sets": sets, "words_at_fault": {lang: len(own) for lang, own in found.items()}}


def word_scorer_stages(run: Run) -> list[Stage]:
    is_wanted = _learns_from_ratings(run) or run.config.detector.score_listed_words
    return [WORD_SCORER] if is_wanted else []


def teaching_ratings(run: Run) -> list[Row]:
    """Each with its rating as its `label`, and with what a word scorer says of it unseen."""
    if not _learns_from_ratings(run):
        return []
    unseen = np.load(word_scorer_folder(run) / UNSEEN_FILE).tolist()
    return [
        {key: value for key, value in row.items() if key != "words"}
        | {"label": row["rating"], WORD_LOG_ODDS: log_odds}
        for row, log_odds in zip(_training_rows(run), unseen, strict=True)
    ]


def held_out_ratings(run: Run) -> list[Row]:
    rows = split_ratings(rated_rows(run))[1] if _learns_from_ratings(run) else []
    return [row | {"source": HELD_OUT} for row in with_hard_labels(rows)]


def with_word_scores(rows: Sequence[Row], run: Run) -> list[Row]:
    """For training on rows that the word scorer has not seen."""
    scorer = load_word_scorer(word_scorer_folder(run)) if word_scorer_stages(run) else None
    if not scorer:
        return list(rows)
    scores = scorer.predict_logits(row["text"] for row in rows).tolist()
    return [row | {WORD_LOG_ODDS: score} for row, score in zip(rows, scores, strict=True)]


def learned_words(run: Run) -> list[str]:
    found = read_yaml(str(word_scorer_folder(run) / WORDS_FILE)) if word_scorer_stages(run) else {}
    return [word for own in found.values() for word in own]


def word_scorer_folder(run: Run) -> Path:
    return run.folder.path / WORD_SCORER.name


def _learns_from_ratings(run: Run) -> bool:
    has_ratings = run.data.tables["rated"] or rating_stages(run)
    return bool(has_ratings and run.config.detector.rated_batch_size)


def _training_rows(run: Run) -> list[Row]:
    return [row | {"text": as_read(row["text"])} for row in split_ratings(rated_rows(run))[0]]


def _require_enough(rows: Sequence[Row]) -> None:
    if not can_teach(rows):
        toxic = sum(row["rating"] >= TOXIC_FROM for row in rows)
        raise UserError(
            f"Of the {len(rows):,} ratings to learn from, {toxic:,} are toxic. Learning takes at "
            f"least {FEWEST_OF_A_LABEL} toxic and {FEWEST_OF_A_LABEL} harmless ones, and does best "
            "with thousands. Give more comments, or set detector.rated_batch_size=0."
        )


def _check(run: Run) -> None:
    if _learns_from_ratings(run) and not rating_stages(run):
        _require_enough(_training_rows(run))


def _inputs(run: Run) -> Any:
    roles = ["rated"] if _learns_from_ratings(run) else TEXT_FOR_LISTS
    return [*(run.data.digests[role] for role in roles), phrasebooks(run), run.wordlists]


def _needs(run: Run) -> list[Stage]:
    ratings = rating_stages(run) if _learns_from_ratings(run) else []
    return [*ratings, *phrasebook_stages(run).values()]


WORD_SCORER: Stage[WordScorerSummary] = Stage(
    "word_scorer", _inputs, fit_words, _needs, _check, uses_ray=False
)
