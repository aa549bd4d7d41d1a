import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.corpus.masking import mask_contacts
from components.corpus.mixing import Mix
from components.corpus.preparation import prepare
from components.corpus.sources import DataSettings
from components.errors import UserError
from components.training.batches import training_batches


def write(path, *lines):
    path.write_text("\n".join(lines))
    return str(path)


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("mail a.b+c@mail.example.org.", "mail [email]."),
        ("@Ayşe_9 and u/someone, hi", "@user and @user, hi"),
        ("call +90 (532) 123 45 67 now", "call [phone] now"),
        ("call 555-1234 or 8(916)123-45-67", "call [phone] or [phone]"),
        ("电话13812345678谢谢", "电话[phone]谢谢"),
        ("tel:05321234567", "tel:[phone]"),
    ],
)
def test_contacts_are_masked(text, masked):
    assert mask_contacts(text) == masked


@pytest.mark.parametrize(
    "text",
    [
        "on 2026-12-31 at 10:30",
        "31.12.2026",
        "in 1914-1918",
        "1 000 000 people",
        "x.org/t/12345678",
    ],
)
def test_other_numbers_are_not(text):
    assert mask_contacts(text) == text


def test_evaluation_text_leaves_training_and_every_row_is_accounted_for(tmp_path):
    labelled = [
        "Comment;Toxic;Language",
        "YOU  idiot!;yes;English",
        "fine;0,2;en-GB",
        "Fine.;NOT;en",
    ]
    data = prepare(
        DataSettings(
            test=write(tmp_path / "test.csv", "text,label,lang", "you idiot,1,en"),
            labelled=write(tmp_path / "train.csv", *labelled, ";1;en", "salak;OFF;tur"),
            pairs=write(tmp_path / "p.csv", "toxic,neutral,lang", "You idiot.,you,en", "ugh,oh,en"),
        )
    )
    rows = {(row["text"], row["label"], row["lang"]) for row in data.tables["labelled"]}
    assert rows == {("fine", 0, "en"), ("salak", 1, "tr")}
    (account,) = data.sources("labelled")
    assert account["dropped"] == {"empty": 1, "in_evaluation_data": 1, "duplicate": 1}
    assert [row["toxic"] for row in data.tables["pairs"]] == ["ugh"]


def test_a_test_sample_takes_all_rewrites_of_a_sentence(tmp_path):
    lines = [f"rude {n},polite {n} {k},en" for n in range(20) for k in range(3)]
    path = write(tmp_path / "pairs.csv", "toxic,neutral,lang", *lines)
    tables = prepare(DataSettings(pairs=path, test_pairs={"a": {"path": path, "rows": 5}})).tables
    assert (len(tables["test_pairs"]), len(tables["pairs"])) == (15, 45)


def test_a_label_that_means_nothing_names_its_row(tmp_path):
    with pytest.raises(UserError, match=r"line 3: the label '2'.*data.labelled.file.toxic_labels"):
        prepare(DataSettings(labelled=write(tmp_path / "a.csv", "text,label", "a,1", "b,2")))


def test_sets_load_through_datasets_and_mix_by_weight_in_each_language(tmp_path):
    def rows(name):
        return [
            {"text": f"{name} {lang} {n}", "lang": lang} for n in range(50) for lang in ("tr", "it")
        ]

    (tmp_path / "hub").mkdir()
    write(tmp_path / "hub" / "train.jsonl", *map(json.dumps, rows("web")))
    sources = {
        "web": {"dataset": {"name": str(tmp_path / "hub"), "first_rows": 60}},
        "forum": write(tmp_path / "forum.json", json.dumps(rows("forum"))),
    }
    mix = {"rows_per_language": 40, "weights": {"forum": 3}, "by_language": {"it": {"forum": 0}}}
    table = prepare(DataSettings(unlabelled=sources, mix={"unlabelled": mix})).tables["unlabelled"]
    groups = [(row["lang"], row["source"]) for row in table]
    expected = {("tr", "forum"): 30, ("tr", "web"): 10, ("it", "web"): 30}
    assert {group: groups.count(group) for group in groups} == expected


@given(st.lists(st.tuples(st.integers(1, 40), st.integers(1, 5)), min_size=1), st.integers(1, 99))
def test_a_mix_fills_its_size_whenever_there_are_rows_enough(sources, size):
    groups = [("en", str(n)) for n, (rows, _) in enumerate(sources) for _ in range(rows)]
    mix = Mix(rows_per_language=size, weights={str(n): w for n, (_, w) in enumerate(sources)})
    assert sum(mix.choose(groups)) == min(size, len(groups))


def test_batches_use_every_row_once_in_a_pass_and_repeat_with_the_seed():
    rows = [{"text": "x" * (n % 50), "n": n} for n in range(256)]
    first, again = (training_batches(lambda: rows, 4, seed=1) for _ in range(2))
    batches = [next(first) for _ in range(64)]
    assert sorted(row["n"] for batch in batches for row in batch) == list(range(256))
    assert batches == [next(again) for _ in range(64)]


def test_kinds_may_be_unknown_and_where_selects_rows_in_any_spelling(tmp_path):
    file = tmp_path / "a.csv"
    file.write_text("text,toxic,Obscene,keep\none,1,1,True\ntwo,0,,1\nthree,1,0,no\n")
    source = {"path": str(file), "lang": "en", "where": {"Keep": True}}
    rows = prepare(DataSettings(labelled={"a": source})).tables["labelled"]
    found = sorted((row["text"], row["profanity"], row["threat"]) for row in rows)
    assert found == [("one", 1, None), ("two", None, None)]
    with pytest.raises(UserError, match="no column 'kept'"):
        prepare(DataSettings(labelled={"a": source | {"where": {"kept": 1}}}))


def test_sampled_labels_are_spread_through_the_table(tmp_path):
    file = tmp_path / "a.csv"
    file.write_text("text,label\n" + "".join(f"row {n},{int(n < 200)}\n" for n in range(3000)))
    source = {"path": str(file), "lang": "en", "rows": 400, "toxic_share": 0.5}
    labels = [
        row["label"] for row in prepare(DataSettings(labelled={"a": source})).tables["labelled"]
    ]
    assert all(35 < sum(labels[start : start + 100]) < 65 for start in range(0, 400, 100))


def test_a_source_without_labels_can_be_given_one(tmp_path):
    source = {"path": write(tmp_path / "polite.txt", "Thanks", "See you"), "label": False}
    rows = prepare(DataSettings(labelled={"polite": source})).tables["labelled"]
    assert [(row["label"], row["threat"]) for row in rows] == [(0, None)] * 2


def test_another_seed_takes_a_sample_that_a_balanced_test_has_not_emptied_of_toxic_rows(tmp_path):
    file = write(
        tmp_path / "a.csv", "text,label,lang", *(f"row {n},{int(n < 200)},en" for n in range(2000))
    )
    test = {"a": {"path": file, "rows": 200, "toxic_share": 0.5}}

    def toxic_rows(seed):
        labelled = {"a": {"path": file, "rows": 400, "seed": seed}}
        rows = prepare(DataSettings(test=test, labelled=labelled)).tables["labelled"]
        return sum(row["label"] for row in rows)

    assert toxic_rows(0) == 0
    assert 10 < toxic_rows(1) < 35
