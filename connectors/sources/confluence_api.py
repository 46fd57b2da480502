"""The parts of Confluence Cloud's REST API that are read."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from datetime import datetime
from typing import Generic
from urllib.parse import quote

from pydantic import Field

from agent.documents.report import BadFile
from connectors.http import CamelCased, Item, Shape
from connectors.sources.client import MAX_PAGES, SourceClient, basic
from connectors.sources.declarations import DeclaredConfluence, secret

_V1_LIMIT = 200
_ENDLESS = f"Confluence sent more than {MAX_PAGES:,} pages"


class ConfluenceLinks(CamelCased):
    next: str | None = None
    webui: str = ""
    base: str = ""


class Results(CamelCased, Generic[Item]):
    results: list[Item]
    links: ConfluenceLinks = Field(default=ConfluenceLinks(), alias="_links")


class Slice(Results[Item], Generic[Item]):
    """Version 1 pages by position, and may lower the limit."""

    limit: int = Field(gt=0)

    @property
    def is_last(self) -> bool:
        return len(self.results) < self.limit and not self.links.next


class WithId(CamelCased):
    id: str


class ConfluenceSpace(WithId):
    status: str = "current"


class ConfluenceVersion(CamelCased):
    number: int
    created_at: datetime | None = None


class Content(WithId):
    title: str
    version: ConfluenceVersion
    links: ConfluenceLinks = Field(default=ConfluenceLinks(), alias="_links")


class ConfluencePage(Content):
    parent_id: str | None


class Attachment(Content):
    media_type: str = ""
    file_size: int = 0


class ConfluenceApi(SourceClient):
    def __init__(self, declared: DeclaredConfluence, resources: ExitStack) -> None:
        self._root = re.sub(r"/wiki(/.*)?$", "", str(declared.url).rstrip("/"))
        super().__init__("Confluence", self._root, lambda: basic(declared.user, secret(declared.token_env)), resources)
        # Where people open the pages. A token with scopes reaches the API on another host.
        self.base = f"{self._root}/wiki"

    def one(self, path: str, shape: type[Shape]) -> Shape:
        return self.json(f"{self._root}/wiki{path}", shape)

    def all(self, path: str, shape: type[Results[Item]]) -> Iterator[Item]:
        link = f"/wiki{path}{'&' if '?' in path else '?'}limit=250"
        for _ in range(MAX_PAGES):
            page = self.json(self._root + link if link.startswith("/") else link, shape)
            self.base = page.links.base or self.base
            yield from page.results
            if not page.links.next:
                return
            link = page.links.next
        raise BadFile(_ENDLESS)

    def sliced(self, path: str, shape: type[Shape], part: Callable[[Shape], Slice[Item]]) -> Iterator[Item]:
        """All of a list of version 1. `part` finds it in the reply."""
        start = 0
        for _ in range(MAX_PAGES):
            found = part(self.one(f"{path}{'&' if '?' in path else '?'}start={start}&limit={_V1_LIMIT}", shape))
            yield from found.results
            if found.is_last:
                return
            start += found.limit
        raise BadFile(_ENDLESS)

    def download(self, page: str, attachment: str) -> bytes:
        url = f"{self._root}/wiki/rest/api/content/{quote(page)}/child/attachment/{quote(attachment)}/download"
        return self.get(url, may_leave=True).content
