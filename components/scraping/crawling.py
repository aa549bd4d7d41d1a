"""Walking a forum. What each page gave is saved at once, so no page is fetched twice."""

from collections import Counter, deque
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from components.files.writing import read_json, write_json
from components.runs.fingerprint import fingerprint
from components.scraping.fetching import Skipped, Visitor
from components.scraping.pages import Page, read_page, site_url
from components.scraping.settings import Forum

READING = {"format", "follow", "comments", "remove", "mentions", "more", "page_parameter"}


class Crawl:
    def __init__(self, forum: Forum, cache: Path) -> None:
        self.forum = forum
        self.cache = cache / fingerprint(forum.model_dump(include=READING))
        self.cache.mkdir(parents=True, exist_ok=True)
        self.pages: Counter[str] = Counter()

    def __iter__(self) -> Iterator[list[str]]:
        """The new paragraphs of each page, up to the forum's limits."""
        queue = deque(site_url(self.forum, path) for path in self.forum.start)
        queued, taken = set(queue), set[str]()
        forum = self.forum
        while queue and len(taken) < forum.max_comments and self.pages["read"] < forum.max_pages:
            page = self._page(queue.popleft())
            fresh = [link for link in dict.fromkeys(page.links) if link not in queued]
            queued.update(fresh)
            queue.extend(fresh)
            texts = [text for text in dict.fromkeys(page.paragraphs) if text not in taken]
            texts = texts[: forum.max_comments - len(taken)]
            taken.update(texts)
            yield texts

    @cached_property
    def _visitor(self) -> Visitor:
        return Visitor(self.forum)

    def _page(self, url: str) -> Page:
        # Named by a hash, as an address can hold a user's name.
        saved = self.cache / f"{fingerprint(url)}.json"
        try:
            if not saved.exists():
                write_json(saved, read_page(*self._visitor.fetch(url), self.forum))
        except Skipped as reason:
            self.pages[str(reason)] += 1
            return Page()
        except (ValueError, LookupError, RecursionError):
            self.pages["unreadable"] += 1
            return Page()
        self.pages["read"] += 1
        return Page(*read_json(saved))
