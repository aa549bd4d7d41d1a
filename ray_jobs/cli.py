"""The command line that every training job shares, and how a mistake ends a command."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import current_thread, main_thread
from typing import TYPE_CHECKING, Annotated

import typer

from components.core.errors import RowsFailed, UserError
from ray_jobs.runtime.launcher import cluster_address, configure_ray, require_lasting, require_posix

if TYPE_CHECKING:
    from components.config import Config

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


@dataclass(frozen=True)
class Job:
    """It knows its stages by name alone, so that their heavy imports wait for a good config."""

    stages: Sequence[str]
    """All that it may build, in order. Each is a folder of the run, and a file in `stages/`."""
    goals: Sequence[str] | Callable[["Config"], Sequence[str]]
    """Those that it always brings up to date. The others are built only if these need them."""
    asks_again: Sequence[str] = ()
    """Those whose LLM calls it repeats if they got no answer."""

    def goals_for(self, config: "Config") -> Sequence[str]:
        return self.goals(config) if callable(self.goals) else self.goals

    def command(
        self, config: ConfigName, out: Out, overrides: Overrides = None, dry_run: DryRun = False
    ) -> None:
        from components.config import load_config
        from components.runs.remote import run_to_write

        with clean_exit(on_interrupt="Stopped. The same command resumes."):
            require_posix()
            settings = load_config(config, overrides or [])
            folder = run_to_write(out)
            require_lasting(folder.location)
            configure_ray(on_cluster=cluster_address(settings.ray.address) is not None)
            from components.report.terminal import print_summary
            from ray_jobs.dry_run import print_estimate
            from ray_jobs.pipeline import GOALS, run_stages

            names = self.goals_for(settings)
            goals = [GOALS[name] for name in names]
            if dry_run:
                print_estimate(goals, settings, folder)
                return
            run_stages(goals, settings, folder, self.stages, self.asks_again)
            print_summary(folder, names, [config, *(overrides or []), "--out", out])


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
