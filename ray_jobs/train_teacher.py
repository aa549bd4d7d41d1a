"""Tune the teacher on labels."""

from ray_jobs.cli import Job, run_as_script

JOB = Job(
    stages=["data/sources", "languages", "data/choice", "teacher"],
    goals=["data/sources", "teacher"],
)

if __name__ == "__main__":
    run_as_script(JOB.command)
