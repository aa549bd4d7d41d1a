import bz2
import csv
import gzip
import json
import lzma

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.files import archive, members_of, saved, texts_in, workbook
from support.servers import Answer, site

from components.core.errors import UserError
from components.files.comments import ReadOptions, as_label
from components.files.read import read_comments
from components.sources.loading import load_source
from components.sources.settings import Source
from components.text.languages import language_code

TEXTS = ["NA", 'çok "iyi", değil; mi', "007", "null"]
QUOTED = '"çok ""iyi"", değil; mi"'
ROWS = f"1,NA\n2,{QUOTED}\n3,007\n4,null\n"
PLAIN = f"id,text\n{ROWS}"
TABS = "".join(f"{n}\t{text}\n" for n, text in enumerate(TEXTS))
GRID = [["id", "text"], *enumerate(TEXTS)]
OBJECTS = [{"text": text} for text in TEXTS]
SAVED_AS = {
    "plain.csv": PLAIN,
    "excel.csv": f"\ufeffID; Comment Text \r\n1;NA\r\n2;{QUOTED}\r\n\r\n3;007\r\n4;null",
    "gaps.csv": f"\n\nid,text\n1,NA\n   \n2,{QUOTED}\n3,007\n,\n4,null\n , \n",
    "hinted.csv": f"sep=;\nid;body;;\n1;NA;;\n2;{QUOTED};;\n3;007\n4;null\n",
    "typed.csv": f"id, text\n1, NA\n2, {QUOTED}\n3, 007\n4, null\n",
    "titled.csv": f"Forum export,\n\nid,text\n{ROWS}",
    "dated.csv": f"Forum export, 2 January\nid,text\n{ROWS}",
    "title_like_a_name.csv": f"Comment,\nno,İÇERİK\n{ROWS}",
    "joined.csv": f"id,text\n1,NA\n2,{QUOTED}\nid,text\n3,007\n4,null\n",
    "one_column.csv": "text\n" + "\n".join(TEXTS),
    "mac.TSV": f"\rid\tTEXT\r1\tNA\r2\t{QUOTED}\r3\t007\r4\tnull\r",
    "unquoted.tsv": f"id\tTweetText\n{TABS}",
    "excel_unicode.txt": f"id\ttext\n{TABS}".encode("utf-16"),
    "edited.tsv": f'id\ttext\tnote\n1\tNA\ta "b" c\n2\t{QUOTED}\t\n3\t007\t\n4\tnull\t\n',
    "lines.txt": "\r\n".join(TEXTS),
    "no_suffix": f"text\nNA\n{QUOTED}\n007\nnull\n",
    "rows.jsonl": "\n\n".join(json.dumps({"message": text}) for text in TEXTS),
    "lines.json": "\n".join(map(json.dumps, OBJECTS)),
    "array.json": json.dumps(OBJECTS, indent=2),
    "wrapped.json": json.dumps({"message": None, "tags": [{"id": 1}], "comments": OBJECTS}),
    "book.xlsx": workbook(Notes=[["About", 1]], Data=[["Forum export"], [], *GRID, []]),
    "a.csv.gz": gzip.compress(PLAIN.encode()),
    "a.csv.bz2": bz2.compress(PLAIN.encode()),
    "a.csv.xz": lzma.compress(PLAIN.encode()),
    "a.jsonl.zst": pa.compress("\n".join(map(json.dumps, OBJECTS)).encode(), "zstd", asbytes=True),
    "a.zip": archive({"export/a.csv": PLAIN, "__MACOSX/._a.csv": "\0", "README.txt": "Read me"}),
}
BROKEN = {
    "comma.csv": ("id,text\n1,fine\n2,well, no\n", "line 3: 3 values under 2"),
    "break.csv": ("id,text\n1,one\ntwo\n", "line 3: 1 values.*line break"),
    "shifted.csv": ("id,text,label\n1,one\ntwo,0\n", "lines 2 and 3 .*line break"),
    "first.csv": ("text,id\none\n\ntwo,1\n", "lines 2 and 4 .*line break.*--quotes csv"),
    "quote.csv": ('id,text\n1,"open\n2,next\n', "line 2: a double quote.*--quotes literal"),
    "either.tsv": ('id\ttext\n1\t"open\n2\tshut"\n', "--quotes csv; if not, --quotes literal"),
    "twice.csv": ("id,id,text\n1,2,a\n", "more than one column named 'id'"),
    "twice.jsonl": ('{"text": "a", "text": "b"}', "the key 'text' twice"),
    "legacy.csv": ("text\nçok\n".encode("cp1254"), "not UTF-8.*--encoding cp1254"),
    "other.csv": ("no,yazı\n1,hello there\n", "no text column.*--text-column 'yazı'"),
    "value_like_a_name.csv": (",kind,yazı\n1,comment,hello there\n2,post,bye\n", "column 'yazı'"),
    "commas_in_text.csv": ("no;yazı\n1;a\n2;hi, message, bye\n3;so, so, so\n", "column 'yazı'"),
    "headerless.tsv": (TABS, "no header, give --text-column 1"),
    "other.jsonl": ('{"id": "a", "yazı": "hello there"}', "--text-column 'yazı'"),
    "cut.jsonl": ('{"text": "a"}\n{"text": \n', "line 2: not valid JSON"),
    "nested.jsonl": ('{"text": {"en": "a"}}', "expected text"),
    "two_lists.json": (json.dumps({"new": OBJECTS, "old": OBJECTS}), "several lists"),
    "fake.parquet": ("text\n", "not a readable Parquet"),
    "fake.xlsx": ("PK", "not a readable workbook"),
    "two.xlsx": (workbook(May=GRID, June=GRID), "--sheet 'May'"),
    "cut.csv.gz": (gzip.compress(PLAIN.encode())[:-9], "Cannot unpack"),
    "cut.csv.zst": (pa.compress(PLAIN.encode(), "zstd", asbytes=True)[:-9], "Cannot unpack"),
    "fake.csv.zst": ("text\n", "Cannot unpack"),
    "fake.zip": ("PK", "Cannot unpack"),
    "old.xls": ("", r"Cannot read \.xls files"),
}
# Each is shaped like a public data set.
LABELLED = {
    "multiline.csv": ('id,comment_text,toxic,threat\r\na,"one\ntwo",0,0\r\nb,rude,1,0\r\n', {}),
    "headerless.tsv": ('7\t"one two\tNOT\n8\trude"\tOFF\n9\tsay "hi\t\n', {"text": 1, "label": 2}),
    "shares.csv": ("comment;isHate\none, two;0,1667\nrude;0.5\n", {}),
    "marked.csv": ("\ufeff,label,fine-grained-label,TEXT\n4,0,3,one two\n5,1,2,rude\n", {}),
    "lines.json": ('{"title":"t","text":"one two","label":0}\n{"text":"rude","label":1}', {}),
    "classes.xlsx": (
        workbook(A=[["TweetText", "Label"], ["one two", "NOT"], ["rude", "racism"]]),
        {},
    ),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_a_file_as_people_save_it_gives_the_same_texts(name, tmp_path):
    assert texts_in(saved(tmp_path, name, SAVED_AS[name])) == TEXTS


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_or_ambiguous_file_names_the_cause(name, tmp_path):
    with pytest.raises(UserError, match=BROKEN[name][1]):
        texts_in(saved(tmp_path, name, BROKEN[name][0]))


@pytest.mark.parametrize(
    ("name", "options", "texts"),
    [
        ("quote.csv", {"quotes": "literal"}, ['"open', "next"]),
        ("either.tsv", {"quotes": "literal"}, ['"open', 'shut"']),
        ("either.tsv", {"quotes": "csv"}, ["open\n2\tshut"]),
        ("first.csv", {"quotes": "csv"}, ["one", "two"]),
        ("legacy.csv", {"encoding": "cp1254"}, ["çok"]),
        ("other.csv", {"column": "yazı"}, ["hello there"]),
        ("headerless.tsv", {"column": "1"}, TEXTS),
        ("two.xlsx", {"sheet": "June"}, TEXTS),
    ],
)
def test_the_option_that_a_message_names_settles_it(name, options, texts, tmp_path):
    assert texts_in(saved(tmp_path, name, BROKEN[name][0]), **options) == texts


@pytest.mark.parametrize(
    "content", ["id,text,note\n1,a,seen\n2,b\n3,c\n", "by,text,note\nme,a\nyou,b\nme,c\n"]
)
def test_rows_may_leave_out_their_last_cells(content, tmp_path):
    assert texts_in(saved(tmp_path, "a.csv", content)) == ["a", "b", "c"]


def test_a_deleted_comment_stays_one_row_whatever_it_holds(tmp_path):
    rows = [{"text": None, "replies": OBJECTS}, {"id": 2}, {"text": "kept"}]
    assert texts_in(saved(tmp_path, "a.jsonl", "\n".join(map(json.dumps, rows)))) == [
        "",
        "",
        "kept",
    ]


def test_a_comment_that_is_a_columns_name_stays_a_comment(tmp_path):
    assert texts_in(saved(tmp_path, "a.csv", "text\na\n\ncomment\nb\n")) == ["a", "comment", "b"]
    assert texts_in(saved(tmp_path, "b.csv", "kind,text\npost,Post\n")) == ["Post"]


@pytest.mark.parametrize(
    "texts", [["well, no, never", "yes, yes, fine"], ["well,no,never", "yes,yes,fine"]]
)
@pytest.mark.parametrize("separator", ";|\t")
def test_commas_in_prose_are_not_the_separator_of_a_file_with_no_header(tmp_path, texts, separator):
    content = "".join(f"{number}{separator}{text}\n" for number, text in enumerate(texts, 7))
    assert texts_in(saved(tmp_path, "a.csv", content), "1") == texts


def test_a_file_with_no_header_that_two_separators_fit_is_refused(tmp_path):
    with pytest.raises(UserError, match="both ',' and ';' could separate"):
        texts_in(saved(tmp_path, "a.csv", "ada;well,no\nbob;yes,fine\n"), "1")


def test_a_stated_header_line_goes_before_any_guess(tmp_path):
    file = saved(tmp_path, "a.csv", f"text,by\nold,me\n{PLAIN}")
    assert texts_in(file, header_line=3) == TEXTS
    assert texts_in(file, "1", header_line=0) == ["by", "me", "text", *TEXTS]


@pytest.mark.parametrize("name", LABELLED)
def test_labelled_files_give_their_labels(name, tmp_path):
    content, columns = LABELLED[name]
    source = Source(path=saved(tmp_path, name, content), lang="en", columns=columns)
    rows, _ = load_source(source, "data.test.a", ("text", "label"))
    found = [(row["text"].strip('"').split()[0].strip(","), row["label"]) for row in rows]
    assert found == [("one", 0), ("rude", 1)]


def test_any_class_can_be_named_toxic(tmp_path):
    file = saved(tmp_path, "a.csv", "text,class\na,0\nb,1\nc,2\n")
    source = Source(path=file, lang="en", toxic_labels=[0, 1])
    assert [row["label"] for row in load_source(source, "a", ("text", "label"))[0]] == [1, 1, 0]


def test_labels_and_languages_as_people_spell_them():
    toxic = ["OFF", " Yes", "0,8", "80%", "%80", "EVET", "DOĞRU", "Hate", True, 1.0]
    harmless = ["NOT", "n", "0,2", "20 %", "HAYIR", "non-toxic", "not_offensive", "noHate", 0]
    assert [*map(as_label, toxic + harmless)] == [1] * len(toxic) + [0] * len(harmless)
    spelled = {"pt-BR": "pt", "Russian": "ru", "Türkçe": "tr", "русский": "ru", "Greek": "el"}
    spelled |= {"en.": "en", "ｅｎ": "en", "NA": None, "nan": None, "Nauru": "na"}
    spelled |= {"iw": "he", "ger": "de", "Portuguese (Brazil)": "pt", "und": None, "Python": None}
    assert {name: language_code(name) for name in spelled} == spelled


@pytest.mark.parametrize(
    ("lang", "yes", "no"),
    [
        *[("pt", "Sim.", "NÃO"), ("tr", "sim", "nao"), ("pt", "s", "n"), ("tr", "E", "H")],
        *[("pl", "tak", "nie"), ("ms", "ya", "tak"), ("sq", "po", "jo"), ("cs", "jo", "ne")],
        *[("el", "ΝΑΙ", "οχι"), (None, "是", "否"), (None, "نعم", "لا"), (None, "हाँ", "नहीं")],
        *[("ko", "네", "아니요"), ("uz", "ha", "yoʻq"), ("pl", "yes", "no"), (None, "ТАК", "ні")],
        ("pt", "VERDADEIRO", "FALSO"),
    ],
)
def test_yes_and_no_in_many_languages(lang, yes, no):
    assert (as_label(yes, lang=lang), as_label(no, lang=lang)) == (1, 0)


@pytest.mark.parametrize(("lang", "word"), [(None, "tak"), ("en", "jo"), ("sw", "n"), ("uz", "y")])
def test_a_word_that_can_be_yes_or_no_is_refused(lang, word):
    with pytest.raises(ValueError, match="yes in one language and no in another"):
        as_label(word, lang=lang)


@pytest.mark.parametrize("value", ["NA", "nan", "nil", "null", "none", "s", "a", "?", "-", "."])
def test_a_missing_value_or_a_stray_letter_is_no_label(value):
    with pytest.raises(ValueError, match="neither yes/no"):
        as_label(value)


def test_a_value_that_only_starts_like_a_language_is_none():
    others = ["Roman Urdu", "Romanized Hindi", "Manglish", "Evening", "Latin America"]
    others += ["no_language", "not-set", "Undetermined", "(none)", ","]
    assert {name: language_code(name) for name in others} == dict.fromkeys(others)
    qualified = {
        "中文(简体)": "zh",
        "Portuguese, Brazil": "pt",
        "English - UK": "en",
        "no_NO": "no",
    }
    qualified |= {"Bali (Nigeria)": "bcn", "Norwegisch (Nynorsk)": "nn", "Min Nan Chinese": "nan"}
    assert {name: language_code(name) for name in qualified} == qualified


def test_what_is_not_a_language_is_guessed_and_said(tmp_path, caplog):
    file = saved(tmp_path, "a.csv", "text,Language\na,Türkçe\nb,Fortran\nc,unknown\n")
    assert [entry.lang for entry in read_comments(file, ReadOptions())] == ["tr", None, None]
    assert caplog.messages == ["'Fortran' is not a language, so it counts as not stated."]


def test_a_folder_or_a_pattern_is_read_in_order_and_each_file_by_its_own_columns(tmp_path, caplog):
    saved(tmp_path, "x [1]/part10.jsonl.gz", gzip.compress(b'{"body": "third"}'))
    saved(tmp_path, "x [1]/part2.csv", "ID;Comment\n1;second\n")
    saved(tmp_path, "x [1]/old/part1.csv", "text\nfirst\n")
    for name in ("_SUCCESS", ".hidden.csv", "~$open.xlsx", "README.md", "logo.png"):
        saved(tmp_path, f"x [1]/{name}", "text\nnot this\n")
    assert texts_in(tmp_path / "x [1]") == ["first", "second", "third"]
    assert "1 files of other kinds are not read, such as logo.png" in caplog.text
    assert texts_in(tmp_path / "x*/**/*.csv") == ["first", "second"]
    assert texts_in(f"file://{tmp_path}/x*/part*") == ["second", "third"]
    rows, dropped = load_source(Source(path=str(tmp_path / "x [1]")), "a", ("text",))
    assert (len(rows), dropped) == (3, {})
    with pytest.raises(UserError, match="No file matches"):
        texts_in(tmp_path / "*.tsv")


def test_a_web_address_is_read_with_its_query():
    with site({"/a.csv?v=1": Answer(PLAIN)}) as server:
        assert texts_in(f"{server.url}/a.csv?v=1") == TEXTS


def test_a_workbook_gives_what_excel_shows_and_a_failed_formula_its_text(tmp_path):
    parts = members_of(workbook(A=[["text"], ["=A1"], ["=) thanks"], ["=oops"], ["a_x000D_b"]]))
    sheet = parts["xl/worksheets/sheet1.xml"].decode().replace("<v />", "<v></v>")
    sheet = sheet.replace('"A2"><f>A1</f><v>', '"A2" t="str"><f>A1</f><v>text')
    sheet = sheet.replace('"A4"><f>oops</f><v>', '"A4" t="e"><f>oops</f><v>#NAME?')
    parts["xl/worksheets/sheet1.xml"] = sheet.replace('ref="A1:A5"', 'ref="A1"')
    file = saved(tmp_path, "a.xlsx", archive(parts))
    assert texts_in(file) == ["text", "=) thanks", "=oops", "a\rb"]


@given(st.lists(st.text(st.characters(codec="utf-8")), max_size=5), st.sampled_from(",;\t"))
def test_any_text_survives_csv(tmp_path_factory, texts, separator):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=separator).writerows([("id", "text"), *enumerate(texts)])
    assert texts_in(path) == texts


@given(
    st.lists(st.text('"a,;\t\n ', min_size=1), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
    st.booleans(),
)
def test_rows_are_never_merged_or_split_in_silence(tmp_path_factory, texts, separator, is_quoted):
    path = tmp_path_factory.getbasetemp() / "quotes.csv"
    if not is_quoted:
        separator, texts = "\t", [" ".join(text.split()) for text in texts]
    rows = [("id", "text"), *enumerate(texts)]
    with path.open("w", newline="") as file:
        if is_quoted:
            csv.writer(file, delimiter=separator).writerows(rows)
        else:
            file.writelines(f"{n}\t{text}\n" for n, text in rows)
    try:
        found = texts_in(path)
    except UserError:
        found = texts_in(path, quotes="csv" if is_quoted else "literal")
    assert found == texts if is_quoted else len(found) == len(texts)


@given(
    st.permutations(["text", "id", "by", "day"]),
    st.sampled_from(",;\t"),
    st.sampled_from(["one\ntwo", "one\n\ntwo", "one\ntwo\nthree"]),
    st.integers(0, 2),
)
def test_an_unquoted_line_break_in_any_column_is_refused(
    tmp_path_factory, names, separator, broken, place
):
    rows = [{"text": "fine", "id": "7", "by": "me", "day": "Monday"} for _ in range(3)]
    rows[place]["text"] = broken
    lines = [names, *([row[name] for name in names] for row in rows)]
    path = tmp_path_factory.getbasetemp() / "break.csv"
    path.write_text("\n".join(map(separator.join, lines)))
    with pytest.raises(UserError, match="line break"):
        texts_in(path)
