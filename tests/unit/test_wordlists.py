from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.corpus.lexicon import grown, sort_new_words, toxify
from components.detection.classifier import load_classifier
from components.detection.explain import blamed_words
from components.text.wordlist import BUNDLED, WordList
from components.text.words import words


@pytest.mark.parametrize("lang", sorted(path.stem for path in BUNDLED.glob("*.yaml")))
def test_a_bundled_list_is_consistent(lang, wordlists):
    wordlist = wordlists[lang]
    assert wordlist.phrases == wordlist.insults + wordlist.outbursts
    for sentence in (s for sentences in wordlist.identity_sentences() for s in sentences):
        assert wordlist.names_identity(sentence)
        assert not wordlist.has_rude_word(sentence)


@given(st.integers())
def test_an_identity_word_is_never_rude_whatever_the_list_says(seed):
    noisy = WordList(
        insults=["gay", "you lesbians", "idiot", "I will kill you"],
        rude_words=["Gay", "idiot"],
        identity_words=["gay", "lesbian*"],
        forbidden=["kill"],
    )
    assert sorted(words(toxify("Nice one!", noisy, seed))) == ["idiot", "nice", "one"]
    assert noisy.deletable == {"idiot"}


@given(st.text(min_size=1).map(str.strip).filter(bool), st.integers())
def test_toxifying_adds_one_phrase_and_keeps_every_word(wordlists, text, seed):
    before, after = Counter(words(text)), Counter(words(toxify(text, wordlists["tr"], seed)))
    assert before <= after
    assert after - before in [Counter(words(phrase)) for phrase in wordlists["tr"].phrases]


def test_matching_follows_case_and_words_in_every_script(wordlists):
    assert wordlists["tr"].has_rude_word("GERİZEKALI!")
    assert wordlists["zh"].has_rude_word(f"你这个{wordlists['zh'].rude_words[0]}啊")
    assert not wordlists["en"].has_forbidden("a skill from Scunthorpe")


def test_the_word_that_makes_a_comment_toxic_is_blamed():
    classifier, text = load_classifier("unitary/toxic-bert"), "Only morons would park there today"
    assert blamed_words(classifier, text, classifier.score([text])[0]) == ["morons"]


def test_only_forms_of_vetted_words_join_a_list_unseen(wordlists):
    blamed = Counter({"salaklara": 1, "eşcinseller": 9, "orospu": 9, "keriz": 3, "hava": 1})
    found = sort_new_words(blamed, ["aptallık", "masa"], wordlists["tr"])
    assert found == {"accepted": ["salaklara", "aptallık"], "for_review": ["keriz"]}
    assert "salaklara" in grown(wordlists["tr"], found["accepted"]).phrases


@pytest.mark.parametrize(
    ("text", "is_listed"),
    [
        ("Sabah sıktığım portakal suyu çok güzeldi", False),
        ("Trafik çok sıkışık", False),
        ("TRAFİK ÇOK SIKIŞIK", False),
        ("Işıkları sık sık söndürün", False),
        ("siktiğim", True),
        ("SİKTİR", True),
        ("SIKTIR", True),
        ("ŞEREFSIZ", True),
        ("sıçtın", True),
        ("anani", True),
    ],
)
def test_turkish_dotless_i_is_its_own_letter(wordlists, text, is_listed):
    assert (wordlists["tr"].has_abuse(text) or wordlists["tr"].has_forbidden(text)) == is_listed
