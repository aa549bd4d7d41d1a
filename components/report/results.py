"""`metrics.json`, `report.html` and the cards, put together from the records of a run's stages."""

from base64 import b64encode
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from components.config import Config
from components.core.rows import mean_of_known
from components.runs.folder import (
    DIAGNOSTICS,
    LANGUAGES,
    METRICS,
    MODELS,
    REPORT,
    REVIEW,
    RunFolder,
)
from components.runs.summaries import CorpusSummary, SourceAccount, Summary
from components.storage.filesystem import atomic_write, read_json, write_json
from components.text.languages import language_name

SOURCES = "data/sources"
SECTIONS = (
    "teacher",
    "word_scorer",
    "router",
    "comparison",
    "rewriter_comparison",
    "languages",
    "transfer",
    REVIEW,
)
TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=select_autoescape(["html"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)

CARD = "README.md"


def decimal(value: float | None) -> str:
    return "n/a" if value is None else f"{value:.3f}"


def percent(share: float | None) -> str:
    return "n/a" if share is None else f"{100 * share:.1f}"


TEMPLATES.filters.update(percent=percent, decimal=decimal, language=language_name)


def write_results(folder: RunFolder, config: Config) -> None:
    outdated = sources.get("outdated", []) if (sources := folder.record(SOURCES)) else []
    left_out = [*outdated, REVIEW] if "detector" in outdated else outdated
    shown = (stage for stage in folder.current_stages() if stage not in left_out)
    records = {stage: record for stage in shown if (record := folder.record(stage))}
    found = {stage: record["summary"] for stage, record in records.items()}
    metrics = _collect(found, config) | {"outdated": outdated}
    metrics["seconds"] = {stage: record["seconds"] for stage, record in records.items()}
    write_json(folder.path / METRICS, metrics)
    if metrics["languages"]:
        write_json(folder.path / LANGUAGES, metrics["languages"])

    file = folder.path / "student" / DIAGNOSTICS
    extras = {
        "diagnostics": read_json(file) if "student" in found else None,
        "trained": _trained(found),
        "models_version": folder.version(MODELS),
        "pictures": {
            picture.stem: b64encode(picture.read_bytes()).decode()
            for picture in sorted(folder.path.glob("languages/*.png"))
        },
    }
    with atomic_write(folder.path / REPORT) as page:
        template = TEMPLATES.get_template("report.html")
        page.write(template.render(name=folder.path.name, **metrics, **extras))


def _collect(found: dict[str, Any], config: Config) -> dict[str, Any]:
    """A section is None if its stage is missing, or was made from something since redone."""
    models = {
        model: found[model] | found.get(f"evaluation/{model}", {"test": []})
        if model in found
        else None
        for model in ("detector", "rewriter")
    }
    if detector := models["detector"]:
        zero_shot = [result for result in detector["test"] if result["zero_shot"]]
        for measure in ("macro_f1", "auc"):
            detector[f"zero_shot_{measure}"] = mean_of_known([r[measure] for r in zero_shot])
    return {
        "demonstration": config.demonstration,
        **models,
        **{stage: found.get(stage) for stage in SECTIONS},
        "choice": found.get("data/choice") if config.sources == "auto" else None,
        **{
            part: found.get(f"data/{part}")
            for part in ("corpus", "ratings", "scraped", "wordlists")
        },
        "sources": found[SOURCES]["sources"],
    }


def _trained(found: dict[str, Any]) -> dict[str, Any]:
    advisers = [stage for stage in found if stage.startswith("advisers/")]
    stages = ["teacher", *advisers, "student", "rewriter", "editor"]
    return {stage: found[stage] for stage in stages if stage in found}


def model_card(kind: str, summary: Summary, config: Config, sources: list[SourceAccount]) -> str:
    template = TEMPLATES.get_template("card.md")
    return template.render(kind=kind, summary=summary, config=config, sources=sources)


def dataset_card(summary: CorpusSummary, config: Config, sources: list[SourceAccount]) -> str:
    languages = [lang for lang, funnel in summary["funnel"].items() if funnel.get("kept")]
    template = TEMPLATES.get_template("dataset_card.md")
    return template.render(summary=summary, config=config, sources=sources, languages=languages)
