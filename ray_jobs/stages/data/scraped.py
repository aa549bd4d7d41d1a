"""Collect comments from the configured forums."""

import json
from dataclasses import replace
from urllib.parse import urlsplit

import pyarrow as pa
import pyarrow.parquet as pq

from actors.scraper import ScraperActor
from components.core.errors import UserError
from components.core.rows import Row
from components.core.settings import fingerprint
from components.runs.summaries import ForumCounts, ScrapedSummary
from components.sources.preparation import text_id
from components.storage.filesystem import read_json
from components.text.languages import identify_language
from ray_jobs.runtime.data import from_rows, map_dataset
from ray_jobs.runtime.progress import with_progress
from ray_jobs.runtime.stage import Run, Stage, Work

COMMENTS_FILE = "comments.parquet"
MANNERS = {"delay_seconds", "contact", "credit", "licence"}


def scrape(run: Run, work: Work) -> ScrapedSummary:
    forums = run.config.corpus.forums
    names = [{"forum": name, "number": number} for number, name in enumerate(forums)]
    # Two actors on one site would double its rate.
    distinct = len({urlsplit(forum.site).netloc for forum in forums.values()}) == len(forums)
    pool = replace(run.placement, workers=len(forums) if distinct else 1, beside_driver=True)
    (progress := work.checkpoints / "progress").mkdir(parents=True, exist_ok=True)
    folders = {"cache": work.draft.parent / "pages", "progress": progress}
    crawls = map_dataset(from_rows(names, pool), ScraperActor, pool, forums=forums, **folders)
    limit = sum(forum.max_comments for forum in forums.values())

    def done() -> int:
        return sum(map(read_json, progress.glob("*.json")))

    results = with_progress(crawls.take_all, done, run.terminal, "comments", limit)

    rows: list[Row] = []
    counts: dict[str, ForumCounts] = {}
    for result in results:
        name, texts, pages = result["forum"], list(result["texts"]), json.loads(result["pages"])
        if not texts:
            raise UserError(
                f"The forum '{name}' gave no comments. Its pages: {pages}. If they were read, "
                f"check corpus.forums.{name}.comments and .follow."
            )
        counts[name] = {"comments": len(texts), "pages": pages}
        for text in texts:
            lang = forums[name].lang or identify_language(text, run.wordlists)
            rows.append({"id": text_id(text), "text": text, "lang": lang, "source": name})
    rows.sort(key=lambda row: row["id"])
    pq.write_table(pa.Table.from_pylist(rows), work.draft / COMMENTS_FILE)
    return {"forums": counts, "content": fingerprint(rows)}


def comments(run: Run) -> list[Row]:
    """Those from files and those scraped."""
    given = run.data.tables["unlabelled"][: run.config.corpus.comments]
    if not run.config.corpus.forums:
        return given
    scraped = pq.read_table(run.folder.path / SCRAPED.name / COMMENTS_FILE).to_pylist()
    return [*given, *scraped]


def _inputs(run: Run) -> object:
    return {name: f.model_dump(exclude=MANNERS) for name, f in run.config.corpus.forums.items()}


SCRAPED = Stage("data/scraped", _inputs, scrape)
