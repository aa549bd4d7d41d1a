"""`score` and `rewrite`: a file in, JSON Lines out, with no Ray."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ray_jobs.runtime.command import Exact, clean_exit

if TYPE_CHECKING:
    from components.files.annotating import Entry

Judge = Callable[[list["Entry"]], list[dict[str, Any]]]
SECONDS_BETWEEN_LINES = 5

File = Annotated[
    str, typer.Argument(metavar="FILE", help="CSV, TSV, JSON, JSON Lines, Parquet or text; or -.")
]
TextColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help="Needed only if its name is unusual.")
]
Output = Annotated[
    Path | None, typer.Option("-o", "--out", metavar="OUT", help="Instead of standard output.")
]


def score(
    file: File,
    model: Annotated[str, typer.Option(help="A run, or a classifier from the hub or a folder.")],
    text_column: TextColumn = None,
    out: Output = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Add the `words` that got a row flagged.")
    ] = False,
    exact: Exact = False,
) -> None:
    """Add `toxicity`, `flagged` and the kinds of toxicity to each row of a file."""

    def load() -> Judge:
        from components.detection.blame import with_words
        from components.detection.stored import load_detector

        detector = load_detector(model, exact)

        def judge(batch: list["Entry"]) -> list[dict[str, Any]]:
            texts = [entry.text for entry in batch]
            verdicts = detector.score(texts, [entry.lang for entry in batch])
            return with_words(detector, texts, verdicts) if explain else verdicts

        return judge

    _process(file, text_column, out, load)


def rewrite(
    file: File,
    model: Annotated[str, typer.Option(metavar="RUN", help="A finished run.")],
    text_column: TextColumn = None,
    out: Output = None,
    best_effort: Annotated[
        bool,
        typer.Option("--best-effort", help="Give the best candidate even if it fails a check."),
    ] = False,
) -> None:
    """Add a polite `rewrite` and its `status` to each row of a file."""

    def load() -> Judge:
        from components.rewriting.loading import load_rewriter

        rewriter = load_rewriter(model)
        return lambda batch: rewriter.rewrite(
            [entry.text for entry in batch], [entry.lang for entry in batch], best_effort
        )

    _process(file, text_column, out, load)


def _process(
    file: str, text_column: str | None, out: Path | None, load: Callable[[], Judge]
) -> None:
    from components.files.annotating import annotate, open_output, read_entries

    with clean_exit():
        entries = read_entries(file, text_column)
        done, last_line = 0, time.monotonic()
        with open_output(out, file) as output:
            for done in annotate(entries, load(), output, _say):
                if time.monotonic() - last_line > SECONDS_BETWEEN_LINES:
                    _say(f"{done:,} rows so far")
                    last_line = time.monotonic()
        _say(f"Rows written: {done:,}")


def _say(line: str) -> None:
    print(line, file=sys.stderr)
