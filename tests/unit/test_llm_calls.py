"""The real client, caller and ledger, against a scripted server."""

import asyncio
import json
import sqlite3
import time
from contextlib import closing
from itertools import pairwise

import pytest
from support.commands import free_port
from support.servers import Answer, completion, failure, serving

from components.core.errors import UserError
from components.llm.calls import Reply
from components.llm.chat_api import ChatApi
from components.llm.journal import Journal, JournalMirror
from components.llm.ledger import Call, Ledger, LLMClient
from components.llm.settings import LLMSettings, resolve_roles

PRICED = {"price": {"input": 1000, "output": 1000}, "max_tokens": 50}
COST_OF_A_CALL = 0.11
# The providers' own words.
TOKENS_A_MINUTE = (
    "You exceeded your current quota, please check your plan and billing details. "
    "For details, see: https://help.aliyun.com/zh/model-studio/error-code#token-limit"
)
NO_SUCH_MODEL = (
    "The supported API model names are deepseek-flash, deepseek-v4-pro, but you passed m."
)


def coded(status, code, message):
    return Answer({"error": {"message": message, "type": code, "code": code}}, status)


@pytest.fixture
def ask(tmp_path, monkeypatch):
    """One run, in which two callers share the questions. Gives each reply or error."""
    monkeypatch.setattr("components.llm.ledger.FIRST_WAIT", 0.01)

    async def run(url, questions, settings):
        llm = LLMSettings(base_url=url, **{"model": "m", "retries": 2} | settings)
        endpoints = resolve_roles(llm, ["toxify"])
        ledger = Ledger(tmp_path / "journal", llm, endpoints)
        api = ChatApi(endpoints["toxify"], llm.timeout_seconds)
        callers = [LLMClient(name, ledger, llm, endpoints, {"toxify": api}) for name in "ab"]
        asking = (
            callers[n % 2].ask("toxify", [{"role": "user", "content": json.dumps(question)}])
            for n, question in enumerate(questions)
        )
        results = await asyncio.gather(*asking, return_exceptions=True)
        await ledger.close()
        if api.client:
            await api.client.close()
        return results

    return lambda url, questions, **settings: asyncio.run(run(url, questions, settings))


def spent_so_far(path):
    with closing(Journal(path)) as journal:
        return journal.spent


def echo(seen):
    time.sleep(0.01)
    return completion(str(seen.fields))


def test_a_request_is_paid_once_and_anything_that_shapes_it_counts(ask):
    with serving(echo) as server:
        assert [reply.text for reply in ask(server.url, [1, 2, 1, 1])] == ["1", "2", "1", "1"]
        ask(server.url, [1, 2], concurrency=1, timeout_seconds=9)
        assert len(server.calls) == 2
        changes = [{"model": "n"}, {"temperature": 0}, {"max_tokens": 9}, {"options": {"top_p": 1}}]
        for calls, change in enumerate(changes, 3):
            ask(server.url, [1], **change)
            assert len(server.calls) == calls
    assert server.calls[-1].body["top_p"] == 1


def test_the_cap_holds_across_callers_and_reruns(ask, tmp_path):
    with serving(echo) as server:
        for _ in range(2):
            results = ask(server.url, range(40), max_cost=1, **PRICED)
            assert "llm.max_cost=1" in str(results[-1])
            assert len(server.calls) == 8
        assert spent_so_far(tmp_path / "journal") == pytest.approx(8 * COST_OF_A_CALL)
        assert all(reply.text for reply in ask(server.url, range(40), max_cost=5, **PRICED))
        assert len(server.calls) == 40


def test_a_reply_with_no_usage_counts_as_the_most_it_could_cost(ask, tmp_path):
    with serving(lambda _: completion("a", tokens=None)) as server:
        ask(server.url, [1], **PRICED)
    assert spent_so_far(tmp_path / "journal") > COST_OF_A_CALL


def test_concurrency_and_rate_hold_across_callers(ask):
    with serving(echo) as server:
        ask(server.url, range(60), concurrency=3)
        assert server.most_busy <= 3
        started = time.monotonic()
        ask(server.url, range(100, 111), requests_per_minute=1200)
    assert server.calls[-1].time - started >= 10 * 0.05


@pytest.mark.parametrize(
    "trouble",
    [
        failure(429),
        failure(503),
        coded(429, "insufficient_quota", TOKENS_A_MINUTE),
        None,
        Answer("\n\n"),
        completion("", "insufficient_system_resource"),
    ],
)
def test_passing_trouble_is_retried(ask, trouble):
    answers = [trouble, trouble, completion("done")]
    with serving(lambda _: answers.pop(0)) as server:
        assert ask(server.url, [1])[0].text == "done"


def test_retry_after_holds_back_every_caller(ask):
    answers = [failure(429, **{"Retry-After": "0.4"})]
    with serving(lambda _: answers.pop() if answers else completion("a")) as server:
        ask(server.url, range(4), concurrency=1)
    assert next(b.time - a.time for a, b in pairwise(server.calls)) >= 0.4


@pytest.mark.parametrize(
    ("answer", "fault", "asked_again"),
    [
        (failure(400, "data_inspection_failed"), "refused", False),
        (completion(None, refusal="No."), "refused", False),
        (completion("a", "content_filter"), "refused", False),
        (completion(None), "empty_reply", False),
        (completion("half", "length"), "cut_off", False),
        (completion(["a"]), "malformed_reply", True),
        (Answer({"choices": []}), "malformed_reply", True),
        (Answer("<html><h1>Bad gateway</h1></html>"), "malformed_reply", True),
        (Answer([]), "malformed_reply", True),
        (failure(200, "The upstream server is busy"), "malformed_reply", True),
        (Answer({"error": {"code": 502, "message": "Provider returned error"}}), "http_502", True),
        (completion("", "error"), "unfinished", True),
        (failure(400, "maximum context length is 8192"), "too_long", False),
        (failure(422), "http_422", True),
        (failure(500), "http_500", True),
    ],
)
def test_a_bad_reply_costs_its_row_only(ask, answer, fault, asked_again):
    with serving(lambda seen: answer if seen.fields == 1 else completion("a")) as server:
        assert [reply.fault for reply in ask(server.url, range(3))] == [None, fault, None]
        calls = len(server.calls)
        ask(server.url, range(3))
    assert (len(server.calls) > calls) == asked_again


def test_a_reply_that_never_comes_times_out(ask):
    with serving(lambda _: time.sleep(1)) as server:
        assert ask(server.url, [1], timeout_seconds=0.1, retries=0)[0].fault == "timed_out"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (failure(401, "Bad key sk-123"), "rejected the key in $UNBARB_LLM_API_KEY"),
        (failure(402), "no balance left"),
        (failure(400, "Arrearage"), "no balance left"),
        (failure(429, "insufficient_quota"), "no balance left"),
        (failure(404), "has no chat model 'm'"),
        (coded(400, "invalid_request_error", NO_SUCH_MODEL), NO_SUCH_MODEL),
        (coded(400, "invalid_request_error", "Model Not Exist"), "has no chat model 'm'"),
        (failure(200, "Model Not Exist"), "has no chat model 'm'"),
        (coded(403, "AllocationQuota.FreeTierOnly", "The free tier is exhausted."), "its quota"),
        (coded(429, "insufficient_quota", "Free allocated quota exceeded."), "its quota"),
        (coded(403, "Model.AccessDenied", "sk-1 has no access to m"), "[key] has no access to m"),
    ],
)
def test_a_bad_set_up_stops_every_caller_at_once(ask, answer, cause):
    with serving(lambda _: answer) as server:
        results = ask(server.url, range(50), concurrency=2)
    assert all(
        isinstance(r, UserError) and cause in str(r) and "sk-" not in str(r) for r in results
    )
    assert len(server.calls) <= 2


def test_a_quota_that_waiting_does_not_restore_stops_the_run(ask):
    with serving(lambda _: coded(429, "insufficient_quota", TOKENS_A_MINUTE)) as server:
        (result,) = ask(server.url, [1], provider="qwen", roles={"toxify": {"provider": "qwen"}})
    assert "has used up its quota" in str(result)
    assert len(server.calls) == 3


def test_the_servers_words_are_shown_on_one_line_without_the_key(ask, monkeypatch):
    monkeypatch.setenv("UNBARB_LLM_API_KEY", "0pen5esame")
    with serving(lambda _: failure(404, "No model for\n0pen5esame or ****same")) as server:
        assert str(ask(server.url, [1])[0]).endswith("'No model for [key] or [key]'")


@pytest.mark.parametrize("mirrored", [False, True])
def test_an_error_page_in_a_journal_gives_way_to_the_real_reply(tmp_path, mirrored):
    def opened(name):
        journal = Journal(tmp_path / (name if mirrored else "journal"))
        return journal, JournalMirror(journal, f"memory://{tmp_path.name}") if mirrored else None

    def store(name, reply):
        journal, mirror = opened(name)
        with closing(journal):
            found = journal.reply("key")
            journal.settle(journal.reserve("toxify", 1), 1, reply, {"key": reply})
            if mirror:
                asyncio.run(mirror.send())
        return found

    store("first", Reply(fault="malformed_reply"))
    assert store("second", Reply("real")) is None
    assert store("third", Reply("later")) == Reply("real")


def test_a_server_that_is_down_stops_the_run_and_costs_nothing(ask, tmp_path):
    (result,) = ask(f"http://127.0.0.1:{free_port()}", [1], **PRICED)
    assert "Cannot reach the LLM" in str(result)
    assert spent_so_far(tmp_path / "journal") == 0


def test_a_role_that_gets_nothing_usable_stops_early(ask):
    with serving(lambda _: completion("")) as server:
        results = ask(server.url, range(400))
    assert "{'empty_reply': 100}" in str(results[-1])
    assert len(server.calls) < 110


def test_a_restarted_caller_gets_its_slots_back_and_lost_calls_stay_charged(tmp_path):
    async def run():
        llm = LLMSettings(base_url="http://127.0.0.1", model="m", concurrency=1)
        ledger = Ledger(tmp_path / "journal", llm, resolve_roles(llm, ["toxify"]))
        await ledger.begin(Call("key", "toxify", 0.5, "actor", "first life"))
        await ledger.register("actor", "second life")
        await asyncio.wait_for(ledger.begin(Call("key", "toxify", 0.5, "actor", "second life")), 30)
        return await ledger.close()

    assert asyncio.run(run()) == [{"role": "toxify", "outcome": "lost", "calls": 2, "cost": 1}]


def test_no_more_is_asked_once_replies_cannot_be_kept(ask, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(Journal, "settle", full)
    with serving(echo) as server:
        assert "disk is full" in str(ask(server.url, range(40), concurrency=2)[-1])
    assert len(server.calls) == 2
