"""Experiments: variants of the detector, rewriters, and transfer between languages."""

from components.config import Config
from ray_jobs.compare.arms import COMPARISON
from ray_jobs.compare.rewriters import REWRITER_COMPARISON
from ray_jobs.compare.transfer import TRANSFER
from ray_jobs.prepare import SOURCES
from ray_jobs.runtime.stage import Stage


def stages(config: Config) -> list[Stage]:
    """Those that the config has. With neither, the arms' check says what is missing."""
    asked = {
        COMPARISON: config.compare.arms,
        REWRITER_COMPARISON: config.compare.rewriters,
        TRANSFER: config.transfer.models,
    }
    return [SOURCES, *([stage for stage, parts in asked.items() if parts] or [COMPARISON])]
