"""The command line that every training job shares, and how a mistake ends a command."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from threading import current_thread, main_thread
from typing import Annotated

import typer

from components.core.errors import RowsFailed, UserError

SOME_ROWS_FAILED = 3
MODEL_HELP = "A run, or a classifier from the hub or a folder."
ConfigName = Annotated[
    str,
    typer.Argument(metavar="CONFIG", help="A YAML file, or a preset: quickstart, cpu, similarity."),
]
Overrides = Annotated[
    list[str] | None,
    typer.Argument(metavar="[KEY=VALUE]...", help="Changes to it, as in detector.steps=500."),
]
Out = Annotated[
    str,
    typer.Option(
        "--out", metavar="RUN", help="A folder, s3:// or gs://. The same command resumes."
    ),
]
DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Only estimate the LLM calls and their cost.")
]
Exact = Annotated[
    bool, typer.Option("--exact", help="Score in full precision, which is several times slower.")
]


def job_command(module: str) -> Callable[..., None]:
    """The command for a job in `ray_jobs`, whose heavy imports wait until the config is good."""

    def command(
        config: ConfigName, out: Out, overrides: Overrides = None, dry_run: DryRun = False
    ) -> None:
        from components.config import load_config
        from components.runs.remote import run_to_write
        from ray_jobs.runtime.launcher import require_lasting, require_posix

        with clean_exit(on_interrupt="Stopped. The same command resumes."):
            require_posix()
            settings = load_config(config, overrides or [])
            folder = run_to_write(out)
            require_lasting(folder.location)
            if dry_run:
                from ray_jobs.generate.dry_run import print_estimate

                print_estimate(settings, folder, module)
                return

            from components.report.terminal import print_summary
            from ray_jobs.runtime.pipeline import run_stages

            job = import_module(f"ray_jobs.{module}")
            stages = job.stages(settings) if hasattr(job, "stages") else job.STAGES
            run_stages(stages, settings, folder, getattr(job, "retried", None))
            arguments = [config, *(overrides or []), "--out", out]
            print_summary(folder, [stage.name for stage in stages], arguments)

    return command


def run_as_script(command: Callable[..., None]) -> None:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.command()(command)
    app()


@contextmanager
def clean_exit(on_interrupt: str = "Stopped.") -> Iterator[None]:
    try:
        with _interrupted_by_signals():
            yield
    except BrokenPipeError:
        # The reader, such as `head`, has all it wants. Python would complain when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit(141) from None
    except (UserError, OSError) as error:
        print(f"unbarb: {error}", file=sys.stderr)
        raise typer.Exit(SOME_ROWS_FAILED if isinstance(error, RowsFailed) else 1) from None
    except KeyboardInterrupt as interrupt:
        with suppress(OSError):  # After a hang-up there is no terminal.
            print(on_interrupt, file=sys.stderr)
        raise typer.Exit(128 + getattr(interrupt, "number", signal.SIGINT)) from None


class _Signalled(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        self.number = number


@contextmanager
def _interrupted_by_signals() -> Iterator[None]:
    """`kill` and a closed terminal end a command as Ctrl-C does, so that its drafts are removed."""
    known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    is_ours = current_thread() is main_thread()
    # One that is ignored, as under nohup, stays so.
    stops = [stop for stop in known if is_ours and signal.getsignal(stop) == signal.SIG_DFL]
    is_stopping = False

    def interrupt(number: int, _: object) -> None:
        nonlocal is_stopping
        # A second one must not break into the cleaning up.
        if not is_stopping:
            is_stopping = True
            raise _Signalled(number)

    for stop in stops:
        signal.signal(stop, interrupt)
    try:
        yield
    finally:
        for stop in stops:
            if signal.getsignal(stop) is interrupt:
                signal.signal(stop, signal.SIG_DFL)
