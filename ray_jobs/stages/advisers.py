"""Tune a further teacher, which only gives its opinion of the unlabelled text."""

from functools import cache

from components.runs.summaries import TeacherSummary
from ray_jobs.runtime.stage import Stage
from ray_jobs.stages.teacher import tuning_stage


@cache
def adviser_stage(name: str) -> Stage[TeacherSummary]:
    return tuning_stage(f"advisers/{name}", lambda run: run.config.advisers[name])
