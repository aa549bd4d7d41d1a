"""Cells, their statistics against the textbook formulas, and the entailment model."""

import json
import math
from dataclasses import replace

import numpy as np
import pytest
import torch
from sklearn.metrics import balanced_accuracy_score, f1_score
from transformers import pipeline

from components.core.errors import UserError
from components.detection.classifier import load_classifier, new_classifier
from components.transfer.cells import Plan, Trial
from components.transfer.findings import CellOutcome, cell_metrics, findings, paper_tests
from components.transfer.settings import LanguageSettings, TransferModel, TransferSettings

LABELS = [0] * 60 + [1] * 40


def log_odds(false_alarms, misses):
    return [1] * false_alarms + [-1] * (60 - false_alarms + misses) + [1] * (40 - misses)


def test_a_cells_measures():
    said = np.greater(log_odds(10, 15), 0)
    found = cell_metrics(LABELS, [log_odds(10, 15)])
    margins = 60 * 40 * 65 * 35
    assert found["confusion"] == [[50, 10], [15, 25]]
    assert found["macro_f1"] == pytest.approx(f1_score(LABELS, said, average="macro"))
    assert found["balanced_accuracy"] == pytest.approx(balanced_accuracy_score(LABELS, said))
    assert found["mcc"] == pytest.approx((50 * 25 - 10 * 15) / math.sqrt(margins))
    # With Yates's correction.
    assert found["chi_square"]["statistic"] == pytest.approx(100 * (1100 - 50) ** 2 / margins)
    assert found["classes"]["toxic"] == pytest.approx({"precision": 25 / 35, "recall": 25 / 40})


def test_tests_over_cells():
    accuracy = np.random.default_rng(0).uniform(0.5, 0.9, (3, 4))
    rows = {
        str(i): [
            {"accuracy": a, "mcc": a**3, "in_language": i == j, "chi_square": {"p": 1}}
            for j, a in enumerate(row)
        ]
        for i, row in enumerate(accuracy)
    }
    found, own = paper_tests(rows), np.eye(3, 4, dtype=bool)
    f = 4 * accuracy.mean(1).var(ddof=1) / accuracy.var(1, ddof=1).mean()
    pooled = (3 * accuracy[own].var() + 9 * accuracy[~own].var()) / 10
    t = (accuracy[own].mean() - accuracy[~own].mean()) / math.sqrt(pooled * (1 / 3 + 1 / 9))
    r = np.corrcoef(accuracy.ravel(), accuracy.ravel() ** 3)[0, 1]
    assert [found[test]["statistic"] for test in ("anova", "t_test", "pearson")] == pytest.approx(
        [f, t, r]
    )
    assert found["tukey"][2]["between"] == ["1", "2"]
    assert found["tukey"][2]["difference"] == pytest.approx(accuracy[1].mean() - accuracy[2].mean())


SOURCES = ["ar", "en", "fa", "he"]
NEARNESS = {"ar": 0.5, "en": 0.6, "fa": 0.8, "he": 0.7}
PLAN = Plan(
    TransferSettings(rows=60, models={"m": {}}, clusters=[["ar", "he", "am"], ["fa"]]),
    LanguageSettings(most_sources=2),
    {
        "labelled": SOURCES,
        "clusters": [SOURCES],
        "similarity": {
            "agreement": dict.fromkeys(SOURCES, NEARNESS),
            "description": {target: {k: -v for k, v in NEARNESS.items()} for target in SOURCES},
        },
    },
    [{"lang": lang} for lang in SOURCES * 60],
    ["ar", "fa"],
)


def test_cells_are_equal_in_size_and_choices_leave_their_target_out():
    cells = list(PLAN.cells())
    assert {sum(cell.rows.values()) for cell in cells} == {60}
    assert {(c.kind, *c.targets): c.rows for c in cells if len(c.targets) == 1} == {
        ("pooled", "ar"): {"en": 20, "fa": 20, "he": 20},
        ("pooled", "fa"): {"ar": 20, "en": 20, "he": 20},
        ("auto", "ar"): {"fa": 44, "he": 16},
        ("auto", "fa"): {"he": 44, "en": 16},
    }


def test_findings_from_cells_whose_truth_is_known():
    def outcome(cell):
        errors = round(20 - 20 * np.mean([NEARNESS[lang] for lang in cell.rows]))
        scores = dict.fromkeys(cell.targets, log_odds(errors, errors))
        return CellOutcome(cell, [scores], dict.fromkeys(cell.targets, LABELS))

    found = findings(PLAN, [*map(outcome, PLAN.cells())])["m"]
    f1 = {name: row["results"]["ar"]["macro_f1"] for name, row in found["matrix"].items()}
    assert {m: c["macro_f1"]["value"] for m, c in found["correlations"].items()} == pytest.approx(
        {"agreement": 1, "description": -1}
    )
    hindsight = found["choices"]["hindsight"]
    assert {t: [*r["rows"]] for t, r in hindsight["targets"].items()} == {
        "ar": ["fa"],
        "fa": ["he"],
    }
    assert hindsight["mean"]["value"] == pytest.approx((f1["fa"] + f1["he"]) / 2)
    assert found["clusters"]["ar+he"] == {"ar+he": f1["ar+he"], "fa": f1["ar+he"]}


def test_a_model_that_flags_everything_still_gives_valid_findings():
    labels = dict.fromkeys(PLAN.targets, LABELS)
    outcomes = [
        CellOutcome(cell, [dict.fromkeys(labels, [1] * 100)], labels) for cell in PLAN.cells()
    ]
    found = json.loads(json.dumps(findings(PLAN, outcomes), allow_nan=False))["m"]
    assert found["correlations"] == {}
    assert found["tests"]["significant_cells"] == 0


def test_untuned_entailment_is_the_zero_shot_pipeline(tiny):
    texts = ["You are an idiot .", "Thanks for the help with the bus ."]
    theirs = pipeline("zero-shot-classification", tiny.inference)(
        texts, ["stupid"], hypothesis_template="This is {}"
    )
    ours = load_classifier(f"entail:{tiny.inference}#This is stupid").score(texts)
    assert ours == pytest.approx([result["scores"][0] for result in theirs], abs=1e-5)


def test_a_long_premise_is_cut_and_the_hypothesis_is_not(tiny):
    classifier = new_classifier(f"entail:{tiny.inference}#This is stupid", ["toxicity"], 16)
    (ids,) = classifier.encode(["bus " * 99], 16)["input_ids"]
    assert classifier.tokenizer.decode(ids).endswith("bus bus [END] This is stupid [END]")
    assert len(ids) == 16


def test_a_classifier_is_no_inference_model(tiny):
    with pytest.raises(UserError, match="no inference model: its labels are insult"):
        load_classifier(f"entail:{tiny.classifier}")


@pytest.mark.parametrize("kind", ["encoder", "inference"])
def test_a_trial_learns_and_repeats(tiny, kind):
    model = f"entail:{tiny.inference}" if kind == "inference" else tiny.encoder
    rows = [{"text": text, "label": n} for n, text in enumerate(["THANKS!", "IDIOT!"])] * 8
    settings = TransferModel(model=model, epochs=30, learning_rate=3e-3, clean=True)
    trial = Trial(settings, rows, {"en": ["thanks", "idiot"]}, 0)
    harmless, toxic = trial.run()["en"]
    assert harmless < -0.5 < 0.5 < toxic
    torch.rand(1)
    assert trial.run()["en"] == [harmless, toxic]
    assert (
        replace(trial, settings=settings.model_copy(update={"seeds": 5})).digest() == trial.digest()
    )
    assert replace(trial, rows=rows[1:]).digest() != trial.digest()
