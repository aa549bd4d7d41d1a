"""Precision and recall from answers about a stratified sample, with 95% intervals.

The intervals are Clopper and Pearson's, carried over to weighted bands as Fay and Feuer did for
rates: a limit assumes that one more answer, in the band where an answer weighs most, went against
it. So a band in which nothing toxic was seen still counts as uncertain.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.core.errors import UserError
from components.core.rows import FEWEST_OF_A_LABEL, is_enough
from components.review.sheet import SheetKey
from components.runs.summaries import Estimate, Review, RewriteEstimates, ThresholdEstimates

DRAWS = 20_000
TAIL = 0.025


Answers = Mapping[SheetKey, int | None]


class BandCounts(NamedTuple):
    low: float
    size: int
    answered: int
    toxic: int


def at_each_threshold(bands: Sequence[BandCounts]) -> list[ThresholdEstimates]:
    """`bands` go from the lowest scores up. Flagging all of them is no threshold."""
    lows, sizes, answered, toxic = np.array(bands, float).T
    random = np.random.default_rng(0)
    # The comments themselves are a sample of those to come, so the sizes are uncertain too.
    size, yes, no = (
        random.gamma(n, size=(DRAWS, len(n))) for n in (sizes, toxic, answered - toxic)
    )
    extra = random.exponential(size=(DRAWS, len(bands)))

    def toxic_in(side: slice, generous: bool) -> NDArray[np.float64]:
        weights = (sizes / answered)[side]
        added = extra[:, side] * (np.arange(len(weights)) == weights.argmax())
        shares = (yes[:, side] + added * generous) / (yes[:, side] + no[:, side] + added)
        return (size[:, side] * shares).sum(1)

    results: list[ThresholdEstimates] = []
    for start in range(1, len(bands)):
        above, below = slice(start, None), slice(start)
        caught, missed = ((sizes * toxic / answered)[side].sum() for side in (above, below))
        few, many = toxic_in(above, False), toxic_in(above, True)
        flagged = size[:, above].sum(1)
        recalls = few / (few + toxic_in(below, True)), many / (many + toxic_in(below, False))
        results.append(
            {
                "threshold": float(lows[start]),
                "is_grounded": is_enough(int(toxic.sum()), int(answered.sum()))
                and int(answered[above].sum()) >= FEWEST_OF_A_LABEL,
                "flagged": float(sizes[above].sum() / sizes.sum()),
                "precision": _estimate(caught / sizes[above].sum(), few / flagged, many / flagged),
                "recall": _estimate(caught / (caught + missed) if toxic.any() else None, *recalls),
            }
        )
    return results


def share_of(count: int, total: int) -> Estimate:
    from scipy.stats import binomtest

    return {"value": count / total, "interval": [*binomtest(count, total).proportion_ci()]}


def lowest_with_precision(
    results: Sequence[ThresholdEstimates], precision: float
) -> ThresholdEstimates | None:
    """By its estimate. So few answers could seldom prove a high precision."""
    found = next((r for r in results if round(r["precision"]["value"] or 0, 9) >= precision), None)
    if found and not found["is_grounded"]:
        raise UserError(
            f"There are too few answers to set a threshold for a precision of {precision:g}. "
            f"That takes {FEWEST_OF_A_LABEL} of yes, {FEWEST_OF_A_LABEL} of no, and "
            f"{FEWEST_OF_A_LABEL} about comments above it. Answer more, or draw more --rows."
        )
    return found


def _estimate(value: float | None, low: NDArray[np.float64], high: NDArray[np.float64]) -> Estimate:
    limits = np.quantile(low, TAIL), np.quantile(high, 1 - TAIL)
    return {"value": value and float(value), "interval": [*map(float, limits)]}


def measure(answers: Answers, model: str) -> Review:
    """`model` is the version of the detector that the answers must be about."""
    keys = sorted((key for key in answers if key.question == "toxic"), key=lambda key: key.low)
    if not any(answers[key] is not None for key in keys):
        raise UserError("The sheet has no answers yet. Write yes or no under `answer`.")
    if any(key.model != model for key in keys):
        raise UserError(
            "The sheet was drawn from another model's scores, or this one has been trained again "
            "since. Draw a new one."
        )
    bands: dict[tuple[float, int], list[int]] = {(key.low, key.size): [] for key in keys}
    for key in keys:
        if (answer := answers[key]) is not None:
            bands[key.low, key.size].append(answer)
    is_one_sheet = len({key.number for key in keys}) == len(keys)
    if not is_one_sheet or sum(size for _, size in bands) > keys[0].total:
        raise UserError("These rows are from several sheets. Give one at a time.")
    answered = sum(map(len, bands.values()))
    if sum(size for (_, size), own in bands.items() if own) < keys[0].total:
        raise UserError(
            f"Only {answered} rows are answered, and some range of scores has none. Answer more."
        )
    tallies = [BandCounts(*band, len(own), sum(own)) for band, own in bands.items()]
    return {
        "lang": keys[0].lang,
        "comments": keys[0].total,
        "answered": answered,
        "toxic": sum(tally.toxic for tally in tallies),
        "blank": len(keys) - answered,
        "thresholds": at_each_threshold(tallies),
        "rewrites": _rewrites(answers),
    }


def _rewrites(answers: Answers) -> RewriteEstimates | None:
    keys = [key for key in answers if key.question == "rewrite"]
    if not keys:
        return None
    given = [answer for key in keys if (answer := answers[key]) is not None]
    return {
        "model": keys[0].model,
        "tried": keys[0].total,
        "rewritten": share_of(keys[0].size, keys[0].total),
        "answered": len(given),
        "accepted": share_of(sum(given), len(given)) if given else None,
    }
