"""A polite visitor: it names itself, obeys robots.txt and rate limits, and stays on one site."""

import time
from importlib.metadata import version
from urllib.parse import urljoin, urlsplit

import requests
from protego import Protego

from components.errors import UserError
from components.scraping.settings import Forum

NAME = "unbarb"
MAX_BYTES = 10_000_000
MAX_REDIRECTS = 5
TRIES = 5
LONGEST_WAIT = 600
TIMEOUT_SECONDS = 30


class Skipped(Exception):
    """The page is left out, for the reason given."""


class Visitor:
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
