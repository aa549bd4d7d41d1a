import csv
import json
from datetime import date

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.files import members_of, saved, texts_in

from components.core.errors import UserError
from components.files.comments import ReadOptions
from components.files.output import add_results, check_output, write_spreadsheet

FORMULAS = ["=1+1", "+cmd|x", "-2+3", "@SUM(A1)", "\t=1", " =1", "＝1"]


def mark(file, out, judge=lambda batch: [{"status": "ours"} for _ in batch]):
    add_results(str(file), ReadOptions(), lambda: judge, out)


def test_input_columns_are_kept_and_never_overwritten(tmp_path, caplog):
    row = {"text": "a\u2028b", "status": "theirs", "day": date(2026, 1, 2), "rate": float("nan")}
    pq.write_table(pa.Table.from_pylist([row]), tmp_path / "in.parquet")
    mark(tmp_path / "in.parquet", tmp_path / "out")
    (line,) = (tmp_path / "out").read_text().splitlines()
    assert json.loads(line) == row | {"day": "2026-01-02", "rate": None, "unbarb_status": "ours"}
    assert caplog.text.count("so ours is 'unbarb_status'") == 1


def test_a_table_has_the_columns_of_its_last_row_too(tmp_path):
    rows = [{"text": "a"}] * 300 + [{"text": "b", "status": "theirs", "tags": ["x"]}]
    mark(saved(tmp_path, "in.json", json.dumps(rows)), tmp_path / "out.csv")
    header, first, *_, last = csv.reader((tmp_path / "out.csv").open(encoding="utf-8-sig"))
    assert header == ["text", "status", "tags", "unbarb_status"]
    assert (first, last) == (["a", "", "", "ours"], ["b", "theirs", '["x"]', "ours"])


def test_no_text_becomes_a_formula(tmp_path):
    rows = [[text] for text in [*FORMULAS, "-5", -5, "007", 2**60]]
    write_spreadsheet(tmp_path / "a.csv", ["=name"], rows)
    cells = [cell for (cell,) in csv.reader((tmp_path / "a.csv").open(encoding="utf-8-sig"))]
    assert cells == [*(f"'{t}" for t in ["=name", *FORMULAS]), "-5", "-5", "007", str(2**60)]
    write_spreadsheet(tmp_path / "a.xlsx", ["=name"], rows)
    cells = [cell for (cell,) in openpyxl.load_workbook(tmp_path / "a.xlsx").active.values]
    assert cells == ["=name", *FORMULAS, "-5", -5, "007", str(2**60)]
    assert b"<f>" not in members_of((tmp_path / "a.xlsx").read_bytes())["xl/worksheets/sheet1.xml"]


@given(st.lists(st.text(st.characters(codec="utf-8")) | st.just("_x0041_ #N/A"), max_size=4))
def test_any_text_survives_a_workbook(tmp_path_factory, texts):
    path = tmp_path_factory.getbasetemp() / "any.xlsx"
    write_spreadsheet(path, ["id", "text"], enumerate(texts))
    assert texts_in(path) == texts


def test_a_wrapped_row_is_tall_enough_to_read(tmp_path):
    write_spreadsheet(tmp_path / "a.xlsx", ["text"], [["word " * 40]], {"text": 70})
    heights = openpyxl.load_workbook(tmp_path / "a.xlsx").active.row_dimensions
    assert heights[2].height >= 3 * heights[1].height


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.xlsx"])
def test_a_failure_leaves_an_earlier_output_as_it_was(name, tmp_path):
    file, out = saved(tmp_path, "in/a.txt", "a\n" * 300), tmp_path / name
    out.write_text("earlier")
    with pytest.raises(ZeroDivisionError):
        mark(file, out, lambda batch: [{"a": 1 / (len(batch) == 256)} for _ in batch])
    assert [(f, f.read_text()) for f in tmp_path.iterdir() if f.is_file()] == [(out, "earlier")]


def test_no_input_is_written_over(tmp_path):
    saved(tmp_path, "a.csv", "text\na\n")
    for source in (tmp_path / "a.csv", tmp_path, tmp_path / "*.csv"):
        with pytest.raises(UserError, match="is the input"):
            check_output(tmp_path / "a.csv", str(source))
