"""The order of training data. It depends on the seed alone, so a resumed run can skip ahead."""

import random
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count, islice

from components.row import Row

BATCHES_PER_POOL = 32


def training_batches(
    read: Callable[[], Iterable[Row]], size: int, seed: int
) -> Iterator[list[Row]]:
    """Endless full batches of rows with similar `text` lengths. `read` gives one pass."""
    shuffler = random.Random(seed)
    rows = chain.from_iterable(_one_pass(read) for _ in count())
    while True:
        pool = list(islice(rows, size * BATCHES_PER_POOL))
        # The jitter keeps a small set's repeats of one row out of the same batch.
        pool.sort(key=lambda row: len(row["text"]) * shuffler.uniform(0.8, 1.25))
        batches = [pool[start : start + size] for start in range(0, len(pool), size)]
        shuffler.shuffle(batches)
        yield from batches


def _one_pass(read: Callable[[], Iterable[Row]]) -> Iterator[Row]:
    rows = iter(read())
    if (first := next(rows, None)) is None:
        raise ValueError("a training stream has no rows")
    return chain([first], rows)
