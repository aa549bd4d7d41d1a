"""Train the generator and the editor, and choose which goes first in each language."""

from ray_jobs.cli import Job, run_as_script

JOB = Job(
    stages=[
        "data/sources",
        "languages",
        "data/choice",
        "teacher",
        "data/scraped",
        "data/wordlists",
        "data/candidates",
        "data/corpus",
        "rewriter",
        "editor",
        "router",
    ],
    goals=["data/sources", "router"],
)

if __name__ == "__main__":
    run_as_script(JOB.command)
