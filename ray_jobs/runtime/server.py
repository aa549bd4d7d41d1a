"""Starting Ray Serve, and keeping it up while models are published to it."""

import os
import socket
import tempfile
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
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
        threads = min(cpu_count(), CORES_PER_REPLICA)
        sizes |= {"threads": threads, "max_replicas": 1 if has_gpu() else cpu_count() // threads}
    return settings.model_copy(
        update=sizes | ({"max_replicas": max_replicas} if max_replicas else {})
    )


def serve_model(settings: ServeSettings, host: str, port: int, address: str | None) -> None:
    if not (is_loopback(host) or settings.key_digests):
        raise UserError(f"Serving on {host} needs API keys. Put them in {KEYS_VARIABLE}.")
    if (address := cluster_address(address)) is None:
        _require_free(host, port)
        os.environ.update(PRIVATE_RAY)
    _try(settings)
    terminal = Terminal()
    log = Path(tempfile.mkdtemp(prefix="unbarb-serve-"), "ray.log")
    terminal.say(f"Starting Ray Serve; its log is {log}")

    slots = REPLICAS_AT_ONCE * settings.max_replicas * settings.threads
    with (
        ray_session(address, slots, log),
        explain_failures("Serving", log),
        listen(port) as control,
    ):
        from ray import serve

        serve.start(
            http_options={"host": host, "port": port}, logging_config={"enable_access_log": False}
        )
        try:
            releases = Releases(settings, log, terminal)
            url = f"http://{f'[{host}]' if ':' in host else host}:{port}"
            terminal.say(f"Serving at {url}. Open that in a browser, or try:")
            key = " -H 'Authorization: Bearer KEY'" if settings.key_digests else ""
            terminal.say(f"""  curl {url}/v1/score{key} -d '{{"texts": ["you idiot"]}}'""")
            terminal.say("Stop with Ctrl-C.")
            answer_forever(control, releases.publish)
        finally:
            if address:
                serve.delete(APP)


class Releases:
    def __init__(self, first: ServeSettings, log: Path, terminal: Terminal) -> None:
        self.history = [first]
        self.log = log
        self.terminal = terminal
        self._deploy(first)

    def publish(self, model: str | None) -> str:
        """None goes back to the one before."""
        current = self.history[-1]
        new = [*self.history, current.model_copy(update={"model": model})]
        if not (history := new if model else self.history[:-1]):
            raise UserError("There is no earlier model to go back to.")
        try:
            name = _try(history[-1])
            self._deploy(history[-1], or_else=current)
        except UserError as error:
            raise UserError(f"{error}\nThe old model is still being served.") from None
        self.history = history
        self.terminal.say(f"Now serving {name}")
        return name

    def _deploy(self, settings: ServeSettings, or_else: ServeSettings | None = None) -> None:
        from ray import serve

        from actors.serving import application

        try:
            with explain_failures(f"Starting {settings.model}", self.log):
                serve.run(application(settings), name=APP)
        except UserError:
            # The old replicas still run, but one that died would come back as the broken model.
            if or_else:
                self._deploy(or_else)
            raise


def _try(settings: ServeSettings) -> str:
    """In a process of its own, which gives back the memory and takes any crash."""
    try:
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            return process.submit(smoke_test, settings).result()
    except BrokenProcessPool:
        raise UserError(f"Loading {settings.model} crashed, or ran out of memory.") from None


def _require_free(host: str, port: int) -> None:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        raise UserError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. "
            "Choose another --host or --port."
        ) from None
