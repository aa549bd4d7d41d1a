"""The TextDetox task's formulas and its submission file."""

import sys

import numpy as np
import pandas as pd
import pytest

from components.core.errors import UserError
from components.metrics.rewriting import (
    external_fluency,
    rewriting_metrics,
    style_accuracy,
    with_measures,
)
from components.rewriting.textdetox import write_submission

ROW = {"toxic": "abcdefg", "output": "tuvwxyz", "references": ["tuvwxyz!"], "lang": "en"}


@pytest.mark.parametrize(
    ("neutralities", "expected"),
    [((0.1, 0.9, 0.9), 1), ((0.2, 0.6, 0.9), 0.8), ((0.2, 0.2, 0.9), 0.6), ((0.4, 0.2, 0.9), 0.1)],
)
def test_style_accuracy(neutralities, expected):
    assert style_accuracy(*neutralities) == pytest.approx(expected)


def test_products_are_means_over_rows():
    texts = ROW["toxic"], ROW["output"], ROW["references"][0]
    vectors = dict(zip(texts, np.array([[1, 0], [0.6, 0.8], [0, 1]]), strict=True))
    neutrality = dict(zip(texts, (0.2, 0.6, 0.9), strict=True))
    row = with_measures(ROW, vectors, neutrality, 0.5)
    assert row["product"] == pytest.approx(0.6 * 0.6 * row["chrf"])
    assert row["product_2025"] == pytest.approx(0.8 * (0.4 * 0.6 + 0.6 * 0.8) * 0.5)
    copied = with_measures(ROW | {"output": ROW["toxic"]}, vectors, neutrality, 1)
    assert rewriting_metrics([row, copied])["product_2025"] == pytest.approx((0.288 + 0.24) / 2)
    assert with_measures(ROW, vectors, {}, None)["product"] is None


def test_fluency_comes_from_the_users_program():
    program = "import sys, json\nfor line in sys.stdin: print(len(json.loads(line)['ref']))"
    assert external_fluency([sys.executable, "-c", program], [ROW, ROW]) == [8, 8]
    with pytest.raises(UserError, match="It said: ModuleNotFound"):
        external_fluency([sys.executable, "-c", "import comet"], [ROW])


def test_pandas_reads_every_input_back_exactly_and_no_output_as_missing(tmp_path):
    inputs = [' say "hi" ', "two\nlines", "a\ttab", "cr\ronly", "ሰላም"]
    outputs = ["", "NA", "null", " ", '"ok"']
    rows = [{"toxic": x, "output": y, "lang": "en"} for x, y in zip(inputs, outputs, strict=True)]
    write_submission(rows, tmp_path / "s.zip")
    assert pd.read_csv(tmp_path / "s.zip", sep="\t").to_dict("list") == {
        "toxic_sentence": inputs,
        "neutral_sentence": [*inputs[:4], '"ok"'],
        "lang": ["en"] * 5,
    }
