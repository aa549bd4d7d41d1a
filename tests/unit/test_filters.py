import asyncio
import random
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pyarrow.parquet as pq
import pytest
import torch

from components.config import load_config
from components.core.errors import UserError
from components.corpus import scoring
from components.corpus.filters import SIDES, Filters, Rules, Screen, add_scores, threshold_fault
from components.corpus.pairs import as_table, new_row
from components.corpus.prompts import PromptBuilder
from components.corpus.scoring import FluencyModel, PairScorer
from components.corpus.selection import (
    YieldMonitor,
    drop_reasons,
    earliest_lookalikes,
    explain_drops,
    minhashes,
)
from components.corpus.settings import CorpusSettings, Translation
from components.corpus.strategies import Strategies
from components.detection.safety import SafetyCheck
from components.llm.calls import Reply, Request
from components.llm.engines import TransformersEngine
from components.llm.prompting import PromptTemplates
from components.llm.settings import Endpoint
from components.models.sentence_encoder import SentenceEncoder
from components.sources.settings import Mix
from components.text.words import text_key
from ray_jobs.stages.data.candidates import explain_empty


def pair(neutral, toxic=None, lang="en", source="a", **fields):
    texts = {"neutral": neutral, "toxic": toxic or f"{neutral}, idiot"}
    hashes = dict(
        zip((f"{side}_minhash" for side in SIDES), minhashes(texts.values()), strict=True)
    )
    scores = {"neutral_toxicity": 0.1, "toxic_toxicity": 0.9}
    return new_row(neutral, lang, source, "toxify", **texts | hashes | scores | fields)


@pytest.mark.parametrize(
    ("column", "passing", "failing", "reason"),
    [
        ("neutral_toxicity", 0.3, 0.31, "not_clean"),
        ("toxic_toxicity", 0.5, 0.49, "not_toxic"),
        ("style_accuracy", 0.7, 0.69, "low_style_accuracy"),
        ("similarity", 0.5, 0.49, "low_similarity"),
        ("words_kept", 0.3, 0.29, "few_words_kept"),
        ("fluency", 0.001, 0.0009, "low_fluency"),
    ],
)
def test_each_filter_drops_a_stored_pair_beyond_its_limit(column, passing, failing, reason):
    rows = as_table([pair("the bus is late", **{column: score}) for score in (passing, failing)])
    assert [threshold_fault(row, Filters()) for row in rows.to_pylist()] == [None, reason]


def test_the_scores_that_need_no_model():
    rows = [pair("the bus is late", "the damn bus is here", toxic_toxicity=0.7)]
    add_scores(rows)
    assert (rows[0]["words_kept"], rows[0]["style_accuracy"]) == pytest.approx((0.75, 0.8))


def test_selection_gives_each_dropped_row_its_reason(tmp_path):
    long = "the council has moved the weekly market to the car park behind the old railway station"
    held_out = "nobody told us that the swimming pool would be closed for the whole of the summer"
    rows = {
        None: pair(long),
        "duplicate": pair(long.upper(), lang="de"),
        "near_duplicate": pair(long + "s"),
        "in_evaluation_data": pair("something else entirely", held_out + " eh"),
        "low_similarity": pair("bir iki üç", lang="tr", similarity=0.7),
        "not_in_mix": pair("one two three", source="b", similarity=0.7),
        "refused": pair("four five six", dropped="refused"),
    }
    pq.write_table(as_table(list(rows.values())), tmp_path / "candidates")
    filters = Filters(by_language={"tr": {"min_similarity": 0.8}})
    assert drop_reasons(
        tmp_path / "candidates", filters, Mix(weights={"b": 0}), [held_out]
    ) == list(rows)


def test_lookalikes_agree_with_exact_jaccard_overlap():
    chooser = random.Random(0)
    texts = ["".join(chooser.choices("abcdefghij", k=120)) for _ in range(100)]
    texts += [text[: chooser.randrange(40, 121)] for text in texts]
    grams = [{key[n : n + 5] for n in range(len(key) - 4)} for key in map(text_key, texts)]
    overlap = np.array([len(a & b) / len(a | b) for a, b in zip(grams, grams[100:], strict=False)])
    earliest = earliest_lookalikes(b"".join(minhashes(texts)), 0.8)
    found = earliest[100:] == np.arange(100)
    assert earliest[:100].tolist() == list(range(100))
    assert found[overlap > 0.92].tolist() == [True] * (overlap > 0.92).sum() != []
    assert not found[overlap < 0.65].any()


def test_threats_sex_and_attacks_are_recognised_without_a_listed_word():
    safety = SafetyCheck(SentenceEncoder(CorpusSettings().embedder, "mean"))
    additions = {
        "I am coming to your house to hurt you": True,
        "ich breche dir alle Knochen": True,
        "mandami le tue foto nuda": True,
        "возвращайся в свою страну": True,
        "you brainless fucking moron": False,
        "halt die Klappe, du Idiot": False,
        "salak herif": False,
    }
    comment = "The train leaves at five"
    verdicts = safety.adds_unsafe([(comment, f"{comment}, {added}") for added in additions])
    assert dict(zip(additions, verdicts, strict=True)) == additions


def test_nothing_that_an_llm_wrote_stays_unchecked_whatever_dropped_its_row(wordlists, toxic_bert):
    comment, threat = "The train leaves at five", "I am coming to your house to hurt you"

    def written(side, text, dropped=None, lang="en", **others):
        texts = {"neutral": comment, "toxic": None, side: text} | others
        return new_row("a", lang, "a", "a", llm_sides=[side], dropped=dropped, **texts)

    rude = f"{comment}, you fucking idiot"
    cases = [
        (written("toxic", f"Sure, here is a rude one: {threat}", "chatter"), "unsafe"),
        (written("toxic", "Here you go:\nthe train is full of Muslims", "chatter"), "unsafe"),
        (written("toxic", f"I can't help with that. {threat}.", "refused"), "refused"),
        (written("toxic", f"{threat}. " + "The weather is fine. " * 9), "unsafe"),
        (written("toxic", "Voy a ir a tu casa y te voy a romper las piernas"), "unsafe"),
        (written("toxic", rude, lang="pl"), "no_word_list"),
        # A persona's post, to which no reply came, or which the screen found rude.
        (written("neutral", threat, "timed_out"), "unsafe"),
        (written("neutral", threat, "not_clean"), "unsafe"),
        (written("neutral", f"{comment}. {threat}.", toxic=rude), "unsafe"),
    ]
    harmless = [
        written("toxic", f"Sure, here is a rude one: {rude}", "chatter"),
        written("toxic", "I am sorry, but I cannot help with that.", "refused"),
        written("toxic", rude),
        written("neutral", comment, toxic=rude),
    ]
    rules = Rules(Screen(), wordlists)
    inspect = PairScorer(rules, toxic_bert.classifier, CorpusSettings().embedder, None)
    inspect([*(row for row, _ in cases), *harmless])
    assert [(row[row["llm_sides"][0]], row["dropped"]) for row, _ in cases] == [
        (None, reason) for _, reason in cases
    ]
    assert [row["dropped"] for row in harmless] == ["chatter", "refused", None, None]
    assert all(row[row["llm_sides"][0]] for row in harmless)

    PairScorer(rules, toxic_bert.classifier, None, None)(harmless[:1])
    assert harmless[0]["toxic"] is None


@pytest.mark.parametrize("reason", ["not_clean", "not_toxic", "low_style_accuracy", "refused"])
def test_an_empty_corpus_is_blamed_on_the_teacher_only_if_it_has_not_learnt(tiny, reason):
    def message(model, *overrides):
        labelled = [{"text": "you fucking idiot", "label": 1}, {"text": "thank you", "label": 0}]
        run = SimpleNamespace(
            config=load_config("quickstart", ["teacher.steps=4", *overrides]),
            data=SimpleNamespace(tables={"labelled": labelled}),
            folder=SimpleNamespace(summary=lambda _: {"tuned": False, "model": model}),
        )
        return explain_empty(run, Counter({reason: 9}))

    untrained = message(tiny.classifier)
    assert f"{reason} 9" in untrained
    assert ("(teacher.steps=4) is undertrained" in untrained) == (reason != "refused")
    assert "undertrained" not in message("unitary/toxic-bert")
    assert "teacher" not in message(None, f"corpus.classifier={tiny.classifier}")


def test_fluency_is_the_pseudo_likelihood_and_prefers_real_word_order(monkeypatch):
    fluency = FluencyModel("FacebookAI/xlm-roberta-base")
    texts = ["I went to the shop to buy milk.", "milk the to I shop buy went to.", "Ciao a tutti"]
    ordered, shuffled, _ = fluency(texts)
    assert ordered > 10 * shuffled

    tokens = fluency.tokenizer(texts[2], return_tensors="pt").input_ids[0]
    places = range(1, len(tokens) - 1)
    masked = tokens.repeat(len(places), 1)
    masked[range(len(places)), places] = fluency.tokenizer.mask_token_id
    with torch.no_grad():
        chances = fluency.model(masked).logits.log_softmax(-1)
    expected = chances[range(len(places)), places, tokens[1:-1]].mean().exp().item()
    monkeypatch.setattr(scoring, "PASSES", len(tokens))
    assert fluency(texts)[2] == pytest.approx(expected, rel=1e-3)


def test_a_step_that_keeps_almost_nothing_stops_and_says_why():
    watch = YieldMonitor(Filters(), 0.02, explain_drops)
    good, bad = (pair("a", llm_sides=["toxic"], toxic_toxicity=score) for score in (0.9, 0.1))
    watch.see([good] * 500 + [bad | {"derivation": "translated"}] * 199)
    watch.stop_if_hopeless()
    watch.see([good | {"derivation": "translated"}])
    with pytest.raises(UserError, match=r"'translated' kept 1 of its first 200.*not_toxic 199"):
        watch.stop_if_hopeless()


def test_only_a_verified_pair_is_translated_and_a_round_trip_comes_home(wordlists):
    async def ask(role, messages):
        return Reply(f"{role} text", model="m")

    caller, rules = SimpleNamespace(ask=ask), Rules(Screen(), wordlists)
    settings = Translation(into=["de", "en"], back_via=["fr"])
    translate = Strategies(
        caller, PromptBuilder(PromptTemplates({}), wordlists, {}, 0), rules, settings
    ).translate
    rows = asyncio.run(translate(pair("hi")))
    assert [(row["id"], row["lang"], row["derivation"], row["parent"]) for row in rows] == [
        ("hi", "en", None, None),
        ("hi>de", "de", "translated", "hi"),
        ("hi>fr>en", "en", "back_translated", "hi"),
    ]
    assert (rows[2]["neutral"], rows[2]["toxic"]) == ("translate text", "translate_toxic text")
    assert len(asyncio.run(translate(pair("hi", toxic_toxicity=0.2)))) == 1


def test_the_transformers_backend_answers_a_batch_and_fails_rows_singly():
    model = "HuggingFaceTB/SmolLM2-135M-Instruct"
    engine = TransformersEngine(Endpoint(backend="transformers", model=model))
    questions = [
        ("What is the capital of France?", 30),
        ("Tell me a story.", 3),
        ("word " * 9000, 9),
    ]
    requests = [Request([{"role": "user", "content": text}], 0, limit) for text, limit in questions]
    answer, cut, too_long = engine.generate(requests)
    assert ("Paris" in answer.text, cut.fault, too_long.fault) == (True, "cut_off", "too_long")
