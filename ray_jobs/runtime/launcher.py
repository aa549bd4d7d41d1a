"""Starting a private Ray that contacts nothing beyond loopback, or joining a cluster.

Ray reads some of these settings on import, so an entry point calls `configure_ray` before it
imports any stage. Several are not public, which is why the version is pinned and a test traces
every connection.
"""

import os
import re
import secrets
import shutil
import signal
import socket
import sys
import tempfile
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from functools import cache
from pathlib import Path

from components.core.errors import UserError, first_line

LOOPBACK = "localhost,127.0.0.1,::1"
# Declared, since looking for TPUs asks a cloud metadata server.
NO_TPUS = {"TPU": 0}
CONNECT_SECONDS = 10
ON_A_CLUSTER = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
    # Ray's default retries a mistyped address for many minutes.
    "RAY_NUM_REDIS_GET_RETRIES": "2",
    "RAY_py_gcs_connect_timeout_s": "5",
}

# A worker's error reaches the driver only as text, inside the traceback of one of Ray's own.
ERROR_LINE = re.compile(r"^([\w.]*(?:Error|Exception)): (.+:\n.+|.+)$", re.MULTILINE)


@cache
def configure_ray(on_cluster: bool) -> None:
    """Sets Ray's variables, once."""
    if "ray" in sys.modules:
        raise RuntimeError("Ray was imported before its environment was set")
    if on_cluster:
        for name, value in ON_A_CLUSTER.items():
            os.environ.setdefault(name, value)
    else:
        os.environ.update(private_environment())


def private_environment() -> dict[str, str]:
    """The variables for a Ray on this machine alone. It needs those of `private_home` too."""
    no_proxy = ",".join(filter(None, [os.getenv("no_proxy") or os.getenv("NO_PROXY"), LOOPBACK]))
    return {
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": secrets.token_hex(32),
        "RAY_USAGE_STATS_ENABLED": "0",
        # Turning statistics off is itself reported, unless the URL is unusable.
        "RAY_USAGE_STATS_REPORT_URL": "off",
        # Makes the node's address loopback, on Linux too, with no probe of 8.8.8.8.
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
        "RAY_enable_worker_prestart": "0",
        "RAY_prestart_worker_first_driver": "0",
        "GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo",
        "no_proxy": no_proxy,
        "NO_PROXY": no_proxy,
    }


def private_home(home: Path) -> dict[str, str]:
    """The variables that put a private Ray's files under `home`."""
    # Without this file, the dashboard asks cloud metadata servers where it is.
    (home / "ray_bootstrap_config.yaml").write_text("{}")
    return {"HOME": str(home), "RAY_TMPDIR": str(home)}


def cluster_address(configured: str | None) -> str | None:
    """A stray RAY_ADDRESS is ignored, but a submitted job stays on its cluster."""
    submitted = "RAY_JOB_CONFIG_JSON_ENV_VAR" in os.environ
    return configured or (os.getenv("RAY_ADDRESS", "auto") if submitted else None)


def require_posix() -> None:
    """Ray is stopped by signals, and reached through sockets in /tmp that belong to one user."""
    if sys.platform == "win32" or not (hasattr(signal, "SIGHUP") and hasattr(os, "getuid")):
        raise UserError("This command needs Linux or macOS. On Windows, run it under WSL 2.")


def require_lasting(run: str) -> None:
    if "/runtime_resources/working_dir_files/" in run:
        raise UserError(
            "A job's working folder is a temporary copy on one node, so the run would be lost. "
            "Give --out a URL, or an absolute path on a disk that all nodes share."
        )


@contextmanager
def ray_session(address: str | None, slots: int, log: Path) -> Iterator[None]:
    """`slots` is how many actors and tasks a private Ray holds. Its output goes to `log`."""
    require_posix()
    configure_ray(on_cluster=address is not None)
    for name in ("RAY_ADDRESS", "RAY_API_SERVER_ADDRESS"):
        os.environ.pop(name, None)
    log.parent.mkdir(parents=True, exist_ok=True)
    handlers = {stop: signal.getsignal(stop) for stop in (signal.SIGTERM, signal.SIGHUP)}
    with ExitStack() as cleanup:
        cleanup.enter_context(_output_to(log))
        cleanup.enter_context(_joined(address) if address else _private(slots, log.with_suffix("")))
        # Ray puts in its own, which would not clean up.
        for stop, handler in handlers.items():
            signal.signal(stop, handler or signal.default_int_handler)
        yield


@contextmanager
def _private(slots: int, keep_logs_in: Path) -> Iterator[None]:
    real_home = str(Path.home())
    # Not TMPDIR, which can be too deep: a socket's path has at most 107 bytes.
    with tempfile.TemporaryDirectory(prefix="ub", dir="/tmp", ignore_cleanup_errors=True) as home:
        os.environ.update(private_home(Path(home)))
        import ray

        try:
            # Workers import from the current folder first, and the user's may have a `components`.
            with chdir(home):
                ray.init(
                    address="local",
                    num_cpus=slots,
                    resources=NO_TPUS,
                    include_dashboard=False,
                    runtime_env={"env_vars": {"HOME": real_home}},
                )
            os.environ["HOME"] = real_home
            yield
        finally:
            os.environ["HOME"] = real_home
            # A second Ctrl-C must not leave processes behind.
            interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
            ray.shutdown(wait_for_processes=True)
            if (logs := Path(home, "ray", "session_latest", "logs")).exists():
                shutil.rmtree(keep_logs_in, ignore_errors=True)
                shutil.copytree(logs, keep_logs_in, ignore_dangling_symlinks=True)
            signal.signal(signal.SIGINT, interrupt)


@contextmanager
def _joined(address: str) -> Iterator[None]:
    _require_listener(address)
    import ray

    try:
        ray.init(address=address)
    except (ConnectionError, ValueError, ray.exceptions.RayError) as error:
        raise UserError(f"Cannot join the Ray cluster at {address}: {first_line(error)}") from error
    try:
        yield
    finally:
        ray.shutdown()


def _require_listener(address: str) -> None:
    """Ray would blame a missing token."""
    host, _, port = address.rpartition("/")[2].rpartition(":")
    try:
        if host:
            socket.create_connection((host.strip("[]"), int(port)), CONNECT_SECONDS).close()
    except (OSError, ValueError, OverflowError) as error:
        raise UserError(f"No Ray cluster answers at {address}: {error}") from error


@contextmanager
def _output_to(log: Path) -> Iterator[None]:
    """Redirects the descriptors themselves, because much of Ray prints from C++."""
    streams = {1: sys.stdout, 2: sys.stderr}
    saved = {descriptor: os.dup(descriptor) for descriptor in streams}
    with log.open("ab") as file:
        for descriptor, stream in streams.items():
            stream.flush()
            os.dup2(file.fileno(), descriptor)
    try:
        yield
    finally:
        for descriptor, stream in streams.items():
            stream.flush()
            os.dup2(saved[descriptor], descriptor)
            os.close(saved[descriptor])


@contextmanager
def explain_failures(activity: str, log: Path) -> Iterator[None]:
    """Turns a failure inside Ray into one short message."""
    try:
        yield
    except Exception as error:
        if type(error) is UserError:
            raise
        details = "".join(traceback.format_exception(error))
        errors = ERROR_LINE.findall(details) or [(type(error).__name__, str(error))]
        for kind, message in errors:
            if kind == f"{UserError.__module__}.{UserError.__name__}":
                raise UserError(message) from None
        log.parent.mkdir(exist_ok=True)
        with log.open("a") as stream:
            stream.write(details)
        kind, message = next((e for e in errors if not e[0].startswith("ray.")), errors[0])
        raise UserError(
            f"{activity} failed with {kind}: {message}\n"
            f"The details are in {log}. The same command resumes."
        ) from None
