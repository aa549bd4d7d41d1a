"""What a classifier makes of rows, on Ray Data. By default, as users will get them."""

from actors.models import LogOddsReader, StateReader
from components.core.rows import Row
from components.core.settings import Precision
from ray_jobs.runtime.dataflow import by_text
from ray_jobs.runtime.stage import Run


def with_log_odds(
    rows: list[Row], model: str, run: Run, activity: str, precision: Precision | None = None
) -> list[Row]:
    texts = (row["text"] for row in rows)
    read = by_text(LogOddsReader, texts, run, activity, model=model, precision=precision)
    return [row | {"log_odds": read[row["text"]]} for row in rows]


def with_states(rows: list[Row], model: str, run: Run) -> list[Row]:
    """Each with the `state` that the last layer reads."""
    texts = (row["text"] for row in rows)
    read = by_text(StateReader, texts, run, "fitting the kinds", model=model)
    return [row | read[row["text"]] for row in rows]


def read_parts(
    parts: dict[str, list[Row]], model: str, run: Run, precision: Precision | None = None
) -> dict[str, list[Row]]:
    """In one pass, since each would load the model again."""
    everything = [row for rows in parts.values() for row in rows]
    read = iter(with_log_odds(everything, model, run, "scoring", precision))
    return {part: [next(read) for _ in rows] for part, rows in parts.items()}
