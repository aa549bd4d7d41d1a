"""`score` and `rewrite`: a file in, its rows with results out, with no Ray."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ray_jobs.cli import MODEL_HELP, Exact, clean_exit
from unbarb.options import (
    File,
    language_from,
    read_options_from,
    with_read_options,
)

if TYPE_CHECKING:
    from components.core.scores import Verdict
    from components.files.comments import CommentRow
    from components.files.output import BatchModel

Output = Annotated[
    Path | None,
    typer.Option(
        "-o", "--out", metavar="OUT", help="JSON Lines, unless it is .csv, .tsv or .xlsx."
    ),
]
RowLang = Annotated[
    str | None,
    typer.Option(metavar="CODE", help="Of the rows that state none. Else it is guessed."),
]


@with_read_options
def score(
    context: typer.Context,
    file: File,
    model: Annotated[str, typer.Option(help=MODEL_HELP)],
    out: Output = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Add the `words` that got a row flagged.")
    ] = False,
    exact: Exact = False,
    lang: RowLang = None,
) -> None:
    """Add `toxicity`, `flagged` and the kinds of toxicity to each row of a file."""

    def load() -> "BatchModel":
        from components.detection.detector import load_detector
        from components.detection.explain import with_explanations

        detector = load_detector(model, exact)

        def predict(batch: list["CommentRow"]) -> list["Verdict"]:
            texts = [comment.text for comment in batch]
            verdicts = detector.score(texts, [comment.lang for comment in batch])
            return with_explanations(detector, texts, verdicts) if explain else verdicts

        return predict

    _process(context, file, out, load)


@with_read_options
def rewrite(
    context: typer.Context,
    file: File,
    model: Annotated[str, typer.Option(metavar="RUN", help="A finished run.")],
    out: Output = None,
    best_effort: Annotated[
        bool,
        typer.Option("--best-effort", help="Give the best candidate even if it fails a check."),
    ] = False,
    lang: RowLang = None,
) -> None:
    """Add a polite `rewrite` and its `status` to each row of a file."""

    def load() -> "BatchModel":
        from components.rewriting.rewriter import load_rewriter

        rewriter = load_rewriter(model)
        return lambda batch: rewriter.rewrite(
            [comment.text for comment in batch], [comment.lang for comment in batch], best_effort
        )

    _process(context, file, out, load)


def _process(
    context: typer.Context, file: str, out: Path | None, load: Callable[[], "BatchModel"]
) -> None:
    from components.files.output import add_results

    def load_for_lang() -> "BatchModel":
        predict = load()
        return lambda batch: predict(
            [comment._replace(lang=comment.lang or lang) for comment in batch]
        )

    out = None if str(out) in ("-", "/dev/stdout") else out
    with clean_exit():
        lang = language_from(context.params["lang"])
        add_results(file, read_options_from(context), load_for_lang, out)
