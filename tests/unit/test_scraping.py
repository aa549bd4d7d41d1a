"""The crawler, on local sites in the markup of Tildes and the JSON of Discourse."""

from html import escape
from itertools import pairwise

import pytest
from support.servers import Answer, serving, site

from components.core.errors import UserError
from components.sources.forums import Forum
from components.sources.scraping import Crawler


def crawl(server, folder, **settings):
    forum = Forum(**{"profile": "tildes", "site": server.url, "delay_seconds": 0} | settings)
    walk = Crawler(forum, folder)
    return [text for page in walk for text in page], walk.pages


def listing(*links, **pages):
    """`before` and `after` link to its neighbours, which no id or class tells apart."""
    topics = "".join(f'<div class="topic-info-comments"><a href="{a}">2</a></div>' for a in links)
    labels = {"before": "Prev", "after": "Next"}
    buttons = "".join(
        f'<a class="page-item btn" href="{escape(url)}">{labels[way]}</a>'
        for way, url in pages.items()
    )
    bar = f'<div class="pagination">{buttons}</div>' if pages else ""
    return Answer(f'{bar if "before" in pages else ""}<ol class="topic-listing">{topics}</ol>{bar}')


def topic(*comments):
    by = '<div class="comment-itself"><a class="link-user" href="/user/ann">ann</a>'
    return Answer("".join(f'{by}<div class="comment-text">{html}</div></div>' for html in comments))


def test_tildes_is_read_within_robots_txt_and_its_own_site(tmp_path):
    with site({"/a": topic("<p>Elsewhere</p>")}) as other:
        links = ["/~a/1#comments", "/~a/1", "/private/2", f"{other.url}/a", "/away", "/in", "/gone"]
        pages = {
            "/robots.txt": Answer("User-agent: unbarb\nDisallow: /private/*\nCrawl-delay: 0.1"),
            "/?order=new&period=all": listing(*links, after="/?after=1"),
            "/?after=1": listing("/~a/3"),
            "/~a/1": topic(
                "<blockquote><p>bob wrote</p></blockquote>"
                '<p>Çok <b>iyi</b>,<br><a href="/user/bob">'
                "bob</a>!</p><p>Write to bob@example.org &amp; wait</p>"
            ),
            "/~a/3": topic("<p>Last</p>", "<p>Last</p>"),
            "/away": Answer(status=302, headers={"Location": f"{other.url}/a"}),
            "/in": Answer(status=302, headers={"Location": "/private/2"}),
        }
        with site(pages) as server:
            texts, outcomes = crawl(server, tmp_path, contact="me@example.org")
    assert texts == ["Çok iyi, @user!", "Write to [email] & wait", "Last"]
    assert outcomes == {"read": 4, "robots_txt": 2, "other_site": 2, "http_404": 1}
    assert other.seen == []
    assert not any("private" in seen.path for seen in server.seen)
    assert all(b.time - a.time >= 0.1 for a, b in pairwise(server.seen))
    assert all(s.headers["User-Agent"].startswith("unbarb/") for s in server.seen)
    assert "me@example.org" in server.seen[0].headers["User-Agent"]
    assert not any("bob" in file.read_text() for file in tmp_path.rglob("*.json"))


def test_every_page_of_tildes_is_read_once_and_none_backwards(tmp_path):
    pages = {f"/~a/{n}": topic(f"<p>On page {n}</p>") for n in range(3)}
    first = "/?order=new&period=all"
    with site(pages) as server:
        base = server.url + first
        pages[first] = listing("/~a/0", after=f"{base}&after=1k")
        pages[f"{first}&after=1k"] = listing(
            "/~a/1", before=f"{base}&before=1j", after=f"{base}&after=z"
        )
        pages[f"{first}&after=z"] = listing("/~a/2", before=f"{base}&before=y")
        texts, outcomes = crawl(server, tmp_path)
    assert (texts, outcomes) == (["On page 0", "On page 1", "On page 2"], {"read": 6})


def test_discourse_is_paged_through_its_lists_and_topics(tmp_path):
    def posts(stream, *ids):
        cooked = '<aside class="quote">ann:</aside><p><a class="mention">@ann</a> post {}</p>'
        found = [
            {"id": n, "post_type": 3 if n == 2 else 1, "cooked": cooked.format(n)} for n in ids
        ]
        extent = {"stream": stream} if stream else {"isMegaTopic": True, "lastId": 14}
        return Answer({"post_stream": {"posts": found} | extent})

    more = {"topics": [{"id": 7}], "more_topics_url": "/forum/latest?page=1"}
    pages = {
        "/forum/latest.json": Answer({"topic_list": more}),
        "/forum/latest?page=1": Answer({"topic_list": {"topics": [{"id": n} for n in (8, 9, 10)]}}),
        "/forum/t/7.json": posts([1, 2, 3], 1, 2),
        "/forum/t/7.json?page=2": posts([1, 2, 3], 3),
        "/forum/t/8.json": posts([4], 4),
        "/forum/t/9.json": Answer("<html>Log in</html>"),
        "/forum/t/10.json": posts(None, 11, 12),
        "/forum/t/10.json?page=2": posts(None, 13),
        "/forum/t/10.json?page=3": posts(None, 14),
    }
    with site(pages) as server:
        texts, outcomes = crawl(server, tmp_path, profile="discourse", site=f"{server.url}/forum")
    assert sorted(texts) == sorted(f"@user post {n}" for n in (1, 3, 4, 11, 12, 13, 14))
    assert outcomes == {"read": 8, "unreadable": 1}
    assert server.seen[1].headers["Accept"] == "application/json"


def test_a_crawl_stops_at_its_limit_and_resumes_without_asking_twice(tmp_path):
    pages = {"/": listing("/1", "/2"), "/1": topic("a", "b"), "/2": topic("c")}
    with site(pages) as server:
        assert crawl(server, tmp_path, start=[""], max_comments=1)[0] == ["a"]
        assert crawl(server, tmp_path, start=[""])[0] == ["a", "b", "c"]
    assert [seen.path for seen in server.seen if "robots" not in seen.path] == ["/", "/1", "/2"]


def test_retry_after_is_obeyed(tmp_path):
    answers = [Answer(status=404), Answer(status=429, headers={"Retry-After": 1}), topic("a")]
    with serving(lambda _: answers.pop(0)) as server:
        assert crawl(server, tmp_path)[0] == ["a"]
    assert server.seen[2].time - server.seen[1].time >= 1


def test_an_unreadable_robots_txt_allows_nothing(tmp_path):
    with serving(lambda _: Answer(status=503, headers={"Retry-After": 9999})) as server:
        with pytest.raises(UserError, match=r"robots\.txt"):
            crawl(server, tmp_path)
        assert [seen.path for seen in server.seen] == ["/robots.txt"]
