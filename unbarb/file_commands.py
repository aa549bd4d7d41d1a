"""`score` and `rewrite`: a file in, its rows with results out, with no Ray."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ray_jobs.cli import MODEL_HELP, Exact, clean_exit
from unbarb.options import (
    Encoding,
    File,
    HeaderLine,
    Quotes,
    Sheet,
    TextColumn,
    language_from,
    reading_from,
)

if TYPE_CHECKING:
    from components.files.annotating import Judge
    from components.files.entries import Entry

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
    text_column: TextColumn = None,
    encoding: Encoding = None,
    header_line: HeaderLine = None,
    quotes: Quotes = None,
    sheet: Sheet = None,
) -> None:
    """Add `toxicity`, `flagged` and the kinds of toxicity to each row of a file."""

    def load() -> "Judge":
        from components.detection.detector import load_detector
        from components.detection.explain import with_explanations

        detector = load_detector(model, exact)

        def judge(batch: list["Entry"]) -> list[dict[str, Any]]:
            texts = [entry.text for entry in batch]
            verdicts = detector.score(texts, [entry.lang for entry in batch])
            return with_explanations(detector, texts, verdicts) if explain else verdicts

        return judge

    _process(context, file, out, load)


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
    text_column: TextColumn = None,
    encoding: Encoding = None,
    header_line: HeaderLine = None,
    quotes: Quotes = None,
    sheet: Sheet = None,
) -> None:
    """Add a polite `rewrite` and its `status` to each row of a file."""

    def load() -> "Judge":
        from components.rewriting.rewriter import load_rewriter

        rewriter = load_rewriter(model)
        return lambda batch: rewriter.rewrite(
            [entry.text for entry in batch], [entry.lang for entry in batch], best_effort
        )

    _process(context, file, out, load)


def _process(
    context: typer.Context, file: str, out: Path | None, load: Callable[[], "Judge"]
) -> None:
    from components.files.annotating import annotate

    def load_for_lang() -> "Judge":
        judge = load()
        return lambda batch: judge([entry._replace(lang=entry.lang or lang) for entry in batch])

    out = None if str(out) in ("-", "/dev/stdout") else out
    with clean_exit():
        lang = language_from(context.params["lang"])
        annotate(file, reading_from(context), load_for_lang, out)
