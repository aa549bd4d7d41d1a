"""Train the editor's tagger and collect its replacements, from pairs in every language."""

import random
from functools import partial
from typing import Any

from components.core.rows import Row, group_by
from components.models.pretrained import require_encoder
from components.report.results import model_card
from components.rewriting import rewriter as loading
from components.rewriting.editor import Replacement, replacement_table, save_replacements
from components.rewriting.edits import units_of
from components.rewriting.sentence import NO_WORDS, RewritingLanguage
from components.rewriting.tagger import TaggerObjective, align_pairs
from components.runs.references import model_version
from components.runs.summaries import EditorSummary
from ray_jobs.runtime.stage import Run, Stage, Work
from ray_jobs.runtime.train import fit
from ray_jobs.stages.data.corpus import CORPUS, corpus_pairs

# With fewer, a language is more likely a stray or a wrong guess.
FEWEST_PAIRS = 20


def train_editor(run: Run, work: Work) -> EditorSummary:
    settings, pairs = run.config.editor, run.data.tables["pairs"]
    made = [p for p in corpus_pairs(run) if p["strategy"] != "given"] if _needs(run) else []
    given, generated = list(align_pairs(pairs)), list(align_pairs(made))
    tables = {
        lang: _replacements(rows, lang, run)
        for (lang,), rows in group_by(given + generated, "lang").items()
        if len(rows) >= FEWEST_PAIRS
    }
    summary: EditorSummary = {"model": settings.model, "languages": [*tables]}
    loading.save_guard(work.draft, run.config.corpus.embedder)
    if not tables:
        run.terminal.say("  too few pairs to learn from, so it will edit only listed words")
        return summary
    # Generated pairs' polite sides are real comments, and so count as much as the given ones'.
    polite = made * max(1, len(pairs) // max(1, len(made)) // 3) + pairs
    streams = {
        "given": (given, settings.batch_size),
        "generated": (generated, settings.generated_batch_size if given else settings.batch_size),
        "polite": ([{"text": pair["neutral"]} for pair in polite], settings.polite_batch_size),
    }
    shuffled = {name: (_for_training(rows, run), size) for name, (rows, size) in streams.items()}
    training = fit(partial(TaggerObjective, settings), settings, shuffled, run, work)
    save_replacements(work.draft, tables)
    return {**summary, **training}


def _card(run: Run, summary: EditorSummary) -> str | None:
    if not summary["languages"]:
        return None
    roles = ["pairs", "unlabelled"] if summary["rows"].get("generated") else ["pairs"]
    return model_card("editor", summary, run.config, run.data.sources(*roles))


def _replacements(rows: list[Row], lang: str, run: Run) -> list[Replacement]:
    language = RewritingLanguage(lang, run.wordlists.get(lang, NO_WORDS))
    return replacement_table(
        rows, lambda new: not (language.is_rude(new) or language.is_sensitive(new))
    )


def _for_training(rows: list[Row], run: Run) -> list[Row]:
    kept: list[Row] = [
        {k: row[k] for k in ("text", "tags") if k in row} for row in rows if units_of(row["text"])
    ]
    random.Random(run.config.seed).shuffle(kept)
    return kept


def _needs(run: Run) -> list[Stage]:
    corpus = run.config.corpus
    has_text = run.wordlists.keys() & run.data.languages("unlabelled")
    is_made = has_text or corpus.forums or corpus.personas.languages
    return [CORPUS] if is_made and run.config.editor.generated_batch_size else []


def _inputs(run: Run) -> Any:
    settings = run.config.editor
    data = [run.data.digests["pairs"], run.wordlists]
    models = [*map(model_version, (settings.model, run.config.corpus.embedder))]
    return [settings.fingerprint_fields(), models, data, run.config.seed]


def _check(run: Run) -> None:
    require_encoder(run.config.editor.model)
    require_encoder(run.config.corpus.embedder)


EDITOR = Stage(loading.EDITOR, _inputs, train_editor, _needs, _check, card=_card)
