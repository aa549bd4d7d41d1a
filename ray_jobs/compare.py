"""Experiments: variants of the detector, rewriters, and transfer between languages."""

from typing import TYPE_CHECKING

from ray_jobs.cli import Job, run_as_script

if TYPE_CHECKING:
    from components.config import Config


def _goals(config: "Config") -> list[str]:
    """The experiments that the config has. With none, the arms' check says what is missing."""
    asked = {
        "comparison": config.compare.arms,
        "rewriter_comparison": config.compare.rewriters,
        "transfer": config.transfer.models,
    }
    return ["data/sources", *([name for name, parts in asked.items() if parts] or ["comparison"])]


JOB = Job(
    stages=[
        "data/sources",
        "languages",
        "data/choice",
        "data/ratings",
        "data/phrasebooks",
        "word_scorer",
        "teacher",
        "data/scraped",
        "data/wordlists",
        "data/candidates",
        "data/corpus",
        "advisers",
        "data/opinions",
        "data/translated",
        "student",
        "detector",
        "rewriter",
        "editor",
        "router",
        "arms",
        "comparison",
        "rewriters",
        "rewriter_comparison",
        "transfer",
    ],
    goals=_goals,
)

if __name__ == "__main__":
    run_as_script(JOB.command)
