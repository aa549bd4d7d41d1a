"""From scored candidates to the corpus: thresholds, overlap, duplicates, then the mix."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from components.corpus.duplicates import earliest_lookalikes, minhashes
from components.corpus.mixing import Group, Mix
from components.corpus.rows import PAIR_SCHEMA, SIDES
from components.corpus.rules import threshold_fault
from components.corpus.settings import Filters
from components.languages.words import text_key

PAIRS_FILE = "pairs.parquet"
DROPPED_FILE = "dropped.parquet"
ROWS_AT_ONCE = 4096
Verdicts = list[str | None]


def judge(candidates: Path, filters: Filters, mix: Mix, evaluation: list[str]) -> Verdicts:
    """For each candidate in turn, the reason to drop it or None. No text is held in memory."""
    thresholds = cache(filters.for_language)
    verdicts: Verdicts = []
    passed: list[int] = []
    groups: list[Group] = []
    seen: set[int] = set()
    # Evaluation texts go first, so that a lookalike among them has a low place.
    hashes = {side: bytearray(b"".join(minhashes(evaluation))) for side in SIDES}
    held_out = set(map(text_key, evaluation))
    for row in (row for batch in _batches(candidates) for row in batch.to_pylist()):
        fault = row["dropped"] or threshold_fault(row, thresholds(row["lang"]))
        if not fault:
            keys = tuple(text_key(row[side]) for side in SIDES)
            if not held_out.isdisjoint(keys):
                fault = "in_evaluation_data"
            elif hash(keys) in seen:
                fault = "duplicate"
            else:
                seen.add(hash(keys))
                passed.append(len(verdicts))
                groups.append((sys.intern(row["lang"]), sys.intern(row["source"])))
                for side in SIDES:
                    hashes[side] += row[f"{side}_minhash"]
        verdicts.append(fault and sys.intern(fault))

    start = len(evaluation)
    neutral, toxic = (earliest_lookalikes(hashes[side], filters.duplicate_from) for side in SIDES)
    for place, index in enumerate(passed, start):
        if min(neutral[place], toxic[place]) < start:
            verdicts[index] = "in_evaluation_data"
        elif neutral[place] < place:
            # One toxic sentence may have several rewrites, so only the neutral side counts.
            verdicts[index] = "near_duplicate"
    _mix(verdicts, [(i, g) for i, g in zip(passed, groups, strict=True) if not verdicts[i]], mix)
    return verdicts


def write_corpus(candidates: Path, verdicts: Verdicts, folder: Path) -> dict[str, Counter[str]]:
    """Gives each language's funnel: how many rows were kept, and dropped for each reason."""
    funnel: dict[str, Counter[str]] = defaultdict(Counter)
    done = 0
    with (
        pq.ParquetWriter(folder / PAIRS_FILE, PAIR_SCHEMA.remove(len(PAIR_SCHEMA) - 1)) as kept,
        pq.ParquetWriter(folder / DROPPED_FILE, PAIR_SCHEMA) as dropped,
    ):
        for batch in _batches(candidates):
            reasons = verdicts[done : done + len(batch)]
            done += len(batch)
            table = pa.table(batch.select(kept.schema.names))
            table = table.append_column("dropped", pa.array(reasons, pa.string()))
            kept.write_table(table.filter(pc.field("dropped").is_null()).drop_columns("dropped"))
            dropped.write_table(table.filter(pc.field("dropped").is_valid()))
            for lang, reason in zip(batch["lang"].to_pylist(), reasons, strict=True):
                funnel[lang][reason or "kept"] += 1
    return dict(sorted(funnel.items()))


def _mix(verdicts: Verdicts, survivors: list[tuple[int, Group]], mix: Mix) -> None:
    for (index, _), chosen in zip(survivors, mix.choose([g for _, g in survivors]), strict=True):
        if not chosen:
            verdicts[index] = "not_in_mix"


def _batches(path: Path) -> Iterator[pa.RecordBatch]:
    return iter(pq.ParquetFile(path).iter_batches(ROWS_AT_ONCE))
