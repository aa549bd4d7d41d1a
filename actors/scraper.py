"""The actor that walks a forum."""

import json
from collections.abc import Mapping
from pathlib import Path

import pyarrow as pa

from actors.base import Actor
from components.sources.forums import Forum
from components.sources.scraping import Crawler
from components.storage.filesystem import write_json


class ScraperActor(Actor):
    """For each forum's name, adds its texts and what became of its pages."""

    def __init__(self, forums: Mapping[str, Forum], cache: Path, progress: Path) -> None:
        self.forums = forums
        self.cache = cache
        self.progress = progress

    def __call__(self, table: pa.Table) -> pa.Table:
        rows = table.to_pylist()
        for row in rows:
            crawl, texts = Crawler(self.forums[row["forum"]], self.cache), []
            for page in crawl:
                texts += page
                write_json(self.progress / f"{row['number']}.json", len(texts))
            row.update(texts=texts, pages=json.dumps(crawl.pages))
        columns = [("texts", pa.list_(pa.string())), ("pages", pa.string())]
        return pa.Table.from_pylist(rows, pa.schema([*table.schema, *columns]))
