"""Write a PAN TextDetox submission, with the best rewriter for each language."""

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
        "rewriters",
        "rewriter_comparison",
        "submission",
    ],
    goals=["data/sources", "submission"],
)

if __name__ == "__main__":
    run_as_script(JOB.command)
