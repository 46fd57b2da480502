"""One SharePoint site: the files of its libraries, and its pages."""

import hashlib
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import partial
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote, urljoin

from pydantic import TypeAdapter

from agent.documents.document import Original
from agent.documents.readers.formats import is_supported
from agent.documents.report import BadFile
from agent.domain.sources import Denied, Fetched, Scan, SourceEntry
from connectors.http import CamelCased, Flattened, at
from connectors.microsoft import GraphPage
from connectors.sources.client import too_large
from connectors.sources.declarations import DeclaredSharePoint
from connectors.sources.folder import is_skipped
from connectors.sources.members import read_each, resolve_members
from connectors.sources.sharepoint_api import Grant, Node, Publication, SharePointApi, Tree, segment
from connectors.sources.sharepoint_readers import SharePointReaders

_MEMORY = TypeAdapter(dict[str, Tree])
_DRAFT = "it has an unpublished draft, which is not read"


class _Resource(CamelCased, Flattened):
    """A site or a library."""

    id: str
    name: str = ""
    web_url: str = ""
    template: str = at("list", "template", default="")


class _PageArea(CamelCased):
    """A page's canvas, or a section, a column or a web part in it."""

    horizontal_sections: tuple["_PageArea", ...] = ()
    vertical_section: "_PageArea | None" = None
    columns: tuple["_PageArea", ...] = ()
    webparts: tuple["_PageArea", ...] = ()
    inner_html: str | None = None

    def html(self) -> str:
        areas = filter(None, [*self.horizontal_sections, self.vertical_section, *self.columns])
        return "".join([*map(_PageArea.html, areas), *(f"<div>{p.inner_html or ''}</div>" for p in self.webparts)])


class _SitePage(Node):
    title: str | None = None
    web_url: str = ""
    publication: Publication = at("publishingState")


class _PageWithCanvas(_SitePage):
    canvas_layout: _PageArea


class SharePoint:
    def __init__(self, name: str, declared: DeclaredSharePoint, resources: ExitStack) -> None:
        self.name, self.max_age, self._declared = name, declared.permissions_max_age, declared
        self._api = SharePointApi(declared, resources)

    def scan(self, scan: Scan) -> None:
        _SiteScan(self._api, self._declared, scan).run()

    def fetch(self, entry: SourceEntry, validator: str) -> Fetched:
        if "file" in entry.address:
            data = self._api.download(f"{entry.address['file']}/content")
            # Asked afterwards: the download is of the newest version, which may have become a draft since the scan.
            if self._api.one(f"{entry.address['file']}?$select=id,publication", Node).publication.is_draft:
                raise BadFile(_DRAFT)
            return Fetched(Original(entry.id, data, entry.form, entry.title))
        page = self._api.one(entry.address["page"], _PageWithCanvas)
        if page.publication.is_draft:
            raise BadFile(_DRAFT)
        html = f"<main>{page.canvas_layout.html()}</main>"
        return Fetched(Original(entry.id, html.encode(), "text/html", entry.title))


class _SiteScan:
    def __init__(self, api: SharePointApi, declared: DeclaredSharePoint, scan: Scan) -> None:
        self._api, self._declared, self._scan = api, declared, scan
        self._readers = SharePointReaders(api, declared, scan)
        self._trees, self._visited = _MEMORY.validate_json(scan.memory or "{}"), set[str]()

    def run(self) -> None:
        scan, site, wanted = self._scan, self._declared.site, self._declared.libraries
        with scan.part("site"):
            path = (site.path or "").rstrip("/")
            found = self._api.one(f"/sites/{site.host}{f':{path}' if path else ''}", _Resource)
            drives = list(self._api.all(f"/sites/{segment(found.id)}/drives", GraphPage[_Resource]))
            for name in dict.fromkeys([drive.name for drive in drives] if wanted is None else wanted):
                with scan.part(f"library {name}"):
                    if not (named := [drive for drive in drives if drive.name.lower() == name.lower()]):
                        raise Denied(f"the site has no such library, only {', '.join(each.name for each in drives)}")
                    for drive in named:
                        self._add_files(drive)
            if self._declared.pages:
                with scan.part("site pages"):
                    self._add_pages(found)
        trees = {key: tree for key, tree in self._trees.items() if key in self._visited or not scan.is_complete}
        scan.memory = _MEMORY.dump_json(trees, by_alias=True, exclude_defaults=True).decode()
        resolve_members(scan, self._declared.groups, self._readers.members)

    def _add_files(self, drive: _Resource) -> None:
        tree = self._tree(drive.id)
        files = [node for node in tree.nodes.values() if node.file is not None and node.publication.has_readers]
        files = [node for node in files if is_supported(node.name) and not any(map(is_skipped, tree.path(node)))]
        grants = self._grants(drive.id, files)
        # An item's id is unique within its drive, whose own id is too long to cite.
        prefix = f"{self._scan.source}/{hashlib.sha256(drive.id.encode()).hexdigest()[:8]}"
        for node in files:
            tag = node.c_tag or node.e_tag
            self._add(
                node,
                grants[node.id],
                id=f"{prefix}/{node.id}",
                version=tag and f"{tag} {node.name}",
                form=node.name,
                title=PurePosixPath(node.name).stem,
                url=f"{drive.web_url}/{quote('/'.join(tree.path(node)))}",
                address={"file": f"/drives/{segment(drive.id)}/items/{segment(node.id)}"},
                fault=too_large(node.size),
            )

    def _add_pages(self, site: _Resource) -> None:
        """A page tells nothing of its permissions. Its file in the site's library of pages does."""
        path = f"/sites/{segment(site.id)}"
        listed = self._api.all(f"{path}/pages/microsoft.graph.sitePage", GraphPage[_SitePage])
        if not (pages := {page.id.lower(): page for page in listed if page.publication.has_readers}):
            return
        grants: dict[str, Grant | BadFile] = {}
        # Without `system`, Graph leaves that library out.
        for library in self._api.all(f"{path}/lists?$select=id,name,list,system", GraphPage[_Resource]):
            if library.template == "webPageLibrary":
                drive = self._api.one(f"{path}/lists/{segment(library.id)}/drive", _Resource).id
                nodes = self._tree(drive).nodes.values()
                files = {key: n for n in nodes if (key := n.sharepoint_ids.list_item_unique_id.lower()) in pages}
                found = self._grants(drive, files.values())
                grants |= {key: found[node.id] for key, node in files.items()}
        for key, page in pages.items():
            self._add(
                page,
                grants.get(key, BadFile("its file was not found")),
                id=f"{self._scan.source}/pages/{key}",
                version=page.e_tag,
                title=page.title or PurePosixPath(page.name).stem,
                url=urljoin(f"{site.web_url}/", page.web_url),
                address={"page": f"{path}/pages/{segment(page.id)}/microsoft.graph.sitePage?$expand=canvasLayout"},
            )

    def _tree(self, drive: str) -> Tree:
        self._trees[drive] = self._api.updated_tree(self._trees.get(drive, Tree()), drive)
        self._visited.add(drive)
        return self._trees[drive]

    def _grants(self, drive: str, nodes: Iterable[Node]) -> Mapping[str, Grant | BadFile]:
        """They cost five times a change, so a quick scan asks only where the feed or an expiry gives cause."""
        tree, now = self._trees[drive], datetime.now(UTC)
        valid = {key: grant for key, grant in tree.grants.items() if grant.until is None or grant.until > now}
        known = {} if self._scan.is_thorough else valid
        read = read_each((n.id for n in nodes if n.id not in known), partial(self._readers.grant, drive), self._scan)
        tree.grants = known | {key: grant for key, grant in read.items() if isinstance(grant, Grant)}
        return {**known, **read}

    def _add(self, node: Node, grant: Grant | BadFile, **fields: Any) -> None:
        if isinstance(grant, BadFile):
            fields |= {"fault": f"its permissions cannot be read: {grant}"}
        elif node.publication.is_draft:
            fields |= {"fault": _DRAFT, "is_error": False}
        readers, changed = (grant.principals,) if isinstance(grant, Grant) else None, node.last_modified_date_time
        self._scan.add(SourceEntry(readers=readers, date=changed and changed.date(), **fields))
