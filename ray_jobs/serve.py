"""The commands that serve a model over HTTP, and that put another in its place."""

from pathlib import Path
from typing import Annotated

import typer

from components.core.errors import UserError
from ray_jobs.cli import MODEL_HELP, Exact, clean_exit, run_as_script
from ray_jobs.runtime.launcher import require_posix

Port = Annotated[int, typer.Option(min=1, max=65535, help="The server's port.")]


def command(
    model: Annotated[str, typer.Argument(metavar="MODEL", help=MODEL_HELP)],
    port: Port = 8000,
    host: Annotated[
        str, typer.Option(help="Any but loopback needs keys in UNBARB_API_KEYS.")
    ] = "127.0.0.1",
    feedback: Annotated[
        Path | None, typer.Option(metavar="FILE.jsonl", help="Keep what suggestscore is sent.")
    ] = None,
    exact: Exact = False,
    max_replicas: Annotated[
        int | None, typer.Option(min=1, help="Of each model. More than one takes Ray Serve.")
    ] = None,
    address: Annotated[str | None, typer.Option(help="A Ray cluster to serve on.")] = None,
) -> None:
    """Answer Perspective's, OpenAI's and our own API, with a page to try them, until Ctrl-C."""
    with clean_exit():
        require_posix()
        from ray_jobs.runtime.server import chosen_settings, serve_model

        settings = chosen_settings(model, feedback, exact, max_replicas, address)
        serve_model(settings, host, port, address)


def publish(
    model: Annotated[str | None, typer.Argument(metavar="[MODEL]", help=MODEL_HELP)] = None,
    port: Port = 8000,
    rollback: Annotated[bool, typer.Option("--rollback", help="Go back one model.")] = False,
) -> None:
    """Put another model in a running `unbarb serve`, without dropping a request."""
    from components.runs.references import absolute_model
    from ray_jobs.runtime.publishing import ask_to_publish

    with clean_exit():
        require_posix()
        if rollback == (model is not None):
            raise UserError("Give either a MODEL or --rollback.")
        print(f"Now serving {ask_to_publish(port, model and absolute_model(model))}")


if __name__ == "__main__":
    run_as_script(command)
