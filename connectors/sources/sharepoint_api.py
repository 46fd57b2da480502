"""Calls to Microsoft Graph and to SharePoint's own API as the app that sources.yaml names, and the drives' trees."""

import base64
import re
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import datetime
from typing import Any
from urllib.parse import quote

import httpx
import jwt
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from pydantic import BaseModel, Field

from agent.documents.report import BadFile
from agent.domain.sources import Denied, SourceDown
from connectors.http import CamelCased, Shape
from connectors.microsoft import GRAPH, GraphClient, GraphPage, Login
from connectors.sources.client import MAX_PAGES, Rejected, SourceClient
from connectors.sources.declarations import DeclaredSharePoint, secret

_ASSERTION_TYPE, _ASSERTION_SECONDS = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer", 300
_FIELDS = (
    "id,name,size,file,folder,root,deleted,parentReference,cTag,eTag,lastModifiedDateTime,publication,sharepointIds"
)
_WITH_SHARING = {"prefer": "deltashowremovedasdeleted, deltatraversepermissiongaps, deltashowsharingchanges"}


class Publication(CamelCased):
    level: str = "published"
    version_id: str = ""

    @property
    def is_draft(self) -> bool:
        return self.level != "published" or re.search(r"\.0*[1-9]", self.version_id) is not None

    @property
    def has_readers(self) -> bool:
        """Versions below 1.0 were never published, or were withdrawn."""
        return not self.version_id.startswith("0.")


class _Parent(CamelCased):
    id: str | None = None


class _Ids(CamelCased):
    list_item_unique_id: str = ""


class Node(CamelCased):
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


class Grant(BaseModel):
    principals: tuple[str, ...]
    # When the first of them loses access.
    until: datetime | None = None


class Tree(BaseModel):
    """A copy of a drive's tree, kept up to date by its delta feed."""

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


def segment(name: str) -> str:
    return quote(name, safe="!,@")


class SharePointApi(GraphClient):
    def __init__(self, declared: DeclaredSharePoint, resources: ExitStack) -> None:
        def client(service: str, resource: str) -> SourceClient:
            login = Login(declared.login_url, declared.tenant, declared.app_id, resource, self._credential)
            return SourceClient(service, resource, login.authorization, resources)

        self._declared, self._graph = declared, client(GRAPH, str(declared.graph_url))
        self._site_url = str(declared.site).partition("?")[0].rstrip("/")
        self._sharepoint = client("SharePoint", self._site_url.removesuffix((declared.site.path or "").rstrip("/")))
        super().__init__(declared.graph_url, self._graph.json, BadFile, MAX_PAGES)

    def download(self, path: str) -> bytes:
        return self._graph.get(self.url(path), may_leave=True).content

    def of_site(self, path: str, shape: type[Shape]) -> Shape:
        if not self._declared.certificate_env:
            raise Denied("SharePoint lists its own groups only to an app with a certificate")
        return self._sharepoint.json(self._site_url + path, shape, {"accept": "application/json;odata=nometadata"})

    def updated_tree(self, tree: Tree, drive: str) -> Tree:
        """Gives a new tree, so that a feed that breaks off changes nothing."""
        start = f"/drives/{segment(drive)}/root/delta?$select={_FIELDS}"
        try:
            changed, link = self._changes(tree.link or start)
        except Rejected as error:
            if error.response.status_code != httpx.codes.GONE:
                raise
            # The feed starts over, and what it does not name is gone.
            tree, (changed, link) = Tree(), self._changes(error.response.headers.get("location", start))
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

    def _changes(self, link: str) -> tuple[dict[str, Node], str]:
        changed: dict[str, Node] = {}
        for page in self.pages(link, GraphPage[Node], _WITH_SHARING):
            for node in page.value:
                # The last mention counts, but need not repeat that the sharing has changed.
                node.shared_changed |= node.id in changed and changed[node.id].shared_changed
                changed[node.id] = node
            if page.delta_link:
                return changed, page.delta_link
        raise BadFile("Microsoft Graph did not bring the list of changes to an end")

    def _credential(self, token_url: str) -> dict[str, str]:
        if not (variable := self._declared.certificate_env):
            return {"client_secret": secret(self._declared.secret_env or "")}
        assertion = _assertion(variable, self._declared.app_id, token_url)
        return {"client_assertion_type": _ASSERTION_TYPE, "client_assertion": assertion}


def _assertion(variable: str, app_id: str, token_url: str) -> str:
    pem = secret(variable).encode()
    try:
        certificate, key = x509.load_pem_x509_certificate(pem), serialization.load_pem_private_key(pem, None)
    except (ValueError, TypeError):
        key = None
    if not isinstance(key, rsa.RSAPrivateKey):
        raise SourceDown(f"{variable} must hold a certificate and its unencrypted RSA key, both as PEM")
    now, thumbprint = int(time.time()), base64.urlsafe_b64encode(certificate.fingerprint(hashes.SHA256()))
    claims = {"aud": token_url, "iss": app_id, "sub": app_id, "jti": str(uuid.uuid4())}
    times = {"iat": now, "nbf": now, "exp": now + _ASSERTION_SECONDS}
    return jwt.encode(claims | times, key, "PS256", {"x5t#S256": thumbprint.decode().rstrip("=")})
