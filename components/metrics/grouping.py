"""Results are reported for each language of each source."""

from collections.abc import Iterable

from components.row import Row


def group_by(rows: Iterable[Row], *fields: str) -> dict[tuple[str, ...], list[Row]]:
    groups: dict[tuple[str, ...], list[Row]] = {}
    for row in rows:
        groups.setdefault(tuple(row[field] for field in fields), []).append(row)
    return dict(sorted(groups.items()))
