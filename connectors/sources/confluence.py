"""Confluence Cloud: the current pages of some spaces, and their attachments."""

import re
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cache
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

from pydantic import TypeAdapter

from agent.documents.document import Original
from agent.documents.readers.formats import CONFLUENCE_STORAGE, is_supported
from agent.documents.report import BadFile
from agent.domain.readers import Readers
from agent.domain.sources import Denied, Fetched, Scan, SourceEntry
from connectors.http import one_field
from connectors.sources.client import too_large
from connectors.sources.confluence_api import (
    Attachment,
    ConfluenceApi,
    ConfluencePage,
    ConfluenceSpace,
    Content,
    Results,
)
from connectors.sources.confluence_readers import ConfluenceReaders
from connectors.sources.declarations import DeclaredConfluence
from connectors.sources.members import read_each

# Each page's attachments, so that a quick scan need not list them.
_MEMORY = TypeAdapter(dict[str, list[Attachment]])
_BODY = one_field(str, "body", "storage", "value")


class Confluence:
    def __init__(self, name: str, declared: DeclaredConfluence, resources: ExitStack) -> None:
        self.name, self.max_age, self._declared = name, declared.permissions_max_age, declared
        self._api = ConfluenceApi(declared, resources)

    def scan(self, scan: Scan) -> None:
        readers = ConfluenceReaders(self._api, self._declared, scan)
        attached = _MEMORY.validate_json(scan.memory or "{}")
        for key in self._declared.spaces:
            with scan.part(f"space {key}"):
                space = self._space(key)
                path = f"/api/v2/pages?space-id={quote(space.id)}&status=current"
                pages = {page.id: page for page in self._api.all(path, Results[ConfluencePage])}
                permitted = readers.of_pages(space.id, pages)
                listed = read_each(pages if scan.is_thorough else (), self._attachments, scan)
                for page in pages.values():
                    if not isinstance(found := listed.get(page.id, attached.get(page.id, [])), BadFile):
                        attached[page.id] = found
                    elif page.id not in attached:
                        scan.may_delete = False
                    fault = f"its attachments cannot be listed: {found}" if isinstance(found, BadFile) else ""
                    for entry in self._entries(page, attached.get(page.id, []), permitted[page.id], fault):
                        # The pages of an archived space still count as current.
                        scan.add(entry.model_copy(update={"is_archived": space.status == "archived"}))
        if scan.is_complete and scan.may_delete:
            attached = {page: each for page, each in attached.items() if f"{self.name}/{page}" in scan.entries}
        scan.memory = _MEMORY.dump_json(attached, by_alias=True).decode()
        readers.resolve()

    def fetch(self, entry: SourceEntry, validator: str) -> Fetched:
        if entry.form != CONFLUENCE_STORAGE:
            data = self._api.download(entry.address["page"], entry.address["attachment"])
            return Fetched(Original(entry.id, data, entry.form, entry.title))
        page = entry.id.removeprefix(f"{self.name}/")

        @cache
        def image(name: str) -> bytes | None:
            return self._api.download(page, entry.address[name]) if name in entry.address else None

        body = self._api.one(f"/api/v2/pages/{quote(page)}?body-format=storage", _BODY).value
        # A page that only holds others is blank, and no failed save.
        data = (body.strip() or "<p></p>").encode()
        return Fetched(Original(entry.id, data, entry.form, entry.title, image), document_at=self._document_at)

    def _space(self, key: str) -> ConfluenceSpace:
        for space in self._api.all(f"/api/v2/spaces?keys={quote(key)}", Results[ConfluenceSpace]):
            return space
        raise Denied("no space has this key, or the account may not see it")

    def _attachments(self, page: str) -> list[Attachment]:
        return list(self._api.all(f"/api/v2/pages/{quote(page)}/attachments?status=current", Results[Attachment]))

    def _entries(
        self, page: ConfluencePage, attachments: list[Attachment], readers: Readers | BadFile, fault: str
    ) -> Iterator[SourceEntry]:
        """Images are read as part of their page. Other attachments are documents with the page's readers."""

        def entry(content: Content, version: str, fault: str, **fields: Any) -> SourceEntry:
            return SourceEntry(
                id=f"{self.name}/{content.id}",
                readers=None if isinstance(readers, BadFile) else readers,
                version=f"{content.version.number} {content.title} {version}",
                url=self._api.base + (content.links.webui or page.links.webui),
                date=content.version.created_at and content.version.created_at.date(),
                fault=f"its permissions cannot be read: {readers}" if isinstance(readers, BadFile) else fault,
                **fields,
            )

        images = [each for each in attachments if each.media_type.startswith("image/")]
        shown = {i.title: i.id for i in images if is_supported(i.media_type) and not too_large(i.file_size)}
        versions = " ".join(sorted(f"{each.id}.{each.version.number}" for each in images))
        yield entry(page, versions, fault, title=page.title, form=CONFLUENCE_STORAGE, address=shown)
        for file in (each for each in attachments if is_supported(each.title) and each not in images):
            title, address = PurePosixPath(file.title).stem, {"page": page.id, "attachment": file.id}
            yield entry(file, "", too_large(file.file_size), title=title, form=file.title, address=address)

    def _document_at(self, url: str) -> str | None:
        found = re.search(r"/wiki/spaces/[^/]+/pages/(\d+)", url)
        return f"{self.name}/{found[1]}" if found and self._api.is_home(url) else None
