"""Markdown, with the front matter and the Liquid tags of a site generator."""

import html
import re
from dataclasses import replace

from markdown_it import MarkdownIt

from agent.documents.outline import Outline
from agent.documents.readers.conventions import read_date
from agent.documents.readers.html import BLOCK_TAGS, parse, read_content
from agent.documents.readers.liquid import without_liquid
from agent.documents.report import BadFile
from agent.documents.yaml_files import read_yaml
from agent.language.words import clean

# The parser drops what lies deeper. A level of a list counts as two.
_MAX_NESTING = 100
_MARKDOWN = MarkdownIt("commonmark", {"maxNesting": _MAX_NESTING}).enable(["table", "strikethrough"])
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n((?:#[^\n]*\n|\n)*[\w-]+:.*?\n|)---[ \t]*(?:\n|\Z)", re.DOTALL)
_DATE_FIELDS = ("last_modified_at", "lastmod", "last_updated", "updated", "modified", "date")
# They file a page or lay it out. Any other field may say that it no longer holds.
_FILING_FIELDS = {"title", *_DATE_FIELDS} | set(
    "aliases author authors categories category keywords lang language layout nav_order order owner "  # noqa: SIM905
    "permalink sidebar_position slug tags toc weight".split()
)
_TAG = re.compile(r"</?([A-Za-z][^\s/<>]*)[^<>]*>")
_TAGS_IN_MARKDOWN = (BLOCK_TAGS - {"html", "body", "form"}) | set(
    "a abbr b br caption center code col colgroup del div em figcaption font hr i iframe img ins kbd mark s script "  # noqa: SIM905
    "small span strike strong style sub sup tbody tfoot thead u".split()
)


def read_markdown(text: str) -> Outline:
    text = re.sub(r"\r\n?", "\n", text)
    fields: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text):
        # As in Jekyll, only a page with front matter is a template.
        fields, text = _fields(front[1]), without_liquid(text[front.end() :])
    tokens = _MARKDOWN.parse(text)
    body = _TAG.sub(_unless_placeholder, _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
    outline = read_content(parse(f"<html><body>{body}</body></html>"))
    if any(token.level >= _MAX_NESTING - 1 for token in tokens):
        outline = replace(outline, warnings=(f"what is nested deeper than {_MAX_NESTING} levels is not read",))
    title = fields.get("title", "")
    date = next(filter(None, (read_date(fields.get(name, "")) for name in _DATE_FIELDS)), None)
    said = "\n".join(f"{name}: {value}" for name, value in sorted(fields.items()) if name not in _FILING_FIELDS)
    # A first heading that only adds to the title would else stand beside it in every citation.
    title = outline.title if outline.title.startswith(title) else title
    return replace(outline, title=title, date=date, front_matter=said)


def _fields(front_matter: str) -> dict[str, str]:
    try:
        fields = read_yaml(front_matter)
    except BadFile:
        fields = None
    if not isinstance(fields, dict):
        # People write `title: Leave: the rules`, which is no YAML.
        fields = {name: value.strip().strip("\"'") for name, value in re.findall(r"(?m)^([\w-]+):(.*)$", front_matter)}
    return {str(name).lower(): clean(str(value)) for name, value in fields.items() if value}


def _unless_placeholder(tag: re.Match[str]) -> str:
    """In Markdown, <name> is more often a placeholder than markup, and as markup it could swallow the rest."""
    return tag[0] if tag[1].lower() in _TAGS_IN_MARKDOWN else html.escape(tag[0])
