"""The `unbarb` command. It only dispatches; heavy imports wait until a command needs them."""

import sys
from io import TextIOWrapper

import typer

from ray_jobs import (
    compare,
    evaluate,
    generate,
    languages,
    run,
    serve,
    submit,
    train_detector,
    train_rewriter,
    train_teacher,
)
from unbarb import file_commands
from unbarb.init_command import init
from unbarb.review_command import review

EXAMPLES = """\b
Examples:
  unbarb run quickstart --out runs/demo
  unbarb init forum.csv
  unbarb run unbarb.yaml --out runs/mine
  unbarb review forum.csv --model runs/mine -o review.xlsx
  unbarb review --answers review.xlsx --model runs/mine --precision 0.7
  unbarb score forum.csv --model runs/mine -o scored.csv
  unbarb rewrite forum.csv --model runs/mine -o polite.jsonl
  unbarb serve runs/mine
"""

app = typer.Typer(
    help="Detect toxic comments and rewrite them politely, in languages with no labelled data.",
    epilog=EXAMPLES,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.callback()
def _print_any_text() -> None:
    # Where the terminal's encoding lacks a letter of a comment or a file's name.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


train = typer.Typer(help="Train one model, and what it needs.", no_args_is_help=True)

app.command("init")(init)
app.command("run", help="Build the corpus, train both models and measure them.")(run.JOB.command)
app.command("generate", help="Build the corpus of generated pairs.")(generate.JOB.command)
app.command("evaluate", help="Measure both models into a report.")(evaluate.JOB.command)
app.command("languages", help="Rank the languages to train on.")(languages.JOB.command)
app.command("compare", help="Measure variants of a model, or transfer.")(compare.JOB.command)
app.command("submit", help="Write a PAN TextDetox submission.")(submit.JOB.command)
app.add_typer(train, name="train")
train.command("teacher", help="Tune the teacher on labels.")(train_teacher.JOB.command)
train.command("detector", help="Train the detector with UD-KD.")(train_detector.JOB.command)
train.command("rewriter", help="Train the editor and the generator.")(train_rewriter.JOB.command)
app.command("review", short_help="Measure a model by your answers about 200 comments.")(review)
app.command("score", short_help="Add toxicity scores to each row of a file.")(file_commands.score)
app.command("rewrite")(file_commands.rewrite)
app.command("serve", short_help="Answer Perspective's, OpenAI's and our own API.")(serve.command)
app.command("publish", short_help="Put another model in a running server.")(serve.publish)
