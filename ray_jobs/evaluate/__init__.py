"""Measure both models, training them first if they are missing or out of date."""

from ray_jobs.evaluate.detector import DETECTOR_EVALUATION
from ray_jobs.evaluate.rewriter import REWRITER_EVALUATION
from ray_jobs.prepare import SOURCES

__all__ = ["DETECTOR_EVALUATION", "REWRITER_EVALUATION", "STAGES"]

STAGES = [SOURCES, DETECTOR_EVALUATION, REWRITER_EVALUATION]
