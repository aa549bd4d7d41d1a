"""The `data` section: where a run's text comes from, and how its sources are mixed."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import (
    BeforeValidator,
    ConfigDict,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

from components.core.errors import UserError, suggest
from components.core.rows import fill_shares
from components.core.settings import NULL_REMOVES, Settings, Share
from components.files.comments import Layout
from components.files.hub import HubDataset
from components.text.languages import Language

CellValue = bool | int | str

Group = tuple[str, str]
"""A language and a source."""


class Columns(Settings):
    """Needed only for a column that does not have one of the usual names."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    text: str | None = None
    label: str | None = None
    rating: str | None = None
    words: str | None = None
    lang: str | None = None
    toxic: str | None = None
    neutral: str | None = None
    term: str | None = None
    function: str | None = None
    group: str | None = None
    severe_toxicity: str | None = None
    profanity: str | None = None
    threat: str | None = None
    insult: str | None = None
    identity_attack: str | None = None


class Source(Layout):
    path: str | None = None
    dataset: HubDataset | None = None
    lang: Language | None = None
    """The language of every row. With a language column, only rows in this language are kept."""
    label: bool | None = None
    """Whether every row is toxic, for a file that has no labels of its own."""
    toxic_labels: list[CellValue] = []
    """The labels that mean toxic, where they are names of classes. All others are harmless."""
    scale: PositiveFloat = 1
    """The highest rating that there can be, in a source of `data.rated`."""
    columns: Columns = Columns()
    where: Annotated[dict[str, list[CellValue] | CellValue], NULL_REMOVES] = {}
    """Keep only rows whose column has this value, or one of these."""
    max_characters: PositiveInt | None = None
    """Leave out longer texts. Short ones train faster, and their labels survive truncation."""
    rows: PositiveInt | None = None
    """Take a fixed sample of this many texts."""
    toxic_share: Share | None = None
    """With `rows`, how much of the sample is toxic. Unlabelled text then drops the labels."""
    seed: NonNegativeInt = 0
    """Another number takes another sample."""
    sets_threshold: bool = True
    """False for development data that only measures: it sets no scale and no threshold."""
    rate: bool = True
    """False for unlabelled text that is never sent to be rated."""
    optional: bool = False
    """True leaves the source out if its file is not there."""
    credit: str = "not stated"
    licence: str = "not stated"

    @model_validator(mode="after")
    def _is_whole(self) -> "Source":
        if (self.path is None) == (self.dataset is None):
            raise ValueError("give either `path` or `dataset`")
        if self.toxic_share is not None and self.rows is None:
            raise ValueError("`toxic_share` needs `rows`")
        return self


def _expand_paths(sources: Any) -> Any:
    """A bare path may stand for a source or for a whole role, and null removes either."""
    if sources is None or isinstance(sources, str):
        sources = {"file": sources}
    if not isinstance(sources, dict):
        return sources
    kept = {name: source for name, source in sources.items() if source is not None}
    return {name: {"path": s} if isinstance(s, str) else s for name, s in kept.items()}


Sources = Annotated[dict[str, Source], BeforeValidator(_expand_paths)]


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


class DataSettings(Settings):
    root: str | None = None
    """What `$root` in a path stands for."""
    labelled: Sources = {}
    own_labels: Sources = {}
    """A few labels in the target languages."""
    rated: Sources = {}
    """Comments with ratings that a model made elsewhere, such as Perspective's scores."""
    unlabelled: Sources = {}
    pairs: Sources = {}
    development: Sources = {}
    test: Sources = {}
    hatecheck: Sources = {}
    test_pairs: Sources = {}
    development_pairs: Sources = {}
    submission: Sources = {}
    """The inputs of a PAN TextDetox submission."""
    lexicon: Sources = {}
    """Words for the delete baseline. Public lists are too noisy to insert from."""
    mix: dict[Literal["labelled", "unlabelled", "pairs"], Mix] = {}
    wordlists: dict[Language, str] = {}
    """Files that add a language's word list, or replace a bundled one."""
    phrasebooks: dict[Language, str] = {}
    """Likewise, for phrasebooks."""
