"""Serve a run, or any classifier, over HTTP on loopback."""

import os
import signal
import socket
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from components.errors import UserError
from ray_jobs.runtime.command import clean_exit, run_as_script

HOST = "127.0.0.1"


def command(
    model: Annotated[
        str,
        typer.Argument(metavar="MODEL", help="A run, or a classifier from the hub or a folder."),
    ],
    port: Annotated[int, typer.Option(min=1, max=65535, help=f"The port, on {HOST}.")] = 8000,
    address: Annotated[str | None, typer.Option(help="A Ray cluster to serve on.")] = None,
) -> None:
    """Answer /v1/score and /v1/rewrite over HTTP, until Ctrl-C."""
    with clean_exit():
        serve_model(model, port, address)


def serve_model(model: str, port: int, address: str | None) -> None:
    from components.detection.detector import load_detector
    from components.runs.config import RaySettings
    from components.runs.folder import RunFolder
    from components.runs.references import absolute_model
    from ray_jobs.runtime.failures import explain_failures
    from ray_jobs.runtime.launcher import cluster_address, ray_session
    from ray_jobs.runtime.placement import place
    from ray_jobs.runtime.terminal import Terminal

    address = cluster_address(address)
    if address is None:
        _require_free(port)
    model = absolute_model(model)
    # A wrong model is a plain message here, and minutes of retries inside Ray Serve.
    load_detector(model)
    rewrites = RunFolder(model).record("rewriter") is not None
    placement = place(RaySettings(), on_cluster=address is not None)
    terminal = Terminal()
    log = Path(tempfile.mkdtemp(prefix="unbarb-serve-"), "ray.log")
    terminal.say(f"Starting Ray Serve; its log is {log}")

    with ray_session(address, placement.slots, log), explain_failures("Serving", log):
        from ray import serve

        from actors.serving import application

        resources = {"num_cpus": placement.cpus, "num_gpus": placement.shared().gpus}
        serve.start(http_options={"host": HOST, "port": port})
        try:
            serve.run(application(model, rewrites, placement.threads, resources), name="unbarb")
            url = f"http://{HOST}:{port}"
            terminal.say(f"Serving at {url}. Stop with Ctrl-C. Try:")
            terminal.say(f"""  curl {url}/v1/score -d '{{"texts": ["you idiot"]}}'""")
            while True:
                signal.pause()
        finally:
            if address:
                serve.delete("unbarb")


def _require_free(port: int) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise UserError(f"Cannot listen on port {port}: {reason}. Choose another --port.") from None


if __name__ == "__main__":
    run_as_script(command)
