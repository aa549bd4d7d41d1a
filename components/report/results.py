"""`metrics.json` and `report.html`, put together from the records of a run's stages."""

from pathlib import Path
from statistics import fmean
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from components.files.writing import read_json, replacing, write_json
from components.report.numbers import decimal, percent
from components.runs.config import Config
from components.runs.folder import METRICS, RECORD, REPORT, RunFolder

STAGES = (
    *(f"data/{part}" for part in ("sources", "scraped", "wordlists", "candidates", "corpus")),
    *("teacher", "detector", "rewriter", "evaluation/detector", "evaluation/rewriter"),
)
TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=select_autoescape(["html"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.filters.update(percent=percent, decimal=decimal)


def write_results(folder: RunFolder, config: Config) -> None:
    metrics = _collect(folder, config)
    write_json(folder.path / METRICS, metrics)
    with replacing(folder.path / REPORT) as page:
        page.write(TEMPLATES.get_template("report.html").render(name=folder.path.name, **metrics))


def _collect(folder: RunFolder, config: Config) -> dict[str, Any]:
    """A section is None if its stage is missing, or was made from something since redone."""
    records = {
        stage: read_json(folder.path / stage / RECORD)
        for stage in STAGES
        if folder.is_current(stage)
    }
    found = {stage: record["summary"] for stage, record in records.items()}
    for model in ("detector", "rewriter"):
        if model in found:
            found[model] |= found.get(f"evaluation/{model}", {"test": []})
    if detector := found.get("detector"):
        zero_shot = [result["macro_f1"] for result in detector["test"] if result["zero_shot"]]
        detector["zero_shot_macro_f1"] = fmean(zero_shot) if zero_shot else None
    return {
        "demonstration": config.demonstration,
        **{model: found.get(model) for model in ("detector", "rewriter", "teacher")},
        **{part: found.get(f"data/{part}") for part in ("corpus", "scraped", "wordlists")},
        "sources": found["data/sources"]["sources"],
        "seconds": {stage: record["seconds"] for stage, record in records.items()},
    }
