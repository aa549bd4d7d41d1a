"""Starts a head node and submits a job to it. A script, to run inside a network namespace."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.commands import BIN, finish
from support.head_node import DASHBOARD, head_node

with head_node():
    submit = [BIN / "ray", "job", "submit", DASHBOARD, "--"]
    job = finish([*submit, sys.executable, "-m", "ray_jobs.run", *sys.argv[1:]])
    print(job.stdout, job.stderr)
sys.exit(job.returncode)
