"""With a budget for only some comments: how many it pays for, and which of them teach most."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, takewhile

import numpy as np

from components.core.rows import Row
from components.distillation.ratings import can_teach, fit_word_scorer
from components.llm.prompting import CostEstimate, PromptRequest
from components.rating.asking import Questions, in_batches, with_ids
from components.text.wordlist import WordList

# Thresholds need comments as they come, and the first choice needs something to go by.
RANDOM_SHARE = 0.4
ROUNDS = 3
# Tokens are only estimated, and the cap also holds back the worst cost of the last call.
COST_MARGIN = 1.5

Rate = Callable[[Sequence[Row]], list[Row]]
"""Gives the rows with their ratings, or with a `fault`."""


def requests(rows: Sequence[Row], questions: Questions, size: int) -> Iterator[PromptRequest]:
    batches = in_batches([row["text"] for row in rows], size)
    return (questions.rating(with_ids(texts)) for texts in batches)


def affordable(rows: Sequence[Row], questions: Questions, size: int, cap: float | None) -> int:
    """How many of the first rows the cap pays for."""
    if cap is None or not questions.endpoint.charges:
        return len(rows)

    def cost(request: PromptRequest) -> float:
        estimate = CostEstimate()
        estimate.add(request, questions.endpoint, 1)
        return COST_MARGIN * estimate.likely_cost

    totals = accumulate(map(cost, requests(rows, questions, size)))
    return min(len(rows), size * len([*takewhile(lambda total: total <= cap, totals)]))


def rate_informative(
    rows: Sequence[Row],
    budget: int,
    rate: Rate,
    lists: Mapping[str, WordList],
    paid_for: Sequence[Row] = (),
) -> list[Row]:
    """`rows` are in random order. Those `paid_for` in an earlier command are chosen first."""
    drawn = rows[: round(RANDOM_SHARE * budget)]
    asked = [row | {"is_random": True} for row in rate(drawn)]

    def take(candidates: Sequence[Row], count: int) -> None:
        ids = {row["id"] for row in asked}
        new = [row for row in candidates if row["id"] not in ids][:count]
        asked.extend(row | {"is_random": False} for row in rate(new))

    take(paid_for, budget - len(asked))
    for rounds_left in range(ROUNDS, 0, -1):
        if count := (budget - len(asked)) // rounds_left:
            take(_by_doubt(rows, [row for row in asked if not row["fault"]], lists), count)
    return asked


def _by_doubt(
    rows: Sequence[Row], rated: Sequence[Row], lists: Mapping[str, WordList]
) -> Sequence[Row]:
    """First those that a word scorer of the ratings so far puts nearest to one half."""
    if not can_teach(rated):
        return rows
    scorer, _ = fit_word_scorer(rated, lists, frozenset())
    log_odds = scorer.predict_logits(row["text"] for row in rows)
    return [rows[place] for place in np.argsort(np.abs(log_odds), kind="stable")]
