"""A web page, without what its site puts around it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bs4 import BeautifulSoup
from bs4.element import Tag

from agent.documents.outline import Outline
from agent.documents.readers.conventions import read_date
from agent.documents.readers.html import WARNING_CLASS, is_warning, marks, parse, read_content
from agent.language.words import clean

_ROLES = ("search", "menu", "menubar", "toolbar", "dialog")
_ALWAYS_CONTENT = ("html", "body", "h1", "h2", "h3", "h4", "h5", "h6", "tr", "td", "th")
_NEVER_CONTENT = re.compile(
    r"(?<!\S)(no-?print|print-?footer|(site-|page-)?footer|cookies?[-_]?(banner|bar|consent|notice))(?!\S)", re.I
)
# These names also go to content, so only an element that is mostly links is taken for navigation.
_NAVIGATION = re.compile(
    r"nav|menu|side-?bar|breadcrumb|\btoc\b|header|footer|masthead|skip|pagination|related|toolbar|dropdown"
    r"|complementary|aside|links",
    re.IGNORECASE,
)
_DATES = ("article:modified_time", "dcterms.modified", "last-modified", "article:published_time", "dc.date", "date")


def read_web_page(text: str) -> Outline:
    page = parse(text)
    title = clean(page.title.get_text()) if page.title else ""
    named = {str(m.get("property") or m.get("name") or m.get("http-equiv")).lower(): m for m in page.find_all("meta")}
    dates = (read_date(str(named[name].get("content"))) for name in _DATES if name in named)
    date = next(filter(None, dates), None)
    notices = list(_notices(page))
    mains = [tag for tag in page.find_all(_is_main) if not tag.has_attr("hidden") and tag.get_text(strip=True)]
    if len(mains) == 1:
        _keep_only(mains[0])
    for element in page.find_all(_is_surrounding):
        element.extract()
    outline = read_content(page)
    # No answer is drawn from these, but a change such as "(repealed)" bears on the page's facts.
    opening = [title] * (outline.title not in ("", title)) + notices
    return replace(outline, title=outline.title or title, date=date, front_matter="\n".join(filter(None, opening)))


def _notices(page: BeautifulSoup) -> Iterator[str]:
    """What its banners say. Of one with links, which is the site's own, only a warning counts."""
    for banner in page.find_all(lambda tag: _is_banner(tag) and not tag.find(["h1", "main"])):
        parts = banner.find_all(is_warning) if banner.find("a") else [banner]
        yield from (clean(part.get_text(" ")) for part in parts)


def _is_banner(tag: Tag) -> bool:
    is_header = tag.name == "header" and not tag.find_parent(["main", "article", "section"])
    return is_header or tag.get("role") == "banner"


def _is_main(tag: Tag) -> bool:
    return tag.name == "main" or tag.get("role") == "main"


def _keep_only(main: Tag) -> None:
    """A warning beside the main content may qualify it, and the page's heading may stand above it."""
    has_title = main.find("h1") is not None

    def stays(tag: Tag) -> bool:
        return (tag.name == "h1" and not has_title) or is_warning(tag)

    for inner in (main, *(parent for parent in main.parents if not isinstance(parent, BeautifulSoup))):
        for sibling in (*inner.previous_siblings, *inner.next_siblings):
            if not isinstance(sibling, Tag):
                sibling.extract()
            elif not stays(sibling):
                found = [] if _is_surrounding(sibling) else sibling.find_all(stays)
                sibling.replace_with(*(tag for tag in found if not tag.find_parent(stays)))


def _is_surrounding(tag: Tag) -> bool:
    names = f"{marks(tag)} {tag.get('id', '')}"
    is_certain = _is_banner(tag) or tag.get("role") in _ROLES or _NEVER_CONTENT.search(names)
    if not (is_certain or _NAVIGATION.search(f"{tag.name} {names}")):
        return False
    if tag.name in _ALWAYS_CONTENT or _is_main(tag) or tag.find(["h1", "main"]):
        return False
    if is_certain or WARNING_CLASS.search(names):
        return bool(is_certain)
    links = tag.find_all("a")
    linked = sum(len(link.get_text(strip=True)) for link in links)
    return (len(links) > 1 or "skip" in names) and linked > 0.6 * len(tag.get_text(strip=True))
