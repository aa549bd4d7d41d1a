"""Units, alignment, replacements and the tagger."""

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from components.rewriting.editor import (
    Editor,
    Replacements,
    load_editor,
    replacement_table,
    save_replacements,
)
from components.rewriting.edits import delete_words, keys_of, spaced_like, units_of
from components.rewriting.sentence import KEPT, SENTENCE, RewritingLanguage, Sentence
from components.rewriting.settings import EditorSettings
from components.rewriting.tagger import TaggerObjective, align_pairs
from components.rewriting.textdetox import delete_baseline
from components.training.optimisation import Optimisation

RUDE = frozenset({"idiot", "白痴"})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Idiot, read the manual.", "Read the manual."),
        ("Read it, idiot, and reply", "Read it, and reply"),
        ("It is idiot-proof, IDIOT!", "It is idiot-proof!"),
        ("Fine. Idiot, read it", "Fine. Read it"),
        ("Fine!Idiot, read it", "Fine!Read it"),
        ("late again idiot :( sorry", "late again :( sorry"),
        ("Idiot https://a.org/idiot @idiot `白痴`", "https://a.org/idiot @idiot `白痴`"),
        ("你这个白痴快走", "你这个快走"),
    ],
)
def test_deleting_leaves_the_rest_as_typed(text, expected):
    assert delete_words(text, RUDE) == expected


@given(
    st.lists(st.sampled_from(["idiot", "Bus", "5", "@me", "走", " ", " ", ",", ".", "\n", "🙂"]))
)
def test_deleting_loses_and_joins_no_other_word(parts):
    text = "".join(parts)
    left = delete_words(text, RUDE)
    others = [key for key in keys_of(text) if key != "idiot"]
    assert "".join(keys_of(left)) == "".join(others)
    assert [left.count(mark) for mark in "🙂\n"] == [text.count(mark) for mark in "🙂\n"]


def test_the_baseline_is_the_shared_tasks():
    assert delete_baseline("You  IDIOT and idiot, go", "en", RUDE) == "You and idiot, go"
    assert delete_baseline("你这个白痴快走", "zh", RUDE) == "你这个快走"


@given(st.text("ab.! \n\t…。`"))
def test_sentences_cover_every_visible_character(text):
    assert not SENTENCE.sub("", text).strip()


def test_sentences_end_in_any_script_and_not_inside_code():
    assert SENTENCE.findall("你好。走！ Run `a. b` now! ok") == [
        "你好。",
        "走！",
        "Run `a. b` now!",
        "ok",
    ]


def pairs(*sides, lang="en"):
    return [{"toxic": toxic, "neutral": neutral, "lang": lang} for toxic, neutral in sides]


def test_tags_are_shares_over_the_rewrites_and_mended_spelling_stays():
    rude = "i don 't like this shit busses"
    (row,) = align_pairs(
        pairs((rude, "I don't like this bad buses."), (rude, "i don 't like this busses"))
    )
    assert row["tags"] == [*[KEPT] * 5, [0, 0.5, 0.5], KEPT]
    (row,) = align_pairs(pairs(("你这个白痴快走", "你快走"), lang="zh"))
    assert row["changes"] == [["这个白痴", ""]]


def test_a_replacement_needs_two_sentences_and_carries_to_other_forms():
    changes = [
        ["задолбали", "надоели"],
        ["задолбал", "надоели"],
        ["урод", "иван"],
        ["фигня", "бред"],
    ]
    table = replacement_table([{"changes": [c]} for c in changes + changes[3:]], "бред".__ne__)
    find = Replacements(table).find
    assert [find(old, bool) for old in ("задолбала", "урод", "фигня", "автобус")] == [
        "надоели", "", "", "",
    ]  # fmt: skip


def test_a_tagger_that_blames_everything_spares_what_carries_the_meaning(wordlists):
    text = "so I told Anna not to pay 40 to Muslims at https://a.org/b or `c d`"
    units = units_of(text)
    language = RewritingLanguage("en", wordlists["en"])
    sentence = Sentence(text, language, units, [[0.25, 0.75, 0]] * len(units))
    assert Editor().edit(sentence, 0.5) == "Anna not 40 Muslims https://a.org/b `c d`"


def test_a_trained_editor_deletes_and_replaces_in_text_of_any_length(tiny, wordlists, tmp_path):
    things = ["bus", "train", "printer", "update"]
    english = pairs(*((f"the frakking {t} is gorram", f"the {t} is late") for t in things))
    rows = list(align_pairs(english + pairs(("这个蠢货车晚了", "这个车晚了"), lang="zh")))
    torch.manual_seed(0)
    settings = EditorSettings(model=tiny.encoder, steps=40, spelling_learning_rate=0.3)
    objective = TaggerObjective(settings)
    optimisation = Optimisation(objective, settings)
    for _ in range(settings.steps):
        optimisation.step(objective, {"given": rows, "polite": [{"text": "the bus is late"}]})
    objective.export(tmp_path)
    save_replacements(tmp_path, {"en": replacement_table(rows, bool)})

    editor = load_editor(tmp_path)
    texts = {
        "The  FRAKKING bus is gorram :)": "The  bus is late :)",
        "这个蠢货车晚了!": "这个车晚了!",
    }
    texts |= {"the bus is " * 99 + "frakking late": "the bus is " * 99 + "late", "": ""}
    sentences = editor.tag([(text, RewritingLanguage("en", wordlists["en"])) for text in texts])
    assert [editor.edit(sentence, 0.8) for sentence in sentences] == list(texts.values())


@pytest.mark.parametrize(
    ("original", "written", "expected"),
    [
        ("At 5, you idiot.", "At 5 , yes .5 times .", "At 5, yes .5 times."),
        ("at 5 , you idiot .", "at 5 .", "at 5 ."),
    ],
)
def test_a_generator_spaces_its_stops_as_the_writer_did(original, written, expected):
    assert spaced_like(original, written) == expected


def test_the_tagger_trains_on_no_more_tokens_than_its_setting(tiny):
    objective, widths = TaggerObjective(EditorSettings(model=tiny.encoder, max_tokens=8)), []
    objective.tagger.model.register_forward_hook(
        lambda *call: widths.append(call[2].logits.size(1))
    )
    objective({"polite": [{"text": "the bus is late " * 5}]})
    assert widths == [8]
