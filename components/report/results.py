"""`metrics.json` and `report.html`, put together from the records of a run's stages."""

from pathlib import Path
from statistics import fmean
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from components.files.writing import read_json, replacing, write_json
from components.report.numbers import decimal, percent
from components.runs.config import Config
from components.runs.folder import METRICS, RECORD, REPORT, RunFolder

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
    detector = folder.summary("detector") | folder.summary("evaluation/detector")
    zero_shot = [result["macro_f1"] for result in detector["test"] if result["zero_shot"]]
    stages = ["teacher", "data/corpus", "detector", "rewriter"]
    stages += ["evaluation/detector", "evaluation/rewriter"]
    return {
        "demonstration": config.demonstration,
        "detector": detector | {"zero_shot_macro_f1": fmean(zero_shot) if zero_shot else None},
        "rewriter": folder.summary("rewriter") | folder.summary("evaluation/rewriter"),
        "teacher": folder.summary("teacher"),
        "corpus": folder.summary("data/corpus"),
        "sources": folder.summary("data/sources")["sources"],
        "seconds": {name: read_json(folder.path / name / RECORD)["seconds"] for name in stages},
    }
