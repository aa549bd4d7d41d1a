"""What the PAN TextDetox task takes: a zipped TSV, which it reads with pandas' defaults."""

import csv
from collections.abc import Sequence
from io import StringIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pandas as pd

from components.row import Row

SUBMISSION_FILE = "submission.zip"


def write_submission(rows: Sequence[Row], path: Path) -> None:
    """An output that would be read as missing, such as "" or "NA", gives way to its input."""
    missing = pd.read_csv(StringIO(_table(rows)), sep="\t")["neutral_sentence"].isna()
    whole = [
        row | {"output": row["toxic"]} if is_missing or not row["output"].strip() else row
        for row, is_missing in zip(rows, missing, strict=True)
    ]
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        archive.writestr("submission.tsv", _table(whole))


def _table(rows: Sequence[Row]) -> str:
    text = StringIO()
    writer = csv.writer(text, delimiter="\t")
    writer.writerow(["toxic_sentence", "neutral_sentence", "lang"])
    writer.writerows([row["toxic"], row["output"], row["lang"]] for row in rows)
    return text.getvalue()
