"""Read, clean and store the sources."""

from ray_jobs.cli import Job, run_as_script

JOB = Job(
    stages=["data/sources"],
    goals=["data/sources"],
)

if __name__ == "__main__":
    run_as_script(JOB.command)
