"""The parts of Confluence Cloud's REST API that are read."""

from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Generic, TypeVar
from urllib.parse import quote

from pydantic import Field

from agent.documents.report import BadFile
from connectors.http import Reply, Shape
from connectors.sources.client import MAX_PAGES, Client

_V1_LIMIT = 200

Item = TypeVar("Item", bound=Reply)


class ConfluenceLinks(Reply):
    next: str | None = None
    webui: str = ""
    base: str = ""


class Results(Reply, Generic[Item]):
    results: list[Item]
    links: ConfluenceLinks = Field(default=ConfluenceLinks(), alias="_links")


class Slice(Results[Item], Generic[Item]):
    """Version 1 pages by position, and may lower the limit."""

    limit: int = Field(gt=0)

    @property
    def is_last(self) -> bool:
        return len(self.results) < self.limit and not self.links.next


class Space(Reply):
    id: str
    key: str


class ConfluenceVersion(Reply):
    number: int
    created_at: datetime | None = None


class Content(Reply):
    id: str
    title: str
    version: ConfluenceVersion
    links: ConfluenceLinks = Field(default=ConfluenceLinks(), alias="_links")


class ConfluencePage(Content):
    parent_id: str | None


class Attachment(Content):
    media_type: str = ""
    file_size: int = 0


class Ancestor(Reply):
    id: str
    type: str


class ConfluenceAccount(Reply):
    account_id: str
    account_type: str = ""
    account_status: str = "active"
    email: str | None = None
    is_guest: bool = False
    is_external_collaborator: bool = False

    @property
    def is_member(self) -> bool:
        is_outsider = self.is_guest or self.is_external_collaborator
        return self.account_type == "atlassian" and self.account_status == "active" and not is_outsider


class ConfluenceApi:
    def __init__(self, client: Client, root: str) -> None:
        self._client, self._root = client, root
        # Where people open the pages. A token with scopes reaches the API on another host.
        self.base = f"{root}/wiki"

    def one(self, path: str, shape: type[Shape]) -> Shape:
        return self._client.json(f"{self._root}/wiki{path}", shape)

    def all(self, path: str, shape: type[Results[Item]]) -> Iterator[Item]:
        link = f"/wiki{path}{'&' if '?' in path else '?'}limit=250"
        for _ in range(MAX_PAGES):
            page = self._client.json(self._root + link if link.startswith("/") else link, shape)
            self.base = page.links.base or self.base
            yield from page.results
            if not page.links.next:
                return
            link = page.links.next
        raise BadFile(f"Confluence sent more than {MAX_PAGES:,} pages")

    def sliced(self, path: str, shape: type[Shape], part: Callable[[Shape], Slice[Item]]) -> Iterator[Item]:
        """All of a list of version 1. `part` finds it in the reply."""
        start = 0
        for _ in range(MAX_PAGES):
            found = part(self.one(f"{path}{'&' if '?' in path else '?'}start={start}&limit={_V1_LIMIT}", shape))
            yield from found.results
            if found.is_last:
                return
            start += found.limit
        raise BadFile(f"Confluence sent more than {MAX_PAGES:,} pages")

    def download(self, page: str, attachment: str) -> bytes:
        url = f"{self._root}/wiki/rest/api/content/{quote(page)}/child/attachment/{quote(attachment)}/download"
        return self._client.get(url, may_leave=True).data
