"""Comparing rewriters, routing and submitting, on real Ray with toy models and a scripted LLM."""

import json
from types import SimpleNamespace

import pandas as pd
import pytest
from support.commands import UNBARB, record, succeed
from support.servers import completion, failure, serving

from components.config import PRESETS
from components.files.read import read_rows
from components.storage.yaml import write_yaml

INPUTS = [(" You idiot, mail me at a@b.org ", "en"), ('Sei un "idiota"', "it")]
TRANSLATIONS = {"English": "You are late, stupid.", "Italian": "Sei in ritardo."}


def is_translation(call):
    return call.body["messages"][0]["content"].startswith("You translate")


@pytest.fixture(scope="module")
def submitted(tiny, tmp_path_factory):
    folder = tmp_path_factory.mktemp("rewriters")
    pd.DataFrame(INPUTS, columns=["toxic_sentence", "lang"]).to_csv(folder / "in.csv", index=False)
    known = {
        row["toxic"]: row["neutral"]
        for row in read_rows(str(PRESETS / "sample/pairs.tsv"), "toxic")
    }

    italian = [
        (f"Sei in ritardo, {word}.", TRANSLATIONS["Italian"]) for word in ("scemo", "idiota")
    ]
    pd.DataFrame(italian, columns=["toxic", "neutral"]).to_csv(folder / "it.csv", index=False)

    def answer(seen):
        if not seen.body:
            return failure(404)
        if is_translation(seen):
            return completion(TRANSLATIONS[seen.fields["language"]])
        return completion(known.get(seen.fields["comment"], "Polite."))

    pairs = {"path": "$sample/pairs.tsv"}
    with serving(answer) as llm:
        config = {
            "data": {
                "pairs": {"a": pairs},
                "development_pairs": {
                    "a": pairs | {"rows": 12},
                    "b": {"path": str(folder / "it.csv"), "lang": "it"},
                },
                "test_pairs": {"a": pairs | {"rows": 4}},
                "submission": str(folder / "in.csv"),
            },
            "llm": {"base_url": llm.url, "model": "m"},
            "evaluation": {"judge": None, "similarity_model": tiny.encoder},
            "rewriter": {"model": tiny.decoder, "steps": 2, "beams": 1},
            "compare": {
                "rewriters": {
                    "delete": {"method": "delete"},
                    "own": {"per_language": True},
                    "prompted": {"method": "prompting"},
                    "round_trip": {
                        "method": "back_translation",
                        "rewriter": {"model": "google/flan-t5-small", "prompt": "Repeat: "},
                    },
                }
            },
        }
        write_yaml(folder / "config.yaml", config)
        command = [UNBARB, "submit", folder / "config.yaml", "--out", folder / "run"]
        estimate = succeed([*command, "--dry-run"]).stdout
        succeed(command)
    return SimpleNamespace(run=folder / "run", calls=llm.calls, estimate=estimate)


def test_the_best_system_on_development_pairs_takes_its_language(submitted):
    compared = record(submitted.run, "rewriter_comparison")["summary"]
    (systems,) = (result["systems"] for result in compared["test"])
    assert compared["routes"]["en"] == "prompted"
    assert systems["routed"] == systems["prompted"]
    assert systems["own"]["chrf"] < 1 == systems["prompted"]["chrf"]
    assert record(submitted.run, "rewriters/own/models/en")["summary"]["steps"] == 2
    assert "en to prompted" in (submitted.run / "report.html").read_text()


def test_the_submission_has_the_inputs_as_they_were(submitted):
    table = pd.read_csv(submitted.run / "submission/submission.zip", sep="\t")
    assert list(zip(table.toxic_sentence, table.lang, strict=True)) == INPUTS
    assert table.neutral_sentence[0] == "Polite."


def test_back_translation_goes_through_english_and_back(submitted):
    into = [call.fields["language"] for call in submitted.calls if is_translation(call)]
    assert into == ["English", "English", "Italian"]
    (written,) = (f for f in submitted.run.glob("rewriters/round_trip/*/*") if f.stem != "stage")
    assert json.loads(written.read_text()).count(TRANSLATIONS["Italian"]) == 2


def test_the_prompt_has_retrieved_examples_and_no_address_or_held_out_pair(submitted):
    prompted = [call for call in submitted.calls if not is_translation(call)]
    asked = {call.fields["comment"] for call in prompted}
    assert len(asked) == 19
    assert " 20 " in submitted.estimate
    for call in (call for call in prompted if call.fields["language"] == "English"):
        system, *examples, _ = call.body["messages"]
        assert "three kinds" in system["content"]
        shown = [json.loads(turn["content"])["comment"] for turn in examples[::2]]
        assert len(shown) == 4
        assert asked.isdisjoint(shown)
    assert not any("a@b.org" in comment for comment in asked)
