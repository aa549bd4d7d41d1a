"""Measure both models, training them first if they are missing or out of date."""

from ray_jobs.cli import Job, run_as_script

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
        "evaluation/detector",
        "evaluation/rewriter",
    ],
    goals=["data/sources", "evaluation/detector", "evaluation/rewriter"],
)

if __name__ == "__main__":
    run_as_script(JOB.command)
