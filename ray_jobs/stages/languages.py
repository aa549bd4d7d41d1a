"""Measure how alike the run's languages are, and rank the sources for each. No model is tuned."""

from typing import Any

import numpy as np

from components.core.errors import UserError
from components.core.rows import Row
from components.models.pretrained import require_encoder
from components.report.figures import draw_languages
from components.runs.references import model_version
from components.runs.summaries import LanguagesSummary
from components.transfer.similarity import (
    agreement,
    clusters,
    cosines,
    describe,
    measure_for,
    ranking,
    source_samples,
    text_samples,
)
from ray_jobs.runtime.data import embed
from ray_jobs.runtime.stage import Run, Stage, Work

MOST_TOKENS = 96


def measure_languages(run: Run, work: Work) -> LanguagesSummary:
    settings, sources, texts = run.config.languages, sources_of(run), texts_of(run)
    descriptions = {lang: describe(lang) for lang in _languages(run)}
    encoder = {"model": settings.description_encoder, "pooling": settings.description_pooling}
    described = embed(descriptions.values(), run, "reading descriptions", MOST_TOKENS, **encoder)
    everything = [row["text"] for rows in sources.values() for row in rows]
    everything += [text for sample in texts.values() for text in sample]
    encoder = {"model": settings.text_encoder, "pooling": "mean", "precision": "auto"}
    read = embed(everything, run, "reading text", MOST_TOKENS, **encoder)
    vectors = {lang: np.array([read[text] for text in sample]) for lang, sample in texts.items()}
    labelled = {
        lang: (np.array([read[row["text"]] for row in rows]), [row["label"] for row in rows])
        for lang, rows in sources.items()
    }
    measures = {
        "description": cosines({lang: described[text] for lang, text in descriptions.items()}),
        "text": cosines({lang: sample.mean(0) for lang, sample in sorted(vectors.items())}),
        "agreement": agreement(labelled, dict(sorted(vectors.items()))),
    }
    groups = clusters(measures["description"], settings.clusters)
    draw_languages(measures, groups, work.draft)
    return {
        "clusters": groups,
        "sources": {lang: ranking(lang, measures, settings.measure) for lang in descriptions},
        "ranked_by": {lang: measure_for(lang, measures, settings.measure) for lang in descriptions},
        "labelled": list(sources),
        "descriptions": descriptions,
        "similarity": measures,
        "encoders": {"description": settings.description_encoder, "text": settings.text_encoder},
    }


def sources_of(run: Run) -> dict[str, list[Row]]:
    return source_samples(run.data.tables["labelled"], run.config.languages.rows)


def texts_of(run: Run) -> dict[str, list[str]]:
    tables = run.data.tables
    return text_samples(tables["unlabelled"], tables["labelled"], run.config.languages.rows)


def _languages(run: Run) -> list[str]:
    named = [*run.data.languages("test"), *run.config.languages.targets]
    return sorted({*texts_of(run), *named})


def _inputs(run: Run) -> Any:
    settings = run.config.languages
    return [
        settings.model_dump(exclude={"most_sources"}),
        [*map(model_version, (settings.description_encoder, settings.text_encoder))],
        [run.data.digests[role] for role in ("labelled", "unlabelled")],
        _languages(run),
    ]


def _check(run: Run) -> None:
    if len(found := _languages(run)) < 2:
        raise UserError(
            f"Comparing takes two or more languages, and the data has {len(found)}. "
            "Add text in others, or name them as in languages.targets=[tr,sw]."
        )
    require_encoder(run.config.languages.description_encoder)
    require_encoder(run.config.languages.text_encoder)


LANGUAGES = Stage("languages", _inputs, measure_languages, check=_check)
