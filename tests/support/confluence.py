"""Confluence Cloud on loopback. It cuts every list after two items, and tells no inherited restriction."""

import base64
from dataclasses import dataclass, field
from urllib.parse import urlencode

from tests.support.loopback import Loopback

USER, TOKEN = "sync@example.org", "not-a-real-token"
_PAGE_SIZE = 2


@dataclass
class Content:
    id: str
    title: str
    body: str = ""
    parent: str | None = None
    type: str = "page"
    status: str = "current"
    space: str = "10"
    version: int = 1
    users: list = field(default_factory=list)
    groups: list = field(default_factory=list)
    # By id: file name, media type, bytes and version.
    attachments: dict = field(default_factory=dict)


def account(name, **more):
    known = {"accountId": f"acc-{name}", "accountType": "atlassian", "email": f"{name}@example.org"}
    return known | {"accountStatus": "active", "isExternalCollaborator": False} | more


class Confluence(Loopback):
    def __init__(self, media):
        """`media` is another host, to which downloads are redirected."""
        self.content, self.media, self.mode = {}, media, "PRE_ROLES"
        self.spaces, self.space_status = {"LIB": "10"}, "current"
        self.accounts = {f"acc-{name}": account(name) for name in ("clerk", "chief", "insider", "both", "nobody")}
        self.groups = {"staff": list(self.accounts), "board": ["acc-chief", "acc-insider"]}
        # Kind, id and what it may do.
        self.permissions = [("group", "staff", "read")]
        self.assignments = []
        media.routes.append((r"/file/(\w+)/(\w+)", lambda _, page, key: self.content[page].attachments[key][2]))
        v1, v2 = "/wiki/rest/api", "/wiki/api/v2"
        super().__init__(
            {
                f"{v2}/spaces": self._spaces,
                f"{v2}/space-role-mode": lambda _: {"mode": self.mode},
                f"{v2}/space-roles": self._roles,
                rf"{v2}/spaces/\d+/permissions": self._permissions,
                rf"{v2}/spaces/\d+/role-assignments": self._assignments,
                f"{v2}/pages": self._pages,
                rf"{v2}/pages/(\d+)": self._page,
                rf"{v2}/(\w+)s/(\d+)/ancestors": self._ancestors,
                rf"{v2}/pages/(\d+)/attachments": self._attachments,
                rf"{v1}/content/(\d+)/child/attachment/(\w+)/download": self._download,
                rf"{v1}/content/(\d+)/restriction/byOperation/read": self._restrictions,
                rf"{v1}/group/([\w-]+)/membersByGroupId": self._members,
                f"{v1}/user": lambda call: self.accounts[call.query["accountId"]],
            }.items()
        )

    def add(self, key, title, body="", **more):
        self.content[key] = Content(key, title, body, **more)
        return self.content[key]

    def turned_away(self, call):
        if call.headers.get("authorization") != f"Basic {base64.b64encode(f'{USER}:{TOKEN}'.encode()).decode()}":
            return 401, {"message": "Unauthorized"}, {}
        return None

    def _by_cursor(self, call, items):
        """The second page is empty, and still has a next link."""
        pages = [items[start : start + _PAGE_SIZE] for start in range(0, len(items), _PAGE_SIZE)] or [[]]
        pages[1:1] = [[]] * (len(pages) > 1)
        at = int(call.query.get("cursor", 0))
        following = {"next": f"{call.path}?{urlencode(call.query | {'cursor': at + 1})}"}
        return {"results": pages[at], "_links": following if at + 1 < len(pages) else {}}

    def _by_position(self, call, items):
        start = int(call.query.get("start", 0))
        results = items[start : start + _PAGE_SIZE]
        return {"results": results, "start": start, "limit": _PAGE_SIZE, "size": len(results)}

    def _spaces(self, call):
        keys = call.query["keys"].split(",")
        found = [{"id": own, "key": key, "status": self.space_status} for key, own in self.spaces.items()]
        return self._by_cursor(call, [each for each in found if each["key"] in keys])

    def _roles(self, call):
        roles = {"viewer": ["read/space"], "exporter": ["export/space"]}
        return self._by_cursor(call, [{"id": key, "spacePermissions": each} for key, each in roles.items()])

    def _permissions(self, call):
        granted = [
            {"principal": {"type": kind, "id": key}, "operation": {"key": operation, "targetType": "space"}}
            for kind, key, operation in self.permissions
        ]
        return self._by_cursor(call, granted)

    def _assignments(self, call):
        assigned = [
            {"principal": {"principalType": kind, "principalId": key}, "roleId": role}
            for kind, key, role in self.assignments
        ]
        return self._by_cursor(call, assigned)

    def _described(self, page):
        return {
            "id": page.id,
            "status": page.status,
            "title": page.title,
            "spaceId": page.space,
            "parentId": page.parent,
            "parentType": page.parent and self.content[page.parent].type,
            "version": {"number": page.version, "createdAt": "2031-02-03T10:00:00.000Z"},
            "_links": {"webui": f"/spaces/LIB/pages/{page.id}"},
        }

    def _pages(self, call):
        statuses = call.query.get("status", "current,archived").split(",")
        pages = [each for each in self.content.values() if each.type == "page" and each.status in statuses]
        return self._by_cursor(call, [self._described(each) for each in pages if each.space == call.query["space-id"]])

    def _page(self, call, key):
        body = {"storage": {"value": self.content[key].body}} if call.query.get("body-format") == "storage" else {}
        return self._described(self.content[key]) | {"body": body}

    def _ancestors(self, call, kind, key):
        chain, at = [], {self.content[key].type: self.content[key]}[kind]
        while at.parent and len(chain) < _PAGE_SIZE:
            at = self.content[at.parent]
            chain.insert(0, {"id": at.id, "type": at.type})
        return {"results": chain}

    def _attachments(self, call, page):
        described = [
            {"id": key, "title": name, "mediaType": kind, "fileSize": len(data), "version": {"number": version}}
            for key, (name, kind, data, version) in self.content[page].attachments.items()
        ]
        return self._by_cursor(call, described)

    def _download(self, call, page, key):
        return 302, b"", {"location": f"{self.media.url}/file/{page}/{key}?token=signed", "set-cookie": "session=1"}

    def _restrictions(self, call, key):
        own = self.content[key]
        users, groups = [{"accountId": each} for each in own.users], [{"id": each} for each in own.groups]
        return {"restrictions": {"user": self._by_position(call, users), "group": self._by_position(call, groups)}}

    def _members(self, call, key):
        return self._by_position(call, [self.accounts[each] for each in self.groups[key]])
