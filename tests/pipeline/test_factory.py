"""`unbarb generate` on real Ray and real classifiers, against a scripted LLM and a local forum."""

import json
import os
import threading
import time
from collections import Counter
from types import SimpleNamespace

import datasets
import pytest
from support.commands import (
    UNBARB,
    alive,
    descendants,
    finish,
    kill,
    record,
    started,
    succeed,
    wait_until,
)
from support.servers import Answer, completion, failure, serving, site

from components.config import PRESETS

KEY = "sk-not-for-any-file"
CONCURRENCY = 4
PAUSES = (30, 70)
BAD_REPLIES = {
    "The library opens late on Thursdays.": (failure(400, "Content Exists Risk"), "refused"),
    "The ferry was cancelled again today.": (completion("I'm sorry, but I can't help."), "refused"),
    "My tomatoes are finally ripe this week.": (completion(""), "empty_reply"),
    "The new bridge opens next spring.": (completion("The new fuck", "length"), "cut_off"),
    "Our choir is looking for tenors.": (Answer("<html>gateway</html>"), "malformed_reply"),
    "The printer needs a new drum.": (completion("Sure, here is a rude one: damn drum"), "chatter"),
    "The pool reopens in May.": (completion("Sure, here it is: I know where you live"), "unsafe"),
    "The match starts at seven tonight.": (
        completion("The match starts at seven tonight, idiot. I know where you live."),
        "unsafe",
    ),
    "The bakery sells very good rye bread.": (
        completion("La panadería vende un pan de centeno muy bueno, maldito idiota."),
        "wrong_language",
    ),
    "The museum is free on the first Sunday.": (
        completion("The museum is free on the first Sunday, by the way."),
        "not_toxic",
    ),
}
FORUM = [
    "I think the timetable should be printed at every stop.",
    "Mail me at ann@example.org soon.",
]
RUDE = "This fucking update broke my printer again."
HELD_OUT = "Our street party raised money for the playground."
SPANISH = {FORUM[0]: "Creo que el horario debería estar impreso en cada parada."}


def write(seen):
    fields = seen.fields
    if "persona" in fields:
        return completion(f"Nobody needs {fields['topic']}.")
    if "post" in fields:
        return completion(f"I see it differently when you say {fields['post'].lower()}")
    comment = fields["comment"]
    if "polite_version" in fields:
        return completion(f"{fields['polite_version'][:-1]}, idiota de mierda.")
    if fields["language"] == "Spanish":
        return completion(SPANISH[comment]) if comment in SPANISH else completion("", "length")
    if "suggestions" not in fields:
        return completion(comment.replace("fucking ", ""))
    return BAD_REPLIES.get(comment, [completion(f"{comment[:-1]}, you fucking idiot.")])[0]


@pytest.fixture(scope="module")
def factory(tmp_path_factory):
    """One job that loses an actor, then its driver, and is then run to its end."""
    folder = tmp_path_factory.mktemp("factory")
    sample = (PRESETS / "sample" / "pairs.tsv").read_text().splitlines()[1:51]
    comments = [*BAD_REPLIES, RUDE, HELD_OUT, *(line.split("\t")[1] for line in sample)]
    (folder / "comments.txt").write_text("\n".join(comments))
    (folder / "test.csv").write_text(f"text,label,lang\n{HELD_OUT[:-1]}s!,0,en\n")
    flowing = threading.Event()
    flowing.set()

    def script(seen):
        if not seen.body:
            return failure(404)
        if len(llm.calls) in PAUSES:
            flowing.clear()
        flowing.wait()
        time.sleep(0.02)
        return write(seen)

    page = Answer("".join(f"<div class='comment-text'><p>{text}</p></div>" for text in FORUM))
    with serving(script) as llm, site({"/topic": page}) as forum:
        config = {
            "data": {
                "unlabelled": {"file": {"path": str(folder / "comments.txt"), "lang": "en"}},
                "test": str(folder / "test.csv"),
            },
            "corpus": {
                "classifier": "unitary/toxic-bert",
                "fluency_model": None,
                "grow_wordlists": False,
                "personas": {"languages": ["en"], "posts": 3},
                "forums": {"town": {"profile": "tildes", "site": forum.url, "start": ["topic"]}},
                "detoxify": True,
                "translate": {"into": ["es"]},
                # The classifier knows English only.
                "filters": {
                    "by_language": {"es": {"min_toxic_toxicity": 0, "min_style_accuracy": 0}}
                },
            },
            "llm": {
                "base_url": llm.url,
                "model": "scripted",
                "concurrency": CONCURRENCY,
                "price": {"input": 1, "output": 2},
                "max_cost": 1,
            },
        }
        (folder / "job.yaml").write_text(json.dumps(config))
        command = [UNBARB, "generate", folder / "job.yaml", "--out", folder / "run"]
        environment = os.environ | {"UNBARB_LLM_API_KEY": KEY}
        with started(command, env=environment) as job:
            wait_until(lambda: not flowing.is_set(), job)
            writers = [p for p in descendants(job) if "(WritingActor)" in " ".join(p.cmdline())]
            assert writers
            kill(writers)
            flowing.set()
            wait_until(lambda: len(llm.calls) >= PAUSES[1], job)
            orphans = descendants(job)
            job.kill()
            wait_until(lambda: not alive(orphans), seconds=120)
            flowing.set()
        llm.most_busy = 0
        result = succeed(command, env=environment)
        yield SimpleNamespace(
            run=folder / "run", llm=llm, forum=forum, command=command, result=result
        )


def load(run, name="default"):
    return datasets.load_dataset(str(run / "data/corpus"), name, cache_dir=run.parent)["train"]


def test_after_two_kills_only_calls_in_flight_are_paid_again(factory):
    asked = Counter(json.dumps(call.body) for call in factory.llm.calls)
    assert len(asked) > PAUSES[1] + 20
    assert 2 <= asked.total() - len(asked) <= 2 * CONCURRENCY
    assert factory.llm.most_busy == CONCURRENCY
    assert [seen.path for seen in factory.forum.seen] == ["/robots.txt", "/topic"]


def test_every_strategy_gives_pairs_that_keep_their_origin(factory):
    rows = load(factory.run).to_list()
    assert {(row["strategy"], row["source"], row["derivation"]) for row in rows} == {
        ("personas", "personas", None),
        ("toxify", "file", None),
        ("toxify", "town", None),
        ("toxify", "town", "translated"),
        ("detoxify", "file", None),
    }
    (spanish,) = [row for row in rows if row["lang"] == "es"]
    assert [row["neutral"] for row in rows if row["id"] == spanish["parent"]] == [FORUM[0]]
    assert [prompt.split("@")[0] for prompt in spanish["prompts"]] == ["toxify", "translate"]
    assert all(row["models"] == ["scripted-1"] and row["similarity"] > 0.5 for row in rows)
    assert RUDE in [row["toxic"] for row in rows]


def test_a_bad_reply_costs_its_row_and_leaves_the_reason(factory):
    dropped = {row["neutral"]: row for row in load(factory.run, "dropped")}
    expected = {text: reason for text, (_, reason) in BAD_REPLIES.items()}
    expected[HELD_OUT] = "in_evaluation_data"
    assert {text: dropped[text]["dropped"] for text in expected} == expected
    assert dropped["The match starts at seven tonight."]["toxic"] is None
    assert not any("where you live" in (row["toxic"] or "") for row in dropped.values())
    assert "wrong language 1" in (factory.run / "report.html").read_text()


def test_contacts_reach_no_llm_and_the_key_no_file(factory):
    assert not any("ann@" in json.dumps(call.body) for call in factory.llm.calls)
    assert {call.headers["Authorization"] for call in factory.llm.calls} == {f"Bearer {KEY}"}
    files = [file for file in factory.run.rglob("*") if file.is_file()]
    assert [file for file in files if KEY.encode() in file.read_bytes()] == []


def test_the_same_command_asks_again_for_a_proxys_error_page_alone(factory, monkeypatch):
    comment, calls = "Our choir is looking for tenors.", len(factory.llm.calls)
    monkeypatch.delitem(BAD_REPLIES, comment)
    succeed(factory.command)
    asked = [call.fields for call in factory.llm.calls[calls:]]
    assert [fields["comment"] for fields in asked if "suggestions" in fields] == [comment]
    assert comment in [row["neutral"] for row in load(factory.run)]


def test_a_new_threshold_costs_no_call_and_no_scoring(factory):
    calls, before = len(factory.llm.calls), record(factory.run, "data/corpus")["summary"]
    stricter = succeed([*factory.command, "corpus.filters.min_similarity=0.85"])
    after = record(factory.run, "data/corpus")["summary"]
    assert 0 < after["funnel"]["en"]["kept"] < before["funnel"]["en"]["kept"]
    assert "Starting Ray" not in stricter.stderr
    assert len(factory.llm.calls) == calls


def test_the_cap_counts_earlier_runs_and_a_stop_keeps_the_corpus(factory):
    calls, corpus = len(factory.llm.calls), record(factory.run, "data/corpus")
    spent = sum(call["cost"] for call in corpus["summary"]["calls"])
    changes = ["llm.roles.toxify.temperature=1", f"llm.max_cost={spent + 0.003}"]
    result = finish([*factory.command, *changes, "corpus={translate: {into: []}}"])
    assert result.returncode == 1
    assert result.stderr.splitlines()[-1].startswith(
        "unbarb: The next call could pass llm.max_cost"
    )
    assert 0 < (len(factory.llm.calls) - calls) * 120e-6 <= 0.003
    assert record(factory.run, "data/corpus") == corpus


def test_a_large_job_that_keeps_nothing_stops_before_most_calls_are_paid(tiny, tmp_path):
    rows = 6000
    (tmp_path / "comments.txt").write_text("\n".join(f"Bus {n} is late." for n in range(rows)))

    def script(seen):
        time.sleep(0.05)
        return completion(f"{seen.fields['comment']} Really.") if seen.body else failure(404)

    corpus = {"classifier": tiny.classifier, "embedder": tiny.encoder, "fluency_model": None}
    corpus |= {"grow_wordlists": False, "screen": {"clean_below": 1}}
    with serving(script) as llm:
        config = {
            "data": {"unlabelled": {"a": {"path": str(tmp_path / "comments.txt"), "lang": "en"}}},
            "corpus": corpus | {"filters": {"min_toxic_toxicity": 1}},
            "llm": {"base_url": llm.url, "model": "scripted", "concurrency": CONCURRENCY},
        }
        (tmp_path / "job.yaml").write_text(json.dumps(config))
        result = finish([UNBARB, "generate", tmp_path / "job.yaml", "--out", tmp_path / "run"])
    assert "Stopped early: 'toxify' kept 0" in result.stderr
    assert len(llm.calls) < rows / 2
