"""What a classifier makes of rows, on Ray Data. By default in fp32, as users will get them."""

from actors.scoring import LogOddsReader, StateReader
from components.files.tables import Row
from components.training.settings import Precision
from ray_jobs.runtime.dataflow import apply
from ray_jobs.runtime.stage import Run


def with_log_odds(
    rows: list[Row], model: str, run: Run, activity: str, precision: Precision = "fp32"
) -> list[Row]:
    # Texts of one length share a block, and so waste little on padding.
    texts = sorted({row["text"] for row in rows}, key=lambda text: (len(text), text))
    asked = [{"text": text} for text in texts]
    options = {"model": model, "precision": precision}
    read = apply(LogOddsReader, asked, run, activity, **options) if rows else []
    by_text = dict(zip(texts, read, strict=True))
    return [row | {"log_odds": by_text[row["text"]]} for row in rows]


def with_states(rows: list[Row], model: str, run: Run) -> list[Row]:
    """In another order, each with the `state` that the last layer reads."""
    rows = sorted(rows, key=lambda row: len(row["text"]))
    asked = [{"text": row["text"]} for row in rows]
    read = apply(StateReader, asked, run, "fitting the kinds", model=model)
    return [row | state for row, state in zip(rows, read, strict=True)]


def read_parts(
    parts: dict[str, list[Row]], model: str, run: Run, precision: Precision = "fp32"
) -> dict[str, list[Row]]:
    """In one pass, since each would load the model again."""
    everything = [row for rows in parts.values() for row in rows]
    read = iter(with_log_odds(everything, model, run, "scoring", precision))
    return {part: [next(read) for _ in rows] for part, rows in parts.items()}
