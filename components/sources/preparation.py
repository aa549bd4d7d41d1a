"""From sources to the tables that a run works on, with evaluation text kept out of training."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from itertools import compress

from components.core.errors import UserError
from components.core.rows import Row
from components.core.scores import KINDS
from components.core.settings import fingerprint
from components.runs.summaries import SourceAccount
from components.sources.loading import load_source
from components.sources.sampling import Sample, draw
from components.sources.settings import DataSettings, Mix, Source
from components.text.words import text_key

LABELLED = ("text", "label")
LABELS = ("label", *KINDS)
RATED = ("text", "rating")
PAIRED = ("toxic", "neutral")
# In order: each role loses the texts that an evaluation role before it holds.
FIELDS = {
    "test": LABELLED,
    "hatecheck": (*LABELLED, "function"),
    "test_pairs": PAIRED,
    "submission": ("toxic",),
    "development_pairs": PAIRED,
    "development": LABELLED,
    "own_labels": LABELLED,
    "labelled": LABELLED,
    "rated": RATED,
    "unlabelled": ("text",),
    "pairs": PAIRED,
    "lexicon": ("term",),
}
TEXT_FIELDS = ("text", *PAIRED, "term")
EVALUATION_ROLES = tuple(FIELDS)[: tuple(FIELDS).index("labelled")]
# Their share of toxic rows moves the thresholds, so it counts for more than their size.
SETTING_THRESHOLDS = ("development", "unlabelled")


class HeldOut:
    """The texts that measure the models, and so must not train them."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self.keys = set(map(text_key, texts))

    def holds(self, keys: Iterable[str]) -> bool:
        """Any of these, which `text_key` made."""
        return not self.keys.isdisjoint(keys)

    def remove_from(self, rows: Iterable[Row]) -> list[Row]:
        return [row for row in rows if not self.holds(_keys(row, tuple(row)))]


@dataclass(frozen=True)
class PreparedData:
    tables: dict[str, list[Row]]
    accounts: list[SourceAccount]
    """For each source: its credit, and how many rows were kept and dropped."""

    @cached_property
    def digests(self) -> dict[str, str]:
        return {role: fingerprint(rows) for role, rows in self.tables.items()}

    def evaluation_texts(self) -> list[str]:
        fields = ((role, field) for role in EVALUATION_ROLES for field in FIELDS[role])
        return [row[f] for role, f in fields if f in TEXT_FIELDS for row in self.tables[role]]

    def texts(self, *roles: str) -> list[str]:
        """Mixed, so that any part is a sample of all."""
        rows = sorted((row for role in roles for row in self.tables[role]), key=_shuffled)
        return [row["text"] for row in rows]

    def languages(self, *roles: str) -> list[str]:
        return sorted({row["lang"] for role in roles for row in self.tables[role]})

    def sources(self, *roles: str) -> list[SourceAccount]:
        return [account for account in self.accounts if account["role"] in roles]


def require_both_labels(data: PreparedData, role: str) -> None:
    if len({row["label"] for row in data.tables[role]}) < 2:
        raise UserError(f"data.{role} needs both toxic and harmless examples.")


def prepare(data: DataSettings, withheld: Collection[str] = ()) -> PreparedData:
    """`data.labelled` loses its rows in the `withheld` languages."""
    tables: dict[str, list[Row]] = {}
    accounts = []
    held_out = HeldOut()
    samples: list[Sample] = []
    for role, fields in FIELDS.items():
        table: list[Row] = []
        drops: dict[str, Counter[str]] = {}
        seen: dict[tuple[str, ...], Row] = {}
        earlier = [*samples]
        for name, source in getattr(data, role).items():
            key = f"data.{role}.{name}"
            read, dropped = load_source(source, key, _fields_to_read(role, source, key))
            for row in read:
                row.update(id=text_id(row[fields[0]]), source=name)
            rows = read
            # HateCheck's disguised spellings would count as duplicates of its plain ones.
            if role not in ("lexicon", "hatecheck", "submission"):
                # Each test set is reported alone, so two of them may share a text.
                rows = _unseen(read, fields, held_out, {} if "test" in role else seen, dropped)
            if role == "rated":
                by_people = {row["id"] for row in tables["labelled"]}
                dropped["labelled_by_people"] = sum(row["id"] in by_people for row in rows)
                rows = [row for row in rows if row["id"] not in by_people]
            sample = draw(source, key, read, rows, earlier, exact_share=role in SETTING_THRESHOLDS)
            kept = [row for row in rows if row["id"] in sample.ids]
            dropped["not_sampled"] = len(rows) - len(kept)
            if not kept:
                raise UserError(f"No row of {key} is left. Dropped: {dict(+dropped)}.")
            if role in EVALUATION_ROLES and dropped["not_sampled"]:
                samples.append(sample)
            allowed = [row for row in kept if role != "labelled" or row["lang"] not in withheld]
            dropped["in_target_language"] = len(kept) - len(allowed)
            table += allowed
            drops[name] = dropped
        table = sorted(_not_overruled(table, fields, seen, drops), key=_shuffled)
        if mix := {str(name): mix for name, mix in data.mix.items()}.get(role):
            mix.require_known(drops, f"data.mix.{role}")
            table = _mixed(table, mix, drops)
        if "label" not in fields and fields != RATED:
            table = [{f: row[f] for f in row if f not in LABELS} for row in table]
        tables[role] = table
        for name, source in getattr(data, role).items():
            kept = [row for row in table if row["source"] == name]
            accounts.append(_account(role, name, source, kept, drops[name]))
        if role in EVALUATION_ROLES:
            held_out.keys.update(key for row in table for key in _keys(row, fields))
    return PreparedData(tables, accounts)


def _fields_to_read(role: str, source: Source, key: str) -> tuple[str, ...]:
    if source.toxic_share is None:
        return FIELDS[role]
    if FIELDS[role] != LABELLED and role != "unlabelled":
        raise UserError(f"{key}.toxic_share needs labels, which '{role}' does not read.")
    return LABELLED


def _shuffled(row: Row) -> str:
    """Backwards, since samples hold the lowest ids: the thinnest sample would all come first."""
    return row["id"][::-1]


def _keys(row: Row, fields: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(text_key(row[field]) for field in fields if field in TEXT_FIELDS)


def text_id(text: str) -> str:
    return blake2b(text_key(text).encode(), digest_size=8).hexdigest()


def _unseen(
    rows: list[Row],
    fields: tuple[str, ...],
    held_out: HeldOut,
    seen: dict[tuple[str, ...], Row],
    dropped: Counter[str],
) -> list[Row]:
    """Each text once. A row that labels it otherwise is a correction, and takes its place."""
    kept: dict[tuple[str, ...], Row] = {}
    is_judged = "label" in fields or "rating" in fields
    for row in rows:
        keys = _keys(row, fields)
        if held_out.holds(keys):
            dropped["in_evaluation_data"] += 1
        elif keys in seen and not (is_judged and _corrects(row, seen[keys])):
            dropped["duplicate"] += 1
        else:
            dropped["corrected_later"] += keys in kept
            seen[keys] = kept[keys] = row
    return list(kept.values())


def _corrects(later: Row, earlier: Row) -> bool:
    return any(later.get(f) not in (None, earlier.get(f)) for f in ("rating", *LABELS))


def _not_overruled(
    table: list[Row],
    fields: tuple[str, ...],
    seen: dict[tuple[str, ...], Row],
    drops: dict[str, Counter[str]],
) -> Iterator[Row]:
    """Without the rows that a later source corrected."""
    for row in table:
        if seen.get(_keys(row, fields), row) is row:
            yield row
        else:
            drops[row["source"]]["corrected_later"] += 1


def _mixed(rows: list[Row], mix: Mix, drops: dict[str, Counter[str]]) -> list[Row]:
    chosen = mix.choose([(row["lang"], row["source"]) for row in rows])
    for row, is_chosen in zip(rows, chosen, strict=True):
        drops[row["source"]]["not_in_mix"] += not is_chosen
    return list(compress(rows, chosen))


def _account(
    role: str, name: str, source: Source, kept: list[Row], dropped: Counter[str]
) -> SourceAccount:
    return {
        "role": role,
        "name": name,
        "credit": source.credit,
        "licence": source.licence,
        "languages": sorted({row["lang"] for row in kept}),
        "kept": len(kept),
        "dropped": dict(+dropped),
        "toxic_share": source.toxic_share,
    }
