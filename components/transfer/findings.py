"""From the cells' scores to findings: the paper's tests, what predicts transfer, and which
choice wins. An undefined figure is None.
"""

import math
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from statistics import fmean
from typing import Any

import numpy as np
from scipy import stats
from sklearn import metrics

from components.core.rows import Row, mean_of_known
from components.metrics.detection import auc, compare_systems, macro_f1
from components.transfer.cells import AUTO, CLUSTER, LANGUAGE, POOLED, Cell, LogOdds, Plan
from components.transfer.similarity import SimilarityTable

Finding = dict[str, Any]

CLASSES = ("harmless", "toxic")


@dataclass(frozen=True)
class CellOutcome:
    cell: Cell
    seeds: Sequence[LogOdds]
    labels: Mapping[str, Sequence[int]]

    @cached_property
    def results(self) -> dict[str, Finding]:
        return {
            lang: cell_metrics(self.labels[lang], [seed[lang] for seed in self.seeds])
            | {"in_language": lang in self.cell.rows}
            for lang in self.cell.targets
        }

    def zero_shot(self, measure: str) -> float | None:
        unseen = [result[measure] for result in self.results.values() if not result["in_language"]]
        return fmean(unseen) if unseen else None

    def verdicts(self, lang: str, seed: int) -> list[Row]:
        scored = zip(self.labels[lang], self.seeds[seed][lang], strict=True)
        return [{"lang": lang, "source": "", "label": y, "flagged": x > 0} for y, x in scored]


def findings(plan: Plan, outcomes: Sequence[CellOutcome]) -> dict[str, Finding]:
    """By model."""
    by_model = {
        name: [outcome for outcome in outcomes if outcome.cell.model == name]
        for name in plan.settings.models
    }
    first = _matrix(next(iter(by_model.values())))
    models: Finding = {}
    for name, own in by_model.items():
        settings, matrix = plan.settings.models[name], _matrix(own)
        singles = {o.cell.training: o for o in own if o.cell.kind == LANGUAGE}
        models[name] = {
            "model": settings.model,
            "clean": settings.clean,
            "seeds": len(own[0].seeds),
            "matrix": {training: _row(outcome) for training, outcome in matrix.items()},
            "against_first": _difference(matrix, first) if models else None,
            "clusters": _cluster_matrix([o for o in own if o.cell.kind == CLUSTER]),
            "tests": paper_tests({name: [*o.results.values()] for name, o in matrix.items()}),
            "correlations": _correlations(singles, plan.languages["similarity"], plan.targets),
            "choices": _choices(own, singles, plan.languages["similarity"]["description"]),
        }
    return models


def _matrix(outcomes: Sequence[CellOutcome]) -> dict[str, CellOutcome]:
    return {o.cell.training: o for o in outcomes if o.cell.kind not in (POOLED, AUTO)}


def _row(outcome: CellOutcome) -> Finding:
    means = {measure: outcome.zero_shot(measure) for measure in ("macro_f1", "auc")}
    return {"rows": dict(outcome.cell.rows), "zero_shot": means, "results": outcome.results}


def _difference(own: Mapping[str, CellOutcome], first: Mapping[str, CellOutcome]) -> Finding | None:
    """In zero-shot means, over the trainings that both have."""
    shared = [name for name in own if name in first and own[name].zero_shot("auc") is not None]

    def gains(measure: str) -> list[float]:
        return [
            (own[n].zero_shot(measure) or 0) - (first[n].zero_shot(measure) or 0) for n in shared
        ]

    return {m: mean_with_interval(gains(m)) for m in ("macro_f1", "auc")} if shared else None


def _cluster_matrix(outcomes: Sequence[CellOutcome]) -> SimilarityTable:
    """The mean macro-F1 of one cluster's model on the languages of each cluster."""
    tested = {o.cell.training: [t for t in o.cell.targets if t in o.cell.rows] for o in outcomes}
    return {
        outcome.cell.training: {
            cluster: fmean(outcome.results[lang]["macro_f1"] for lang in langs)
            for cluster, langs in tested.items()
            if langs
        }
        for outcome in outcomes
    }


def _correlations(
    singles: Mapping[str, CellOutcome],
    measures: Mapping[str, SimilarityTable],
    targets: Sequence[str],
) -> Finding:
    """Spearman's, within each target: how hard a target is must not pass for similarity."""

    def correlation(table: SimilarityTable, target: str, of: str) -> float | None:
        sources = [lang for lang in singles if lang != target and lang in table.get(target, {})]
        transfer = [singles[lang].results[target][of] for lang in sources]
        return rank_correlation([table[target][lang] for lang in sources], transfer)

    found: Finding = {}
    for measure, table in measures.items():
        for of in ("macro_f1", "auc"):
            by_target = {target: correlation(table, target, of) for target in targets}
            if any(value is not None for value in by_target.values()):
                mean = mean_with_interval(list(by_target.values()))
                found.setdefault(measure, {})[of] = mean | {"targets": by_target}
    return found


def _choices(
    outcomes: Sequence[CellOutcome], singles: Mapping[str, CellOutcome], described: SimilarityTable
) -> Finding:
    """Ways to choose sources, with each target left out in turn."""
    auto, pooled = (
        {o.cell.targets[0]: o for o in outcomes if o.cell.kind == kind} for kind in (AUTO, POOLED)
    )
    # English alone is no way to reach English.
    targets = [target for target in auto if target != "en"]
    if not targets:
        return {}

    def best(target: str, by: Mapping[str, float]) -> CellOutcome:
        return singles[max((lang for lang in singles if lang != target), key=by.__getitem__)]

    def measured(target: str) -> dict[str, float]:
        return {lang: outcome.results[target]["macro_f1"] for lang, outcome in singles.items()}

    ways = {AUTO: auto, POOLED: pooled}
    if "en" in singles:
        ways["english"] = dict.fromkeys(targets, singles["en"])
    ways["nearest_description"] = {target: best(target, described[target]) for target in targets}
    ways["hindsight"] = {target: best(target, measured(target)) for target in targets}
    seeds = range(len(outcomes[0].seeds))
    trials = {
        way: [[row for t in targets for row in chosen[t].verdicts(t, seed)] for seed in seeds]
        for way, chosen in ways.items()
    }
    return {
        way: {key: value for key, value in compared.items() if key != "sets"}
        | {
            "auc": fmean(ways[way][t].results[t]["auc"] for t in targets),
            "targets": {
                t: {"rows": dict(ways[way][t].cell.rows)} | ways[way][t].results[t] for t in targets
            },
        }
        for way, compared in compare_systems(trials).items()
    }


def cell_metrics(labels: Sequence[int], seeds: Sequence[Sequence[float]]) -> dict[str, Any]:
    """Means over the seeds' log-odds, cut at 0. The chi-square test is the least significant."""
    verdicts = [np.greater(log_odds, 0).astype(int) for log_odds in seeds]
    tables = np.array([metrics.confusion_matrix(labels, said, labels=[0, 1]) for said in verdicts])
    mean = tables.mean(0)
    with _quietly():
        return {
            "macro_f1": float(macro_f1(tables.reshape(-1, 4)).mean()),
            "accuracy": float(mean.trace() / len(labels)),
            "auc": mean_of_known([auc(labels, log_odds) for log_odds in seeds]),
            "mcc": mean_of_known([metrics.matthews_corrcoef(labels, said) for said in verdicts]),
            "balanced_accuracy": float((mean.diagonal() / mean.sum(1)).mean()),
            "chi_square": max(map(_chi_square, tables), key=lambda test: test["p"]),
            "confusion": mean.tolist(),
            "classes": {
                name: {
                    "precision": _known(mean[n, n] / mean[:, n].sum()),
                    "recall": _known(mean[n, n] / mean[n].sum()),
                }
                for n, name in enumerate(CLASSES)
            },
        }


def paper_tests(rows: Mapping[str, Sequence[Mapping[str, Any]]]) -> dict[str, Any]:
    """`rows` has each training's results, which say whether they are `in_language`."""
    results = [result for row in rows.values() for result in row]
    inside, across = (
        [result["accuracy"] for result in results if result["in_language"] == wanted]
        for wanted in (True, False)
    )
    accuracies = {name: [result["accuracy"] for result in row] for name, row in rows.items()}
    pairs = [(result["accuracy"], result["mcc"]) for result in results]
    with _quietly():
        return {
            "significant_cells": sum(result["chi_square"]["p"] < 0.001 for result in results),
            "cells": len(results),
            "t_test": _test(stats.ttest_ind(inside, across)) if inside and across else None,
            "pearson": _test(stats.pearsonr(*zip(*pairs, strict=True))) if pairs[1:] else None,
        } | _between_trainings(accuracies)


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> float | None:
    with _quietly():
        return _known(stats.spearmanr(first, second).statistic) if len(first) > 2 else None


def mean_with_interval(values: Sequence[float | None]) -> dict[str, Any]:
    """Student's 95% interval."""
    known = [value for value in values if value is not None]
    with _quietly():
        interval = stats.ttest_1samp(known, 0).confidence_interval() if known[1:] else [None] * 2
    return {"value": mean_of_known(known), "interval": [*map(_known, interval)]}


def _between_trainings(accuracies: Mapping[str, Sequence[float]]) -> dict[str, Any]:
    groups = list(accuracies.values())
    if len(groups) < 2 or min(map(len, groups)) < 2:
        return {"anova": None, "tukey": []}
    tukey = stats.tukey_hsd(*groups)
    pairs = [
        {"between": [a, b], "difference": float(tukey.statistic[i, j])}
        | {"p": _known(tukey.pvalue[i, j])}
        for (i, a), (j, b) in combinations(enumerate(accuracies), 2)
    ]
    return {"anova": _test(stats.f_oneway(*groups)), "tukey": pairs}


def _chi_square(table: Any) -> dict[str, Any]:
    """One verdict for every row says nothing about the labels."""
    is_empty = not (table.sum(0).all() and table.sum(1).all())
    return {"statistic": 0.0, "p": 1.0} if is_empty else _test(stats.chi2_contingency(table))


def _test(result: Any) -> dict[str, Any]:
    return {"statistic": _known(result.statistic), "p": _known(result.pvalue)}


def _known(value: float | None) -> float | None:
    return float(value) if value is not None and math.isfinite(value) else None


@contextmanager
def _quietly() -> Iterator[None]:
    """Their warnings are about constant input, whose figures become None."""
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        yield
