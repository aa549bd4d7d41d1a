"""A user's few labels: half tune the detector, a quarter set its cut, a quarter show the gain."""

from collections.abc import Sequence
from typing import Literal

from components.errors import UserError
from components.row import Row

Part = Literal["training", "development", "held_out"]
PARTS: tuple[Part, ...] = ("training", "training", "development", "held_out")


def own_part(rows: Sequence[Row], part: Part) -> list[Row]:
    """By the hash of its text, so that a row stays in its part when more are added."""
    return [row for row in rows if PARTS[int(row["id"], 16) % len(PARTS)] == part]


def require_enough(rows: Sequence[Row]) -> None:
    if any(len({row["label"] for row in own_part(rows, part)}) < 2 for part in PARTS):
        toxic = sum(row["label"] for row in rows)
        raise UserError(
            f"data.own_labels has {toxic} toxic and {len(rows) - toxic} harmless rows, too few to "
            "tune on and to measure. Give about 30 or more of each."
        )
