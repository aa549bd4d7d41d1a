"""An LLM teaches a toy detector a language that has no word list and no phrasebook."""

import json
import random
import shutil
from contextlib import chdir
from types import SimpleNamespace

import pytest
from support.commands import UNBARB, record, succeed
from support.rating import PLAIN, rating_script, texts_asked
from support.servers import serving
from support.tiny_models import quickstart_overrides

import unbarb
from components.core.errors import UserError
from components.storage.yaml import read_yaml

RUDE, MISJUDGED = "pöljäke", "lapanen"
ROWS, BUDGET = 400, 300
DRAFT = "data/phrasebooks/fi/phrasebook.yaml"


def answer(text):
    words = [word for word in (RUDE, MISJUDGED) if word in text]
    return {"rating": 8, "kinds": ["insult"], "words": words} if words else {"rating": 0}


@pytest.fixture(scope="module")
def forum(tiny, tmp_path_factory):
    """Rated with one row skipped. Then the draft is edited, and the same command runs again."""
    folder, chooser = tmp_path_factory.mktemp("rated"), random.Random(0)
    ends = [*[RUDE] * 10, MISJUDGED, *["ann@example.org"] * 2, *[""] * 27]
    texts = (" ".join([*chooser.sample(PLAIN, 6), ends[n % 40]]) for n in range(ROWS))
    (folder / "forum.txt").write_text("\n".join(texts))
    (folder / "rules.md").write_text("No <b>mittens</b>.")
    skipped = []

    def skipping_once(text):
        return answer(text) if skipped else skipped.append(text)

    with serving(rating_script(skipping_once)) as llm, chdir(folder):
        changes = [*quickstart_overrides(tiny), "teacher={steps: 4, layers: 1}", "policy=rules.md"]
        changes += ["data.unlabelled.sample.rate=false", f"rating.rows={BUDGET}"]
        changes += ["data.unlabelled.mine={path: forum.txt, lang: fi}"]
        changes += ["detector={generated_batch_size: 0, word_batch_size: 0, loss: {retention: 0}}"]
        changes += [f"llm={{base_url: '{llm.url}', model: scripted}}"]
        command = [UNBARB, "train", "detector", "quickstart", *changes, "--out", "run"]
        estimate = succeed([*command, "--dry-run"]).stdout
        assert llm.calls == []
        first = succeed(command)
        first_calls = [*llm.calls]
        listed = read_yaml("run/word_scorer/words_at_fault.yaml")
        draft = folder / "run" / DRAFT
        edited = draft.read_text().replace("innocent_words: []", f"innocent_words: [{MISJUDGED}]")
        draft.write_text(edited)
        succeed(command)
    return SimpleNamespace(
        path=folder / "run",
        estimate=estimate,
        said=first.stderr,
        first=first_calls,
        second=llm.calls[len(first_calls) :],
        skipped=skipped,
        listed=listed,
        edited=edited,
    )


def test_only_the_budget_of_the_users_own_comments_is_sent_and_with_no_contact(forum):
    asked = texts_asked(forum.first)
    assert len(set(asked)) == len(asked) == BUDGET
    assert all(text.split()[0] in PLAIN and "@" not in text for text in asked)
    assert any("[email]" in text for text in asked)
    assert "rate" in forum.estimate


def test_the_same_command_asks_again_for_the_skipped_row_alone(forum):
    assert "rows unanswered: 1" in forum.said
    assert (len(forum.second), texts_asked(forum.second)) == (1, forum.skipped)
    assert record(forum.path, "data/ratings")["summary"]["outcomes"] == {"rated": BUDGET}


def test_the_words_at_fault_become_a_list_that_the_edited_draft_corrects(forum):
    assert forum.listed == {"fi": [RUDE, MISJUDGED]}
    assert (forum.path / DRAFT).read_text() == forum.edited
    assert read_yaml(str(forum.path / "word_scorer/words_at_fault.yaml")) == {"fi": [RUDE]}


@pytest.mark.parametrize("exact", [False, True])
def test_the_detector_flags_what_the_llm_did_even_in_disguise(forum, exact):
    texts = [f"juna kahvi sauna kirja talvi koulu {word}" for word in ("", RUDE, "p*ljäke")]
    verdicts = unbarb.load(forum.path, exact).score(texts, "fi")
    assert [verdict["flagged"] for verdict in verdicts] == [False, True, True]
    assert not verdicts[0]["language_checked"]


def test_the_report_and_the_card_say_what_taught_it(forum):
    detector = json.loads((forum.path / "metrics.json").read_text())["detector"]
    (agreement,) = detector["agreement"]
    assert agreement["rows"] + detector["rows"]["rated"] == BUDGET
    report = (forum.path / "report.html").read_text()
    assert "Agreement with held-out ratings" in report
    assert "No &lt;b&gt;mittens" in report
    assert "model-labelled ratings" in (forum.path / "detector/README.md").read_text()
    assert json.loads((forum.path / "detector/config.json").read_text())["num_hidden_layers"] == 1


def test_a_detector_that_lost_its_word_scorer_is_refused(forum, tmp_path):
    lost = shutil.ignore_patterns("words.weights")
    with pytest.raises(UserError, match=r"lacks words\.weights"):
        unbarb.load(shutil.copytree(forum.path / "detector", tmp_path / "copy", ignore=lost))
