"""Live servers, in one process and on real Ray, with toy models: publishing, failures and logs."""

import os
import shutil
import signal
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from support import tracing
from support.commands import UNBARB, descendants, finish, free_port, started, succeed, wait_until
from support.serving import Client

KEY, SECRET = "sesame-4711", "a secret comment"
ANALYZE = f"/v1alpha1/comments:analyze?key={KEY}"


@pytest.fixture(scope="module")
def models(tiny_int8, tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    for name in ("first", "second", "broken"):
        shutil.copytree(tiny_int8, folder / name)
    (folder / "broken" / "model.int8.onnx").write_text("half a copy")
    return folder


def running(models, *options):
    port, log = free_port(), None
    command = [UNBARB, "serve", models / "first", "--port", port, *options]
    with started(command, env=os.environ | {"UNBARB_API_KEYS": f"other, {KEY}"}) as process:
        if options:
            log = Path(process.stderr.readline().split()[-1])
        assert process.stderr.readline().startswith("Serving at")
        yield SimpleNamespace(process=process, port=port, url=f"http://127.0.0.1:{port}", log=log)
        process.send_signal(signal.SIGINT)
        process.wait(120)
    if log:
        shutil.rmtree(log.parent)


@pytest.fixture(scope="module")
def server(models):
    """On Ray Serve."""
    yield from running(models, "--max-replicas", 2)


@pytest.fixture(scope="module")
def one_process(models):
    yield from running(models)


both_ways = pytest.mark.parametrize("way", ["one_process", "server"])


@contextmanager
def traffic(server, clients, text=SECRET):
    """Gives the count of each status and model, which grows until the block ends."""
    seen, stop = Counter(), threading.Event()

    def ask():
        client = Client(server.url)
        body = {"comment": {"text": text}, "requestedAttributes": {"TOXICITY": {}}}
        while not stop.wait(0.05):
            response = client.post(ANALYZE, json=body)
            seen[response.status_code, response.headers.get("X-Unbarb-Model")] += 1

    with ThreadPoolExecutor(clients) as pool:
        asking = [pool.submit(ask) for _ in range(clients)]
        try:
            wait_until(lambda: seen, seconds=60)
            yield seen
        finally:
            stop.set()
    for client in asking:
        client.result()


def replicas(server):
    def is_detector(process):
        with suppress(psutil.NoSuchProcess):
            return "unbarb:Detector" in " ".join(process.cmdline())

    return list(filter(is_detector, descendants(server.process)))


def serving_now(server):
    return Client(server.url).get("/healthz").headers["X-Unbarb-Model"]


@both_ways
def test_publishing_and_rolling_back_drop_no_request(way, request, models):
    server = request.getfixturevalue(way)
    publish = [UNBARB, "publish", "--port", server.port]
    with traffic(server, 3) as seen:
        assert "no earlier model" in finish([*publish, "--rollback"]).stderr
        assert succeed([*publish, "second"], cwd=models).stdout == "Now serving second\n"
        assert serving_now(server) == "second"
        refused = finish([*publish, models / "broken"])
        assert (refused.returncode, "is damaged" in refused.stderr) == (1, True)
        assert serving_now(server) == "second"
        succeed([*publish, "--rollback"])
        assert serving_now(server) == "first"
    assert set(seen) == {(200, "first"), (200, "second")}


def test_a_killed_replica_comes_back_and_its_requests_wait_for_it(server):
    wait_until(lambda: len(replicas(server)) == 1, seconds=60)
    with traffic(server, 3) as seen:
        (victim,) = replicas(server)
        victim.kill()
        wait_until(lambda: replicas(server) not in ([], [victim]), seconds=60)
        assert serving_now(server) == "first"
    assert set(seen) == {(200, "first")}


def test_overload_is_refused_and_brings_another_replica(server):
    with traffic(server, 120, text="bus " * 2000) as seen:
        wait_until(lambda: len(replicas(server)) == 2, seconds=120)
    assert set(seen) == {(200, "first"), (429, None)}


def test_no_log_has_a_comment_or_a_key(server):
    client = Client(server.url)
    client.post(f"/v1/score?key={KEY}", json={"texts": SECRET})
    client.get(f"/{SECRET}?key={KEY}")
    home = Path(replicas(server)[0].environ()["RAY_TMPDIR"])
    files = [server.log, *(home / "ray" / "session_latest" / "logs").rglob("*.*")]
    logs = b"".join(file.read_bytes() for file in files)
    assert b"Detector" in logs
    assert (KEY.encode() in logs, b"secret" in logs) == (False, False)


@both_ways
def test_sigterm_waits_for_a_request_in_flight(way, request):
    """It ends the servers, so it comes after the other tests of them."""
    server = request.getfixturevalue(way)
    client, texts = Client(server.url), ["bus. " * 1500] * 100
    client.params = {"key": KEY}
    with ThreadPoolExecutor(1) as pool:
        asked = pool.submit(Client(server.url).post, f"/v1/score?key={KEY}", json={"texts": texts})
        wait_until(lambda: '{queue="detector"} 1.0' in client.get("/metrics").text, seconds=60)
        server.process.terminate()
        answer = asked.result()
    assert answer.status_code == 200, answer.text
    assert len(answer.json()["results"]) == len(texts)
    said = server.process.communicate(timeout=120)[1]
    assert server.process.returncode == 128 + signal.SIGTERM
    assert (KEY in said, "secret" in said) == (False, False)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["serve", "first", "--host", "0.0.0.0"], "needs API keys"),
        (["serve", "broken"], "is damaged"),
        (["serve", "first", "--feedback", "labels.csv"], "labels.jsonl"),
        (["publish", "first"], "No `unbarb serve`"),
    ],
)
def test_a_mistake_is_one_line_and_starts_no_ray(models, arguments, cause):
    result = finish([UNBARB, *arguments, "--port", free_port()], cwd=models)
    assert (result.returncode, result.stderr.count("\n"), cause in result.stderr) == (1, 1, True)


def test_the_shipped_serve_config_deploys_and_a_broken_model_changes_nothing(models, tmp_path):
    script = [sys.executable, Path(__file__).parent / "serve_deploy.py", models, free_port()]
    result = succeed(tracing.traced(script, tmp_path / "trace"), env=tracing.environment())
    assert result.stdout.split() == ["first", "DEPLOY_FAILED", "first"]
    if tracing.can_trace():
        # Each replica opens a gRPC port: at most two for each of the two deployments.
        tracing.assert_stays_on_loopback(tmp_path / "trace", wildcard_listeners=4)
