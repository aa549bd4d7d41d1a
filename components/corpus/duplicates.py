"""Near duplicates, by MinHash over character 5-grams. Compact arrays keep memory flat."""

from collections.abc import Iterable, Iterator
from zlib import crc32

import numpy as np
from datasketch import MinHash
from numpy.typing import NDArray

from components.languages.words import text_key

HASHES = 64
GRAM = 5


def minhashes(texts: Iterable[str]) -> Iterator[bytes]:
    """16 bits of each hash are enough to compare, and take half the room."""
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
