"""Fine-tune the rewriter with LoRA, on given pairs and generated ones."""

from functools import partial
from typing import Any

from components.errors import UserError
from components.files.tables import Row
from components.report.cards import write_card
from components.rewriting.finetuning import Rewriting
from components.rewriting.rewriter import save_settings
from components.runs.references import model_version
from ray_jobs.generate.selection import CORPUS, corpus_pairs
from ray_jobs.prepare import SOURCES
from ray_jobs.runtime.command import job_command, run_as_script
from ray_jobs.runtime.fitting import fit
from ray_jobs.runtime.stage import Run, Stage, Summary, Work

MAX_UNSPELLABLE = 0.5


def train_rewriter(run: Run, work: Work) -> Summary:
    settings = run.config.rewriter
    # With include_pairs they come through the corpus, filtered and mixed.
    given = [] if run.config.corpus.include_pairs else _examples(run.data.tables["pairs"], run)
    generated = _examples(corpus_pairs(run), run) if _needs(run) else []
    if not given + generated:
        raise UserError(f"The corpus kept no pair in {', '.join(settings.languages)}.")
    streams = {
        "given": (given, settings.batch_size),
        "corpus": (generated, settings.generated_batch_size if given else settings.batch_size),
    }
    summary = fit(partial(Rewriting, settings), settings, streams, run, work)
    summary |= {"model": settings.model, "languages": settings.languages}
    save_settings(work.draft, settings, run.wordlists)
    roles = ["pairs", "unlabelled"] if generated else ["pairs"]
    write_card("rewriter", work.draft, summary, run.config, run.data.sources(*roles))
    return summary


def _examples(pairs: list[Row], run: Run) -> list[Row]:
    writable = (pair for pair in pairs if pair["lang"] in run.config.rewriter.languages)
    return [{"text": pair["toxic"], "neutral": pair["neutral"]} for pair in writable]


def _needs(run: Run) -> list[Stage]:
    settings, corpus = run.config.rewriter, run.config.corpus
    made = {*run.data.languages("unlabelled"), *corpus.personas.languages, *corpus.translate.into}
    may_have_pairs = corpus.forums or not made.isdisjoint(settings.languages)
    wanted = corpus.include_pairs or (settings.generated_batch_size and may_have_pairs)
    return [CORPUS] if wanted else []


def _inputs(run: Run) -> Any:
    settings = run.config.rewriter
    pairs = _examples(run.data.tables["pairs"], run)
    return [
        settings.shaping(),
        model_version(settings.model),
        pairs,
        run.wordlists,
        run.config.corpus.include_pairs,
        run.config.seed,
    ]


def _check(run: Run) -> None:
    settings = run.config.rewriter
    if not (_examples(run.data.tables["pairs"], run) or _needs(run)):
        raise UserError(
            f"The rewriter writes {', '.join(settings.languages)} (rewriter.languages), and "
            "neither data.pairs nor data.unlabelled has text for it to learn from."
        )
    tokenizer = Rewriting(settings).tokenizer
    for lang in settings.languages:
        texts = [row["neutral"] for row in run.data.tables["pairs"] if row["lang"] == lang]
        texts += (row["text"] for row in run.data.tables["unlabelled"] if row["lang"] == lang)
        unknown = [tokenizer.unk_token_id in tokenizer(text).input_ids for text in texts[:200]]
        if sum(unknown) > MAX_UNSPELLABLE * len(unknown):
            raise UserError(
                f"'{settings.model}' lacks the letters of '{lang}'. Choose a multilingual "
                "rewriter.model, or take that language out of rewriter.languages."
            )


REWRITER = Stage("rewriter", _inputs, train_rewriter, _needs, _check)
STAGES = [SOURCES, REWRITER]

if __name__ == "__main__":
    run_as_script(job_command("train_rewriter"))
