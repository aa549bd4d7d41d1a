"""Rank the languages to train on."""

from ray_jobs.cli import Job, run_as_script

JOB = Job(
    stages=["data/sources", "languages"],
    goals=["data/sources", "languages"],
)

if __name__ == "__main__":
    run_as_script(JOB.command)
