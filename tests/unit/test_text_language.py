"""One rule for a stated language, and one for a guess, on every interface."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from starlette.testclient import TestClient
from support.files import command, saved
from support.serving import app_for

import unbarb
from components.config import load_config
from components.detection.detector import load_detector
from components.files.read import read_rows
from components.sources.loading import load_source
from components.sources.settings import Source
from components.text.languages import guess_language, language_code
from components.text.words import fold

KNOWN = ["de", "en", "es", "it", "ru", "tr"]
TURKISH = "Bugün hava çok güzel, hep birlikte dışarı çıkalım."
MISSING = ["NA", "nan", "NaN", "<NA>", "#N/A", "NaT", "nil", "unk", "na_NA", "zxx", "auto", " "]
NO_LANGUAGE = [*MISSING, "klingonish", "\ud800", "x" * 100_001, 7, ["en"], None]
ANALYZE = "/v1alpha1/comments:analyze"


@pytest.fixture(scope="module")
def detector(tiny):
    return replace(load_detector(tiny.classifier), languages=KNOWN, checked=KNOWN)


def client(app):
    return TestClient(app, "http://127.0.0.1")


def marks(results):
    return [(result["language_code"], result["language_checked"]) for result in results]


@pytest.mark.parametrize(
    "text",
    [
        "vai tomar no cu",
        "vai tomar no cu https://example.org/this/is/what/they/think/about/you",
        "vai se foder",
        "tu es un idiot",
        "esti un idiot",
        "ти дурак",
        "ok",
        "<blockquote>lol</blockquote>",
    ],
)
def test_a_doubtful_guess_is_never_checked(detector, text):
    assert not detector.language(text, None).is_sure
    assert detector.score([text])[0]["language_checked"] is False


def test_a_plain_short_sentence_is_checked(detector):
    sentences = {
        "de": "Du bist ein Idiot.",
        "en": "The damn bus is late.",
        "es": "Muchas gracias por la ayuda.",
        "it": "Grazie mille, buona giornata!",
        "ru": "Большое спасибо, хорошего дня!",
        "tr": "Sen bir aptalsın.",
    }
    assert marks(detector.score([*sentences.values()])) == [(code, True) for code in sentences]


def test_a_guess_favours_the_models_languages_and_a_stated_one_goes_before_it(detector):
    assert detector.language("vai tomar no cu", None) == ("es", False, "pt")
    assert detector.language("vai tomar no cu", None, also=["pt"]) == ("pt", False, "pt")
    assert detector.language("vai tomar no cu", "Italian") == ("it", True, "pt")
    assert detector.language("!!!", None) == (None, False, None)


def test_a_dialect_casts_no_doubt_on_its_language():
    assert guess_language("انت فين يا صاحبي", ["ar"])[:2] == ("ar", True)


@given(st.text(st.characters(), max_size=12) | st.text("anl-_(, \ud800\0", max_size=6))
def test_any_value_gives_a_plain_code_or_none(value):
    code = language_code(value)
    assert code is None or (code.isascii() and code.islower() and len(code) <= 3)


def test_in_a_file_what_is_no_language_is_not_stated(tiny, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [{"text": TURKISH, "lang": value} for value in NO_LANGUAGE * 2]
    saved(tmp_path, "a.json", json.dumps(rows))
    command("init", "a.json")
    mine = load_config("unbarb.yaml").data.unlabelled["mine"]
    for source in (mine, Source(path="a.json")):
        found, dropped = load_source(source, "mine", ("text",))
        assert ([row["lang"] for row in found], dropped) == (["tr"] * len(rows), {})
    command("score", "a.json", "--model", tiny.classifier, "-o", "b.jsonl")
    assert [row["language_code"] for row in read_rows("b.jsonl")] == ["tr"] * len(rows)
    said = command("review", "a.json", "--model", tiny.classifier, "-o", "sheet.csv")
    assert f"Wrote {len(rows)} questions" in said


def test_in_a_call_what_is_no_language_is_not_stated(tiny, detector):
    http, model = client(app_for(detector)), unbarb.load(tiny.classifier)
    comment = {"comment": {"text": TURKISH}}
    scores = {"TOXICITY": {"summaryScore": {"value": 1}}}

    def post(path, **body):
        response = http.post(path, content=json.dumps(body))
        assert response.status_code == 200, response.text
        return response.json()

    for value in [*NO_LANGUAGE, float("nan")]:
        assert model.score([TURKISH], value)[0]["language_code"] == "tr"
        assert marks(post("/v1/score", texts=[TURKISH], lang=value)["results"]) == [("tr", True)]
        asked = post(ANALYZE, **comment, languages=[value], requestedAttributes={"TOXICITY": {}})
        assert asked["languages"] == ["tr"]
        suggested = post(
            "/v1alpha1/comments:suggestscore", **comment, languages=[value], attributeScores=scores
        )
        assert suggested == {"detectedLanguages": ["tr"]}
    cut = post(ANALYZE, **comment, languages=["tr-\ud800"], requestedAttributes={"TOXICITY": {}})
    assert cut["detectedLanguages"] == ["tr"]


def test_perspective_takes_no_guess_for_a_stated_language(detector, tmp_path):
    http = client(app_for(detector, feedback=str(tmp_path / "kept.jsonl")))
    for text, is_checked in (("vai tomar no cu", "false"), (TURKISH, "true")):
        body = {"comment": {"text": text}, "languages": ["en"]}
        asked = http.post(ANALYZE, json=body | {"requestedAttributes": {"TOXICITY": {}}})
        assert asked.headers["X-Unbarb-Language-Checked"] == is_checked
        for value in (1, 0):
            scores = {"attributeScores": {"TOXICITY": {"summaryScore": {"value": value}}}}
            http.post("/v1alpha1/comments:suggestscore", json=body | scores)
    kept = [(row["lang"], row["label"]) for row in read_rows(str(tmp_path / "kept.jsonl"))]
    assert kept == [(None, 1), (None, 0), ("tr", 1), ("tr", 0)]


def test_the_option_is_for_the_rows_that_state_no_language(tiny, tmp_path):
    file = saved(tmp_path, "a.csv", "text,lang\nvai tomar no cu,\nciao,it\nvai,NA\n")
    score = ["score", file, "--model", tiny.classifier, "-o", tmp_path / "b.jsonl", "--lang"]
    command(*score, "Portuguese")
    found = [row["language_code"] for row in read_rows(str(tmp_path / "b.jsonl"))]
    assert found == ["pt", "it", "pt"]
    for name in ("score", "rewrite", "review"):
        said = command(name, file, "--model", "unused", "--lang", "klingonish", status=1)
        assert "'klingonish' is not a language" in said


def test_a_sources_short_rows_go_with_its_main_language(tmp_path):
    texts = [TURKISH] * 20 + ["Sağ ol", "ok", "Thank you very much for the help", "!!!"]
    source = Source(path=saved(tmp_path, "a.txt", "\n".join(texts)))
    rows, _ = load_source(source, "a", ("text",))
    assert [row["lang"] for row in rows[-4:]] == ["tr", "tr", "en", "und"]


def test_a_review_in_one_language_takes_the_doubtful_comments_too(tiny, tmp_path):
    texts = ["vai tomar no cu", "Obrigado pela ajuda, você é muito gentil.", TURKISH]
    file, sheet = saved(tmp_path, "a.txt", "\n".join(texts)), str(tmp_path / "sheet.csv")
    command("review", file, "--model", tiny.classifier, "-o", sheet, "--lang", "pt")
    assert {row["comment"] for row in read_rows(sheet)} == {*texts[:2]}


@given(st.text("\u0301\u0316\u0334\u0f73\uff9e", min_size=31, max_size=90))
def test_marks_beyond_thirty_on_one_letter_are_ignored(marks):
    assert fold(f"A{marks} B") == fold(f"a{marks[:30]}") + " b"
