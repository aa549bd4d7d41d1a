"""Train the student with UD-KD, then make the detector of it."""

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
    ],
    goals=["data/sources", "detector"],
    asks_again=["data/ratings", "data/phrasebooks"],
)

if __name__ == "__main__":
    run_as_script(JOB.command)
