"""Starts a head node and submits a job to it. A script, to run inside a network namespace."""

import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.commands import BIN, descendants, finish, kill, started, wait_until

from ray_jobs.runtime.launcher import private_environment

with tempfile.TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True) as home:
    os.environ.pop("RAY_ADDRESS", None)
    os.environ.update(private_environment(Path(home)), RAY_GRACEFUL_SHUTDOWN_DRAIN_TIMEOUT_S="0")
    start = [BIN / "ray", "start", "--head", "--block", "--num-cpus=12", '--resources={"TPU": 0}']
    with started(start, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as head:
        log = Path(home, "ray/session_latest/logs/dashboard.log")
        # The moment at which Ray would report that it does not report.
        wait_until(lambda: log.exists() and "Usage reporting is disabled" in log.read_text(), head)
        wait_until(lambda: finish([BIN / "ray", "status"]).returncode == 0, head)
        submit = [BIN / "ray", "job", "submit", "--address=http://127.0.0.1:8265", "--"]
        job = finish([*submit, sys.executable, "-m", "ray_jobs.run", *sys.argv[1:]])
        print(job.stdout, job.stderr)
        node = descendants(head)
        head.send_signal(signal.SIGTERM)
        head.wait(60)
        kill(node)
sys.exit(job.returncode)
