"""How requests share a model: parts, turns, refusals, and clients that leave."""

import asyncio
import json
import socket
import time
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import count
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.commands import wait_until
from support.serving import queue_to, serving

from components.core.turns import ON_PAUSE, pause
from components.detection.detector import load_detector
from components.detection.explain import with_explanations
from components.serving import queueing
from components.serving.app import http_app
from components.serving.protocol import ApiError, InferenceRequest, InferenceResult
from components.serving.queueing import ALWAYS_ADMITTED, SCORING, ModelQueue
from components.serving.replica import score_batch
from components.serving.settings import ServeSettings
from components.serving.worker import ModelWorker

ENDLESS, LONG = "endless " * 500, "a" * 2000


class Endless:
    """A model that never finishes with one text, and gives the others back."""

    def __init__(self):
        self.started = self.stopped = self.running = self.most_running = 0

    def __call__(self, queries):
        if queries[0].texts == [ENDLESS]:
            self.started += 1
            try:
                while True:
                    self.running += 1
                    time.sleep(0.001)
                    self.most_running = max(self.most_running, self.running)
                    self.running -= 1
                    pause()
            finally:
                self.stopped += 1
        self.most_running = max(self.most_running, self.running + 1)
        return [InferenceResult("m", [*query.texts]) for query in queries]


@given(st.lists(st.text(max_size=60), max_size=60), st.integers(0, 5))
def test_a_request_in_parts_comes_back_whole_and_from_one_model(texts, published_at):
    parts = count(1)

    async def call(query):
        model = "new" if next(parts) > published_at else "old"
        return InferenceResult(model, [{"text": text, "by": model} for text in query.texts])

    queue = ModelQueue(call, replace(SCORING, characters_per_part=100))
    answer = asyncio.run(queue.ask(InferenceRequest([*texts, LONG, *texts])))
    assert answer.results == [{"text": t, "by": answer.model} for t in [*texts, LONG, *texts]]


def test_smaller_requests_pass_endless_ones_and_one_thread_runs_at_a_time():
    model = Endless()
    queue = queue_to(model, replace(SCORING, requests=4))

    async def race():
        endless = [asyncio.create_task(queue.ask(InferenceRequest([ENDLESS]))) for _ in range(3)]
        while not model.started:
            await asyncio.sleep(0.01)
        # Four more, which fit because short requests have places of their own.
        asked = (queue.ask(InferenceRequest([text])) for text in (LONG, "a", "b", "c"))
        answers = await asyncio.gather(*asked)
        assert not any(task.done() for task in endless)
        return [answer.results for answer in answers]

    assert asyncio.run(race()) == [[LONG], ["a"], ["b"], ["c"]]
    wait_until(lambda: model.stopped == model.started, seconds=30)
    assert (model.most_running, queue.requests) == (1, 0)


def test_the_work_of_a_client_that_leaves_is_dropped_and_counted():
    model = Endless()
    app = http_app(ServeSettings(model="m"), queue_to(model, SCORING), None)
    body = json.dumps({"texts": [ENDLESS]})
    request = f"POST /v1/score HTTP/1.1\r\nHost: a\r\nContent-Length: {len(body)}\r\n\r\n{body}"
    counted = 'unbarb_requests_total{model="",route="/v1/score",status="abandoned"} 2.0'
    with serving(app) as client:
        address = "127.0.0.1", urlsplit(client.url).port
        with socket.create_connection(address) as whole, socket.create_connection(address) as half:
            half.sendall(request[:-10].encode())
            whole.sendall(request.encode())
            wait_until(lambda: model.started, seconds=30)
            assert 'unbarb_queued_requests{queue="detector"} 1.0' in client.get("/metrics").text
        wait_until(lambda: model.stopped and counted in client.get("/metrics").text, seconds=30)
        assert 'unbarb_queued_requests{queue="detector"} 0.0' in client.get("/metrics").text


def test_a_full_queue_and_a_stuck_model_are_refused_and_free_their_places():
    limits = replace(SCORING, requests=2, seconds_per_part=0.01)
    queue = ModelQueue(lambda _: asyncio.Event().wait(), limits)

    async def three():
        asked = (queue.ask(InferenceRequest(["a"])) for _ in range(3))
        return await asyncio.gather(*asked, return_exceptions=True)

    outcomes = asyncio.run(three())
    assert [(type(o), o.status) for o in outcomes] == [(ApiError, s) for s in (503, 503, 429)]
    assert (queue.requests, queue.short.characters) == (0, 0)


@pytest.mark.parametrize(
    ("seconds_each", "admitted"), [(0.001, 60), (0.012, 38), (1, ALWAYS_ADMITTED)]
)
def test_what_would_be_answered_late_is_refused(monkeypatch, seconds_each, admitted):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(queueing, "time", clock)

    async def call(query):
        await asyncio.sleep(0)
        clock.now += seconds_each
        return InferenceResult("m", [])

    async def burst():
        queue = ModelQueue(call, SCORING)
        await queue.ask(InferenceRequest(["a"]))
        # A quiet hour says nothing of the model's pace.
        clock.now += 3600
        await queue.ask(InferenceRequest(["a"]))
        asked = (queue.ask(InferenceRequest(["a"])) for _ in range(60))
        return await asyncio.gather(*asked, return_exceptions=True)

    statuses = Counter(getattr(outcome, "status", 200) for outcome in asyncio.run(burst()))
    assert statuses == Counter({200: admitted, 429: 60 - admitted})


@pytest.fixture(scope="module", params=["int8", "PyTorch"])
def detector(request, tiny_int8):
    return load_detector(str(tiny_int8), exact=request.param == "PyTorch")


def test_a_real_model_pauses_within_one_long_text(detector):
    pauses = count()
    token = ON_PAUSE.set(partial(next, pauses))
    try:
        detector.classifier.predict_logits(["bus " * 20_000])
    finally:
        ON_PAUSE.reset(token)
    assert next(pauses) >= 10


def test_turns_change_no_result(detector, monkeypatch):
    monkeypatch.setattr("components.serving.worker.SECONDS_PER_TURN", 0.002)
    queries = [InferenceRequest(["you idiot " * size + "thank you"]) for size in (3000, 1, 900, 5)]
    worker = ModelWorker(lambda: partial(score_batch, detector))

    async def together():
        return await asyncio.gather(*map(worker, queries))

    for query, answer in zip(queries, asyncio.run(together()), strict=True):
        assert answer.results == [pytest.approx(detector.score(query.texts)[0], abs=2e-4)]


@pytest.mark.parametrize("letters", [1000, 10_000])
def test_explaining_reads_a_bounded_amount_beyond_the_text(detector, letters):
    read = []

    def predict_logits(texts):
        read.extend(texts := list(texts))
        return detector.classifier.predict_logits(texts)

    parts = vars(detector.classifier) | {"tokenizer": detector.classifier.tokenizer}
    counting = SimpleNamespace(**parts, predict_logits=predict_logits)
    flagging = replace(detector, classifier=counting, threshold=0)
    texts = ["ab" * (letters // 2) + " idiot"]
    (verdict,) = with_explanations(flagging, texts, flagging.score(texts))
    assert verdict["words"]
    assert sum(map(len, read)) < 2 * letters + 12_000
