"""Fine-tune the rewriter's generator, on given pairs and generated ones."""

from collections.abc import Callable
from functools import partial
from typing import Any

from components.core.errors import UserError, suggest
from components.core.rows import Row
from components.report.results import model_card
from components.rewriting.finetuning import GeneratorObjective
from components.rewriting.generator import PromptFormat
from components.rewriting.rewriter import GENERATOR, save_settings
from components.rewriting.settings import RewriterSettings
from components.runs.references import model_version
from components.runs.summaries import GeneratorSummary
from ray_jobs.runtime.stage import Run, Stage, Work
from ray_jobs.runtime.train import fit
from ray_jobs.stages.data.corpus import CORPUS, corpus_pairs, low_scoring_pairs

MAX_UNSPELLABLE = 0.5


def generator_stage(
    name: str, settings_of: Callable[[Run], RewriterSettings]
) -> Stage[GeneratorSummary]:
    def tune(run: Run, work: Work) -> GeneratorSummary:
        settings = settings_of(run)
        streams, too_long = _streams(settings, run)
        if not any(rows for rows, _ in streams.values()):
            raise UserError(
                f"No pair in {', '.join(settings.languages)} is left to learn from; "
                f"{too_long} were over rewriter.max_tokens or had letters that the model lacks."
            )
        training = fit(partial(GeneratorObjective, settings), settings, streams, run, work)
        save_settings(work.draft, settings, run.wordlists)
        return {
            **training,
            "model": settings.model,
            "languages": settings.languages,
            "left_out": too_long,
        }

    def inputs(run: Run) -> Any:
        settings, config = settings_of(run), run.config
        data = [_given(settings, run), run.wordlists, config.corpus.include_pairs]
        dropped = None if settings.filtered else config.corpus.filters
        return [
            settings.fingerprint_fields(),
            model_version(settings.model),
            data,
            dropped,
            config.seed,
        ]

    return Stage(
        name,
        inputs,
        tune,
        lambda run: corpus_needs(settings_of(run), run),
        lambda run: _check(settings_of(run), run),
        card=_card,
    )


def _card(run: Run, summary: GeneratorSummary) -> str:
    roles = ["pairs", "unlabelled"] if summary["rows"].get("corpus") else ["pairs"]
    return model_card("rewriter", summary, run.config, run.data.sources(*roles))


def corpus_needs(settings: RewriterSettings, run: Run) -> list[Stage]:
    corpus = run.config.corpus
    made = {*run.data.languages("unlabelled"), *corpus.personas.languages, *corpus.translate.into}
    may_have_pairs = corpus.forums or not made.isdisjoint(settings.languages)
    wanted = corpus.include_pairs or (settings.generated_batch_size and may_have_pairs)
    return [CORPUS] if wanted else []


def _streams(settings: RewriterSettings, run: Run) -> tuple[dict[str, tuple[list[Row], int]], int]:
    """And how many pairs are left out, since a pair that was cut would teach it to cut."""
    given, corpus, prompt_format = _given(settings, run), [], PromptFormat(settings)
    if corpus_needs(settings, run):
        pairs = corpus_pairs(run) + ([] if settings.filtered else low_scoring_pairs(run))
        corpus = [pair for pair in pairs if _is_wanted(pair, settings)]
    if run.config.corpus.include_pairs and settings.filtered:
        given = []  # They come through the corpus, filtered and mixed.
    else:
        corpus = [pair for pair in corpus if pair["strategy"] != "given"]

    def examples(pairs: list[Row]) -> list[Row]:
        whole = (
            p
            for p in pairs
            if prompt_format.is_whole(p["toxic"]) and prompt_format.is_whole(p["neutral"])
        )
        return [{"text": p["toxic"], "neutral": p["neutral"], "lang": p["lang"]} for p in whole]

    first, second = examples(given), examples(corpus)
    streams = {
        "given": (first, settings.batch_size),
        "corpus": (second, settings.generated_batch_size if first else settings.batch_size),
    }
    return streams, len(given + corpus) - len(first + second)


def _given(settings: RewriterSettings, run: Run) -> list[Row]:
    return [pair for pair in run.data.tables["pairs"] if _is_wanted(pair, settings)]


def _is_wanted(pair: Row, settings: RewriterSettings) -> bool:
    if pair.get("strategy", "given") == "given":
        is_chosen = settings.sources is None or pair["source"] in settings.sources
    else:
        is_chosen = settings.generated_batch_size > 0
    return is_chosen and pair["lang"] in settings.languages


def _check(settings: RewriterSettings, run: Run) -> None:
    known = run.config.data.pairs
    for name in sorted(set(settings.sources or ()) - known.keys()):
        raise UserError(f"rewriter.sources: data.pairs has no '{name}'. {suggest(name, known)}")
    if not (_given(settings, run) or corpus_needs(settings, run)):
        raise UserError(
            f"The rewriter writes {', '.join(settings.languages)} (rewriter.languages), and "
            "neither data.pairs nor data.unlabelled has text for it to learn from."
        )
    prompt_format = PromptFormat(settings)
    prompt_format.load_model("auto")
    if settings.freeze_encoder and prompt_format.is_decoder:
        raise UserError(f"'{settings.model}' has no encoder. Set rewriter.freeze_encoder=false.")
    tokenizer = prompt_format.tokenizer
    for lang in settings.languages:
        texts = [row["neutral"] for row in run.data.tables["pairs"] if row["lang"] == lang]
        texts += (row["text"] for row in run.data.tables["unlabelled"] if row["lang"] == lang)
        unknown = [tokenizer.unk_token_id in tokenizer(text).input_ids for text in texts[:200]]
        if sum(unknown) > MAX_UNSPELLABLE * len(unknown):
            raise UserError(
                f"'{settings.model}' lacks the letters of '{lang}'. Choose a multilingual "
                "rewriter.model, or take that language out of rewriter.languages."
            )


REWRITER = generator_stage(GENERATOR, lambda run: run.config.rewriter)
