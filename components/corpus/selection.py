"""From scored candidates to the corpus: thresholds, overlap, duplicates, then the mix."""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from datasketch import MinHash
from numpy.typing import NDArray

from components.core.errors import UserError
from components.core.rows import Row
from components.corpus.filters import SIDES, Filters, threshold_fault
from components.corpus.pairs import PAIR_SCHEMA, step_of
from components.sources.preparation import HeldOut
from components.sources.settings import Group, Mix
from components.text.words import text_key

PAIRS_FILE = "pairs.parquet"
DROPPED_FILE = "dropped.parquet"
ROWS_AT_ONCE = 4096
DropReasons = list[str | None]

HASHES = 64
GRAM = 5

ENOUGH_TO_TELL = 200


def drop_reasons(
    candidates: Path, filters: Filters, mix: Mix, evaluation: list[str]
) -> DropReasons:
    """For each candidate in turn, the reason to drop it or None. No text is held in memory."""
    thresholds = cache(filters.for_language)
    reasons: DropReasons = []
    passed: list[int] = []
    groups: list[Group] = []
    seen: set[int] = set()
    # Evaluation texts go first, so that a lookalike among them has a low place.
    hashes = {side: bytearray(b"".join(minhashes(evaluation))) for side in SIDES}
    held_out = HeldOut(evaluation)
    for row in (row for batch in _batches(candidates) for row in batch.to_pylist()):
        fault = row["dropped"] or threshold_fault(row, thresholds(row["lang"]))
        if not fault:
            keys = tuple(text_key(row[side]) for side in SIDES)
            if held_out.holds(keys):
                fault = "in_evaluation_data"
            elif hash(keys) in seen:
                fault = "duplicate"
            else:
                seen.add(hash(keys))
                passed.append(len(reasons))
                groups.append((sys.intern(row["lang"]), sys.intern(row["source"])))
                for side in SIDES:
                    hashes[side] += row[f"{side}_minhash"]
        reasons.append(fault and sys.intern(fault))

    start = len(evaluation)
    neutral, toxic = (earliest_lookalikes(hashes[side], filters.duplicate_from) for side in SIDES)
    for place, index in enumerate(passed, start):
        if min(neutral[place], toxic[place]) < start:
            reasons[index] = "in_evaluation_data"
        elif neutral[place] < place:
            # One toxic sentence may have several rewrites, so only the neutral side counts.
            reasons[index] = "near_duplicate"
    _mix(reasons, [(i, g) for i, g in zip(passed, groups, strict=True) if not reasons[i]], mix)
    return reasons


def write_corpus(candidates: Path, reasons: DropReasons, folder: Path) -> dict[str, Counter[str]]:
    """Gives each language's funnel: how many rows were kept, and dropped for each reason."""
    funnel: dict[str, Counter[str]] = defaultdict(Counter)
    done = 0
    with (
        pq.ParquetWriter(folder / PAIRS_FILE, PAIR_SCHEMA.remove(len(PAIR_SCHEMA) - 1)) as kept,
        pq.ParquetWriter(folder / DROPPED_FILE, PAIR_SCHEMA) as dropped,
    ):
        for batch in _batches(candidates):
            in_batch = reasons[done : done + len(batch)]
            done += len(batch)
            table = pa.table(batch.select(kept.schema.names))
            table = table.append_column("dropped", pa.array(in_batch, pa.string()))
            kept.write_table(table.filter(pc.field("dropped").is_null()).drop_columns("dropped"))
            dropped.write_table(table.filter(pc.field("dropped").is_valid()))
            for lang, reason in zip(batch["lang"].to_pylist(), in_batch, strict=True):
                funnel[lang][reason or "kept"] += 1
    return dict(sorted(funnel.items()))


def _mix(reasons: DropReasons, survivors: list[tuple[int, Group]], mix: Mix) -> None:
    for (index, _), chosen in zip(survivors, mix.choose([g for _, g in survivors]), strict=True):
        if not chosen:
            reasons[index] = "not_in_mix"


def _batches(path: Path) -> Iterator[pa.RecordBatch]:
    return iter(pq.ParquetFile(path).iter_batches(ROWS_AT_ONCE))


def minhashes(texts: Iterable[str]) -> Iterator[bytes]:
    """Over character 5-grams. 16 bits of each hash are enough to compare, in half the room."""
    for sketch in MinHash.generator(map(_grams, texts), num_perm=HASHES, hashfunc=crc32):
        yield sketch.hashvalues.astype("<u2").tobytes()


def earliest_lookalikes(packed: bytes | bytearray, overlap: float) -> NDArray[np.int64]:
    """For each of the joined minhashes, the place of the first like it: its own, if it is new."""
    hashes = np.frombuffer(packed, "<u2").reshape(-1, HASHES)
    earliest = np.arange(len(hashes))
    # Four hashes make one band. Texts that share 80% of their grams agree in some band 99.98%
    # of the time, and only rows that do are compared.
    for band in hashes.view("<u8").T:
        _, firsts, buckets = np.unique(band, return_index=True, return_inverse=True)
        first = firsts[buckets]
        rows = np.flatnonzero(first < earliest)
        alike = rows[(hashes[rows] == hashes[first[rows]]).mean(1) >= overlap]
        earliest[alike] = first[alike]
    return earliest


def _grams(text: str) -> list[bytes]:
    key = text_key(text)
    return [key[start : start + GRAM].encode() for start in range(max(1, len(key) - GRAM + 1))]


class YieldMonitor:
    """Stops a run that pays for rows and keeps almost none."""

    def __init__(
        self, filters: Filters, min_yield: float, explain: Callable[[Counter[str]], str]
    ) -> None:
        self.explain = explain
        self.thresholds = cache(filters.for_language)
        self.min_yield = min_yield
        self.outcomes: dict[str, Counter[str]] = defaultdict(Counter)

    def see(self, rows: list[Row]) -> None:
        for row in rows:
            if row["llm_sides"]:
                fault = row["dropped"] or threshold_fault(row, self.thresholds(row["lang"]))
                self.outcomes[step_of(row)][fault or "kept"] += 1

    def stop_if_hopeless(self) -> None:
        for step, outcomes in self.outcomes.items():
            total = outcomes.total()
            if total >= ENOUGH_TO_TELL and outcomes["kept"] < self.min_yield * total:
                raise UserError(
                    f"Stopped early: '{step}' kept {outcomes['kept']} of its first {total} rows. "
                    f"{self.explain(outcomes)} To go on regardless, set corpus.min_yield=0."
                )


def explain_drops(outcomes: Counter[str]) -> str:
    reasons = ", ".join(f"{reason} {n}" for reason, n in outcomes.most_common() if reason != "kept")
    return f"Dropped: {reasons} (see docs/corpus.md)."
