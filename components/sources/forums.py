"""How to read a forum. A profile gives the defaults for one kind of site."""

from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

import jmespath
from pydantic import Field, NonNegativeFloat, PositiveInt, model_validator
from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from components.core.errors import suggest
from components.core.settings import Settings
from components.storage.yaml import read_yaml
from components.text.languages import Language

PROFILES = Path(__file__).parent / "profiles"


class Link(Settings):
    select: str
    """Picks links: a CSS selector for HTML, a JMESPath expression for JSON."""
    url: str = "{}"
    """Where a picked value leads, relative to the site."""


class Forum(Settings):
    profile: str | None = None
    site: str
    """Nothing outside this site is fetched."""
    start: list[str] = Field(default=[""], min_length=1)
    format: Literal["html", "json"] = "html"
    follow: list[Link] = []
    comments: str
    """Picks the HTML of each comment, in the way that `follow` picks links."""
    remove: str = "blockquote, pre"
    """CSS for the parts of a comment to leave out."""
    mentions: str | None = None
    """CSS for users' names in a comment."""
    more: str | None = None
    """If this picks anything, the page goes on under the next `page_parameter`."""
    page_parameter: str = "page"
    lang: Language | None = None
    max_comments: PositiveInt = 10_000
    max_pages: PositiveInt = 5_000
    delay_seconds: NonNegativeFloat = 1.5
    """Between requests, unless robots.txt asks for more."""
    contact: str | None = None
    """An address for the site's owner, sent in the User-Agent header."""
    credit: str = "the forum's members"
    licence: str = "not stated"

    @model_validator(mode="before")
    @classmethod
    def _apply_profile(cls, values: Any) -> Any:
        if not isinstance(values, dict) or not values.get("profile"):
            return values
        names = [path.stem for path in PROFILES.glob("*.yaml")]
        if (profile := str(values["profile"])) not in names:
            raise ValueError(f"no profile '{profile}'. {suggest(profile, names).rstrip('.')}")
        return read_yaml(str(PROFILES / f"{profile}.yaml")) | values

    @model_validator(mode="after")
    def _is_usable(self) -> "Forum":
        site = urlsplit(self.site)
        if site.scheme not in ("http", "https") or not site.hostname or site.username:
            raise ValueError("`site` must be a URL such as https://forum.example.org")
        if self.contact and not (self.contact.isascii() and self.contact.isprintable()):
            raise ValueError("`contact` goes in a header, so it must be plain ASCII")
        pickers = [self.comments, self.more, *(link.select for link in self.follow)]
        for selector in filter(None, pickers):
            (_check_css if self.format == "html" else _check_jmespath)(selector)
        for selector in filter(None, [self.remove, self.mentions]):
            _check_css(selector)
        return self


def _check_css(selector: str) -> None:
    try:
        LexborHTMLParser("<p></p>").css(selector)
    except SelectolaxError:
        raise ValueError(f"'{selector}' is not a CSS selector") from None


def _check_jmespath(expression: str) -> None:
    try:
        jmespath.compile(expression)
    except ValueError:
        raise ValueError(f"'{expression}' is not a JMESPath expression") from None
