"""Starting a server, in this process or on Ray Serve, and publishing models to it."""

import asyncio
import os
import socket
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path

from joblib import cpu_count

from components.core.errors import UserError
from components.detection.detector import has_gpu
from components.runs.references import absolute_model
from components.serving.perspective import open_feedback
from components.serving.protocol import KEYS_VARIABLE
from components.serving.replica import smoke_test
from components.serving.settings import ServeSettings
from components.storage.filesystem import is_loopback
from ray_jobs.runtime.launcher import cluster_address, explain_failures, ray_session
from ray_jobs.runtime.progress import Terminal
from ray_jobs.runtime.publishing import answer_forever, listen

APP = "unbarb"
CORES_PER_REPLICA = 4
# Two models, and as many again while new ones start.
REPLICAS_AT_ONCE = 4
PRIVATE_RAY = {
    # Ray gives its workers the lowest priority, which suits training and not a server.
    "RAY_worker_niceness": "0",
    # Our handlers never block, so they can share one event loop with Serve's own.
    "RAY_SERVE_RUN_USER_CODE_IN_SEPARATE_THREAD": "0",
    "RAY_SERVE_RUN_ROUTER_IN_SEPARATE_LOOP": "0",
    "RAY_SERVE_FREEZE_GC_ON_STARTUP": "1",
}


def chosen_settings(
    model: str, feedback: Path | None, exact: bool, max_replicas: int | None, address: str | None
) -> ServeSettings:
    if feedback:
        if feedback.suffix != ".jsonl":
            raise UserError(f"Feedback is JSON Lines: name it {feedback.with_suffix('.jsonl')}.")
        open_feedback(str(feedback)).close()
    file = str(feedback.resolve()) if feedback else None
    settings = ServeSettings(model=absolute_model(model), feedback=file, exact=exact)
    sizes: dict[str, float] = {"gpus": 1 / REPLICAS_AT_ONCE if has_gpu() else 0}
    if cluster_address(address) is None:
        max_replicas = max_replicas or 1
        sizes["threads"] = cpu_count() if max_replicas == 1 else min(cpu_count(), CORES_PER_REPLICA)
    return settings.model_copy(
        update=sizes | ({"max_replicas": max_replicas} if max_replicas else {})
    )


def serve_model(settings: ServeSettings, host: str, port: int, address: str | None) -> None:
    if not (is_loopback(host) or settings.key_digests):
        raise UserError(f"Serving on {host} needs API keys. Put them in {KEYS_VARIABLE}.")
    if (address := cluster_address(address)) is None:
        _listener(host, port).close()
    terminal = Terminal()
    if address or settings.max_replicas > 1:
        serving = _on_ray_serve(settings, host, port, address, terminal)
    else:
        serving = _in_this_process(settings, host, port)
    with serving as releases, listen(port) as control:
        url = f"http://{f'[{host}]' if ':' in host else host}:{port}"
        terminal.say(f"Serving at {url}. Open that in a browser, or try:")
        key = " -H 'Authorization: Bearer KEY'" if settings.key_digests else ""
        terminal.say(f"""  curl {url}/v1/score{key} -d '{{"texts": ["you idiot"]}}'""")
        terminal.say("Stop with Ctrl-C.")

        def publish(model: str | None) -> str:
            name = releases.publish(model)
            terminal.say(f"Now serving {name}")
            return name

        answer_forever(control, publish)


class Releases:
    def __init__(self, first: ServeSettings, deploy: Callable[[ServeSettings], object]) -> None:
        """If `deploy` fails, it leaves the old model serving."""
        self.history, self.deploy = [first], deploy

    def publish(self, model: str | None) -> str:
        """None goes back to the one before."""
        new = [*self.history, self.history[-1].model_copy(update={"model": model, "release": None})]
        if not (history := new if model else self.history[:-1]):
            raise UserError("There is no earlier model to go back to.")
        try:
            self.deploy(tried := _try(history[-1]))
        except UserError as error:
            raise UserError(f"{error}\nThe old model is still being served.") from None
        self.history = [*history[:-1], tried]
        return str(tried.release)


@contextmanager
def _in_this_process(settings: ServeSettings, host: str, port: int) -> Iterator[Releases]:
    from components.serving.local import LocalServer

    server = LocalServer(settings)
    with _listener(host, port) as listener, server.listening(listener):
        yield Releases(server.settings, server.deploy)


@contextmanager
def _on_ray_serve(
    settings: ServeSettings, host: str, port: int, address: str | None, terminal: Terminal
) -> Iterator[Releases]:
    if address is None:
        os.environ.update(PRIVATE_RAY)
    settings = _try(settings)
    log = Path(tempfile.mkdtemp(prefix="unbarb-serve-"), "ray.log")
    terminal.say(f"Starting Ray Serve; its log is {log}")
    slots = REPLICAS_AT_ONCE * settings.max_replicas * settings.threads
    with ray_session(address, slots, log), explain_failures("Serving", log):
        from ray import serve

        from actors.serving import application

        def start(new: ServeSettings) -> None:
            with explain_failures(f"Starting {new.model}", log):
                serve.run(application(new), name=APP)

        def replace(new: ServeSettings) -> None:
            try:
                start(new)
            except UserError:
                # The old replicas still run, but one that died would come back as the broken model.
                start(releases.history[-1])
                raise

        async def finish_requests() -> None:
            # Under `PRIVATE_RAY`, a handle works only inside an event loop.
            await serve.get_app_handle(APP).close.remote()

        serve.start(
            http_options={"host": host, "port": port}, logging_config={"enable_access_log": False}
        )
        try:
            start(settings)
            try:
                yield (releases := Releases(settings, replace))
            finally:
                asyncio.run(finish_requests())
        finally:
            serve.delete(APP)


def _try(settings: ServeSettings) -> ServeSettings:
    """In a process of its own, which gives back the memory and takes any crash."""
    try:
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            return process.submit(smoke_test, settings).result()
    except BrokenProcessPool:
        raise UserError(f"Loading {settings.model} crashed, or ran out of memory.") from None


def _listener(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        raise UserError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. "
            "Choose another --host or --port."
        ) from None
