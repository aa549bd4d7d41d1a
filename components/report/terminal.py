"""The last thing that a job prints: its results, and the next command to type."""

import os
import shlex
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table

from components.report.results import decimal, percent
from components.runs.folder import LANGUAGES, METRICS, REPORT, RunFolder
from components.runs.summaries import (
    ArmResult,
    CorpusSummary,
    LanguagesSummary,
    RewriterEvaluation,
    RouterSummary,
    SetResult,
    SourcesSummary,
    SubmissionSummary,
    Training,
    TransferSummary,
)
from components.storage.filesystem import read_json


def print_summary(folder: RunFolder, stages: Sequence[str], arguments: list[str]) -> None:
    """`arguments` are those of the command that just ran, and end with its --out."""
    console = Console(markup=False, highlight=False)
    run = arguments[-1]
    last_stage = stages[-1]
    if last_stage in STUDIES:
        for stage in filter(STUDIES.__contains__, stages):
            console.print(*STUDIES[stage](folder.summary(stage)))
        if last_stage == "languages":
            print(f"Clusters, rankings and cosines: {os.path.join(run, LANGUAGES)}")
        if last_stage == "submission":
            record = folder.record(last_stage)
            files = record["files"]["folder"] if record and "files" in record else ""
            print(f"Submission: {os.path.join(run, last_stage, files, 'submission.zip')}")
        print(f"Report: {os.path.join(run, REPORT)}")
        return
    if not last_stage.startswith("evaluation"):
        console.print(STEPS[last_stage](folder.summary(last_stage)))
        print(f"Saved in {os.path.join(run, last_stage)}; report: {os.path.join(run, REPORT)}")
        print(f"Next: {shlex.join(['unbarb', 'run', *arguments])}")
        return
    metrics = read_json(folder.path / METRICS)
    for table in (_detector_table(metrics["detector"]), _rewriter_table(metrics["rewriter"])):
        if table.rows:
            console.print(table)
    if metrics["demonstration"]:
        print("This is a demonstration on a small model-written sample, not a model to deploy.")
    print(f"Report: {os.path.join(run, REPORT)}")
    if metrics["detector"]["test"] or metrics["review"]:
        print(f"Next: {shlex.join(['unbarb', 'serve', run])}")
    else:
        print("No review has measured it on your comments yet.")
        print(f"Next: {shlex.join(['unbarb', 'review', 'FILE', '--model', run])}")


def figures_table(title: str, *figures: str) -> Table:
    table = Table(title, box=box.SIMPLE_HEAD)
    for figure in figures:
        table.add_column(figure, justify="right")
    return table


def _detector_table(detector: dict[str, Any]) -> Table:
    table = figures_table("Detector", "rows", "macro-F1", "AUC")
    for result in detector["test"]:
        name = f"{result['lang']} {result['source']}{' (zero-shot)' if result['zero_shot'] else ''}"
        table.add_row(
            name, str(result["rows"]), percent(result["macro_f1"]), percent(result["auc"])
        )
    if detector["zero_shot_macro_f1"] is not None:
        means = (percent(detector[f"zero_shot_{measure}"]) for measure in ("macro_f1", "auc"))
        table.add_row("zero-shot mean", "", *means)
    for result in detector.get("agreement", []):
        figures = percent(result["macro_f1"]), percent(result["auc"])
        table.add_row(f"{result['lang']} held-out ratings", str(result["rows"]), *figures)
    if detector.get("rated_languages"):
        table.caption = "These figures rest on model-labelled ratings."
    for gain in detector.get("gain", []):
        name = f"{gain['lang']} {gain['source']}: gain from your labels"
        table.add_row(name, str(gain["rows"]), percent(gain["after"]["difference"]["value"]), "")
    return table


def _comparison_table(arms: list[ArmResult]) -> Table:
    table = figures_table("Arm", "macro-F1", "against the first", "AUC", "FPRI", "CKA")
    for arm in arms:
        low, high = map(percent, arm["difference"]["interval"])
        table.add_row(
            arm["title"],
            percent(arm["mean"]["value"]),
            "" if arm is arms[0] else f"{percent(arm['difference']['value'])} ({low} to {high})",
            percent(arm["auc"]),
            percent(arm["fpri"]),
            decimal(arm["cka_similarity"]),
        )
    return table


def _rewriter_table(rewriter: RewriterEvaluation) -> Table:
    table = figures_table("Rewriter", "neutrality", "similarity", "chrF", "product")
    for result in rewriter["test"]:
        for system, scores in result["systems"].items():
            name = f"{result['lang']} {result['source']}: {system}"
            table.add_row(
                name,
                *(decimal(scores[key]) for key in ("neutrality", "similarity", "chrf", "product")),
            )
    return table


def _submission_table(found: SubmissionSummary) -> Table:
    table = figures_table("Language", "rows", "system")
    for lang, system in found["systems"].items():
        table.add_row(lang, str(found["inputs"][lang]), system)
    return table


def _language_tables(found: LanguagesSummary) -> Iterator[Table]:
    table = figures_table("Target")
    for title in ("cluster", "labelled languages to train on, best first", "by"):
        table.add_column(title)
    for target, ranked in found["sources"].items():
        cluster = next(cluster for cluster in found["clusters"] if target in cluster)
        labelled = [lang for lang in ranked if lang in found["labelled"]]
        table.add_row(target, " ".join(cluster), " ".join(labelled), found["ranked_by"][target])
    yield table


def _transfer_tables(found: TransferSummary) -> Iterator[Table]:
    for name, model in found["models"].items():
        table = figures_table(f"{name}: macro-F1", *found["targets"], "zero-shot")
        for training, row in model["matrix"].items():
            scores = [result["macro_f1"] for result in (*row["results"].values(), row["zero_shot"])]
            table.add_row(training, *map(percent, scores))
        yield table
        if model["correlations"]:
            table = figures_table(f"{name}: rank correlation", "with macro-F1", "with AUC")
            for measure, by in model["correlations"].items():
                means = (by.get(of, {}).get("value") for of in ("macro_f1", "auc"))
                table.add_row(measure, *map(decimal, means))
            yield table
        if model["choices"]:
            table = figures_table(f"{name}: sources", "macro-F1", "against auto", "AUC")
            for way, result in model["choices"].items():
                figures = result["mean"]["value"], result["difference"]["value"], result["auc"]
                table.add_row(way.replace("_", " "), *map(percent, figures))
            yield table


def _sources_table(summary: SourcesSummary) -> Table:
    table = figures_table("Source", "rows kept")
    for source in summary["sources"]:
        table.add_row(f"{source['role']}.{source['name']}", str(source["kept"]))
    return table


def _corpus_table(summary: CorpusSummary) -> Table:
    table = figures_table("Corpus", "candidates", "kept", "dropped most often as")
    for lang, counts in summary["funnel"].items():
        reason = max(counts.keys() - {"kept"}, key=counts.__getitem__, default=None)
        worst = f"{reason} ({counts[reason]})" if reason else ""
        table.add_row(lang, str(sum(counts.values())), str(counts.get("kept", 0)), worst)
    if calls := summary["calls"]:
        count, cost = sum(call["calls"] for call in calls), sum(call["cost"] for call in calls)
        table.caption = f"In all of this run: {count:,} LLM calls, costing {cost:.4f}"
    return table


def _training_table(training: Training, development: Sequence[SetResult] = ()) -> Table:
    table = figures_table("Training", "value")
    for term, loss in training.get("final_loss", {}).items():
        table.add_row(f"final loss: {term}", decimal(loss))
    for result in development:
        name = f"development macro-F1: {result['lang']} {result['source']}"
        table.add_row(name, percent(result["macro_f1"]))
    return table


def _routes_table(summary: RouterSummary) -> Table:
    table = figures_table("Language", "starts with", "development chrF")
    for lang, found in summary["languages"].items():
        table.add_row(lang, found["best"], decimal(found["chrf"][found["best"]]))
    return table


# By the stage that a job ends with. Each is given that stage's summary.
STEPS: dict[str, Callable[[Any], Table]] = {
    "data/sources": _sources_table,
    "data/corpus": _corpus_table,
    "teacher": _training_table,
    "detector": lambda own: _training_table(own, own["development"] + own.get("agreement", [])),
    "router": _routes_table,
}
STUDIES: dict[str, Callable[[Any], Iterable[Table]]] = {
    "comparison": lambda summary: [_comparison_table(summary["arms"])],
    "rewriter_comparison": lambda summary: [_rewriter_table(summary)],
    "submission": lambda summary: [_submission_table(summary)],
    "languages": _language_tables,
    "transfer": _transfer_tables,
}
