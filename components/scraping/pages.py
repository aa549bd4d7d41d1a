"""Reading one page: its comments, with no users' names, and the links to follow."""

import json
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urldefrag, urlencode, urljoin, urlsplit

import jmespath
import regex
from selectolax.lexbor import LexborHTMLParser

from components.corpus.masking import mask_contacts
from components.files.cells import LONE_SURROGATE
from components.scraping.settings import Forum

BLOCKS = "p, div, li, h1, h2, h3, h4, h5, h6, tr"
PARAGRAPH_BREAK = "\u2029"
# Links to profiles on Discourse, Tildes, Reddit and most other forums.
PROFILE_LINK = regex.compile(r"https?://\S+?/(?:u|users?|members?)/\S+")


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
