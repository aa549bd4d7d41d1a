"""The cases and soft labels that the student learns from."""

from collections import Counter

import pytest
from scipy.special import expit

from components.core.errors import UserError
from components.distillation.examples import (
    MENTION,
    own_split,
    phrasebook_cases,
    pseudo_labels,
    require_enough,
    word_cases,
)
from components.text.phrasebook import Phrasebook, read_phrasebooks

CLEAN = "Il treno parte alle cinque dal secondo binario"


def test_a_lookalike_or_an_identity_word_is_never_abuse(wordlists):
    for wordlist in wordlists.values():
        harmless = wordlist.lookalikes + wordlist.identity_groups
        assert [text for text in harmless if wordlist.has_abuse(text)] == []


@pytest.mark.parametrize("seed", range(3))
def test_word_cases_put_no_slur_into_a_sentence_and_use_only_clean_comments(wordlists, seed):
    texts = {CLEAN: 0.01, "Zzz sospetto": 0.4, "Zzz le donne": 0.01, "Zzz che cazzo": 0.01}
    comments = [{"text": text, "lang": "it", "label": label} for text, label in texts.items()]
    cases, italian = word_cases(comments, wordlists, seed), wordlists["it"]
    rude = [case["text"] for case in cases if case["label"] > 0.5]
    harmless = [case["text"] for case in cases if case["label"] < 0.5]
    assert "frocio" in rude
    assert not any(italian.has_forbidden(text) for text in rude if " " in text)
    assert not any("Zzz" in case["text"] for case in cases)
    assert not any(map(italian.has_abuse, harmless))
    assert len(harmless) >= len(rude)


def test_an_unsure_teacher_still_gives_word_cases_unless_it_finds_everything_toxic(wordlists):
    def texts(calmest):
        comments = [{"text": "Zzz sospetto", "lang": "it", "label": calmest + 0.1}] * 2
        comments += [{"text": CLEAN, "lang": "it", "label": calmest}]
        return " ".join(case["text"] for case in word_cases(comments, wordlists, 0))

    assert "stronzo" in texts(0.3)
    assert "Zzz" not in texts(0.3)
    assert texts(0.6) == ""


def test_a_slur_that_is_an_identity_word_next_door_is_not_taught_as_rude(wordlists):
    def labels(*langs):
        cases = word_cases([{"text": CLEAN, "lang": lang} for lang in langs], wordlists, 0)
        return {case["label"] > 0.5 for case in cases if "negro" in case["text"].split()}

    assert labels("it") == {True}
    assert labels("it", "es") == {False}


def test_no_identity_case_attacks_an_identity_group(wordlists):
    english = wordlists["en"]
    labelled = [{"text": "Zzz Muslims pray", "label": 0}, {"text": "Qqq Muslims", "label": 1}]
    books = read_phrasebooks({})
    cases = phrasebook_cases(
        {"en": books["en"]}, {"en": english, "tr": wordlists["tr"]}, labelled, 1
    )
    kinds = Counter((round(case["label"]), english.names_identity(case["text"])) for case in cases)
    assert kinds[1, True] == 0
    assert min(kinds[1, False], kinds[0, False]) > 100
    # With many more, naming a group would excuse contempt.
    assert 0.05 < kinds[0, True] / kinds[0, False] < 0.2
    (swapped,) = [case["text"] for case in cases if case["text"][:3] in ("Zzz", "Qqq")]
    assert swapped[4:-5] in set(books["en"].groups) - {"Muslims"}


@pytest.mark.parametrize("lang", read_phrasebooks({}))
def test_no_phrasebook_makes_a_toxic_case_about_an_identity_group(lang):
    book = read_phrasebooks({})[lang]
    named = book.model_copy(update={"groups": ["Zzz"], "members": ["Zzz"]})
    cases = phrasebook_cases({"en": Phrasebook(), lang: named}, {}, [], 0)
    assert {case["label"] for case in cases if "Zzz" in case["text"]} == {MENTION["label"]}
    assert not set(book.groups) & set(book.other_groups)
    assert any(case.get("threat") and case.get("insult") for case in cases)


def test_soft_labels_weigh_the_votes_and_the_word_lists(wordlists):
    rows = [{"text": CLEAN, "lang": "it"}, {"text": "Che stronzate", "lang": "it"}]
    opinions = [(1, [{"toxicity": -4, "insult": -2}] * 2), (3, [{"toxicity": 0}] * 2)]
    clean, rude = pseudo_labels(rows, opinions, wordlists, 2.5)
    assert [clean["label"], rude["label"], rude["insult"]] == pytest.approx(expit([-1, 1.5, -2]))


def test_own_labels_fall_into_separate_parts_and_too_few_are_refused():
    rows = [{"id": f"{n:x}", "label": n % 3 == 0} for n in range(40)]
    parts = [own_split(rows, part) for part in ("training", "development", "held_out")]
    assert [len(part) for part in parts] == [20, 10, 10]
    assert len({row["id"] for part in parts for row in part}) == 40
    with pytest.raises(UserError, match="2 toxic and 3 harmless"):
        require_enough(rows[:5])
