"""Templates, and the small helpers that they share. Everything that goes into them is escaped."""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import cache
from importlib import resources

from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from agent.checking.findings import FindingLocation
from agent.domain.amounts import Interval
from agent.drafting.citations import by_document, whereabouts
from agent.drafting.wording import TAG
from agent.review.differences import lines_of
from agent.review.sentences import VERBS
from agent.verdicts.tiers import interval_text
from connectors.console.addresses import source_url as source_url
from connectors.console.addresses import url as url
from connectors.tickets.description import REASONS


def redirect(path: str, /, **query: object) -> RedirectResponse:
    return RedirectResponse(url(path, **query), 303)


def render(template: str, status_code: int = 200, /, **values: object) -> HTMLResponse:
    page = _templates.get_template(f"{template}.html").render({"visit": None} | values)
    return HTMLResponse(page.encode(errors="replace"), status_code)


@cache
def _static(name: str) -> str:
    """Its address changes with its content, so that a browser may keep it."""
    content = (resources.files(__package__) / "static" / name).read_bytes()
    return url(f"static/{name}", v=hashlib.sha256(content).hexdigest()[:8])


def _utc(moment: datetime | str) -> datetime:
    return (datetime.fromisoformat(moment) if isinstance(moment, str) else moment).astimezone(UTC)


def _counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def _with_names(sentence: str, places: Sequence[FindingLocation], titles: Mapping[str, str]) -> str:
    """A finding is worded for the command line, with keys and ids. Keys inside a command stay."""
    for document in sorted(titles.keys() & {each.document or "" for each in places}, key=len, reverse=True):
        sentence = sentence.replace(document, f"“{titles[document]}”")
    names = {each.key: f"“{each.name}”" for each in places if each.key and each.name}
    return re.sub(r"`[^`]*`|\w+(?:[.-]+\w+)+", lambda found: names.get(found[0], found[0]), sentence)


_templates = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_templates.globals |= {
    "url": url,
    "source_url": source_url,
    "static": _static,
    "whereabouts": whereabouts,
    "REASONS": REASONS,
    "VERBS": VERBS,
}
_templates.filters |= {
    "utc": _utc,
    "lines_of": lines_of,
    "counted": _counted,
    "interval": lambda ends: interval_text(Interval.among(ends), ""),
    "with_names": _with_names,
    "by_document": by_document,
    # Text and tags take turns.
    "split_at_tags": TAG.split,
    "as_json": lambda value, indent=2: json.dumps(value, ensure_ascii=False, indent=indent, default=str),
}
_templates.tests["web_address"] = lambda address: str(address).startswith(("https://", "http://"))
