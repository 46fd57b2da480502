"""HTML's headings, paragraphs, lists, tables, warnings and images. Markdown and Confluence pages become HTML first."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bs4 import BeautifulSoup
from bs4.element import NavigableString, PageElement, Tag

from agent.documents.outline import Block, BlockKind, Hyperlink, Outline, Picture
from agent.documents.readers.conventions import BULLET, INNER_BULLET, counted, raised
from agent.documents.readers.limits import MAX_CELLS, within
from agent.documents.readers.tables import Cell, read_table
from agent.documents.report import BadFile
from agent.language.words import clean

# Not `head`: where no `body` is written, the parser can put content there.
_NOT_CONTENT = ("title", "script", "style", "template", "noscript", "nav", "svg", "button", "del", "s", "strike")
_NAVIGATION_ROLES = ("navigation", "contentinfo")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCK_TAGS = frozenset(
    {*_HEADINGS, "html", "body", "main", "article", "section", "header", "footer", "aside", "div", "p", "pre", "form"}
    | {"blockquote", "ul", "ol", "li", "dl", "dt", "dd", "table", "tr", "td", "th", "figure", "details", "summary"}
)
WARNING_CLASS = re.compile("warn|caution|alert|danger|important|admonition|callout|notice|note", re.IGNORECASE)
_MAX_SPAN = 100
_UNSHOWN_STYLE = re.compile("display:none|visibility:hidden|text-decoration(-line)?:line-through")
_ICON_PIXELS, _SIDES = 32, ("width", "height")


def parse(text: str) -> BeautifulSoup:
    return BeautifulSoup(re.sub(r"\A\s*<\?xml.*?\?>", "<!doctype html>", text), "lxml")


def read_content(page: BeautifulSoup) -> Outline:
    try:
        for element in page.find_all(_is_not_content):
            element.extract()
        blocks = tuple(_with_text(_blocks(page, "text")))
    except RecursionError:
        raise BadFile("its markup is nested too deeply") from None
    return Outline(next((block.text for block in blocks if block.level == 1), ""), blocks)


def marks(tag: Tag) -> str:
    return " ".join([*tag.get_attribute_list("class"), *tag.get_attribute_list("role")])


def is_warning(tag: Tag) -> bool:
    return WARNING_CLASS.search(marks(tag)) is not None


def _with_text(blocks: Iterable[Block]) -> Iterator[Block]:
    """The id of an empty anchor or of a wrapper goes to the text that follows."""
    ids: list[str] = []
    for block in blocks:
        ids += block.ids
        if block.text:
            yield replace(block, ids=tuple(dict.fromkeys(ids)))
            ids = []
        elif block.pictures:
            yield Block("text", "", pictures=block.pictures)


def _is_not_content(tag: Tag) -> bool:
    # Not a CSS selector: the selector engine fails on Python 3.11.2, which Debian 12 ships.
    is_hidden = tag.has_attr("hidden") or _UNSHOWN_STYLE.search(str(tag.get("style", "")).replace(" ", "").lower())
    is_page_footer = tag.name == "footer" and tag.parent is not None and tag.parent.name == "body"
    return bool(tag.name in _NOT_CONTENT or tag.get("role") in _NAVIGATION_ROLES or is_hidden or is_page_footer)


def _blocks(parent: Tag, kind: BlockKind) -> Iterator[Block]:
    inline: list[PageElement] = []
    for child in parent.children:
        if not (isinstance(child, Tag) and (child.name in BLOCK_TAGS or child.find(BLOCK_TAGS))):
            inline.append(child)
            continue
        yield _block(kind, inline)
        yield Block(kind, "", ids=_ids([child]), pictures=_pictures([child]))
        inline = []
        if child.name in _HEADINGS and kind != "warning":
            yield replace(_block("heading", [child]), level=int(child.name[1]))
        elif child.name in ("ul", "ol"):
            yield from _items(child)
        elif child.name == "table" and not child.find(["table", *_HEADINGS]):
            yield from _rows(child)
        else:
            is_box = child.name in ("blockquote", "aside") or is_warning(child)
            # A wrapper of the whole page may carry such a class too.
            yield from _blocks(child, "warning" if is_box and not child.find(_HEADINGS[:2]) else kind)
    yield _block(kind, inline)


def _block(kind: BlockKind, elements: Sequence[PageElement]) -> Block:
    """The elements' text, with their hyperlinks, ids and images."""
    inner = (each for outer in elements if isinstance(outer, Tag) for each in outer.self_and_descendants)
    tags = [tag for tag in inner if isinstance(tag, Tag)]
    links = (Hyperlink(_text([tag]), clean(str(tag["href"]))) for tag in tags if tag.name == "a" and tag.get("href"))
    hyperlinks = tuple(link for link in links if link.text)
    return Block(kind, _text(elements), hyperlinks=hyperlinks, ids=_ids(tags), pictures=_pictures(tags))


def _pictures(tags: Iterable[Tag]) -> tuple[Picture, ...]:
    """SharePoint's editor writes an image as a `div` with its address."""
    images = (tag for tag in tags if tag.name == "img" or (tag.has_attr("data-imageurl") and not tag.find("img")))
    return tuple(
        Picture(reference=str(tag.get("data-imageurl") or tag.get("data-src") or tag.get("src") or "").strip())
        for tag in images
        if not all(str(tag.get(side, "")).isdecimal() and _number(tag, side) <= _ICON_PIXELS for side in _SIDES)
    )


def _ids(tags: Iterable[Tag]) -> tuple[str, ...]:
    return tuple(str(found) for tag in tags if (found := tag.get("id") or (tag.name == "a" and tag.get("name"))))


def _items(listing: Tag) -> Iterator[Block]:
    number = _number(listing, "start")
    for child in list(listing.children):
        tag = child if isinstance(child, Tag) else Tag(name="li")
        # A table in a step keeps its rows, after the step's own text.
        tables = [table.extract() for table in tag.find_all("table") if not table.find("table")]
        number = _number(tag, "value") if tag.has_attr("value") else number
        item = _block("item", [child])
        marker = f"{counted(number, str(listing.get('type')))}." if listing.name == "ol" else BULLET
        yield replace(item, shown=f"{marker} {_text_with_markers(child)}")
        yield from (block for table in tables for block in _rows(table))
        number += bool(item.text or tables or tag.find("img"))


def _text_with_markers(element: PageElement) -> str:
    """A list inside a step or a cell stays with it, and its items would else run into each other."""
    for listing in element.find_all(["ul", "ol"]) if isinstance(element, Tag) else ():
        items = [item for item in listing.find_all("li", recursive=False) if _text([item])]
        for number, item in enumerate(items, start=_number(listing, "start")):
            marker = f"{counted(number, str(listing.get('type')))})" if listing.name == "ol" else INNER_BULLET
            item.insert(0, f"{marker} ")
    return _text([element])


def _rows(table: Tag) -> Iterator[Block]:
    if table.caption:
        yield Block("text", _text([table.caption]))
    cells: list[Cell] = []
    taken_until: dict[int, int] = {}
    rows, area = table.find_all("tr"), 0
    for number, row in enumerate(rows):
        column = 0
        for at, tag in enumerate(row.find_all(["th", "td"])):
            while taken_until.get(column, 0) > number:
                column += 1
            height = _number(tag, "rowspan", min(_MAX_SPAN, len(rows) - number))
            width = _number(tag, "colspan", _MAX_SPAN)
            within(area := area + height * width, MAX_CELLS, "cells")
            taken_until |= dict.fromkeys(range(column, column + width), number + height)
            blocks = Block("row", "", ids=_ids([tag.parent] if at == 0 and tag.parent else [])), _block("row", [tag])
            text = _text_with_markers(tag)
            is_heading = tag.name == "th" or tag.get("role") == "columnheader" or tag.find_parent("thead") is not None
            is_bold = _text(tag.find_all(["b", "strong"])).replace(" ", "") == blocks[1].text.replace(" ", "")
            cells.append(Cell(text, number, column, height, width, is_heading, is_bold, blocks))
    yield from read_table(cells)


def _number(tag: Tag, attribute: str, limit: int = 10**6) -> int:
    value = str(tag.get(attribute, ""))[:9]
    return max(1, min(int(value), limit)) if value.isdecimal() else 1


def _text(elements: Iterable[PageElement]) -> str:
    return clean("".join(_strings(elements)))


def _strings(elements: Iterable[PageElement]) -> Iterator[str]:
    for element in elements:
        if type(element) is NavigableString:  # Its subclasses are comments and declarations.
            yield element
        elif isinstance(element, Tag) and element.name == "sup" and element.string:
            yield raised(element.string, str(element.previous_element))
        elif isinstance(element, Tag):
            gap = " " if element.name == "br" or element.name in BLOCK_TAGS else ""
            yield from (gap, *_strings(element.children), gap)
