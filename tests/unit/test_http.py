"""Our own routes and OpenAI's, and what guards them all."""

from dataclasses import replace
from functools import partial
from hashlib import sha256
from types import SimpleNamespace

import openai
import pytest
from openai.types import ModerationCreateResponse
from prometheus_client.parser import text_string_to_metric_families
from starlette.testclient import TestClient
from support.serving import app_for, serving

from components.serving.own_routes import Rewrites, Scores
from components.serving.protocol import InferenceRequest
from components.serving.replica import score_batch
from components.serving.worker import isolating_failures

RUDE, KIND = "The bus is late, you stupid idiot.", "Thank you for the help."


@pytest.fixture(scope="module")
def http(toxic_bert, rewriter):
    app = app_for(toxic_bert, rewriter, key_digests=[sha256(b"sesame").hexdigest()])
    with serving(app) as client:
        client.headers["Authorization"] = "Bearer sesame"
        yield client


@pytest.fixture
def moderations(http):
    def client(key="sesame"):
        plain = openai.DefaultHttpxClient(trust_env=False)
        return openai.OpenAI(base_url=f"{http.url}/v1", api_key=key, http_client=plain).moderations

    return client


def test_scores_name_the_model_and_the_words_at_fault(http):
    body = http.post(
        "/v1/score", json={"texts": [f"😀 Hello. {RUDE}", KIND, ""], "explain": True}
    ).json()
    assert Scores.model_validate(body).model_dump(exclude_unset=True) == body
    assert body["model"] == "unitary/toxic-bert"
    assert [[tuple(word.values()) for word in result["words"]] for result in body["results"]] == [
        [("stupid", 30, 36), ("idiot", 37, 42)], [], [],
    ]  # fmt: skip


def test_a_rewrite_can_come_as_a_diff(http):
    texts = ["The damn bus is late", "I will kill you, you idiot"]
    body = http.post("/v1/rewrite", json={"texts": texts, "lang": "en", "diff": True}).json()
    assert Rewrites.model_validate(body).model_dump() == body
    assert [tuple(piece.values()) for piece in body["results"][0]["diff"]] == [
        ("kept", "The"), ("deleted", " damn"), ("kept", " bus is late"),
    ]  # fmt: skip
    assert body["results"][1] == {
        "rewrite": None, "status": "no_safe_rewrite", "reason": "threat", "diff": None,
    }  # fmt: skip


def test_openais_sdk_gets_a_valid_answer_that_shows_what_was_not_scored(moderations):
    raw = moderations().with_raw_response.create(input=[RUDE, KIND, "I will kill you", ""])
    results = ModerationCreateResponse.model_validate_json(raw.text, strict=True).results
    assert [result.flagged for result in results] == [True, False, True, False]
    assert [r.categories.harassment_threatening for r in results] == [False, False, True, False]
    applied = results[0].category_applied_input_types.model_dump(by_alias=True)
    assert len(applied) == 13
    assert {name for name in applied if applied[name]} == {
        "harassment", "harassment/threatening", "hate",
    }  # fmt: skip


def test_openais_parts_are_one_text_and_its_errors_are_its_own(moderations):
    parts = [{"type": "text", "text": text} for text in (KIND, RUDE)]
    assert [result.flagged for result in moderations().create(input=parts).results] == [True]
    with pytest.raises(openai.BadRequestError, match="images"):
        moderations().create(input=[{"type": "image_url", "image_url": {"url": "data:,"}}])
    with pytest.raises(openai.AuthenticationError) as caught:
        moderations("wrong").create(input=KIND)
    assert caught.value.code == "invalid_api_key"


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b'{"texts": "one"}', 400, "texts: Input should be a valid list"),
        (b'{"texts": ["a", null]}', 400, "texts.1"),
        (b'{"texts": [], "\\ud83d": 1}', 400, "Input"),
        (b'{"texts": [' + b'"a",' * 256 + b'"a"]}', 400, "256"),
        (b'{"texts": ["' + b"a" * 100_001 + b'"]}', 400, "100,000"),
        (b'{"texts": ["\xff"]}', 400, "body"),
        (b"[" * 100_000, 400, "body"),
        (b"", 400, "body"),
        (iter([b" " * 100_000] * 11), 413, "1,000,000"),
    ],
    ids=range(9),
)
def test_a_bad_body_is_refused_with_its_cause(http, body, status, cause):
    response = http.post("/v1/score", body)
    assert (response.status_code, cause in response.json()["detail"]) == (status, True)


def test_only_the_page_the_docs_and_the_health_check_need_no_key(http):
    def status(path):
        return http.get(path, headers={"Authorization": None}).status_code

    assert [status(p) for p in ("/", "/docs", "/openapi.json", "/healthz")] == [200] * 4
    assert [status(p) for p in ("/metrics", "/v1/score", "/%761/rewrite")] == [401] * 3


def test_without_keys_it_answers_only_on_loopback_and_not_to_other_sites(toxic_bert):
    def status(host, **headers):
        # In memory: the host is only what the application is told.
        client = TestClient(app_for(toxic_bert, key_digests=[]), base_url=f"http://{host}")
        return client.post("/v1/score", json={"texts": []}, headers=headers).status_code

    assert [status("127.0.0.1"), status("192.0.2.7")] == [200, 403]
    assert status("127.0.0.1", **{"Sec-Fetch-Site": "cross-site"}) == 403


def test_metrics_count_requests_and_hold_nothing_that_a_client_wrote(toxic_bert):
    with serving(app_for(toxic_bert)) as client:
        client.post("/v1/score?key=secret", json={"texts": ["secret"]})
        client.get("/secret")
        assert "no rewriter" in client.post("/v1/rewrite", json={"texts": []}).json()["detail"]
        text = client.get("/metrics").text
    samples = [s for family in text_string_to_metric_families(text) for s in family.samples]
    counts = {
        (s.labels["route"], s.labels["status"]): s.value
        for s in samples
        if s.name == "unbarb_requests_total"
    }
    assert counts == {("/v1/score", "200"): 1, ("other", "404"): 1, ("/v1/rewrite", "404"): 1}
    assert "secret" not in text


def test_a_failure_is_no_score_fails_alone_and_logs_no_text(toxic_bert, caplog):
    def predict_logits(texts):
        texts = list(texts)
        if poisoned := [text for text in texts if "secret" in text]:
            raise ValueError(poisoned)
        return toxic_bert.classifier.predict_logits(texts)

    parts = vars(toxic_bert.classifier)
    faulty = replace(toxic_bert, classifier=SimpleNamespace(**parts, predict_logits=predict_logits))
    texts = [RUDE, "a secret comment", KIND]
    first, failed, last = isolating_failures(
        partial(score_batch, faulty), [InferenceRequest([t]) for t in texts]
    )
    assert (first.results[0]["flagged"], failed, last.results[0]["flagged"]) == (True, None, False)
    with serving(app_for(faulty)) as client:
        body = {"comment": {"text": texts[1]}, "requestedAttributes": {"TOXICITY": {}}}
        response = client.post("/v1alpha1/comments:analyze", json=body)
    assert (response.status_code, list(response.json())) == (500, ["error"])
    assert ("ValueError" in caplog.text, "secret comment" in caplog.text) == (True, False)


def test_the_reference_lists_the_statuses_that_are_answered(http):
    paths = http.get("/openapi.json").json()["paths"]
    assert not any("422" in own["responses"] for path in paths.values() for own in path.values())
    answered = [
        http.post("/v1/score", json={"texts": 1}),
        http.post("/v1/score", json={"texts": []}, headers={"Authorization": None}),
        http.post("/v1/score", b" " * 1_000_001),
    ]
    statuses = {str(response.status_code) for response in answered} | {"200", "429", "503"}
    assert len(statuses) == 6
    assert statuses <= paths["/v1/score"]["post"]["responses"].keys()
