"""One SharePoint site on loopback, behind Microsoft Graph and its login service. Lists are cut after three items."""

import base64
import datetime
import uuid
from dataclasses import dataclass, field
from functools import cache
from urllib.parse import urlencode

import jwt
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization

from tests.support.loopback import Loopback
from tests.support.teams import APP_ID, PASSWORD, TENANT, private_key

SITE, FILES, PAGES = "contoso,1,2", "b!files", "b!pages"
_PAGE_SIZE = 3


def guid(name):
    return str(uuid.uuid5(uuid.NAMESPACE_DNS, name))


def to_user(name, **more):
    return {"roles": ["read"], "grantedToV2": {"user": {"id": guid(name)}}} | more


def to_group(name):
    return {"roles": ["write"], "grantedToV2": {"group": {"id": guid(name)}}}


def to_claim(login_name, **more):
    return {"roles": ["read"], "grantedToV2": {"siteUser": {"id": "7", "loginName": login_name}, **more}}


def link(scope, *names):
    named = [{"user": {"id": guid(name)}} for name in names]
    return {"roles": ["read"], "link": {"scope": scope, "type": "view"}, "grantedToIdentitiesV2": named}


ALL_BUT_GUESTS = to_claim(f"c:0-.f|rolemanager|spo-grid-all-users/{TENANT}")


@cache
def certificate():
    key, name = private_key("app"), x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "proviso")])
    since, until = datetime.datetime(2020, 1, 1), datetime.datetime(2090, 1, 1)
    return x509.CertificateBuilder(name, name, key.public_key(), 1, since, until).sign(key, hashes.SHA256())


def certificate_and_key():
    pem = serialization.Encoding.PEM
    key = private_key("app").private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return (certificate().public_bytes(pem) + key).decode()


@dataclass
class Item:
    id: str
    name: str
    parent: str | None
    drive: str = FILES
    # None for a folder.
    data: bytes | None = None
    # None to inherit.
    permissions: list | None = None
    version: int = 1
    publication: dict = field(default_factory=lambda: {"level": "published", "versionId": "1.0"})
    is_deleted: bool = False


class SharePoint(Loopback):
    def __init__(self, downloads):
        """`downloads` is another host, to which downloads are redirected."""
        self.downloads, self.items, self.log, self.oldest_token = downloads, {}, [], 0
        self.users = {guid(name): self.user(name) for name in ("clerk", "chief", "insider", "both", "nobody")}
        self.groups = {guid("board"): [guid("chief"), guid("audit")], guid("audit"): [guid("insider")]}
        self.owners, self.site_groups = {guid("board"): [guid("chief")]}, {}
        self.add("root", "root", None, permissions=[ALL_BUT_GUESTS])
        self.add("pages-root", "root", None, drive=PAGES, permissions=[ALL_BUT_GUESTS])
        downloads.routes.append((r"/download/([\w-]+)", lambda _, key: self.items[key].data))
        site, item = f"/v1.0/sites/{SITE}", r"/v1.0/drives/[\w!]+/items/([\w-]+)"
        super().__init__(
            {
                f"/{TENANT}/oauth2/v2.0/token": self._token,
                r"/v1.0/sites/127.0.0.1:/sites/library": lambda _: {"id": SITE, "webUrl": self.site_url},
                f"{site}/drives": lambda call: self._paged(call, [self._drive(FILES, "Documents")]),
                f"{site}/lists": self._lists,
                f"{site}/lists/site-pages/drive": lambda _: self._drive(PAGES, "SitePages"),
                f"{site}/pages/microsoft.graph.sitePage": self._pages,
                rf"{site}/pages/([\w-]+)/microsoft.graph.sitePage": self._page,
                r"/v1.0/drives/([\w!]+)/root/delta": self._delta,
                item: lambda _, key: self._node(self.items[key], False),
                f"{item}/permissions": self._permissions,
                f"{item}/content": lambda _, key: (302, b"", {"location": f"{downloads.url}/download/{key}?auth=1"}),
                r"/v1.0/users/([^/]+)": self._user,
                r"/v1.0/groups/([\w-]+)/transitiveMembers": lambda call, key: self._paged(call, self._members(key)),
                r"/v1.0/groups/([\w-]+)/owners": lambda c, key: self._paged(
                    c, [self.users[o] for o in self.owners[key]]
                ),
                r"/sites/library/_api/web/sitegroups\((\d+)\)/users": self._site_group,
            }.items()
        )
        self.site_url = f"{self.url}/sites/library"

    @staticmethod
    def user(name, **more):
        names = {"mail": f"{name}@example.org", "userPrincipalName": f"{name}@login.example.org"}
        standing = {"accountEnabled": True, "userType": "Member"}
        return {"@odata.type": "#microsoft.graph.user", "id": guid(name), **names, **standing} | more

    def add(self, key, name, parent="root", **more):
        self.items[key] = Item(key, name, parent, **more)
        return self.change(key)

    def add_page(self, key, title, html, **more):
        return self.add(key, f"{title}.aspx", "pages-root", drive=PAGES, data=html.encode(), **more)

    def change(self, key, **fields):
        """The feed names the item and the folders above it, and never what is in it."""
        item = at = self.items[key]
        vars(item).update(fields, version=item.version + ("data" in fields))
        self.log.append((key, "permissions" in fields))
        while at.parent:
            at = self.items[at.parent]
            self.log.append((at.id, False))
        return item

    def turned_away(self, call):
        # SharePoint's own API takes no token that was bought with a secret.
        accepted = ["Bearer by-certificate", *["Bearer by-secret"] * ("/_api/" not in call.path)]
        if not call.path.endswith("/token") and call.headers.get("authorization") not in accepted:
            return 401, {"error": {"code": "InvalidAuthenticationToken"}}, {}
        return None

    def _token(self, call):
        form, proof = call.form, "by-secret"
        if assertion := form.get("client_assertion"):
            thumbprint = base64.urlsafe_b64encode(certificate().fingerprint(hashes.SHA256())).decode().rstrip("=")
            assert jwt.get_unverified_header(assertion)["x5t#S256"] == thumbprint
            key = certificate().public_key()
            jwt.decode(assertion, key, ["PS256"], audience=self.url + call.path, issuer=APP_ID, subject=APP_ID)
            proof = "by-certificate"
        elif form.get("client_secret") != PASSWORD:
            return 401, {"error": "invalid_client"}, {}
        assert (form["client_id"], form["scope"]) == (APP_ID, f"{self.url}/.default")
        return {"access_token": proof, "expires_in": 3599}

    def _paged(self, call, items, **last):
        """The second page is empty, and still has a next link."""
        pages = [items[start : start + _PAGE_SIZE] for start in range(0, len(items), _PAGE_SIZE)] or [[]]
        pages[1:1] = [[]] * (len(pages) > 1)
        at = int(call.query.get("$skiptoken", 0))
        following = f"{self.url}{call.path}?{urlencode(call.query | {'$skiptoken': at + 1})}"
        return {"value": pages[at]} | ({"@odata.nextLink": following} if at + 1 < len(pages) else last)

    def _drive(self, key, name):
        return {"id": key, "name": name, "webUrl": f"{self.site_url}/{name}"}

    def _lists(self, call):
        lists = [{"id": "documents", "list": {"template": "documentLibrary"}}]
        hidden = [{"id": "site-pages", "list": {"template": "webPageLibrary"}, "system": {}}]
        return self._paged(call, lists + hidden * ("system" in call.query.get("$select", "")))

    def _is_gone(self, item):
        return item.is_deleted or (item.parent is not None and self._is_gone(self.items[item.parent]))

    def _delta(self, call, drive):
        start = f"{self.url}{call.path}?{urlencode({'$select': call.query['$select']})}"
        if "token" not in call.query:
            changes = [(key, False) for key, item in self.items.items() if not self._is_gone(item)]
        elif int(call.query["token"]) < self.oldest_token:
            return 410, {"error": {"code": "resyncChangesApplyDifferences"}}, {"location": start}
        else:
            changes = self.log[int(call.query["token"]) :]
        if "deltashowsharingchanges" not in call.headers.get("prefer", ""):
            changes = [(key, False) for key, is_sharing in changes if not is_sharing]
        items = [self._node(self.items[key], shared) for key, shared in changes if self.items[key].drive == drive]
        return self._paged(call, items, **{"@odata.deltaLink": f"{start}&token={len(self.log)}"})

    def _node(self, item, is_sharing):
        if item.is_deleted:
            return {"id": item.id, "deleted": {}}
        node = {"id": item.id, "name": item.name, "sharepointIds": {"listItemUniqueId": guid(item.id)}}
        node |= {"parentReference": {"id": item.parent}} if item.parent else {"root": {}}
        node |= {"@microsoft.graph.sharedChanged": "True"} if is_sharing else {}
        if item.data is None:
            return node | {"folder": {}}
        changed = {"cTag": f"c:{item.version}", "lastModifiedDateTime": "2031-02-03T10:00:00Z"}
        return node | changed | {"file": {}, "size": len(item.data), "publication": item.publication}

    def _permissions(self, call, key):
        item = self.items[key]
        while item.permissions is None:
            item = self.items[item.parent]
        return self._paged(call, item.permissions)

    def _site_pages(self):
        pages = (each for each in self.items.values() if each.drive == PAGES and each.data and not each.is_deleted)
        return {guid(each.id): each for each in pages}

    def _described(self, page):
        return {
            "id": guid(page.id),
            "name": page.name,
            "title": page.name.removesuffix(".aspx"),
            "webUrl": f"SitePages/{page.name}",
            "eTag": f'"{{{guid(page.id)}}},{page.version}"',
            "lastModifiedDateTime": "2031-02-03T10:00:00Z",
            "publishingState": page.publication,
        }

    def _pages(self, call):
        return self._paged(call, list(map(self._described, self._site_pages().values())))

    def _page(self, call, key):
        page = self._site_pages()[key]
        main, _, aside = page.data.decode().partition("<hr>")
        section = {"columns": [{"webparts": [{"innerHtml": main}, {"webPartType": "weather"}]}]}
        layout = {"horizontalSections": [section], "verticalSection": {"webparts": [{"innerHtml": aside}]}}
        return self._described(page) | ({"canvasLayout": layout} if call.query["$expand"] == "canvasLayout" else {})

    def _user(self, call, key):
        return (self.users | {each["userPrincipalName"]: each for each in self.users.values()})[key]

    def _members(self, key):
        found = []
        for each in self.groups[key]:
            nested = {"@odata.type": "#microsoft.graph.group", "id": each}
            found += [nested, *self._members(each)] if each in self.groups else [self.users[each]]
        return found

    def _site_group(self, call, key):
        return {"value": [{"LoginName": each} for each in self.site_groups[key]]}
