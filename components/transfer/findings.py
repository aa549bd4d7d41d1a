"""From the cells' scores to findings: matrices, what predicts transfer, and which choice wins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Any

from components.metrics.comparison import compare_systems
from components.row import Row
from components.transfer.cells import AUTO, CLUSTER, LANGUAGE, POOLED, Cell, Plan
from components.transfer.measures import Table
from components.transfer.statistics import (
    cell_metrics,
    mean_with_interval,
    paper_tests,
    rank_correlation,
)
from components.transfer.trial import LogOdds

Finding = dict[str, Any]


@dataclass(frozen=True)
class Outcome:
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


def findings(plan: Plan, outcomes: Sequence[Outcome]) -> Finding:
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
    return {"targets": plan.targets, "models": models}


def _matrix(outcomes: Sequence[Outcome]) -> dict[str, Outcome]:
    return {o.cell.training: o for o in outcomes if o.cell.kind not in (POOLED, AUTO)}


def _row(outcome: Outcome) -> Finding:
    means = {measure: outcome.zero_shot(measure) for measure in ("macro_f1", "auc")}
    return {"rows": dict(outcome.cell.rows), "zero_shot": means, "results": outcome.results}


def _difference(own: Mapping[str, Outcome], first: Mapping[str, Outcome]) -> Finding | None:
    """In zero-shot means, over the trainings that both have."""
    shared = [name for name in own if name in first and own[name].zero_shot("auc") is not None]

    def gains(measure: str) -> list[float]:
        return [
            (own[n].zero_shot(measure) or 0) - (first[n].zero_shot(measure) or 0) for n in shared
        ]

    return {m: mean_with_interval(gains(m)) for m in ("macro_f1", "auc")} if shared else None


def _cluster_matrix(outcomes: Sequence[Outcome]) -> Table:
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
    singles: Mapping[str, Outcome], measures: Mapping[str, Table], targets: Sequence[str]
) -> Finding:
    """Spearman's, within each target: how hard a target is must not pass for similarity."""

    def correlation(table: Table, target: str, of: str) -> float | None:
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
    outcomes: Sequence[Outcome], singles: Mapping[str, Outcome], described: Table
) -> Finding:
    """Ways to choose sources, with each target left out in turn."""
    auto, pooled = (
        {o.cell.targets[0]: o for o in outcomes if o.cell.kind == kind} for kind in (AUTO, POOLED)
    )
    # English alone is no way to reach English.
    targets = [target for target in auto if target != "en"]
    if not targets:
        return {}

    def best(target: str, by: Mapping[str, float]) -> Outcome:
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
        way: {key: compared[key] for key in ("mean", "difference", "by_seed")}
        | {
            "auc": fmean(ways[way][t].results[t]["auc"] for t in targets),
            "targets": {
                t: {"rows": dict(ways[way][t].cell.rows)} | ways[way][t].results[t] for t in targets
            },
        }
        for way, compared in compare_systems(trials).items()
    }
