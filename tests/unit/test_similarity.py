"""Descriptions, measures, clusters and the choice of sources."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import f1_score
from sklearn.metrics.pairwise import cosine_similarity

from components.transfer.similarity import (
    RIDGE,
    agreement,
    as_matrix,
    clusters,
    cosines,
    describe,
    draw_training_rows,
    quotas,
    ranking,
    source_samples,
    weigh,
)


@pytest.mark.parametrize(
    ("code", "description"),
    [
        ("ar", "Arabic language Afro-Asiatic family spoken in Northern Africa"),
        ("zh", "Chinese language Sino-Tibetan family spoken in Eastern Asia"),
        ("aaa", "Ghotuo language Atlantic-Congo family spoken in Sub-Saharan Africa"),
        ("eu", "Basque language spoken in Southern Europe"),
        ("eo", "Esperanto language Artificial Language family"),
    ],
)
def test_descriptions(code, description):
    assert describe(code) == description


@given(st.integers(0, 1000), st.integers(1, 6))
def test_cosines_and_clusters_are_scikit_learns(seed, count):
    vectors = np.random.default_rng(seed).normal(size=(6, 5))
    table = cosines(dict(zip("abcdef", vectors, strict=True)))
    assert as_matrix(table) == pytest.approx(cosine_similarity(vectors))
    numbers = AgglomerativeClustering(count, metric="cosine", linkage="average").fit_predict(
        vectors
    )
    expected = ([*np.array([*"abcdef"])[numbers == n]] for n in range(count))
    assert clusters(table, count) == sorted(expected)


def corpus(seed, direction, offset=0):
    vectors = np.random.default_rng(seed).normal(size=(200, 4))
    labels = (vectors @ direction > np.median(vectors @ direction)).astype(int)
    return vectors + offset, labels.tolist()


SOURCES = {
    "good": corpus(1, [1, 0, 0, 0]),
    "alike": corpus(2, [1, 0.2, 0, 0]),
    "odd": corpus(3, [0, 0, 1, 0]),
    "shifted": corpus(4, [1, 0, 0, 0], offset=-4),
}
TARGET = corpus(5, [1, 0, 0, 0])


def test_agreement_is_the_closed_form_and_finds_the_bad_sources():
    found = agreement(SOURCES, {"target": TARGET[0]})["target"]
    said = {}
    for name, (vectors, labels) in SOURCES.items():
        centred, signs = vectors - vectors.mean(0), 2 * np.array(labels) - 1
        line = np.linalg.solve(centred.T @ centred + RIDGE * np.eye(4), centred.T @ signs)
        said[name] = (TARGET[0] - vectors.mean(0)) @ line
    joint = sum((x - x.mean()) / x.std() for x in said.values()) > 0
    assert found == pytest.approx(
        {n: f1_score(joint, x > 0, average="macro") for n, x in said.items()}
    )
    assert set(weigh(found, found, 2)) == {"good", "alike"}


def test_agreement_reads_no_label_of_its_target():
    texts = {"target": TARGET[0]}
    assert agreement(SOURCES | {"target": TARGET}, texts) == agreement(SOURCES, texts)


def test_a_language_with_one_label_is_no_source():
    rows = [{"lang": "en", "label": n % 2} for n in range(40)] + [{"lang": "de", "label": 0}] * 40
    assert {lang: len(s) for lang, s in source_samples(rows, 30).items()} == {"en": 30}


def test_unrated_languages_are_ranked_last_by_their_descriptions():
    described = {"he": {"he": 1, "ar": 0.9, "am": 0.8, "en": 0.2, "ko": 0.1}}
    measures = {"description": described, "agreement": {"he": {"en": 0.6, "ko": 0.7}}}
    assert ranking("he", measures, "agreement") == ["ko", "en", "ar", "am"]
    assert ranking("he", measures | {"agreement": {}}, "agreement") == ["ar", "am", "en", "ko"]


def labelled(sizes):
    return [
        {"lang": lang, "text": f"{lang} {n}", "label": int(n % 4 == 0)}
        for lang, size in sizes.items()
        for n in range(size)
    ]


def test_a_large_source_does_not_drown_a_small_one():
    rows, weights = labelled({"en": 5000, "ar": 100, "ko": 900}), {"en": 0.3, "ar": 0.7}
    assert quotas(rows, weights, 400, repeats=3) == {"ar": 280, "en": 120}
    assert quotas(rows, weights, 1000, repeats=3) == {"ar": 300, "en": 700}


@given(st.dictionaries(st.sampled_from(["ar", "en"]), st.integers(0, 100)), st.integers(0, 9))
def test_a_draw_keeps_counts_and_toxic_shares_and_repeats_evenly(counts, seed):
    rows = labelled({"ar": 40, "en": 60, "ko": 20})
    drawn = draw_training_rows(rows, counts, seed)
    assert drawn == draw_training_rows(rows, counts, seed)
    assert Counter(row["lang"] for row in drawn) == +Counter(counts)
    for lang, count in counts.items():
        assert abs(sum(row["label"] for row in drawn if row["lang"] == lang) - count / 4) <= 1
        uses = [drawn.count(row) for row in rows if row["lang"] == lang]
        assert max(uses) - min(uses) <= 1
