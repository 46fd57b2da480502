"""Markdown and HTML, read into a flat run of headings, paragraphs, list items, table rows and warnings."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bs4 import BeautifulSoup
from bs4.element import NavigableString, PageElement, Tag
from markdown_it import MarkdownIt

from agent.knowledge.report import BadFile
from agent.language.words import clean

BlockKind = Literal["heading", "text", "item", "header", "row", "warning"]

_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n([\w-]+:.*?)\n---[ \t]*(?:\n|\Z)", re.DOTALL)
_NOT_CONTENT = ("head", "script", "style", "template", "noscript", "nav", "svg", "button", "del", "s", "strike")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCK_TAGS = frozenset(
    {*_HEADINGS, "html", "body", "main", "article", "section", "header", "footer", "aside", "div", "p", "pre", "form"}
    | {"blockquote", "ul", "ol", "li", "dl", "dt", "dd", "table", "tr", "td", "th", "figure", "details", "summary"}
)
_WARNING_CLASS = re.compile("warn|caution|alert|danger|important|admonition|callout|notice|note", re.IGNORECASE)
_MAX_SPAN = 100
_TAG = re.compile(r"</?([A-Za-z][^\s/<>]*)[^<>]*>")
_TAGS_IN_MARKDOWN = (_BLOCK_TAGS - {"html", "body", "form"}) | set(
    "a abbr b br caption center code col colgroup del div em figcaption font hr i iframe img ins kbd mark s script "  # noqa: SIM905
    "small span strike strong style sub sup tbody tfoot thead u".split()
)


@dataclass(frozen=True)
class Hyperlink:
    text: str
    target: str


@dataclass(frozen=True)
class Block:
    kind: BlockKind
    text: str
    level: int = 0  # of a heading
    shown: str = ""  # an item with its number, a row with its column headings
    hyperlinks: tuple[Hyperlink, ...] = ()
    ids: tuple[str, ...] = ()  # by which a hyperlink can point here


@dataclass(frozen=True)
class Outline:
    title: str
    blocks: tuple[Block, ...]

    @property
    def text(self) -> str:
        return " ".join(block.text for block in self.blocks)


def read_markdown(text: str) -> Outline:
    text = re.sub(r"\r\n?", "\n", text)
    title = ""
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        if named := re.search(r"^title:(.*)$", front[1], re.MULTILINE | re.IGNORECASE):
            title = clean(named[1]).strip("\"'")
    outline = read_html(f"<html><body>{_TAG.sub(_unless_placeholder, _MARKDOWN.render(text))}</body></html>")
    # A first heading that only adds to the title would else stand beside it in every citation.
    return Outline(outline.title if outline.title.startswith(title) else title, outline.blocks)


def _unless_placeholder(tag: re.Match[str]) -> str:
    """In Markdown, <name> is more often a placeholder than markup, and as markup it could swallow the rest."""
    return tag[0] if tag[1].lower() in _TAGS_IN_MARKDOWN else html.escape(tag[0])


def read_html(text: str) -> Outline:
    try:
        page = BeautifulSoup(re.sub(r"\A\s*<\?xml.*?\?>", "<!doctype html>", text), "lxml")
        title = page.title.get_text() if page.title else ""
        for element in page.find_all(_is_not_content):
            element.extract()
        blocks = tuple(_with_text(_blocks(page, "text")))
    except RecursionError:
        raise BadFile("its markup is nested too deeply") from None
    return Outline(next((block.text for block in blocks if block.level == 1), clean(title)), blocks)


def _with_text(blocks: Iterable[Block]) -> Iterator[Block]:
    """The id of an empty anchor or of a wrapper goes to the text that follows."""
    ids: list[str] = []
    for block in blocks:
        ids += block.ids
        if block.text:
            yield replace(block, ids=tuple(dict.fromkeys(ids)))
            ids = []


def _is_not_content(tag: Tag) -> bool:
    # Not a CSS selector: the selector engine fails on Python 3.11.2, which Debian 12 ships.
    is_hidden = tag.has_attr("hidden") or "display:none" in str(tag.get("style", "")).replace(" ", "")
    is_page_footer = tag.name == "footer" and tag.parent is not None and tag.parent.name == "body"
    return tag.name in _NOT_CONTENT or tag.get("role") in ("navigation", "contentinfo") or is_hidden or is_page_footer


def _blocks(parent: Tag, kind: BlockKind) -> Iterator[Block]:
    inline: list[PageElement] = []
    for child in parent.children:
        if not (isinstance(child, Tag) and (child.name in _BLOCK_TAGS or child.find(_BLOCK_TAGS))):
            inline.append(child)
            continue
        yield _marked(Block(kind, _text(inline)), inline)
        yield Block(kind, "", ids=_ids([child]))
        inline = []
        if child.name in _HEADINGS and kind != "warning":
            yield _marked(Block("heading", _text([child]), level=int(child.name[1])), [child])
        elif child.name in ("ul", "ol"):
            yield from _items(child)
        elif child.name == "table" and not child.find(["table", *_HEADINGS]):
            yield from _rows(child)
        else:
            yield from _blocks(child, "warning" if _is_box(child) else kind)
    yield _marked(Block(kind, _text(inline)), inline)


def _marked(block: Block, elements: Sequence[PageElement]) -> Block:
    """With the hyperlinks and ids of the elements that it was read from."""
    outer = (element for element in elements if isinstance(element, Tag))
    tags = [tag for element in outer for tag in (element, *element.descendants) if isinstance(tag, Tag)]
    links = (Hyperlink(_text([tag]), clean(str(tag["href"]))) for tag in tags if tag.name == "a" and tag.get("href"))
    return replace(block, hyperlinks=tuple(link for link in links if link.text), ids=_ids(tags))


def _ids(tags: Iterable[Tag]) -> tuple[str, ...]:
    return tuple(str(found) for tag in tags if (found := tag.get("id") or (tag.name == "a" and tag.get("name"))))


def _is_box(tag: Tag) -> bool:
    marks = " ".join([*tag.get_attribute_list("class"), *tag.get_attribute_list("role")])
    is_marked = tag.name in ("blockquote", "aside") or bool(_WARNING_CLASS.search(marks))
    # A wrapper of the whole page may carry such a class too.
    return is_marked and not tag.find(_HEADINGS[:2])


def _items(listing: Tag) -> Iterator[Block]:
    first = _number(listing, "start", 10**6)
    items = ((child, text) for child in listing.children if (text := _text([child])))
    for number, (child, text) in enumerate(items, start=first):
        yield _marked(Block("item", text, shown=f"{number}. {text}" if listing.name == "ol" else f"• {text}"), [child])


def _rows(table: Tag) -> Iterator[Block]:
    if table.caption:
        yield Block("text", _text([table.caption]))
    has_data = table.find("td") is not None
    headings: dict[int, str] = {}
    spanning: dict[int, tuple[str, int]] = {}
    for number, row in enumerate(table.find_all("tr")):
        cells = row.find_all(["th", "td"])
        by_column = {column: text for column, (text, last_row) in spanning.items() if last_row >= number}
        column = 0
        for cell in cells:
            for _ in range(_number(cell, "colspan", _MAX_SPAN)):
                while column in by_column:
                    column += 1
                by_column[column] = _text([cell])
                spanning[column] = (by_column[column], number + _number(cell, "rowspan", _MAX_SPAN) - 1)
        if not any(by_column.values()):
            continue
        text = " | ".join(_text([cell]) for cell in cells)
        if len(cells) > 1 and has_data and all(cell.name == "th" or not _text([cell]) for cell in cells):
            headings = by_column
            yield Block("header", text)
        else:
            values = [(headings.get(column), value) for column, value in sorted(by_column.items()) if value]
            shown = "; ".join(f"{h}: {value}" if h else value for h, value in values)
            yield _marked(Block("row", text, shown=shown), [row])


def _number(tag: Tag, attribute: str, limit: int) -> int:
    value = str(tag.get(attribute, ""))[:9]
    return max(1, min(int(value), limit)) if value.isdecimal() else 1


def _text(elements: Iterable[PageElement]) -> str:
    return clean("".join(_strings(elements)))


def _strings(elements: Iterable[PageElement]) -> Iterator[str]:
    for element in elements:
        if type(element) is NavigableString:  # Its subclasses are comments and declarations.
            yield element
        elif isinstance(element, Tag):
            gap = " " if element.name == "br" or element.name in _BLOCK_TAGS else ""
            yield from (gap, *_strings(element.children), gap)
