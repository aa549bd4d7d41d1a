"""Cards: what a saved model or corpus is, and the data that went into it."""

from pathlib import Path
from typing import Any

from components.report.results import TEMPLATES
from components.runs.config import Config


def write_card(
    kind: str, folder: Path, summary: dict[str, Any], config: Config, sources: list[dict[str, Any]]
) -> None:
    card = TEMPLATES.get_template("card.md").render(
        kind=kind, summary=summary, config=config, sources=sources
    )
    (folder / "README.md").write_text(card, encoding="utf-8")


def write_dataset_card(
    folder: Path, summary: dict[str, Any], config: Config, sources: list[dict[str, Any]]
) -> None:
    languages = [lang for lang, funnel in summary["funnel"].items() if funnel["kept"]]
    card = TEMPLATES.get_template("dataset_card.md").render(
        summary=summary, config=config, sources=sources, languages=languages
    )
    (folder / "README.md").write_text(card, encoding="utf-8")
