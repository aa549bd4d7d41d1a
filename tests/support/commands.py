"""Running the real command line."""

import json
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

BIN = Path(sys.executable).parent
UNBARB = str(BIN / "unbarb")
# Against hangs only: a slow, busy machine must not reach it.
DEADLINE = 1800
# Started in a shell's background, the tests would pass an ignored Ctrl-C on to their commands.
signal.signal(signal.SIGINT, signal.default_int_handler)


@contextmanager
def started(command, **options):
    """Whatever the test does, the process and its descendants are gone afterwards."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    process = subprocess.Popen([str(part) for part in command], **pipes | options)
    try:
        yield process
    finally:
        if process.poll() is None:
            kill([*descendants(process), psutil.Process(process.pid)])


def finish(command, stdin=None, **options):
    with started(command, stdin=subprocess.PIPE, **options) as process:
        out, errors = process.communicate(stdin, DEADLINE)
    return subprocess.CompletedProcess(command, process.returncode, out, errors)


def succeed(command, **options):
    result = finish(command, **options)
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result


def descendants(process):
    return psutil.Process(process.pid).children(recursive=True)


def kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def alive(processes):
    def runs(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return [process for process in processes if runs(process)]


def left_behind(processes):
    """Python's resource tracker ends only once its parent has, so each gets a moment."""
    with suppress(AssertionError):
        wait_until(lambda: not alive(processes), seconds=5)
    return [" ".join(process.cmdline()) for process in alive(processes)]


def wait_until(condition, process=None, seconds=DEADLINE):
    end = time.monotonic() + seconds
    while not condition():
        assert process is None or process.poll() is None, process.communicate()
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.02)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def record(run, stage):
    return json.loads((run / stage / "stage.json").read_text())


def goals_of(job, config):
    from ray_jobs.pipeline import GOALS

    return [GOALS[name] for name in job.JOB.goals_for(config)]
