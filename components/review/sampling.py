"""Which comments a sheet asks about. Toxic ones are rare, so the sample is stratified by score."""

import random
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from components.core.errors import UserError, notify
from components.core.rows import fill_shares, sample_of
from components.core.settings import fingerprint
from components.detection.detector import Detector, load_detector
from components.files.comments import CommentRow
from components.files.output import predictions
from components.review.sheet import SheetKey, SheetRow
from components.runs.folder import MODELS
from components.runs.references import whole_model
from components.runs.remote import run_of
from components.text.languages import is_in_language, language_name

if TYPE_CHECKING:
    from components.rewriting.rewriter import Rewriter

# More would take longer, and the answers' own error is far the larger.
MOST_SCORED = 20_000
REWRITES_TRIED, REWRITES_SHOWN = 150, 30

FLAGGED_SHARE = 0.45
# Where each band begins, as a share of its side. They narrow towards the threshold from below,
# since that is where missed comments lie, and each beginning is a threshold to choose from.
STARTS_BELOW = (0, 0.5, 0.75, 0.88, 0.95)
STARTS_ABOVE = (0, 0.15, 0.3, 0.45, 0.6, 0.73, 0.86)
FEWEST_IN_A_BAND = 6
GROWTH = 0.5


class Scored(NamedTuple):
    text: str
    lang: str
    score: float
    stated: str | None


def draw_sheet(
    entries: Iterable[CommentRow], model: str, rows: int, lang: str | None, chooser: random.Random
) -> list[SheetRow]:
    # A row's other columns are not kept, since they can be large.
    filled = (entry._replace(row={}) for entry in entries if entry.text.strip())
    sample, detector = sample_of(filled, MOST_SCORED, chooser), load_detector(model)
    rewriter = _rewriter(model, detector)
    if lang:
        sample = [_taken_as(lang, entry) for entry in sample]
    batches = predictions(
        iter(sample), lambda some: detector.score([e.text for e in some], [e.lang for e in some])
    )
    verdicts = [verdict for batch in batches for _, verdict in batch]
    scored = [
        Scored(entry.text, verdict["language_code"], verdict["toxicity"], entry.lang)
        for entry, verdict in zip(sample, verdicts, strict=True)
        if verdict["language_code"] and verdict["toxicity"] is not None
    ]
    comments = _in_one_language(scored, lang)
    lang, threshold = comments[0].lang, detector.threshold_for(comments[0].lang)
    if others := len(sample) - len(comments):
        notify(f"Left out: {others:,} comments that do not seem to be in {language_name(lang)}.")
    items = _toxicity_rows(comments, threshold, rows, scores_version(model), chooser)
    if rewriter and (run := run_of(model)):
        items += _rewrite_rows(comments, threshold, rewriter, run.version(MODELS))
    return items


def scores_version(model: str) -> str:
    """Changes when the model's scores do, and not with its threshold."""
    run = run_of(model)
    return run.version(["detector"]) if run else name_version(whole_model(model))


def name_version(model: str) -> str:
    return fingerprint(Path(model).name)[:8]


def _rewriter(model: str, detector: Detector) -> "Rewriter | None":
    if not ((run := run_of(model)) and run.record("rewriter")):
        return None
    from components.rewriting.rewriter import load_rewriter

    try:
        return load_rewriter(model, detector=detector)
    except UserError as error:
        notify(f"The sheet will have no rewrites. {error}")
        return None


def _taken_as(lang: str, entry: CommentRow) -> CommentRow:
    """Unless it states another language, or is clearly in one."""
    return (
        entry._replace(lang=lang) if not entry.lang and is_in_language(entry.text, lang) else entry
    )


def _in_one_language(comments: Sequence[Scored], lang: str | None) -> list[Scored]:
    """Each language has its own threshold. By default, the most common."""
    counts = Counter(comment.lang for comment in comments).most_common(5)
    chosen = lang or (counts[0][0] if counts else None)
    if own := [comment for comment in comments if comment.lang == chosen]:
        return own
    found = ", ".join(f"{count:,} in {code}" for code, count in counts) or "none with any words"
    raise UserError(f"There is no comment to review{f' in {lang}' if lang else ''}: {found}.")


def _toxicity_rows(
    comments: Sequence[Scored], threshold: float, rows: int, model: str, chooser: random.Random
) -> list[SheetRow]:
    asked = [
        (comments[place], band)
        for band in draw_bands([comment.score for comment in comments], threshold, rows, chooser)
        for place in band.drawn
    ]
    chooser.shuffle(asked)
    return [
        SheetRow(SheetKey(n, "toxic", model, c.lang, band.low, band.size, len(comments)), c.text)
        for n, (c, band) in enumerate(asked)
    ]


def _rewrite_rows(
    comments: Sequence[Scored], threshold: float, rewriter: "Rewriter", model: str
) -> list[SheetRow]:
    """`comments` are in random order."""
    tried = [comment for comment in comments if comment.score >= threshold][:REWRITES_TRIED]
    results = rewriter.rewrite([c.text for c in tried], [c.stated for c in tried]) if tried else []
    pairs = zip(tried, results, strict=True)
    made = [(c, found["rewrite"] or "") for c, found in pairs if found["status"] == "rewritten"]
    if tried and not made:
        notify(f"None of {len(tried)} flagged comments got a rewrite, so the sheet has none.")
    return [
        SheetRow(
            SheetKey(n, "rewrite", model, c.lang, threshold, len(made), len(tried)), c.text, rewrite
        )
        for n, (c, rewrite) in enumerate(made[:REWRITES_SHOWN])
    ]


class Band(NamedTuple):
    low: float
    """Its lowest score. It ends where the next band begins."""
    size: int
    drawn: list[int]
    """Places among the scores."""


def draw_bands(
    scores: Sequence[float], threshold: float, rows: int, chooser: random.Random
) -> list[Band]:
    """From the lowest scores up. One band begins at `threshold`, if anything reaches it."""
    below, above = [s for s in scores if s < threshold], [s for s in scores if s >= threshold]
    sizes = {"below": len(below), "above": len(above)}
    quotas = fill_shares(sizes, {"below": 1 - FLAGGED_SHARE, "above": FLAGGED_SHARE}, rows)
    lows = {
        "below": _lows(below, 0, STARTS_BELOW, quotas["below"]),
        "above": _lows(above, threshold, STARTS_ABOVE, quotas["above"]),
    }
    edges = lows["below"] + lows["above"]
    members: dict[float, list[int]] = {low: [] for low in edges}
    for place, score in enumerate(scores):
        members[edges[bisect_right(edges, score) - 1]].append(place)
    bands = []
    for side, own in lows.items():
        held = {low: len(members[low]) for low in own}
        counts = fill_shares(held, {low: n**GROWTH for low, n in held.items()}, quotas[side])
        for low in own:
            drawn = chooser.sample(members[low], max(1, counts[low]))
            bands.append(Band(low, held[low], drawn))
    return bands


def _lows(scores: Sequence[float], floor: float, starts: Sequence[float], rows: int) -> list[float]:
    """None is of an empty band. With few rows to ask about there are fewer."""
    if not scores:
        return []
    step = -(-len(starts) * FEWEST_IN_A_BAND // max(1, rows))
    quantiles = np.quantile(scores, starts[::step], method="lower").tolist()
    return [floor, *sorted({low for low in quantiles if low > min(scores)})]
