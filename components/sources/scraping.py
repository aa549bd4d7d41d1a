"""Collecting a forum's comments politely, with no users' names."""

import json
import time
from collections import Counter, deque
from collections.abc import Iterator
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urldefrag, urlencode, urljoin, urlsplit

import jmespath
import regex
import requests
from protego import Protego
from selectolax.lexbor import LexborHTMLParser

from components.core.errors import UserError
from components.core.settings import fingerprint
from components.files.comments import LONE_SURROGATE
from components.sources.forums import Forum
from components.storage.filesystem import read_json, write_json
from components.text.contacts import mask_contacts

NAME = "unbarb"
MAX_BYTES = 10_000_000
MAX_REDIRECTS = 5
TRIES = 5
LONGEST_WAIT = 600
TIMEOUT_SECONDS = 30

BLOCKS = "p, div, li, h1, h2, h3, h4, h5, h6, tr"
PARAGRAPH_BREAK = "\u2029"
# Links to profiles on Discourse, Tildes, Reddit and most other forums.
PROFILE_LINK = regex.compile(r"https?://\S+?/(?:u|users?|members?)/\S+")

READING = {"format", "follow", "comments", "remove", "mentions", "more", "page_parameter"}


class Skipped(Exception):
    """The page is left out, for the reason given."""


class Fetcher:
    """It names itself, obeys robots.txt and rate limits, and stays on one site."""

    def __init__(self, forum: Forum) -> None:
        self.site = forum.site
        self.delay = forum.delay_seconds
        self.next_request = 0.0
        self.session = requests.Session()
        about = f"; {forum.contact}" if forum.contact else ""
        self.session.headers["User-Agent"] = f"{NAME}/{version(NAME)} (moderation corpus{about})"
        self.robots = Protego.parse("")
        self.robots = Protego.parse(self._robots_text())
        self.session.headers["Accept"] = (
            "application/json" if forum.format == "json" else "text/html"
        )
        rate = self.robots.request_rate(NAME)
        asked = [self.robots.crawl_delay(NAME) or 0, rate.seconds / rate.requests if rate else 0]
        self.next_request += max(self.delay, *asked) - self.delay
        self.delay = max(self.delay, *asked)

    def fetch(self, url: str) -> tuple[str, str]:
        """The page's address after redirects, and its text."""
        for _ in range(MAX_REDIRECTS + 1):
            if _origin(url) != _origin(self.site):
                raise Skipped("other_site")
            if not self.robots.can_fetch(url, NAME):
                raise Skipped("robots_txt")
            response, body = self._get(url)
            if response.is_redirect:
                url = urljoin(url, response.headers["Location"])
            elif response.ok:
                # Without a stated charset, requests would assume Latin-1.
                stated = "charset" in response.headers.get("Content-Type", "")
                return url, body.decode((stated and response.encoding) or "utf-8-sig")
            else:
                raise Skipped(f"http_{response.status_code}")
        raise Skipped("too_many_redirects")

    def _robots_text(self) -> str:
        """By RFC 9309, a missing file allows everything, and an unreadable one nothing."""
        try:
            return self.fetch(urljoin(self.site, "/robots.txt"))[1]
        except (Skipped, ValueError) as reason:
            if str(reason).startswith("http_4"):
                return ""
            raise UserError(f"Cannot read robots.txt of {self.site}: {reason}.") from None

    def _get(self, url: str) -> tuple[requests.Response, bytes]:
        for attempt in range(TRIES):
            time.sleep(max(0, self.next_request - time.monotonic()))
            wait = max(self.delay, 0.5) * 2**attempt
            try:
                with self.session.get(
                    url, allow_redirects=False, stream=True, timeout=TIMEOUT_SECONDS
                ) as response:
                    self.next_request = time.monotonic() + self.delay
                    if response.status_code != 429 and response.status_code < 500:
                        return response, _limited_body(response)
                    asked = response.headers.get("Retry-After", "")
                    wait = max(wait, int(asked) if asked.isdecimal() else 0)
                    cause = f"status {response.status_code}"
            except requests.RequestException as error:
                response, cause = None, type(error).__name__
            if wait > LONGEST_WAIT:
                break
            self.next_request = time.monotonic() + wait
        if response is not None and response.status_code == 500:
            # One broken page, unlike an outage, is no reason to stop.
            raise Skipped("http_500")
        raise UserError(f"{url} keeps failing ({cause}). The same command resumes.")


def _origin(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    return parts.scheme, parts.netloc.lower()


def _limited_body(response: requests.Response) -> bytes:
    body = bytearray()
    for chunk in response.iter_content(65536):
        body += chunk
        if len(body) > MAX_BYTES:
            raise Skipped("too_large")
    return bytes(body)


class Page(NamedTuple):
    paragraphs: list[str] = []
    links: list[str] = []


def read_page(url: str, body: str, forum: Forum) -> Page:
    """Each paragraph stands alone, since most whole comments are too long to be one pair."""
    document = json.loads(body) if forum.format == "json" else LexborHTMLParser(body)
    comments = _pick(document, forum.comments)
    links = [
        urljoin(url, value) if link.url == "{}" else site_url(forum, link.url.replace("{}", value))
        for link in forum.follow
        for value in _pick(document, link.select, "href")
    ]
    if forum.more and _pick(document, forum.more):
        links.insert(0, _next_page(url, forum.page_parameter))
    paragraphs = [text for comment in comments for text in _paragraphs(comment, forum)]
    return Page(paragraphs, [urldefrag(link).url for link in links])


def site_url(forum: Forum, path: str) -> str:
    return urljoin(forum.site.rstrip("/") + "/", path)


def _pick(document: Any, selector: str, attribute: str | None = None) -> list[str]:
    if isinstance(document, LexborHTMLParser):
        nodes = document.css(selector)
        values = [node.attributes.get(attribute) if attribute else node.html for node in nodes]
    else:
        found = jmespath.search(selector, document)
        values = found if isinstance(found, list) else [found]
    return [LONE_SURROGATE.sub("", str(value)) for value in values if value]


def _paragraphs(html: str, forum: Forum) -> list[str]:
    tree = LexborHTMLParser(html)
    # Innermost first, so that no node is touched after its parent is gone.
    for node in reversed(tree.css(", ".join(filter(None, [forum.remove, "script, style"])))):
        node.remove()
    for node in reversed(tree.css(forum.mentions) if forum.mentions else []):
        node.replace_with("@user")
    for node in tree.css(f"{BLOCKS}, br"):
        node.insert_before(" " if node.tag == "br" else PARAGRAPH_BREAK)
    texts = (" ".join(part.split()) for part in tree.text().split(PARAGRAPH_BREAK))
    return [mask_contacts(PROFILE_LINK.sub("@user", text)) for text in texts if text]


def _next_page(url: str, parameter: str) -> str:
    parts = urlsplit(url)
    query = dict(parse_qsl(parts.query))
    query[parameter] = str(int(query.get(parameter, 1)) + 1)
    return parts._replace(query=urlencode(query)).geturl()


class Crawler:
    """What each page gave is saved at once, so no page is fetched twice."""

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
    def _fetcher(self) -> Fetcher:
        return Fetcher(self.forum)

    def _page(self, url: str) -> Page:
        # Named by a hash, as an address can hold a user's name.
        saved = self.cache / f"{fingerprint(url)}.json"
        try:
            if not saved.exists():
                write_json(saved, read_page(*self._fetcher.fetch(url), self.forum))
        except Skipped as reason:
            self.pages[str(reason)] += 1
            return Page()
        except (ValueError, LookupError, RecursionError):
            self.pages["unreadable"] += 1
            return Page()
        self.pages["read"] += 1
        return Page(*read_json(saved))
