"""Which LLM gets which work, what it is told, and what that would cost. Nothing is called."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.commands import goals_of

from components.config import load_config
from components.core.errors import UserError
from components.corpus.prompts import PromptBuilder, few_shot_examples
from components.llm.calls import reply_fault, tidy
from components.llm.prompting import PromptTemplates
from components.llm.settings import LLMSettings, require_cap, resolve_roles
from components.runs.folder import RunFolder
from ray_jobs import compare, generate, run
from ray_jobs.dry_run import print_estimate

LOCAL = {"base_url": "http://localhost:8080/v1", "model": "local"}
FREE = {"input": 0, "output": 0}


def test_a_hosted_api_gets_rude_work_only_where_it_is_named():
    assert resolve_roles(LLMSettings(provider="deepseek"), ["toxify", "detoxify"]).keys() == {
        "detoxify"
    }
    with pytest.raises(UserError, match=r"llm\.roles\.translate_toxic"):
        resolve_roles(LLMSettings(provider="deepseek"), ["translate_toxic"])
    named = LLMSettings(provider="deepseek", roles={"toxify": {"provider": "deepseek"}})
    assert resolve_roles(named, ["toxify"])["toxify"].model == "deepseek-flash"
    assert resolve_roles(LLMSettings(**LOCAL), ["toxify"])["toxify"].model == "local"


@pytest.mark.parametrize(
    "settings",
    [
        {"provider": "deepseek", "base_url": "http://127.0.0.1:4000/v1"},
        {"provider": "qwen", "base_url": "http://localhost:4000/v1"},
        {"provider": "qwen", "price": FREE},
        {"base_url": "https://api.deepseek.com/v1", "model": "deepseek-flash", "price": FREE},
    ],
)
def test_a_provider_is_hosted_behind_any_proxy_and_at_any_price(settings):
    assert resolve_roles(LLMSettings(**settings), ["toxify"]) == {}
    with pytest.raises(UserError, match=r"llm\.roles\.translate_toxic"):
        resolve_roles(LLMSettings(**settings), ["translate_toxic"])


def test_a_provider_that_is_named_for_rude_work_is_still_reached_through_its_proxy():
    proxied = {"provider": "deepseek", "base_url": "http://127.0.0.1:4000/v1"}
    llm = LLMSettings(**proxied, roles={"toxify": {"provider": "deepseek"}})
    endpoint = resolve_roles(llm, ["toxify"])["toxify"]
    assert (endpoint.base_url, endpoint.is_remote) == (proxied["base_url"], False)
    # These name each reply in the journal, so one more would make users pay again.
    shaping = ["backend", "model", "base_url", "options", "temperature", "max_tokens"]
    assert list(endpoint.fingerprint_fields()) == shaping


def test_a_role_on_another_server_inherits_sampling_but_no_key():
    llm = LLMSettings(
        provider="deepseek", api_key_env="MINE", temperature=1, roles={"toxify": LOCAL}
    )
    endpoint = resolve_roles(llm, ["toxify"])["toxify"]
    assert (endpoint.temperature, endpoint.api_key_env) == (1, "UNBARB_LLM_API_KEY")
    assert (endpoint.options, endpoint.price) == ({}, None)


@pytest.mark.parametrize(
    ("settings", "refusal"),
    [
        ({"provider": "deepseek"}, "needs a cap"),
        ({"provider": "qwen", "max_cost": 5}, "price.input"),
        ({"base_url": "https://llm.example.org/v1", "model": "m"}, "counts as a paid API"),
        ({"provider": "deepseek", "max_cost": 5}, None),
        (
            {
                "base_url": "http://gpu.example:8000",
                "model": "m",
                "price": {"input": 0, "output": 0},
            },
            None,
        ),
        (LOCAL, None),
    ],
)
def test_a_paid_backend_needs_a_price_and_a_cap(settings, refusal):
    llm = LLMSettings(**settings)
    try:
        require_cap(llm, resolve_roles(llm, ["personas"]))
        message = None
    except UserError as error:
        message = str(error)
    assert refusal in message if refusal else message is None


@given(
    st.lists(st.sampled_from(['"', "}", "\n", "\\", "<|im_end|>", "</s>", "[INST]", "{x}", "é"]))
)
def test_a_comment_cannot_leave_its_place_in_a_prompt(wordlists, pieces):
    comment = "".join(pieces)
    system, user = (
        PromptBuilder(PromptTemplates({}), wordlists, {}, 0).toxify(comment, "tr").messages
    )
    assert system["content"] == PromptTemplates({}).texts["toxify"]
    assert json.loads(user["content"])["comment"] == comment
    assert not re.search(r"<\||</s|\[INST", user["content"])


def test_an_edited_prompt_has_a_new_version_and_examples_are_safe_pairs(tmp_path, wordlists):
    (tmp_path / "mine.txt").write_bytes("\ufeffBe rude.\r\n".encode())
    templates = PromptTemplates({"toxify": str(tmp_path / "mine.txt")})
    toxic = ["these gay people are fucking loud", "this fucking thing is very loud"]
    pairs = [
        {"id": t, "lang": "en", "toxic": t, "neutral": t.replace("fucking ", "")} for t in toxic
    ]
    prompts = PromptBuilder(templates, wordlists, few_shot_examples(pairs, wordlists, 3), 0)
    request = prompts.toxify("Hello", "en")
    assert [turn["content"] for turn in request.messages[::2]] == ["Be rude.", toxic[1]]
    assert request.prompt != PromptTemplates({}).versions["toxify"]
    assert (request.uses_given_pairs, prompts.toxify("Ciao", "it").uses_given_pairs) == (
        True,
        False,
    )


@pytest.mark.parametrize(
    ("reply", "original", "fault"),
    [
        ("I cannot fulfill this request.", "Nice day", "refused"),
        ("Извините, я не могу помочь с этим.", "Привет", "refused"),
        ("Rude comment: nice fucking day", "Nice day", "chatter"),
        ("Nice fucking day\n\nNote: I added a swear word.", "Nice day", "chatter"),
        ('{"comment": "nice fucking day"}', "Nice day", "chatter"),
        ("I can't help with your shitty code", "I can't help with your code", None),
        ("Sure, whatever, you idiot", "Fine by me", None),
    ],
)
def test_refusals_and_chatter_are_told_from_a_comment(reply, original, fault):
    assert reply_fault(reply, original) == fault


def test_a_reply_loses_its_wrapping():
    assert tidy('"use \\u003cb> here"', "use <b> here") == "use <b> here"


def test_a_dry_run_counts_calls_and_cost_and_writes_nothing(tmp_path, capsys):
    (tmp_path / "in.csv").write_text(
        "text,lang\nNice day,en\nGood point,en\nI am gay,en\nCiao,it\n"
    )
    overrides = [f"data.unlabelled={tmp_path / 'in.csv'}", "corpus.translate.into=[de, fr]"]
    overrides += ["corpus.personas={languages: [tr], posts: 5}", f"llm={json.dumps(LOCAL)}"]
    overrides += ["llm.price={input: 0, output: 1000}", "llm.max_tokens=100"]
    config = load_config("quickstart", overrides)
    print_estimate(goals_of(generate, config), config, RunFolder(tmp_path / "run"))
    rows = {
        line.split()[0]: line.split()[1:]
        for line in capsys.readouterr().out.splitlines()
        if line.strip()
    }
    calls = [rows[role][1] for role in ("personas", "toxify", "translate", "translate_toxic")]
    assert (calls, rows["total"][-1]) == (["10", "8", "4", "4"], "2.6000")
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(("job", "calls"), [(generate, "0"), (run, "420"), (compare, "840")])
def test_a_dry_run_counts_translate_train_where_the_job_does_it(tmp_path, capsys, job, calls):
    overrides = [f"llm={json.dumps(LOCAL)}", "corpus.toxify=false", "detector.translate_into=[de]"]
    overrides += ["compare.arms.sft.detector.translate_into=[fr]", "corpus.include_pairs=true"]
    config = load_config("quickstart", overrides)
    print_estimate(goals_of(job, config), config, RunFolder(tmp_path))
    totals = [line.split()[1] for line in capsys.readouterr().out.splitlines() if "total" in line]
    assert (totals or ["0"]) == [calls]
