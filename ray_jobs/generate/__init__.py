"""Build the corpus: scrape, grow the word lists, write and score candidates, then select."""

from ray_jobs.generate.selection import CORPUS
from ray_jobs.prepare import SOURCES

STAGES = [SOURCES, CORPUS]
