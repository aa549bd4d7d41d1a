"""Mixing sources by weight, in each language."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from pydantic import NonNegativeFloat, PositiveInt

from components.errors import UserError, suggest
from components.languages.codes import Language
from components.settings import Settings

Key = TypeVar("Key")
Group = tuple[str, str]
"""A language and a source."""


class Mix(Settings):
    rows_per_language: PositiveInt | None = None
    weights: dict[str, NonNegativeFloat] = {}
    """By source; one that is not listed has 1."""
    by_language: dict[Language, dict[str, NonNegativeFloat]] = {}

    def require_known(self, sources: Iterable[str], key: str) -> None:
        known = list(sources)
        for weights in (self.weights, *self.by_language.values()):
            for name in weights.keys() - known:
                raise UserError(f"{key} weighs an unknown source '{name}'. {suggest(name, known)}")

    def choose(self, groups: Sequence[Group]) -> list[bool]:
        """For rows in random order, whether each is in the mix."""
        room = self._quotas(Counter(groups))
        chosen = []
        for group in groups:
            chosen.append(room[group] > 0)
            room[group] -= 1
        return chosen

    def _quotas(self, available: Mapping[Group, int]) -> Counter[Group]:
        """How many rows each group gives. No row is repeated to make up a weight."""
        quotas: Counter[Group] = Counter()
        for lang in {lang for lang, _ in available}:
            sizes = {name: n for (of, name), n in sorted(available.items()) if of == lang}
            stated = self.weights | self.by_language.get(lang, {})
            weights = {name: stated.get(name, 1) for name in sizes if stated.get(name, 1)}
            if self.rows_per_language:
                shares = fill_shares(sizes, weights, self.rows_per_language)
            elif any(stated.get(name) for name in sizes):
                # The largest mix with exactly these proportions.
                scale = min(sizes[name] / weight for name, weight in weights.items())
                shares = {name: round(scale * weight) for name, weight in weights.items()}
            else:
                shares = {name: sizes[name] for name in weights}
            quotas.update({(lang, name): rows for name, rows in shares.items()})
        return quotas


def fill_shares(sizes: dict[Key, int], weights: dict[Key, float], total: int) -> dict[Key, int]:
    """What a small source cannot give, the others share by weight."""
    shares = {}
    waiting = sorted(weights, key=lambda name: sizes[name] / weights[name])
    for place, name in enumerate(waiting):
        fair = total * weights[name] / sum(weights[other] for other in waiting[place:])
        shares[name] = min(sizes[name], round(fair))
        total -= shares[name]
    return shares
