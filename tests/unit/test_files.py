import csv
import io
import json
from datetime import date

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.errors import UserError
from components.files.annotating import annotate, open_output, read_entries
from components.files.tables import read_rows

TEXTS = ["NA", 'çok "iyi", değil; mi', "007"]
QUOTED = '"çok ""iyi"", değil; mi"'
SAVED_AS = {
    "plain.csv": f"id,text\n1,NA\n2,{QUOTED}\n3,007\n",
    "excel.csv": f"\ufeffID; Comment Text \r\n1;NA\r\n2;{QUOTED}\r\n\r\n3;007",
    "gaps.csv": f"id,text\n1,NA\n   \n2,{QUOTED}\n3,007\n,\n , \n",
    "hinted.csv": f"sep=;\nid;body;;\n1;NA;;\n2;{QUOTED};;\n3;007\n",
    "mac.TSV": f"\rid\tTEXT\r1\tNA\r2\t{QUOTED}\r3\t007\r",
    "lines.txt": "\r\n".join(TEXTS),
    "no_suffix": f"text\nNA\n{QUOTED}\n007\n",
    "rows.jsonl": "\n\n".join(json.dumps({"message": text}) for text in TEXTS),
    "array.json": json.dumps([{"text": text} for text in TEXTS], indent=2),
}
BROKEN = {
    "comma.csv": (b"id,text\n1,fine\n2,well, no\n", "line 3: 3 values under 2"),
    "quote.csv": (b'id,text\n1,"open\n2,next\n', "line 2: a double quote"),
    "twice.csv": (b"text,text\na,b\n", "more than one column named 'text'"),
    "legacy.csv": ("text\nçok\n".encode("cp1254"), "not UTF-8"),
    "other.csv": (b"id,txet\n1,a\n", "no text column.*Did you mean 'txet'"),
    "titled.csv": (b"Forum export,\nid,text\n1,a\n", "title above the header"),
    "cut.jsonl": (b'{"text": "a"}\n{"text": \n', "line 2: not valid JSON"),
    "long.txt": (b"a" * 100_001, "row 1.*limit is 100,000"),
    "nested.jsonl": (b'{"text": {"en": "a"}}', "expected text"),
    "fake.parquet": (b"text\n", "not a readable Parquet"),
    "sheet.xlsx": (b"PK", r"Cannot read \.xlsx"),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_a_file_as_people_save_it_gives_the_same_texts(name, tmp_path):
    (tmp_path / name).write_bytes(SAVED_AS[name].encode())
    assert [entry.text for entry in read_entries(str(tmp_path / name), None)] == TEXTS


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_file_names_the_cause(name, tmp_path):
    (tmp_path / name).write_bytes(BROKEN[name][0])
    with pytest.raises(UserError, match=BROKEN[name][1]):
        list(read_entries(str(tmp_path / name), None))


@given(st.lists(st.text(st.characters(codec="utf-8")), max_size=5), st.sampled_from(",;\t"))
def test_any_text_survives_csv(tmp_path_factory, texts, separator):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=separator).writerows([("id", "text"), *enumerate(texts)])
    assert [row["text"] for row in read_rows(str(path))] == texts


def annotated(path):
    output, notices = io.StringIO(), []
    entries = read_entries(str(path), None)
    list(
        annotate(entries, lambda batch: [{"status": "ours"} for _ in batch], output, notices.append)
    )
    return [json.loads(line) for line in output.getvalue().splitlines()], notices


def test_input_columns_are_kept_and_never_overwritten(tmp_path):
    row = {"text": "a\u2028b", "status": "theirs", "day": date(2026, 1, 2), "rate": float("nan")}
    pq.write_table(pa.Table.from_pylist([row]), tmp_path / "in.parquet")
    rows, notices = annotated(tmp_path / "in.parquet")
    assert rows == [row | {"day": "2026-01-02", "rate": None, "unbarb_status": "ours"}]
    assert len(notices) == 1


def test_a_failure_leaves_an_earlier_output_as_it_was(tmp_path):
    out = tmp_path / "out.jsonl"
    out.write_text("earlier")
    with pytest.raises(ZeroDivisionError), open_output(out, "in.csv") as stream:
        print("partial", 1 / 0, file=stream)
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(out, "earlier")]
    with pytest.raises(UserError, match="is the input"):
        open_output(out, str(out))
