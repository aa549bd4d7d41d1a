"""Fixed samples of a source, each as if no other role had drawn from its file.

An evaluation sample takes its texts away, and with `toxic_share`, `where` or `max_characters` it
takes more of some strata than of others. So a later sample counts how many it would have drawn
from each of those strata alone, and takes that many of what is left in each.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from components.core.errors import UserError, notify
from components.core.rows import Row
from components.core.settings import fingerprint
from components.sources.settings import Source

Key = TypeVar("Key")
# A stratum may fall short by this share of the sample, or by two rows, and the others make it up.
SLACK, LEAST_SLACK = 0.01, 2


class Sample(NamedTuple):
    ids: set[str]
    """All rewrites of one sentence share an id, so they stay together."""
    classes: Mapping[str, int]
    """For each id that it could have drawn: the label, if it went by labels, or else 0."""


def draw(
    source: Source,
    key: str,
    read: Sequence[Row],
    free: Sequence[Row],
    earlier: Sequence[Sample],
    exact_share: bool,
) -> Sample:
    """`free` are those of the rows `read` that may be used. `key` is the config key.

    With `exact_share`, a label that has too few rows shrinks the whole sample.
    """
    free_ids = {row["id"] for row in free}
    if source.rows is None:
        return Sample(free_ids, {})
    taken = set[str]().union(*(sample.ids for sample in earlier)) - free_ids
    by_label = source.toxic_share is not None
    pool = [*free, *(row for row in read if row["id"] in taken)]
    classes = {row["id"]: row["label"] if by_label else 0 for row in pool}
    order = sorted(classes, key=lambda id: fingerprint([source.seed, id]) if source.seed else id)
    strata = {id: (classes[id], *(sample.classes.get(id) for sample in earlier)) for id in order}

    toxic = round(source.rows * (source.toxic_share or 0))
    sizes = Counter({0: source.rows - toxic, 1: toxic})
    reach = _share_in_reach(sizes, Counter(classes.values())) if exact_share else 1
    alone = _first(order, classes, {label: round(reach * n) for label, n in sizes.items()})
    if free and not alone:
        raise UserError(f"{key}.toxic_share needs both toxic and harmless rows.")
    wanted = Counter(strata[id] for id in alone)
    left = [id for id in order if id in free_ids]
    share = _share_in_reach(wanted, Counter(strata[id] for id in left))
    ids = _first(left, strata, {stratum: int(share * n) for stratum, n in wanted.items()})

    due, drawn = (Counter(classes[id] for id in some) for some in (alone, ids))
    lacking = {label: round(share * n) - drawn[label] for label, n in due.items()}
    ids |= _first([id for id in left if id not in ids], classes, lacking)
    if left and not ids:
        raise UserError(
            f"{key} cannot be sampled fairly: the evaluation data took every row of one label or "
            "selection from its file. Give that fewer `rows`, or give each role its own rows."
        )
    if len(ids) < min(len(alone), len(left)):
        notify(
            f"{key} has {len(ids):,} rows and not {len(alone):,}, since more would be skewed by "
            "what the evaluation data took from its file."
        )
    return Sample(ids, classes)


def _first(order: Sequence[str], strata: Mapping[str, Key], sizes: Mapping[Key, int]) -> set[str]:
    """The first ids of each stratum, as many as its size."""
    members = defaultdict(list)
    for id in order:
        members[strata[id]].append(id)
    return {id for stratum, size in sizes.items() for id in members[stratum][:size]}


def _share_in_reach(wanted: Counter[Key], left: Counter[Key]) -> float:
    """How much of the sample can be drawn in its own proportions."""
    slack = max(LEAST_SLACK, SLACK * wanted.total())
    return min((left[s] / n for s, n in wanted.items() if n - left[s] > slack), default=1.0)
