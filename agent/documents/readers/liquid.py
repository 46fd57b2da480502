"""Liquid tags, turned into the Markdown that they stand for. A site defines its own tags, so their shape decides."""

import html
import re

from agent.documents.readers.html import WARNING_CLASS

_TAG = re.compile(r"\{%-?\s*(\w+)((?:[^%]|(?<!\{)%(?!\})){0,2000}?)-?%\}")
_VARIABLE_IN_LINK = re.compile(r"(?<=\]\()\{\{([^{}]{0,300})\}\}")
_QUOTED = re.compile(r'"([^"]*)"|\'([^\']*)\'')
_IMAGE = re.compile(r"\.(png|jpe?g|gif|svg|webp)$", re.IGNORECASE)
_UNSHOWN = ("comment", "capture")
_SILENT = re.compile("include|render|assign|icon")
# Without its tags, every branch would seem to hold.
_BRANCHES = re.compile("(end)?(if|unless|case)|elsif|else|when")


def without_liquid(text: str) -> str:
    paired = set(re.findall(r"\{%-?\s*end(\w+)", text))
    parts, at, inside = [], 0, ""
    for tag in _TAG.finditer(text):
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
    return _VARIABLE_IN_LINK.sub(lambda variable: "".join(_arguments(variable[1])[:1]), text)


def _arguments(text: str) -> list[str]:
    return [" ".join((double or single).split()) for double, single in _QUOTED.findall(text)]


def _replacement(tag: re.Match[str], paired: set[str], before: str) -> str:
    name, arguments = tag[1], _arguments(tag[2])
    first = arguments[0] if arguments else ""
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
