"""What the PAN TextDetox task defines: the file that it takes, and its baseline."""

import csv
from collections.abc import Collection, Sequence
from io import StringIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pandas as pd

from components.core.rows import Row

SUBMISSION_FILE = "submission.zip"


def write_submission(rows: Sequence[Row], path: Path) -> None:
    """A zipped TSV, which the organisers read with pandas' defaults.

    An output that would be read as missing, such as "" or "NA", gives way to its input.
    """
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


def delete_baseline(text: str, lang: str, lexicon: Collection[str]) -> str:
    """The baseline of the TextDetox shared task: split into words, drop the listed ones."""
    if lang == "zh":
        import rjieba

        return "".join(word for word in rjieba.cut(text) if word not in lexicon)
    return " ".join(word for word in text.split() if word.lower() not in lexicon)
