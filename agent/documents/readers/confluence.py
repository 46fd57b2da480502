"""Confluence's storage format: XHTML with macros, links and images in elements of its own."""

import html
import re
from dataclasses import replace
from urllib.parse import quote

from bs4 import BeautifulSoup
from bs4.element import Tag

from agent.documents.outline import Outline
from agent.documents.readers.html import read_content

_PANELS = ("info", "note", "warning", "tip", "panel")
# What these hold has readers of its own, or is not shown.
_UNREAD_MACROS = re.compile("include|(show|hide)-?(if|to|from)|hidden|restrict|secure|visib|comment")
_UNSHOWN = ("ac:placeholder", "ac:adf-attribute", "ac:task-id", "ac:task-uuid", "ac:task-status", "ac:parameter")
_AS_HTML = {"ac:task-list": "ul", "ac:task": "li", "ac:rich-text-body": "div", "ac:plain-text-body": "pre"}
_AS_HTML |= dict.fromkeys(["ac:layout", "ac:layout-section", "ac:layout-cell", "ac:adf-content", "ac:caption"], "div")
_EMOTICONS = {"tick": "✓", "cross": "✗", "warning": "⚠", "plus": "+", "minus": "−"}


def read_confluence(text: str) -> Outline:
    first, *rest = text.split("<![CDATA[")
    text = first + "".join(html.escape(data) + after for data, _, after in (part.partition("]]>") for part in rest))
    # This parser, unlike lxml's, lets an unknown element close itself.
    page = BeautifulSoup(text, "html.parser")
    for tag in reversed(page.find_all(True)):
        if tag.name in ("ac:structured-macro", "ac:macro"):
            _macro(tag)
        elif tag.name == "ac:link":
            _link(tag)
        elif tag.name == "ac:image":
            # Another page's attachment has that page's readers, and must not be taken for this one's of the same name.
            file = tag.find("ri:attachment")
            address = str(file.get("ri:filename", "")) if file and not file.find(True) else ""
            tag.insert(0, page.new_tag("img", src=address))
        elif tag.name == "ac:emoticon":
            tag.string = _EMOTICONS.get(str(tag.get("ac:name"))) or str(tag.get("ac:emoji-fallback", ""))
        elif tag.name == "time" and not tag.get_text():
            tag.string = str(tag.get("datetime", ""))
        elif tag.name == "ac:adf-extension" and tag.find("ac:adf-content"):
            for repeated in tag.find_all("ac:adf-fallback"):
                repeated.extract()
            tag.name = "blockquote" if tag.find("ac:adf-node", type="panel") else "div"
    for tag in page.find_all(_UNSHOWN):
        tag.extract()
    for tag in page.find_all(list(_AS_HTML)):
        tag.name = _AS_HTML[tag.name]
    # The title is the page's own. Its level-one headings are sections.
    return replace(read_content(page), title="")


def _macro(tag: Tag) -> None:
    name = str(tag.get("ac:name", "")).lower()
    parameters = {str(each.get("ac:name")): each.get_text() for each in tag.find_all("ac:parameter", recursive=False)}
    if _UNREAD_MACROS.search(name) or parameters.get("hidden") == "true":
        tag.clear()
    elif name == "anchor":
        tag["id"] = parameters.get("", "")
    elif name in ("status", "jira"):
        tag.string = parameters.get("title") or parameters.get("key", "")
    elif body := tag.find(["ac:rich-text-body", "ac:plain-text-body"], recursive=False):
        if body.name == "ac:plain-text-body" and name not in ("code", "noformat"):
            body.clear()  # The source of a diagram, a query or a style sheet.
        tag.name = "blockquote" if name in _PANELS else "div"
        if title := parameters.get("title", "").strip():
            tag.insert(0, title if title[-1] in ":.!?" else f"{title}:")


def _link(tag: Tag) -> None:
    page, attachment = tag.find(["ri:page", "ri:blog-post"]), tag.find("ri:attachment")
    name = str(attachment.get("ri:filename", "") if attachment else page.get("ri:content-title", "") if page else "")
    anchor = str(tag.get("ac:anchor", ""))
    if not tag.get_text(strip=True) and not tag.find("img"):
        tag.string = name or anchor or ("@…" if tag.find("ri:user") else "")
    tag.name = "a"
    tag["href"] = quote(name) + (f"#{quote(anchor)}" if anchor else "")
