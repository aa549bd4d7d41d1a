import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.detection.detector import Detector
from components.detection.loading import load_classifier
from components.rewriting.checks import is_faithful
from components.rewriting.deletion import delete_words
from components.rewriting.generator import Generator
from components.rewriting.rewriter import SENTENCE, Rewriter


@pytest.fixture(scope="module")
def rewrite(tiny, wordlists):
    """A real detector, behind a generator that writes nonsense."""
    detector = Detector(load_classifier("unitary/toxic-bert"), 0.5, ["en"])
    rewriter = Rewriter(detector, Generator(tiny.seq2seq, "", 64, 2), ["en"], wordlists)
    return lambda text, lang="en", **options: rewriter.rewrite([text], [lang], **options)[0]


def test_only_the_rude_sentence_changes(rewrite):
    text = "Hi  all!\n\nThis fucking update broke 2 printers. See https://x.org/a 🙂"
    assert rewrite(text) == {"rewrite": text.replace("fucking ", ""), "status": "rewritten"}


@pytest.mark.parametrize(
    "text",
    [
        "I will fucking kill your plants and then you",
        "These fucking Muslims are moving in next door",
        "You fucking idiot",
        "You are a disgusting, ugly, fucking pig of a person",
    ],
)
def test_threats_attacks_and_bare_abuse_get_no_rewrite(rewrite, text):
    assert rewrite(text) == {"rewrite": None, "status": "no_safe_rewrite"}
    best = rewrite(text, best_effort=True)
    assert (best["status"], "fucking" in best["rewrite"]) == ("no_safe_rewrite", False)


def test_a_language_that_the_detector_cannot_judge_is_never_called_safe(rewrite):
    assert rewrite("Kiitos paljon", "fi") == {"rewrite": "Kiitos paljon", "status": "unchecked"}
    assert rewrite("Der fucking Drucker ist shit", "de")["status"] == "no_safe_rewrite"


@pytest.mark.parametrize(
    ("candidate", "faithful"),
    [
        ("I did not pay 40 for this thing", True),
        ("I did pay 40 for this thing", False),
        ("I did not pay 400 for this thing", False),
        ("I did not pay 40 for this damn thing", False),
        ("Ich habe not 40 dafür bezahlt", False),
        ("not 40", False),
    ],
)
def test_a_rewrite_keeps_negation_numbers_and_language(candidate, faithful, wordlists):
    original = "I did not pay 40 for this fucking thing"
    assert is_faithful(original, candidate, wordlists["en"]) == faithful


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Idiot, read the manual.", "Read the manual."),
        ("Read it, idiot, and reply", "Read it, and reply"),
        ("It is idiot-proof, IDIOT!", "It is idiot-proof!"),
        ("你这个白痴快走", "你这个快走"),
    ],
)
def test_deleting_leaves_the_rest_as_typed(text, expected):
    assert delete_words(text, {"idiot", "白痴"}) == expected


@given(st.text("ab.! \n\t…"))
def test_sentences_cover_every_visible_character(text):
    assert not SENTENCE.sub("", text).strip()
