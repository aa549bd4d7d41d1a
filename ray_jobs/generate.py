"""Build the corpus: scrape, grow the word lists, write and score candidates, then select."""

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
    ],
    goals=["data/sources", "data/corpus"],
    # No other job does, since a new pair would have it train its models anew.
    asks_again=["data/candidates"],
)

if __name__ == "__main__":
    run_as_script(JOB.command)
