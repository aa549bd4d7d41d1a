"""Train the student with UD-KD, then make the detector of it: adapted, calibrated, with a cut."""

from ray_jobs.prepare import SOURCES
from ray_jobs.train_detector.finishing import DETECTOR

__all__ = ["DETECTOR", "STAGES"]

STAGES = [SOURCES, DETECTOR]
