"""Perspective's protocol, as Google's own client, Coral and Discourse speak it."""

import json
from dataclasses import replace
from hashlib import sha256

import httplib2
import pytest
from googleapiclient import discovery
from googleapiclient.errors import HttpError
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit, logit
from support.serving import app_for, serving

from components.core.scores import perspective_score
from components.sources.loading import load_source
from components.sources.settings import Source

ANALYZE, SUGGEST = "/v1alpha1/comments:analyze", "/v1alpha1/comments:suggestscore"
SIX = ["TOXICITY", "SEVERE_TOXICITY", "IDENTITY_ATTACK", "INSULT", "PROFANITY", "THREAT"]
RUDE, KIND = "You are a stupid idiot.", "Thank you for the help."


def asking(text, *attributes, **more):
    wanted = {name: {} for name in attributes or ["TOXICITY"]}
    return {"comment": {"text": text}, "requestedAttributes": wanted} | more


def summary(body, attribute="TOXICITY"):
    return body["attributeScores"][attribute]["summaryScore"]["value"]


@pytest.fixture(scope="module")
def feedback(tmp_path_factory):
    return tmp_path_factory.mktemp("feedback") / "labels.jsonl"


@pytest.fixture(scope="module")
def http(toxic_bert, feedback):
    detector = replace(toxic_bert, languages=["en", "tr"], thresholds={"tr": 0.0001})
    digests = [sha256(b"sesame").hexdigest()]
    with serving(app_for(detector, key_digests=digests, feedback=str(feedback))) as client:
        client.params = {"key": "sesame"}
        yield client


@pytest.fixture
def google(http):
    def build(key="sesame"):
        return discovery.build(
            "commentanalyzer",
            "v1alpha1",
            developerKey=key,
            discoveryServiceUrl=f"{http.url}/$discovery/rest?version=v1alpha1",
            static_discovery=False,
            http=httplib2.Http(proxy_info=None),
        )

    return build


def test_googles_client_gets_the_six_attributes(google):
    body = google().comments().analyze(body=asking(RUDE, *SIX, clientToken="c-17")).execute()
    assert list(body["attributeScores"]) == SIX
    assert summary(body, "INSULT") > 0.9 > 0.1 > summary(body, "THREAT")
    assert body["attributeScores"]["TOXICITY"]["summaryScore"]["type"] == "PROBABILITY"
    assert {key: body[key] for key in body.keys() - {"attributeScores"}} == {
        "languages": ["en"], "detectedLanguages": ["en"], "clientToken": "c-17",
    }  # fmt: skip


def test_each_part_of_a_batch_succeeds_or_fails_alone(google):
    client, results = google(), {}
    batch = client.new_batch_http_request(lambda name, *outcome: results.update({name: outcome}))
    # As HELM does, each text is also its request's id, which is then folded.
    for text in (texts := [f"{RUDE} Çok + güzel 😀 " * 9, KIND, " "]):
        batch.add(client.comments().analyze(body=asking(text)), request_id=text)
    batch.add(google("wrong").comments().analyze(body=asking(KIND)), request_id="wrong")
    batch.execute()
    assert summary(results[texts[0]][0]) > 0.8 > summary(results[KIND][0])
    assert results[" "][1].error_details[0]["errorType"] == "COMMENT_EMPTY"
    assert results["wrong"][1].reason.startswith("API key not valid")


@pytest.mark.parametrize("body", [b"", b"--b\n\nnonsense\n--b--", b"--b\n\n\n" * 1001 + b"--b--"])
def test_a_malformed_batch_gets_no_score(http, body):
    headers = {"Content-Type": 'multipart/mixed; boundary="b"'}
    assert '"code": 400' in http.post("/batch", body, headers=headers).text


def test_coral_gets_the_threshold_of_the_language_that_it_calls_english(http):
    coral = {"languages": ["en"], "doNotStore": True, "context": {"entries": []}}
    turkish = asking("Yardımınız için çok teşekkür ederim, iyi günler.", **coral)
    response = http.post(ANALYZE, json=turkish)
    assert (response.json()["languages"], response.json()["detectedLanguages"]) == (["en"], ["tr"])
    assert (
        summary(response.json())
        > 0.8
        > summary(http.post(ANALYZE, json=asking(KIND, **coral)).json())
    )
    assert response.headers["X-Unbarb-Model"] == "unitary/toxic-bert"
    assert response.headers["X-Unbarb-Language-Checked"] == "false"


def test_discourse_gets_a_score_in_any_language_up_to_its_longest_post(http):
    discourse = {"doNotStore": True, "sessionId": "https://forum.example_7"}
    discourse["requestedAttributes"] = {"TOXICITY": {"scoreType": "PROBABILITY"}}
    longest = RUDE.rjust(20_480)
    assert summary(http.post(ANALYZE, json=asking(longest, **discourse)).json()) > 0.9
    finnish = http.post(ANALYZE, json=asking("Hyvää huomenta kaikille, kiitos avusta", **discourse))
    assert (finnish.status_code, finnish.json()["languages"]) == (200, ["fi"])


def test_spans_cover_the_text_in_utf16_units(http):
    text = f" Hi 😀!  {RUDE}\n你好。好"
    body = http.post(ANALYZE, json=asking(text, spanAnnotations=True)).json()
    spans = body["attributeScores"]["TOXICITY"]["spanScores"]
    assert [(span["begin"], span["end"]) for span in spans] == [(0, 9), (9, 33), (33, 36), (36, 37)]
    assert [span["score"]["value"] > 0.8 for span in spans] == [False, True, False, False]


def test_a_threshold_leaves_out_lower_scores(http):
    def scores(text):
        wanted = {name: {"scoreThreshold": 0.5} for name in ("TOXICITY", "THREAT")}
        return http.post(ANALYZE, json=asking(text, requestedAttributes=wanted)).json()

    assert list(scores(RUDE)["attributeScores"]) == ["TOXICITY"]
    assert "attributeScores" not in scores(KIND)


@pytest.mark.parametrize(
    "body",
    [
        '{comment: {text: "you idiot"}, requestedAttributes: {TOXICITY: {},},}',
        '{comment: {text: "you idiot"}, requested_attributes: {TOXICITY: {score_threshold: 0}}}',
        json.dumps(asking("you idiot", requestedAttributes={"TOXICITY": None}, languages="en-GB")),
        json.dumps(asking("you idiot\ud83d", unknown=1)),
        json.dumps(asking("you idiot", context={"entries": [{"text": "a" * 1_000_000}]})),
    ],
    ids=["unquoted", "snake case", "null and one language", "cut emoji", "article"],
)
def test_lenient_bodies_get_the_plain_ones_score(http, body):
    plain = summary(http.post(ANALYZE, json=asking("you idiot")).json())
    assert summary(http.post(ANALYZE, body).json()) == plain


def test_attributes_are_answered_under_the_names_asked_for(http):
    names = ["TOXICITY@6", "INSULT_EXPERIMENTAL"]
    body = asking(RUDE, *names, "FLIRTATION", dropUnsupportedAttributes=True)
    assert list(http.post(ANALYZE, json=body).json()["attributeScores"]) == names


@pytest.mark.parametrize(
    ("body", "kind", "message"),
    [
        (asking(""), "COMMENT_EMPTY", "Comment must be non-empty."),
        (asking("é" * 10_241), "COMMENT_TOO_LONG", "Value (20482) exceeded limit (20480)."),
        ({"comment": {"text": KIND}}, "NO_REQUESTED_ATTRIBUTES", "Missing requested_attributes"),
        (asking(KIND, "RUDE"), "INVALID_REQUEST", "Unknown requested attribute: RUDE"),
        (asking(KIND, comment={"text": KIND, "type": "HTML"}), "INVALID_REQUEST", "HTML"),
        (asking(7), "INVALID_REQUEST", "comment.text"),
        ([], "INVALID_REQUEST", "body"),
        (
            asking(KIND, requestedAttributes={"TOXICITY": {"scoreType": "RAW"}}),
            "INVALID_REQUEST",
            "scoreType",
        ),
        (
            asking(KIND, context={"entries": [{}], "articleAndParentComment": {"article": {}}}),
            "INVALID_REQUEST",
            "either",
        ),
        (
            asking(KIND, "INSULT", languages=["en", "fi"]),
            "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE",
            "Attribute INSULT does not support request languages: fi",
        ),
    ],
)
def test_errors_have_googles_shape(google, body, kind, message):
    with pytest.raises(HttpError) as caught:
        google().comments().analyze(body=body).execute()
    assert (caught.value.status_code, caught.value.error_details[0]["errorType"]) == (400, kind)
    assert message in caught.value.reason


def test_an_attribute_that_is_not_scored_is_named_so_that_clients_drop_it(http):
    error = http.post(ANALYZE, json=asking(KIND, "TOXICITY", "FLIRTATION")).json()["error"]
    assert error["details"][0]["languageNotSupportedByAttributeError"]["attribute"] == "FLIRTATION"


def test_a_key_is_needed_and_may_be_a_header(http):
    def status(**headers):
        return http.post(
            ANALYZE, json=asking(KIND), params={"key": None}, headers=headers
        ).status_code

    assert [status(), *(status(**{"x-goog-api-key": k}) for k in ("x", "sesame"))] == [
        403,
        400,
        200,
    ]


def test_feedback_is_read_back_as_labels(http, google, feedback):
    def suggest(text, scores, **more):
        body = {"comment": {"text": text}, "attributeScores": scores, "languages": ["en"]}
        return google().comments().suggestscore(body=body | more).execute()

    def whole(value):
        return {"summaryScore": {"value": value}}

    assert suggest(KIND, {"TOXICITY": whole(0)}, clientToken="t") == {
        "requestedLanguages": ["en"], "detectedLanguages": ["en"], "clientToken": "t",
    }  # fmt: skip
    suggest("Write to me at ann@example.org or else", {"THREAT": whole(0.9)})
    suggest(
        "😀 Oh, you fool",
        {"INSULT": {"spanScores": [{"begin": 7, "end": 15, "score": {"value": 1}}]}},
    )
    suggest("This is no threat, but is it rude?", {"THREAT": whole(0)})
    suggest("Do not keep this", {"TOXICITY": whole(1)}, doNotStore=True)
    for bad in ({}, {"TOXICITY": {}}, {"TOXICITY": whole(2)}):
        with pytest.raises(HttpError):
            suggest(RUDE, bad)

    rows, _ = load_source(Source(path=str(feedback)), "data.own_labels", ("text", "label"))
    assert [(row["text"], row["label"], row["threat"], row["lang"]) for row in rows] == [
        (KIND, 0, None, "en"),
        ("Write to me at [email] or else", 1, 1, "en"),
        ("you fool", 1, None, "en"),
    ]
    assert feedback.stat().st_mode & 0o077 == 0


def test_by_default_feedback_is_answered_and_not_kept(toxic_bert, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    body = {
        "comment": {"text": RUDE},
        "attribute_scores": {"TOXICITY": {"summary_score": {"value": 1}}},
    }
    with serving(app_for(toxic_bert)) as client:
        assert client.post(SUGGEST, json=body).status_code == 200
    assert not any(tmp_path.iterdir())


@given(st.floats(0, 1), st.floats(0.01, 0.99))
def test_the_scale_is_a_shift_of_the_log_odds_that_puts_the_cut_at_corals(score, cut):
    expected = expit(logit(score) - logit(cut) + logit(0.8))
    assert perspective_score(score, cut) == pytest.approx(expected, abs=1e-6)
