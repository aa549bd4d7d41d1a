"""The `unbarb` command. It only dispatches; heavy imports wait until a command needs them."""

import typer

from ray_jobs import serve
from ray_jobs.runtime.command import job_command
from unbarb import file_commands

EXAMPLES = """\b
Examples:
  unbarb run quickstart --out runs/demo
  unbarb score comments.csv --model runs/demo
  unbarb rewrite comments.csv --model runs/demo -o polite.jsonl
  unbarb serve runs/demo
"""

app = typer.Typer(
    help="Detect toxic comments and rewrite them politely, in languages with no labelled data.",
    epilog=EXAMPLES,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
train = typer.Typer(help="Train one model, and what it needs.", no_args_is_help=True)

app.command("run", help="Build the corpus, train both models and measure them.")(job_command("run"))
app.command("generate", help="Build the corpus of generated pairs.")(job_command("generate"))
app.command("evaluate", help="Measure both models into a report.")(job_command("evaluate"))
app.command("languages", help="Rank the languages to train on.")(job_command("languages"))
app.command("compare", help="Measure variants of a model, or transfer.")(job_command("compare"))
app.command("submit", help="Write a PAN TextDetox submission.")(job_command("submit"))
app.add_typer(train, name="train")
train.command("teacher", help="Tune the teacher on labels.")(job_command("train_teacher"))
train.command("detector", help="Train the detector with UD-KD.")(job_command("train_detector"))
train.command("rewriter", help="Train the editor and the generator.")(job_command("train_rewriter"))
app.command("score")(file_commands.score)
app.command("rewrite")(file_commands.rewrite)
app.command("serve")(serve.command)
app.command("publish")(serve.publish)
