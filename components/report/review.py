"""A review's results: kept in the run, as a stage that stands on the detector's, and printed."""

from uuid import uuid4

from rich.console import Console

from components.config import Config
from components.core.errors import notify
from components.report.results import percent, write_results
from components.report.terminal import figures_table
from components.runs.folder import CONFIG, RESULTS, REVIEW
from components.runs.references import whole_model
from components.runs.remote import run_to_write
from components.runs.summaries import Estimate, Review, StageRecord, is_ample
from components.storage.yaml import read_yaml
from components.text.languages import language_name


def print_review(found: Review, in_use: float) -> None:
    blank = f"; {found['blank']} were left blank" if found["blank"] else ""
    print(
        f"From {found['answered']} answers about {found['comments']:,} comments in "
        f"{language_name(found['lang'])}{blank}. In percent, with 95% intervals:"
    )
    table = figures_table("Threshold", "flagged", "precision", "recall")
    for at in found["thresholds"]:
        name = f"{at['threshold']:g}{' (so far)' if at['threshold'] == in_use else ''}"
        table.add_row(name, percent(at["flagged"]), _shown(at["precision"]), _shown(at["recall"]))
    Console(markup=False, highlight=False).print(table)
    if rewrites := found["rewrites"]:
        print(
            f"Of {rewrites['tried']} flagged comments, rewritten: {_shown(rewrites['rewritten'])}"
        )
        if rewrites["accepted"]:
            print(f"Of {rewrites['answered']} rewrites, accepted: {_shown(rewrites['accepted'])}")


def _shown(estimate: Estimate) -> str:
    low, high = estimate["interval"]
    return f"{percent(estimate['value'])} ({percent(low)} to {percent(high)})"


def store_review(location: str, found: Review, threshold: float | None) -> None:
    """Other languages' reviews stay. With no `threshold`, so does one that was chosen earlier."""
    run = run_to_write(whole_model(location))
    saved = read_yaml(f"{run.location}/{CONFIG}")
    config = Config(**{key: saved[key] for key in ("demonstration", "sources") if key in saved})
    with run.writing():
        lang, reviews = found["lang"], run.reviews()
        if lang in reviews and is_ample(reviews[lang]) and not is_ample(found):
            notify("These answers are too few to replace the earlier review, which stays.")
            return
        earlier = reviews[lang].get("chosen") if lang in reviews else None
        chosen = earlier if threshold is None else threshold
        record: StageRecord = {
            "build": uuid4().hex,
            "needs": {"detector": run.build("detector")},
            "seconds": 0,
            "summary": reviews | {lang: found | {"chosen": chosen}},
        }
        run.new_draft(REVIEW)
        run.publish(REVIEW, record)
        write_results(run, config)
        run.upload(*RESULTS)
