"""One bad row costs that row, or is found before any row is scored."""

import json
import os
import threading
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.commands import json_lines
from support.files import command, saved

from components.core.errors import RowsFailed, UserError
from components.files.comments import ReadOptions
from components.files.output import add_results
from components.files.read import read_rows

GOOD = 300
CSV = "id,text\n" + "1,fine\n" * GOOD + "{}\n2,last\n"
JSONL = '{{"text": "fine"}}\n' * GOOD + '{}\n{{"text": "last"}}\n'
ONE_ROW = {
    "long.csv": (CSV.format("9," + "a" * 100_001), "line 302: the text has 100,001 characters"),
    "cells.csv": (CSV.format("9,well, no, never"), "line 302: 4 values under 2"),
    "cut.jsonl": (JSONL.format('{"text": "a'), "line 301: not valid JSON"),
    "list.jsonl": (JSONL.format('{"text": ["a"]}'), "line 301: expected text"),
    "null.jsonl": (JSONL.format("null"), "line 301: expected an object"),
    "twice.jsonl": (JSONL.format('{"text": "a", "text": "b"}'), "the key 'text' twice"),
    "deep.jsonl": (JSONL.format('{"a": ' + "[" * 5000), "100 levels"),
    "number.json": (json.dumps(["fine"] * GOOD + [7, "last"]), "row 301: expected an object"),
    "model.csv": (CSV.format("9,crash"), "The model failed on this row"),
}
AMBIGUOUS = {
    "open.csv": (CSV.format('9,"open'), "line 302: a double quote"),
    "stray.csv": (CSV.format('9,"so" what'), "line 302: a double quote"),
    "short.csv": (CSV.format("9"), "line 302: 1 values"),
    "case.jsonl": (JSONL.format('{"Text": "a", "TEXT": "b"}'), "differ only in spelling"),
}
LATE_BYTE = ("text\n" + "fine\n" * 6000).encode() + b"\xe7ok\nlast\n"


def lengths(batch):
    return [{"length": len(entry.text) // (entry.text != "crash")} for entry in batch]


def unused(batch):
    pytest.fail("a row was predictions")


def piped(folder, name, content):
    def feed():
        with suppress(BrokenPipeError):
            saved(folder, name, content)

    os.mkfifo(folder / name)
    threading.Thread(target=feed, daemon=True).start()
    return str(folder / name)


def assert_only_one_failed(rows, cause):
    assert [str(row["length"] or "") for row in rows] == ["4"] * GOOD + ["", "4"]
    assert [n for n, row in enumerate(rows) if row.get("error")] == [GOOD]
    assert cause in rows[GOOD]["error"]


@pytest.mark.parametrize("place", [saved, piped])
@pytest.mark.parametrize("name", ONE_ROW)
def test_a_bad_row_costs_only_itself(name, place, tmp_path, capfd):
    content, cause = ONE_ROW[name]
    for out in (None, *(tmp_path / f"out.{suffix}" for suffix in ("jsonl", "tsv", "xlsx"))):
        (tmp_path / name).unlink(missing_ok=True)
        with pytest.raises(RowsFailed, match=f"results: 1. The first: .*{cause}"):
            add_results(place(tmp_path, name, content), ReadOptions(), lambda: lengths, out)
        rows = [*read_rows(str(out))] if out else json_lines(capfd.readouterr().out)
        assert_only_one_failed(rows, cause)


@pytest.mark.parametrize("name", [*AMBIGUOUS, "byte.csv"])
def test_what_casts_doubt_on_other_rows_is_found_before_any_work(name, tmp_path):
    content, cause = AMBIGUOUS.get(name, (LATE_BYTE, "not UTF-8"))
    for place, out in ((saved, None), (saved, tmp_path / "a.xlsx"), (piped, tmp_path / "a.jsonl")):
        with pytest.raises(UserError, match=cause):
            add_results(place(tmp_path, name, content), ReadOptions(), lambda: unused, out)
        (tmp_path / name).unlink()
        assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("name", AMBIGUOUS)
def test_a_stream_that_is_under_way_goes_on_past_a_doubtful_row(name, tmp_path, capfd):
    content, cause = AMBIGUOUS[name]
    with pytest.raises(RowsFailed):
        add_results(piped(tmp_path, name, content), ReadOptions(), lambda: lengths, None)
    assert_only_one_failed(json_lines(capfd.readouterr().out), cause)


def test_a_stream_gives_neither_half_of_a_split_row_a_result(tmp_path, capfd):
    content = "id,text,by\n" + "1,fine,me\n" * GOOD + "2,one\ntwo,me\n3,last\n"
    with pytest.raises(RowsFailed, match=r"results: 2.*look like one row"):
        add_results(piped(tmp_path, "a.csv", content), ReadOptions(), lambda: lengths, None)
    assert [row["length"] for row in json_lines(capfd.readouterr().out)[-4:]] == [4, None, None, 4]


def test_a_stream_that_breaks_off_keeps_the_rows_before(tmp_path, capfd):
    content = "fine\n" * 5100 + "a" * 10_000_001
    with pytest.raises(UserError, match="line 5101: a row is over the limit"):
        add_results(piped(tmp_path, "a.txt", content), ReadOptions(), lambda: lengths, None)
    assert len(json_lines(capfd.readouterr().out)) == 5100


def test_a_cell_that_excel_would_cut_costs_its_row(tmp_path):
    file, out = saved(tmp_path, "a.txt", f"a\n{'b' * 40_000}\n{'c' * 20_000}"), tmp_path / "a.xlsx"
    with pytest.raises(RowsFailed, match=r"results: 2.*Row 2 has a cell over Excel's 32,767"):
        add_results(
            file, ReadOptions(), lambda: lambda batch: [{"x": e.text * 2} for e in batch], out
        )
    assert [row["x"] for row in read_rows(str(out))] == ["aa", None, None]


def test_more_rows_than_a_sheet_holds_are_refused_before_any_work(tmp_path, monkeypatch):
    monkeypatch.setattr("components.files.output.SHEET_ROWS", GOOD)
    with pytest.raises(UserError, match="A sheet holds 299 rows"):
        add_results(
            saved(tmp_path, "a.txt", "a\n" * GOOD),
            ReadOptions(),
            lambda: unused,
            tmp_path / "a.xlsx",
        )


def test_a_file_that_is_read_twice_is_remarked_on_once(tmp_path, caplog):
    file = saved(tmp_path, "a.csv", "Forum export\n\nid,text\n1,a\n")
    add_results(file, ReadOptions(), lambda: lengths, tmp_path / "b.csv")
    assert caplog.text.count("is the header") == 1


@given(st.lists(st.sampled_from(['"a"', '{"text": "bb"}', "{", "[1]", '{"text": {}}', "?"])))
def test_every_line_of_json_has_its_row_in_order(tmp_path_factory, lines):
    folder, lines = tmp_path_factory.getbasetemp(), ['"a"', '"a"', *lines]
    with suppress(RowsFailed):
        file = saved(folder, "lines.jsonl", "\n".join(lines))
        add_results(file, ReadOptions(), lambda: lengths, folder / "lengths.jsonl")
    found = [row["length"] for row in json_lines((folder / "lengths.jsonl").read_text())]
    assert found == [{'"a"': 1, '{"text": "bb"}': 2}.get(line) for line in lines]


def test_the_command_says_by_its_status_that_a_row_has_no_score(tiny, tmp_path):
    file, out = saved(tmp_path, "a.txt", f"hello\n{'a' * 100_001}\nbye"), tmp_path / "a.jsonl"
    said = command("score", file, "--model", tiny.classifier, "--explain", "-o", out, status=3)
    first, long, last = json_lines(out.read_text())
    assert long == dict.fromkeys(first) | {"text": "a" * 100_001, "error": long["error"]}
    assert "the limit is 100,000" in long["error"]
    assert long["error"] in said
    assert None not in (first["toxicity"], last["toxicity"])
