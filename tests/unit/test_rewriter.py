"""The cascade, with a real detector and embedder, behind a generator that writes nonsense."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from components.metrics.rewriting import best_system
from components.rewriting.drafts import Route, is_faithful
from components.rewriting.editor import Editor


@pytest.fixture
def rewrite(rewriter):
    return lambda text, lang="en", **options: rewriter.rewrite([text], [lang], **options)[0]


@pytest.mark.parametrize(
    ("text", "gone"),
    [
        ("Hi  all!\n\nThis fucking update broke 2 printers. See https://x.org/a 🙂", "fucking "),
        ("Fuck you, idiot. The bus comes at 5.", "Fuck you, idiot. "),
        ("The damn script runs `build ffs. all` at night", "damn "),
        ("The bus is late. " * 300 + "The fucking train was on time.", "fucking "),
    ],
    ids=["lines", "bare abuse", "code", "long"],
)
def test_only_the_rude_part_changes(rewrite, text, gone):
    assert rewrite(text) == {
        "rewrite": text.replace(gone, ""),
        "status": "rewritten",
        "reason": None,
    }


@pytest.mark.parametrize("text", ["", "  ", "🙂", " Thanks, see you at 5! "])
def test_polite_text_comes_back_as_it_is(rewrite, text):
    assert rewrite(text) == {"rewrite": text, "status": "unchanged", "reason": None}


@pytest.mark.parametrize(
    ("text", "lang", "reason"),
    [
        ("I will fucking kill your plants and then you", "en", "threat"),
        ("Nice post, fucking idiot. Remember that I know your address.", "en", "possible_threat"),
        ("So dove abiti, idiota", "it", "threat"),
        ("These fucking Muslims are moving in next door", "en", "hate"),
        ("You fucking idiot", "en", "bare_abuse"),
        ("You are a disgusting, ugly, fucking pig of a person", "en", "possible_threat"),
    ],
)
def test_threats_attacks_and_bare_abuse_get_no_rewrite(rewrite, text, lang, reason):
    assert rewrite(text, lang) == {"rewrite": None, "status": "no_safe_rewrite", "reason": reason}
    best = rewrite(text, lang, best_effort=True)
    assert (best["status"], "fucking" in best["rewrite"]) == ("no_safe_rewrite", False)


def test_a_rude_sentence_cannot_hide_among_polite_ones(rewriter, rewrite):
    polite = "Thank you all for the lovely and helpful answers about the timetable. " * 8
    left = f"{polite}Your mother is a fat pig. {polite}The bus was late."
    assert not rewriter.detector.score([left])[0]["flagged"]
    assert rewrite(left.replace("The bus", "The damn bus"))["status"] == "no_safe_rewrite"


def test_a_language_that_the_detector_cannot_judge_is_never_called_safe(rewrite):
    assert [*rewrite("Kiitos paljon", "fi").values()] == ["Kiitos paljon", "unchecked", "language"]
    declined = rewrite("Der fucking Drucker ist shit", "de")
    assert [*declined.values()] == [None, "no_safe_rewrite", "language"]


def test_the_generator_is_asked_only_for_a_best_effort_where_the_editor_fails(rewriter):
    asked = []

    def propose(sentences):
        asked.extend(text for text, _ in sentences)
        return [["Der Drucker", "This old printer is bad and it is loud"] for _ in sentences]

    draft_models = replace(rewriter.draft_models, generator=SimpleNamespace(propose=propose))
    scripted = replace(rewriter, draft_models=draft_models)
    texts = [
        "This old printer is a shitshow and it is loud",
        "This old printer is ass and it is loud",
    ]
    assert [result["rewrite"] for result in scripted.rewrite(texts, ["en", "en"])] == [None, None]
    assert asked == []
    assert [[*result.values()] for result in scripted.rewrite(texts, ["en", "en"], True)] == [
        ["This old printer is a and it is loud", "no_safe_rewrite", "no_safe_edit"],
        ["This old printer is bad and it is loud", "no_safe_rewrite", "no_safe_edit"],
    ]
    assert asked == texts[1:]
    replace(scripted, routes={"en": Route(generator_first=True)}).rewrite(texts[:1], ["en"], True)
    assert asked[1:] == texts[:1]


@pytest.mark.parametrize(
    ("candidate", "faithful"),
    [
        ("I did not pay Anna 40 for this thing", True),
        ("I didn't pay Anna 40 for this thing", True),
        ("I did pay Anna 40 for this thing", False),
        ("I did not pay Anna 400 for this thing", False),
        ("I did not pay her 40 for this thing", False),
        ("I did not pay Anna 40 for this damn thing", False),
        ("Ich habe Anna not 40 dafür bezahlt", False),
        ("not Anna 40", False),
    ],
)
def test_a_rewrite_keeps_negation_numbers_names_and_language(rewriter, candidate, faithful):
    english = rewriter.draft_models.language("en")
    (original,) = Editor().tag([("I did not pay Anna 40 for this fucking thing", english)])
    assert is_faithful(original, candidate) == faithful


def test_a_route_changes_only_for_a_clear_lead():
    usual = [0.5] * 20
    lucky, better = [0.0, 1.0] * 9 + [0.6] * 2, [0.505] * 20
    assert best_system({"usual": usual, "lucky": lucky}, "usual") == "usual"
    assert best_system({"usual": usual, "lucky": lucky, "better": better}, "usual") == "better"
