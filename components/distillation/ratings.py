"""Learning from ratings: which are held out, their words at fault, and fitting the word scorer."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from heapq import nsmallest
from itertools import chain
from operator import itemgetter
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_expit
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.preprocessing import normalize

from components.core.rows import Row, group_by, is_enough
from components.core.scores import KINDS
from components.detection.word_scorer import (
    BUCKETS,
    NO_WORD,
    WordScorer,
    buckets,
    is_among,
    pooled,
    terms,
)
from components.text.phrasebook import Phrasebook
from components.text.reading import as_read
from components.text.wordlist import WordList

Array = NDArray[np.float64]

HELD_OUT = "held-out ratings (model-labelled)"
HELD_OUT_SHARE, MOST_HELD_OUT = 0.15, 1000
TOXIC_FROM = 0.5
# From this rating a rater names words, but only a few. So the others may be at fault too.
BLAMING_FROM, UNBLAMED_WEIGHT = 0.4, 0.3
INVERSE_PENALTY, LOG_ODDS_OF_THE_SCALE = 10, 8
FOLDS = 4
LISTED, UNLISTED, MOST_RATED_BY_LISTS = 0.9, 0.03, 20_000
# For the list that users read, and that disguised spelling is compared with.
FEWEST_BLAMES, LEAST_BLAMED_SHARE, SHORTEST_LISTED = 2, 0.7, 2


def split_ratings(rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """Those that teach, and those that set thresholds. Only rows drawn at random can do that."""
    held_out: list[Row] = []
    for own in group_by(rows, "lang").values():
        drawn = sorted((row for row in own if row.get("is_random", True)), key=lambda r: r["id"])
        size = min(round(HELD_OUT_SHARE * len(own)), MOST_HELD_OUT, len(drawn) // 2)
        # Not the lowest ids, which are also those of every other sample.
        held_out += sorted(drawn, key=lambda row: row["id"][4:])[:size]
    ids = {row["id"] for row in held_out}
    return [row for row in rows if row["id"] not in ids], held_out


def with_hard_labels(rows: Iterable[Row]) -> list[Row]:
    def hard(share: float | None) -> int | None:
        return None if share is None else int(share >= TOXIC_FROM)

    return [
        row | {kind: hard(row.get(kind)) for kind in KINDS} | {"label": hard(row["rating"])}
        for row in rows
    ]


def rated_by_lists(tables: Iterable[Sequence[Row]], lists: Mapping[str, WordList]) -> list[Row]:
    """Where there are no ratings, a comment with a listed word stands in for a toxic one.

    Labels are ignored. If they made the word scorer good in their own language, the encoder would
    learn less from them for the others.
    """

    def rated(row: Row) -> Row:
        text, own = as_read(row["text"]), lists.get(row["lang"])
        rating = LISTED if own and own.has_abuse(text) else UNLISTED
        return row | {"text": text, "rating": rating, "words": None}

    by_id = itemgetter("id")
    return [rated(row) for rows in tables for row in nsmallest(MOST_RATED_BY_LISTS, rows, by_id)]


def can_teach(rows: Sequence[Row]) -> bool:
    return is_enough(sum(row["rating"] >= TOXIC_FROM for row in rows), len(rows))


def blameless_words(phrasebooks: Iterable[Phrasebook], lists: Iterable[WordList]) -> frozenset[str]:
    groups = (word for own in lists for entry in own.identity_words for word in terms(entry))
    return frozenset(chain(groups, *(book.blameless_words for book in phrasebooks)))


def words_at_fault(rows: Sequence[Row], blameless: frozenset[str]) -> dict[str, list[str]]:
    """For each language, the words that are blamed most times that they occur, commonest first."""
    found = {}
    for (lang,), own in group_by(rows, "lang").items():
        blames = Counter(term for row in own for term in _blamed(row))
        uses = Counter(term for row in own for term in {*terms(row["text"])})
        found[lang] = [
            term
            for term, count in sorted(blames.items(), key=lambda item: (-item[1], item[0]))
            if count >= max(FEWEST_BLAMES, LEAST_BLAMED_SHARE * uses[term])
            and len(term) >= SHORTEST_LISTED
            and not is_among(term, blameless)
        ]
    return found


def fit_word_scorer(
    rows: Sequence[Row], lists: Mapping[str, WordList], blameless: frozenset[str]
) -> tuple[WordScorer, Array]:
    """Also gives each row's log-odds from a scorer that has not seen it, as in use."""
    rows = _with_listed_words(rows, lists)
    corpus = _Corpus(rows, _listed_shares(rows, lists), blameless)
    places = np.arange(len(rows))
    parts = np.zeros((len(rows), 3))
    # Each fold gets its share of every rating.
    ranks = np.argsort(np.argsort(corpus.ratings, kind="stable"))
    for fold in range(FOLDS):
        unseen = ranks % FOLDS == fold
        parts[unseen] = corpus.pooled(corpus.fit(places[~unseen]), places[unseen])
    line = _line(parts, corpus.ratings)
    grams = corpus.fit(places)
    return WordScorer(grams, line.astype(np.float32), blameless), parts @ line[:-1] + line[-1]


class _Corpus:
    """Rated rows as sparse matrices: rows by words, and words by n-grams."""

    def __init__(
        self, rows: Sequence[Row], listed: Mapping[str, float], blameless: frozenset[str]
    ) -> None:
        own = [{*terms(row["text"])} for row in rows]
        vocabulary = sorted({NO_WORD, *listed, *chain(*own)})
        index = {t: n for n, t in enumerate(t for t in vocabulary if not is_among(t, blameless))}

        def places(found: Iterable[str]) -> list[int]:
            return sorted(index[term] for term in found if term in index)

        self.uses = _ones([places(found) or [index[NO_WORD]] for found in own], len(index))
        blames = _ones([places(_blamed(row)) for row in rows], len(index))
        self.blames = blames.multiply(self.uses).tocsr()
        self.listed = np.array([listed.get(term, 0) for term in index])
        self.is_listed = np.array([term in listed for term in index])
        self.ratings = np.array([row["rating"] for row in rows])
        spellings = _ones([buckets(term) for term in index], BUCKETS)
        self.used = np.unique(spellings.indices)
        self.spellings = spellings[:, self.used]

    def fit(self, rows: NDArray[np.int64]) -> NDArray[np.float32]:
        """The `grams` of a word scorer."""
        uses, blames, ratings = self.uses[rows], self.blames[rows], self.ratings[rows]
        counts = np.bincount((uses @ self.spellings).indices, minlength=len(self.used))
        rarity = 1 + np.log((1 + len(rows)) / (1 + counts))
        words = self.spellings @ sparse.diags(rarity)

        blamed = blames.T @ np.ones(len(rows))
        spared = (uses - blames).T @ np.where(ratings < BLAMING_FROM, 1, UNBLAMED_WEIGHT)
        seen = blamed + spared + self.is_listed
        known = seen > 0
        shares = (blamed + self.listed)[known] / seen[known]
        fault = _regression(normalize(words[known]), shares, np.sqrt(seen[known]))

        lengths = np.sqrt(uses @ (self.spellings @ rarity**2))
        texts = sparse.diags(1 / lengths) @ uses @ words
        # Linear, so that it also learns how a curt comment differs from a friendly one.
        ridge = Ridge(solver="sparse_cg", tol=0.01)
        tone = LOG_ODDS_OF_THE_SCALE * ridge.fit(texts, ratings).coef_

        grams = np.zeros((BUCKETS, 3), np.float32)
        grams[:, 2] = (1 + np.log(1 + len(rows))) ** 2
        grams[self.used] = np.column_stack([fault * rarity, tone * rarity, rarity**2])
        return grams

    def pooled(self, grams: NDArray[np.float32], rows: NDArray[np.int64]) -> Array:
        scores, uses = self.spellings @ grams[self.used], self.uses[rows]
        scores[:, 0] /= np.sqrt(scores[:, 2])
        return np.array([pooled(scores[own]) for own in np.split(uses.indices, uses.indptr[1:-1])])


def _blamed(row: Row) -> set[str]:
    return {term for word in row["words"] or () for term in terms(word)}


def _with_listed_words(rows: Sequence[Row], lists: Mapping[str, WordList]) -> list[Row]:
    """Where a source names no words, as with Perspective, a toxic row's listed ones stand in."""
    naming = {row["source"] for row in rows if row["words"]}

    def listed(row: Row) -> list[str]:
        own = lists.get(row["lang"]) if row["rating"] >= TOXIC_FROM else None
        return [term for term in {*terms(row["text"])} if own and own.has_abuse(term)]

    return [row if row["source"] in naming else row | {"words": listed(row)} for row in rows]


def _listed_shares(rows: Sequence[Row], lists: Mapping[str, WordList]) -> dict[str, float]:
    """A listed word counts as seen once, and as at fault as often as the rater finds such words
    so. A policy that allows swearing thus overrules the list.
    """
    shares: dict[str, float] = {}
    for (lang,), own in group_by(rows, "lang").items():
        if wordlist := lists.get(lang):
            entries = ([*terms(entry)] for entry in wordlist.rude_words + wordlist.abusive_words)
            listed = {entry[0] for entry in entries if len(entry) == 1}
            holding = (row for row in own if not listed.isdisjoint(terms(row["text"])))
            verdicts = [row["rating"] >= TOXIC_FROM for row in holding]
            shares |= dict.fromkeys(listed, fmean([*verdicts, True]))
    return shares


def _ones(rows: Sequence[Sequence[int]], width: int) -> sparse.csr_matrix:
    starts = np.cumsum([0, *map(len, rows)])
    columns = np.fromiter(chain(*rows), np.int32)
    return sparse.csr_matrix((np.ones(len(columns)), columns, starts), (len(rows), width))


def _line(parts: Array, ratings: Array) -> Array:
    """A word scorer's `line`. On few rows, a free weight of fault or tone could be negative."""

    def loss(line: Array) -> float:
        z = parts @ line[:-1] + line[-1]
        return float(line[:-1] @ line[:-1] - ratings @ log_expit(z) - (1 - ratings) @ log_expit(-z))

    return minimize(loss, np.zeros(4), bounds=[(0, None)] * 2 + [(None, None)] * 2).x


def _regression(features: sparse.csr_matrix, shares: Array, weights: Array) -> Array:
    """Logistic, on soft labels: each row counts once for each class. The bias is left out."""
    labels = np.repeat([1, 0], len(shares))
    weighed = np.concatenate([shares * weights, (1 - shares) * weights])
    kept = weighed > 0
    # It takes both classes, even if no word is at fault.
    kept[[0, -1]] = True
    model = LogisticRegression(
        C=INVERSE_PENALTY, solver="liblinear", dual=True, tol=0.03, max_iter=1000, random_state=0
    )
    both = sparse.vstack([features, features]).tocsr()
    return model.fit(both[kept], labels[kept], sample_weight=weighed[kept] + 1e-9).coef_[0]
