"""The whole pipeline. Stages that are up to date are skipped."""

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
    goals=["data/sources", "teacher", "data/corpus", "evaluation/detector", "evaluation/rewriter"],
    asks_again=["data/ratings", "data/phrasebooks"],
)

if __name__ == "__main__":
    run_as_script(JOB.command)
