"""`review`: draw a sheet of the user's comments, or measure a model by its answers."""

import random
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from components.core.errors import UserError
from ray_jobs.cli import MODEL_HELP, clean_exit
from unbarb.options import (
    FILE_HELP,
    Lang,
    language_from,
    read_options_from,
    with_read_options,
)

if TYPE_CHECKING:
    from components.files.comments import Layout, ReadOptions


@with_read_options
def review(
    context: typer.Context,
    model: Annotated[str, typer.Option(help=MODEL_HELP)],
    file: Annotated[str | None, typer.Argument(metavar="[FILE]", help=FILE_HELP)] = None,
    out: Annotated[
        Path, typer.Option("-o", "--out", metavar="SHEET", help=".xlsx, .csv or .tsv.")
    ] = Path("review.xlsx"),
    rows: Annotated[int, typer.Option(min=20, help="How many comments to ask about.")] = 200,
    lang: Lang = None,
    seed: Annotated[int, typer.Option(help="Another number draws another sheet.")] = 0,
    answers: Annotated[
        str | None, typer.Option(metavar="SHEET", help="In place of FILE: the filled-in sheet.")
    ] = None,
    precision: Annotated[
        float | None, typer.Option(help="With --answers: set the threshold for this, as in 0.8.")
    ] = None,
) -> None:
    """Draw a sheet of your comments; then, from your --answers, get precision and recall."""
    with clean_exit():
        if file and not answers and precision is None:
            chooser = random.Random(seed)
            _draw(file, read_options_from(context), model, out, rows, language_from(lang), chooser)
        elif answers and not file:
            _measure(answers, read_options_from(context).layout, model, precision)
        else:
            raise UserError("Give FILE to draw a sheet, or --answers SHEET with any --precision.")


def _draw(
    file: str,
    options: "ReadOptions",
    model: str,
    out: Path,
    rows: int,
    lang: str | None,
    chooser: random.Random,
) -> None:
    from components.files.output import SPREADSHEETS
    from components.files.read import read_comments
    from components.review.sampling import draw_sheet
    from components.review.sheet import write_sheet
    from components.storage.filesystem import require_new

    if out.suffix.lower() not in SPREADSHEETS:
        raise UserError(f"A sheet's name ends in {', '.join(SPREADSHEETS)}.")
    require_new(out)
    items = draw_sheet(read_comments(file, options), model, rows, lang, chooser)
    write_sheet(out, items)
    print(f"Wrote {len(items)} questions to {out}. Write yes or no under `answer`, then:")
    print(f"  unbarb {shlex.join(['review', '--answers', str(out), '--model', model])}")


def _measure(sheet: str, layout: "Layout", model: str, precision: float | None) -> None:
    from components.detection.detector import load_detector
    from components.report.review import print_review, store_review
    from components.review.estimates import lowest_with_precision, measure
    from components.review.sampling import name_version, scores_version
    from components.review.sheet import read_answers
    from components.runs.remote import run_of

    if precision is not None and not 0 < precision <= 1:
        raise UserError("--precision is a share, as in 0.8.")
    answers = read_answers(sheet, layout)
    # 0.5.0 marked a sheet of RUN/detector by that name, which cannot tie it to the run.
    is_by_name = any(key.model == name_version(model) for key in answers)
    found = measure(answers, name_version(model) if is_by_name else scores_version(model))
    threshold, is_run = (
        load_detector(model).threshold_for(found["lang"]),
        bool(run_of(model)) and not is_by_name,
    )
    reaching = lowest_with_precision(found["thresholds"], precision) if precision else None
    chosen = reaching["threshold"] if reaching else None
    try:
        if is_run:
            store_review(model, found, chosen)
    finally:
        print_review(found, threshold)
    if precision and not chosen:
        raise UserError(
            f"No threshold reaches a precision of {precision:g}, so it stays at {threshold:g}."
        )
    if not chosen:
        print("To set the threshold for a precision, add it, as in --precision 0.7.")
    elif is_run:
        print(f"Comments in this language are now flagged from {chosen:g}.")
    else:
        print(f"Only a run keeps a threshold. For that precision, flag from {chosen:g}.")
    print(f"Next: unbarb {shlex.join(['serve', model])}")
