"""A head node as `ray start` makes it, for scripts that run inside a network namespace."""

import os
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from ray_jobs.runtime.launcher import private_environment, private_home
from support.commands import BIN, descendants, finish, kill, started, wait_until

DASHBOARD = "--address=http://127.0.0.1:8265"
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


@contextmanager
def head_node(*options, cpus=12, before=(), **variables):
    """`before` wraps the command, and `variables` are for this node alone."""
    with tempfile.TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True) as home:
        os.environ.pop("RAY_ADDRESS", None)
        os.environ.update(private_environment() | private_home(Path(home)))
        os.environ["RAY_GRACEFUL_SHUTDOWN_DRAIN_TIMEOUT_S"] = "0"
        start = [*before, BIN / "ray", "start", "--head", "--block", f"--num-cpus={cpus}"]
        start += ['--resources={"TPU": 0}', *options]
        with started(start, env=os.environ | variables, **QUIET) as head:
            log = Path(home, "ray/session_latest/logs/dashboard.log")
            # The moment at which Ray would report that it does not report.
            wait_until(lambda: log.exists() and "reporting is disabled" in log.read_text(), head)
            wait_until(lambda: finish([BIN / "ray", "status"]).returncode == 0, head)
            yield Path(home)
            node = descendants(head)
            head.send_signal(signal.SIGTERM)
            head.wait(60)
            kill(node)
