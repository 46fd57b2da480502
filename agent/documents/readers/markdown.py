"""Markdown, with the front matter and the Liquid tags of a site generator."""

import html
import re

from markdown_it import MarkdownIt

from agent.documents.outline import Outline
from agent.documents.readers.conventions import read_date
from agent.documents.readers.html import BLOCK_TAGS, WARNING_CLASS, parse, read_content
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
_LIQUID_TAG = re.compile(r"\{%-?\s*(\w+)((?:[^%]|(?<!\{)%(?!\})){0,2000}?)-?%\}")
_VARIABLE_IN_LINK = re.compile(r"(?<=\]\()\{\{([^{}]{0,300})\}\}")
_QUOTED = re.compile(r'"([^"]*)"|\'([^\']*)\'')
_IMAGE = re.compile(r"\.(png|jpe?g|gif|svg|webp)$", re.IGNORECASE)
_UNSHOWN = ("comment", "capture")
_SILENT = re.compile("include|render|assign|icon")
# Without its tags, every branch would seem to hold.
_BRANCHES = re.compile("(end)?(if|unless|case)|elsif|else|when")


def read_markdown(text: str) -> Outline:
    text = re.sub(r"\r\n?", "\n", text)
    fields: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text):
        # As in Jekyll, only a page with front matter is a template.
        fields, text = _fields(front[1]), _without_liquid(text[front.end() :])
    tokens = _MARKDOWN.parse(text)
    body = _TAG.sub(_unless_placeholder, _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
    outline = read_content(parse(f"<html><body>{body}</body></html>"))
    is_cut = any(token.level >= _MAX_NESTING - 1 for token in tokens)
    warnings = (f"what is nested deeper than {_MAX_NESTING} levels is not read",) if is_cut else ()
    title = fields.get("title", "")
    date = next(filter(None, (read_date(fields.get(name, "")) for name in _DATE_FIELDS)), None)
    said = "\n".join(f"{name}: {value}" for name, value in sorted(fields.items()) if name not in _FILING_FIELDS)
    # A first heading that only adds to the title would else stand beside it in every citation.
    title = outline.title if outline.title.startswith(title) else title
    return Outline(title, outline.blocks, date, warnings, said)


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


def _without_liquid(text: str) -> str:
    """Turns its tags into the Markdown that they stand for. A site defines its own tags, so their shape decides."""
    paired = set(re.findall(r"\{%-?\s*end(\w+)", text))
    parts, at, inside = [], 0, ""
    for tag in _LIQUID_TAG.finditer(text):
        name = tag[1]
        if inside and name != f"end{inside}":
            continue
        before = text[at : tag.start()]
        parts.append(before if inside == "raw" else "" if inside else _plain_links(before))
        if inside or (name in paired and name in (*_UNSHOWN, "raw")):
            inside = "" if inside else name
        else:
            parts.append(_replacement(tag, paired, text[max(0, tag.start() - 200) : tag.start()]))
        at = tag.end()
    return "".join(parts) + ("" if inside in _UNSHOWN else _plain_links(text[at:]))


def _plain_links(text: str) -> str:
    """`{{ site.baseurl }}/a` and `{{ "/a" | relative_url }}` both lead to /a."""
    return _VARIABLE_IN_LINK.sub(lambda variable: _first_argument(variable[1]), text)


def _first_argument(text: str) -> str:
    return next((" ".join((double or single).split()) for double, single in _QUOTED.findall(text)), "")


def _replacement(tag: re.Match[str], paired: set[str], before: str) -> str:
    name, first = tag[1], _first_argument(tag[2])
    if _BRANCHES.fullmatch(name):
        return tag[0]
    if before.endswith(("](", 'href="', "]: ")):
        return (first or tag[2].strip()).replace(" ", "%20")
    if name.removeprefix("end") in paired:
        if not WARNING_CLASS.search(name):
            return ""
        line = before.rpartition("\n")[2]
        gap = "\n\n" + " " * (len(line) - len(line.lstrip()))
        return f"{gap}</blockquote>{gap}" if name.startswith("end") else f"{gap}<blockquote>{gap}{first}{gap}"
    if _IMAGE.search(first):
        return f"![](<{html.escape(first)}>)"
    if _SILENT.search(name):
        return ""
    return f"\\#{first}" if first and name.endswith("channel") else first
