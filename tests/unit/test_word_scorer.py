"""Stored ratings, the word scorer that learns from them, and choosing what to rate."""

import json
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer
from support.files import saved
from support.rating import PLAIN

from components.core.errors import UserError
from components.detection.word_scorer import PASSAGE_WORDS, buckets, load_word_scorer, terms
from components.distillation.ratings import (
    _Corpus,
    fit_word_scorer,
    rated_by_lists,
    split_ratings,
    words_at_fault,
)
from components.rating.choosing import rate_informative
from components.sources.preparation import prepare, text_id
from components.sources.settings import DataSettings

RUDE = ["pöljäke", "törppö"]


def rated(extra=(), lang="fi", names_words=True, rows=240):
    """Every fourth has a rude word. `extra` has other words, each with its rating."""
    chooser, made = random.Random(0), []
    for n in range(rows):
        word, rating = [(RUDE[n % 8 // 4], 0.9), *extra, *[("", 0)] * 3][n % 4]
        rare = "".join(chooser.choices("aehijklmnosuvy", k=7))
        text = " ".join([*chooser.sample(PLAIN, 5), rare, word])
        words = [word] if names_words and rating > 0.5 else []
        made.append({"id": text_id(text), "text": text, "rating": rating, "words": words})
    return [row | {"lang": lang, "source": "s", "fault": ""} for row in made]


@pytest.fixture(scope="module")
def scorer():
    return fit_word_scorer(rated([("muslimit", 0.9)]), {}, frozenset(["muslimi"]))[0]


def test_it_knows_other_forms_of_a_word_at_fault_and_never_blames_a_group(scorer):
    plain, known, inflected, group = scorer.predict_logits(
        f"juna kahvi {word}" for word in ("", "PÖLJÄKE", "pöljäkkeet", "muslimit")
    )
    assert known > 0 > plain == group
    assert inflected > plain + 0.5


def test_a_long_text_hides_no_word(scorer):
    passage = " ".join(PLAIN * PASSAGE_WORDS)
    assert scorer.predict_logits([f"{passage} törppö {passage}"])[0] > 0


def test_it_scores_alike_in_training_in_use_and_from_its_file(scorer, tmp_path):
    rows = rated()
    corpus = _Corpus(rows, {}, scorer.blameless)
    trained = corpus.pooled(scorer.grams, np.arange(len(rows))) @ scorer.line[:-1] + scorer.line[-1]
    scorer.scaled(2).save(tmp_path)
    loaded = load_word_scorer(tmp_path).predict_logits(row["text"] for row in rows)
    assert loaded == pytest.approx(2 * trained, abs=1e-3)
    assert b"p\xc3\xb6lj" not in (tmp_path / "words.weights").read_bytes()


@given(st.text("abcçğя1", min_size=1, max_size=12))
def test_its_grams_are_those_of_scikit_learn(word):
    theirs = CountVectorizer(analyzer="char_wb", ngram_range=(3, 5)).build_analyzer()(word)
    assert len(buckets(word)) == len(set(theirs))


@given(st.text(max_size=60))
def test_any_text_gets_a_finite_score(scorer, text):
    assert np.isfinite(scorer.predict_logits([text])).all()


def test_text_with_no_spaces_has_words_too():
    assert {"傻逼", "ok", "🙂"} <= {*terms("你是傻逼ok🙂")}


@pytest.mark.parametrize("names_words", [True, False])
def test_a_word_list_adds_unseen_words_and_ratings_overrule_it(wordlists, names_words):
    def flagged(rating, lists):
        rows = rated([("mierda", rating), ("joder", rating)], "es", names_words)
        scorer, _ = fit_word_scorer(rows, lists, frozenset())
        texts = (f"juna kahvi sauna kirja talvi {word}" for word in ("mierda", "gilipollas"))
        return (scorer.predict_logits(texts) > 0).tolist()

    assert flagged(0.9, wordlists)[0]
    assert not flagged(0, wordlists)[0]
    if names_words:
        assert (flagged(0.9, wordlists)[1], flagged(0.9, {})[1]) == (True, False)


def test_the_list_has_the_words_that_are_blamed_most_times_that_they_occur():
    rows = rated([("muslimit", 0.9)])
    rows[0]["words"] += ["juna"]
    rows[4]["words"] += ["juna"]
    assert words_at_fault(rows, frozenset(["muslimi"])) == {"fi": sorted(RUDE)}


def test_the_rows_that_are_chosen_are_the_doubtful_ones_and_none_is_held_out():
    rows, asked = rated([("", 0)], rows=600), []
    for row in rows[200::10]:
        row["text"] += " törpö"

    def rate(some):
        asked.extend(some)
        return list(some)

    chosen = rate_informative(rows, 200, rate, {}, paid_for=rows[-1:])
    assert len({row["id"] for row in asked}) == len(asked) == 200
    assert rows[-1] in asked
    doubtful = [row for row in rows if "törpö" in row["text"] and row["rating"] == 0]
    assert sum(row in asked for row in doubtful) > 0.8 * len(doubtful)
    teaching, held_out = split_ratings(chosen)
    assert (len(teaching), len(held_out)) == (170, 30)
    assert {row["id"] for row in held_out} <= {row["id"] for row in rows[:80]}


def tables(tmp_path, **files):
    sources = {
        role: {"mine": {"path": str(saved(tmp_path, f"{role}.csv", text)), "lang": "en"}}
        for role, text in files.items()
    }
    return prepare(DataSettings(**sources)).tables


def test_perspectives_columns_are_read_as_they_come(tmp_path):
    header = "id,comment_text,TOXICITY@5,TOXICITY@6,SEVERE_TOXICITY@2,THREAT,SPAM"
    (row,) = tables(
        tmp_path, rated=f"{header}\n1,Go away,0.1,0.75,0.2,,0.9\n2,No score,,,,,\n3,None,NA,NaN,,,"
    )["rated"]
    assert [row[key] for key in ("rating", "severe_toxicity", "threat")] == [0.75, 0.2, None]


@pytest.mark.parametrize("rating", ["0.75", '"0,75"', "75%", " 0.750 "])
@pytest.mark.parametrize(
    "words", ["clown|fool", '"clown, fool"', json.dumps("['clown', 'fool', 'x9']")]
)
def test_a_rating_and_its_words_are_read_as_people_type_them(tmp_path, rating, words):
    (row,) = tables(tmp_path, rated=f"text,rating,words\nClown and fool,{rating},{words}")["rated"]
    assert (row["rating"], row["words"]) == (0.75, ["clown", "fool"])


@pytest.mark.parametrize(
    ("rating", "problem"), [("7", r"line 2.*data\.rated\.mine\.scale"), ("high", "not a number")]
)
def test_a_rating_off_the_scale_is_refused(tmp_path, rating, problem):
    with pytest.raises(UserError, match=problem):
        tables(tmp_path, rated=f"text,rating\nGo away,{rating}")


@pytest.mark.parametrize("role", ["labelled", "own_labels", "development", "test"])
def test_peoples_labels_outweigh_ratings_and_the_later_rating_counts(tmp_path, role):
    ratings = "text,rating\nGo away,0.9\nHello,0.8\nHello,0.1"
    found = tables(tmp_path, rated=ratings, **{role: "text,label\ngo away!,0"})
    assert [(row["text"], row["rating"]) for row in found["rated"]] == [("Hello", 0.1)]


def test_with_no_ratings_the_lists_teach_and_labels_do_not(wordlists):
    chooser = random.Random(0)
    ends = ["salak", "aptal", "lapanen", *[""] * 9] * 40
    texts = (" ".join([*chooser.sample(PLAIN, 5), end]) for end in ends)
    rows = [
        {"id": text_id(text), "text": text, "lang": lang, "source": "s", "label": "lap" in text}
        for text, lang in zip(texts, ["tr"] * 360 + ["fi"] * 120, strict=True)
    ]
    rated = rated_by_lists([rows], wordlists)
    toxic = {(row["lang"], row["text"].split()[-1]) for row in rated if row["rating"] > 0.5}
    assert toxic == {("tr", "salak"), ("tr", "aptal")}
    scorer, _ = fit_word_scorer(rated, wordlists, frozenset())
    plain, labelled, listed, inflected = scorer.predict_logits(
        f"{' '.join(PLAIN[:5])} {end}" for end in ("", "lapanen", "salak", "salaklar")
    )
    assert max(plain, labelled) + 1 < min(listed, inflected)
