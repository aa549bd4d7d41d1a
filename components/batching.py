"""Batches of similar length, so that little compute goes to padding."""

from collections.abc import Iterator, Sequence


def by_length(lengths: Sequence[int], token_budget: int = 2048) -> Iterator[list[int]]:
    """Groups of indices whose padded size stays within the budget; a longer item goes alone."""
    group: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if group and (len(group) + 1) * lengths[index] > token_budget:
            yield group
            group = []
        group.append(index)
    if group:
        yield group
