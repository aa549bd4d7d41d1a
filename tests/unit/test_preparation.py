import json
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.config import load_config
from components.core.errors import UserError
from components.sources.preparation import prepare
from components.sources.settings import DataSettings, Mix
from components.training.optimisation import training_batches

NEWS = (0, 1, 3, 5, 7, 9, 11, 13, 15, 17)


def write(path, *lines):
    path.write_text("\n".join(lines))
    return str(path)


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


@pytest.fixture(scope="module")
def half_toxic(tmp_path_factory):
    """A text's number says its label. Nine in ten of the news rows are toxic."""
    rows = (f"row {n},{n % 2},{'news' if n % 20 in NEWS else 'chat'},en" for n in range(4000))
    return write(tmp_path_factory.mktemp("half") / "a.csv", "text,label,site,lang", *rows)


def sampled(path, **roles):
    sources = {role: {"a": {"path": path, **source}} for role, source in roles.items()}
    tables = tables_of(json.dumps(sources))
    return {role: {int(row["text"].split()[1]) for row in tables[role]} for role in roles}


@cache
def tables_of(sources):
    return prepare(DataSettings(**json.loads(sources))).tables


def toxic(numbers):
    return sum(n % 2 for n in numbers)


AT_A_FORUMS_RATE = {"development": {"rows": 1200, "toxic_share": 0.17}}
MOSTLY_TOXIC = {"test": {"rows": 600, "toxic_share": 0.9, "seed": 3}}


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        (AT_A_FORUMS_RATE, {}),
        (AT_A_FORUMS_RATE, {"toxic_share": 0.3}),
        (AT_A_FORUMS_RATE, {"where": {"site": "chat"}}),
        ({"test": {"rows": 1200, "where": {"site": "news"}}}, {}),
        ({"test": {"rows": 900, "where": {"label": 1}}}, {}),
        (MOSTLY_TOXIC | {"development": {"rows": 900}}, {}),
        (MOSTLY_TOXIC | AT_A_FORUMS_RATE, {}),
    ],
)
def test_each_sample_is_as_if_it_were_drawn_alone(half_toxic, earlier, later):
    roles = earlier | {"unlabelled": later | {"rows": 400}}
    together = sampled(half_toxic, **roles)
    assert len(set().union(*together.values())) == sum(role["rows"] for role in roles.values())
    for role, source in roles.items():
        alone = sampled(half_toxic, **{role: source})[role]
        # Selected by another column, a stratum holds both labels, so chance moves their counts.
        chance = 25 if any("site" in str(other) for other in earlier.values()) else 0
        assert toxic(together[role]) == pytest.approx(toxic(alone), abs=chance)
        assert role != "test" or together[role] == alone


@pytest.mark.parametrize(("later", "share"), [({}, 0.5), ({"toxic_share": 0.2}, 0.2)])
def test_where_too_little_is_left_a_sample_shrinks_and_keeps_its_share(
    half_toxic, caplog, later, share
):
    development = {"rows": 2000, "toxic_share": 0.1}
    found = sampled(half_toxic, development=development, labelled=later | {"rows": 1500})
    rows = found["labelled"]
    assert len(rows) - toxic(rows) == 200
    assert toxic(rows) / len(rows) == pytest.approx(share, abs=0.03)
    assert f"data.labelled.a has {len(rows)} rows and not 1,500" in caplog.text


def test_a_share_that_moves_thresholds_is_kept_where_the_file_itself_is_too_small(half_toxic):
    rows = sampled(half_toxic, unlabelled={"rows": 9000, "toxic_share": 0.2})["unlabelled"]
    assert (len(rows), toxic(rows)) == (2500, 500)


def test_a_sample_is_refused_once_a_label_is_used_up_but_the_rest_can_be_had(half_toxic):
    test = {"rows": 2500, "toxic_share": 0.8}
    with pytest.raises(UserError, match=r"data\.unlabelled\.a cannot be sampled fairly"):
        sampled(half_toxic, test=test, unlabelled={"rows": 100})
    assert len(sampled(half_toxic, test=test, unlabelled={})["unlabelled"]) == 1500


def test_unlabelled_text_that_is_drawn_by_its_labels_keeps_none(half_toxic):
    source = {"path": half_toxic, "rows": 100, "toxic_share": 0.17}
    rows = prepare(DataSettings(unlabelled={"a": source})).tables["unlabelled"]
    assert toxic(int(row["text"].split()[1]) for row in rows) == 17
    assert {field for row in rows for field in row} == {"text", "lang", "id", "source"}


def test_cpu_draws_the_hubs_half_toxic_sets_at_a_forums_rate(half_toxic):
    data = load_config("cpu").data
    for lang, source in data.unlabelled.items():
        sharing = {"unlabelled": source} | {
            role: other
            for role in ("test", "development")
            for other in getattr(data, role).values()
            if other.dataset == source.dataset
        }
        keys = {"rows", "toxic_share", "seed"}
        found = sampled(half_toxic, **{r: s.model_dump(include=keys) for r, s in sharing.items()})
        assert (len(found["unlabelled"]), toxic(found["unlabelled"])) == (1200, 204), lang
    assert [source.toxic_share for source in data.test.values()] == [None] * 3


def test_of_two_rows_that_label_one_text_differently_the_later_wins(tmp_path):
    def feedback(name, *rows):
        lines = (json.dumps({"text": t, "label": y, "lang": "en", **k}) for t, y, k in rows)
        return write(tmp_path / name, *lines)

    sources = {
        "march": feedback("a.jsonl", ("one", 1, {}), ("two", 1, {}), ("One!", 0, {})),
        "april": feedback("b.jsonl", ("two", 0, {}), ("six", 1, {}), ("six", 1, {"threat": 1})),
    }
    data = prepare(DataSettings(own_labels=sources))
    rows = sorted((r["text"], r["label"], r["threat"]) for r in data.tables["own_labels"])
    assert rows == [("One!", 0, None), ("six", 1, 1), ("two", 0, None)]
    assert [account["dropped"] for account in data.accounts] == [
        {"corrected_later": 2},
        {"corrected_later": 1},
    ]
