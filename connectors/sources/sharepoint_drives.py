"""A copy of a drive's tree, kept up to date by its delta feed."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import httpx
from pydantic import BaseModel, Field

from agent.documents.report import BadFile
from connectors.http import Reply
from connectors.microsoft_graph import GraphPage
from connectors.sources.client import Rejected
from connectors.sources.sharepoint_api import SharePointApi, segment
from connectors.sources.sharepoint_readers import Grant

_FIELDS = (
    "id,name,size,file,folder,root,deleted,parentReference,cTag,eTag,lastModifiedDateTime,publication,sharepointIds"
)
_WITH_SHARING = {"prefer": "deltashowremovedasdeleted, deltatraversepermissiongaps, deltashowsharingchanges"}


class Publication(Reply):
    level: str = "published"
    version_id: str = ""

    @property
    def is_draft(self) -> bool:
        return self.level != "published" or re.search(r"\.0*[1-9]", self.version_id) is not None

    @property
    def has_readers(self) -> bool:
        """Versions below 1.0 were never published, or were withdrawn."""
        return not self.version_id.startswith("0.")


class _Parent(Reply):
    id: str | None = None


class _Ids(Reply):
    list_item_unique_id: str = ""


class Node(Reply):
    id: str
    name: str = ""
    size: int = 0
    parent_reference: _Parent = _Parent()
    c_tag: str = ""
    e_tag: str = ""
    last_modified_date_time: datetime | None = None
    publication: Publication = Publication()
    sharepoint_ids: _Ids = _Ids()
    # Facets count by their presence, and can be empty.
    file: dict[str, Any] | None = None
    root: dict[str, Any] | None = None
    deleted: dict[str, Any] | None = None
    shared_changed: bool = Field(default=False, alias="@microsoft.graph.sharedChanged")


class Tree(BaseModel):
    link: str = ""
    nodes: dict[str, Node] = {}
    # By item, for as long as nothing suggests that they have changed.
    grants: dict[str, Grant] = {}

    def above(self, node: Node) -> Iterator[Node]:
        """From its parent upwards."""
        seen = {node.id}
        while (parent := self.nodes.get(node.parent_reference.id or "")) and parent.id not in seen:
            seen.add((node := parent).id)
            yield parent

    def path(self, node: Node) -> list[str]:
        return [each.name for each in reversed([node, *self.above(node)]) if each.root is None]


def updated_tree(tree: Tree, drive: str, api: SharePointApi) -> Tree:
    """Gives a new tree, so that a feed that breaks off changes nothing."""
    start = f"/drives/{segment(drive)}/root/delta?$select={_FIELDS}"
    try:
        changed, link = _changes(tree.link or start, api)
    except Rejected as error:
        if error.reply.status != httpx.codes.GONE:
            raise
        # The feed starts over, and what it does not name is gone.
        tree, (changed, link) = Tree(), _changes(error.reply.headers.get("location", start), api)
    merged = Tree(nodes=tree.nodes | changed)
    # The feed names a folder whenever something in it changes, but may leave out what the folder passes on to.
    regranted = {
        key
        for key, node in changed.items()
        if node.shared_changed or key not in tree.nodes or node.parent_reference != tree.nodes[key].parent_reference
    }
    result = Tree(link=link)
    for key, node in merged.nodes.items():
        line = [node, *merged.above(node)]
        if all(each.deleted is None for each in line):
            result.nodes[key] = node
            if key in tree.grants and key not in changed and regranted.isdisjoint(each.id for each in line):
                result.grants[key] = tree.grants[key]
    return result


def _changes(link: str, api: SharePointApi) -> tuple[dict[str, Node], str]:
    changed: dict[str, Node] = {}
    for page in api.pages(link, GraphPage[Node], _WITH_SHARING):
        for node in page.value:
            # The last mention counts, but need not repeat that the sharing has changed.
            node.shared_changed |= node.id in changed and changed[node.id].shared_changed
            changed[node.id] = node
        if page.delta_link:
            return changed, page.delta_link
    raise BadFile("Microsoft Graph did not bring the list of changes to an end")
