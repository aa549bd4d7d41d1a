"""A real S3 server, and a head and two worker nodes that share no working folder."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest
from support.commands import BIN, descendants, finish, kill, started, succeed, wait_until
from support.head_node import DASHBOARD, QUIET, head_node

from components.core.errors import UserError
from components.storage.bucket import Bucket

LLM_KEY = "sk-on-the-head-alone"
S3 = {"AWS_ENDPOINT_URL": "http://127.0.0.1:8333", "AWS_DEFAULT_REGION": "us-east-1"}
S3 |= {"AWS_ACCESS_KEY_ID": "tester", "AWS_SECRET_ACCESS_KEY": "not-a-real-secret"}
S3 |= {"AWS_EC2_METADATA_DISABLED": "true"}


class Store:
    def __init__(self, processes, folder):
        self.processes = processes
        server = ["weed", "server", "-ip=127.0.0.1", "-filer", f"-dir={folder}"]
        server += ["-master.volumeSizeLimitMB=256", "-volume.max=64", "-master.telemetry=false"]
        processes.enter_context(started(server, cwd=folder, **QUIET))
        self.restore()
        Bucket("s3://runs").files.mkdir("runs")

    def restore(self):
        gateway = ["weed", "s3", "-ip.bind=127.0.0.1", "-filer=127.0.0.1:8888"]
        self.gateway = self.processes.enter_context(started(gateway, **QUIET))
        wait_until(lambda: socket.socket().connect_ex(("127.0.0.1", 8333)) == 0, self.gateway, 90)

    def drop(self):
        self.gateway.kill()
        self.gateway.wait()

    def has(self, url, suffix):
        with suppress(UserError):
            return any(name.endswith(suffix) for name in Bucket(url).listing())


class Cluster:
    def __init__(self, processes, folder):
        self.processes, self.workers = processes, []
        # Each node mounts an empty disk of its own at this path.
        private = 'mount -t tmpfs node "$0" && UNBARB_CACHE=$0/cache TMPDIR=$0 exec "$@"'
        self.apart = ["unshare", "-m", "sh", "-c", private, folder]
        self.folder = folder
        self.home = processes.enter_context(head_node(cpus=0, before=self.apart, LLM_KEY=LLM_KEY))
        self.key = LLM_KEY
        for _ in range(2):
            self.add_node()

    def add_node(self):
        # Local nodes share a session's folder, and would unpack a job's code over each other's.
        code = self.home / "ray/session_latest/runtime_resources"
        command = [*self.apart, "sh", "-c", 'mount -t tmpfs code "$0" && exec "$@"', code]
        command += [sys.executable, Path(__file__).with_name("worker_node.py")]
        node = self.processes.enter_context(started(command, stderr=subprocess.DEVNULL))
        assert node.stdout.readline() == "joined\n"
        self.workers.append(node)

    def kill_node_of(self, victim):
        (node,) = (node for node in self.workers if victim in descendants(node))
        kill([*descendants(node), node])
        self.workers.remove(node)

    def find(self, title):
        """Only among the processes that these tests started."""

        def matches(process):
            with suppress(psutil.NoSuchProcess):
                return " ".join(process.cmdline()).startswith(title)

        return list(filter(matches, psutil.Process().children(recursive=True)))

    def submission(self, job, *arguments):
        submit = [BIN / "ray", "job", "submit", DASHBOARD, "--working-dir", ".", "--"]
        return [*submit, sys.executable, "-m", f"ray_jobs.{job}", *arguments]

    def run(self, job, *arguments):
        return finish(self.submission(job, *arguments))


@pytest.fixture(scope="session")
def processes():
    if [name for _, name in socket.if_nameindex() if name.startswith(("e", "w"))]:
        pytest.exit("Start these tests with tests/cluster/run.")
    os.environ.update(S3, HF_HUB_OFFLINE="1")
    with ExitStack() as stack:
        yield stack


@pytest.fixture(scope="session")
def store(processes, tmp_path_factory):
    os.environ["UNBARB_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    return Store(processes, tmp_path_factory.mktemp("store"))


@pytest.fixture(scope="session")
def small_disk(processes, tmp_path_factory):
    """One that all nodes share."""
    folder = tmp_path_factory.mktemp("disk")
    succeed(["mount", "-t", "tmpfs", "-o", "size=64m", "small", folder])
    return folder


@pytest.fixture(scope="session")
def cluster(processes, store, small_disk, tmp_path_factory):
    return Cluster(processes, tmp_path_factory.mktemp("node"))


@pytest.fixture(scope="session")
def models(tiny, store):
    """The toy models, at URLs."""
    for name, folder in vars(tiny).items():
        Bucket(f"s3://runs/models/{name}").upload(Path(folder))
    return type(tiny)(**{name: f"s3://runs/models/{name}" for name in vars(tiny)})
