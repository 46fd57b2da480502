"""Who may read an item in SharePoint: any one of those whom its permissions name."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from typing import Annotated

from pydantic import AwareDatetime, BaseModel, BeforeValidator, Field

from agent.domain.sources import Denied, Scan
from connectors.http import CamelCased, Flattened, at, one_field
from connectors.microsoft import GUID, USER_FIELDS, GraphPage, GraphUser
from connectors.sources.client import Forbidden
from connectors.sources.declarations import DeclaredSharePoint
from connectors.sources.sharepoint_api import Grant, SharePointApi, segment

# Limited Access, which only opens the way to something below, has none of these.
_READING_ROLES = {"read", "write", "owner"}
_ONLY_USERS = BeforeValidator(lambda raw: [m for m in raw or () if m.get("@odata.type") == "#microsoft.graph.user"])
_YEAR_1_MEANS_NEVER = BeforeValidator(lambda raw: None if str(raw).startswith("0001") else raw)
_GROUP_CLAIM = re.compile(rf"c:0(?:t\.c\|tenant|o\.c\|federateddirectoryclaimprovider)\|(?P<id>{GUID.pattern})(_o)?")


class _Grantee(Flattened):
    user: str = at("user", "id", default="")
    group: str = at("group", "id", default="")
    login_name: str = at("siteUser", "loginName", default="")
    site_group: str = at("siteGroup", "id", default="")


class _SharingLink(BaseModel):
    scope: str = ""


class _ItemPermission(CamelCased):
    roles: frozenset[str] = frozenset()
    granted_to: _Grantee | None = Field(default=None, alias="grantedToV2")
    granted_to_all: list[_Grantee] = Field(default=[], alias="grantedToIdentitiesV2")
    link: _SharingLink | None = None
    expiration_date_time: Annotated[AwareDatetime | None, _YEAR_1_MEANS_NEVER] = None

    def grantees(self) -> list[_Grantee]:
        """A link for the organisation or for anyone opens the item only to those who hold the link."""
        has_expired = self.expiration_date_time and self.expiration_date_time <= datetime.now(UTC)
        needs_link = self.link is not None and self.link.scope != "users"
        if has_expired or needs_link or not self.roles & _READING_ROLES:
            return []
        return [*filter(None, [self.granted_to]), *self.granted_to_all]


class _GroupUsers(GraphPage[GraphUser]):
    """Without the groups and devices among them."""

    value: Annotated[list[GraphUser], _ONLY_USERS]


class _SiteUser(BaseModel):
    login_name: str = Field(alias="LoginName")


_SITE_USERS = one_field(list[_SiteUser], "value")


class SharePointReaders:
    def __init__(self, api: SharePointApi, declared: DeclaredSharePoint, scan: Scan) -> None:
        self._api, self._declared, self._scan = api, declared, scan
        # Many of a site's groups hold the same people and groups.
        self.members = cache(lambda kind, key: set(self._read_members(kind, key)))

    def grant(self, drive: str, item: str) -> Grant:
        path = f"/drives/{segment(drive)}/items/{segment(item)}/permissions"
        granting = [each for each in self._api.all(path, GraphPage[_ItemPermission]) if each.grantees()]
        named = {self._principal(grantee) for each in granting for grantee in each.grantees()}
        return Grant(
            principals=tuple(sorted(self._scan.principal(each) for each in named if each)),
            until=min(filter(None, (each.expiration_date_time for each in granting)), default=None),
        )

    def _principal(self, named: _Grantee) -> str | None:
        claimed = self._claimed(named.login_name)
        # The owners of a Microsoft 365 group come with the id of the whole group.
        if claimed and not claimed.startswith("user:"):
            return claimed
        for kind, key in (("user", named.user.lower()), ("group", named.group.lower())):
            if GUID.fullmatch(key):
                return f"{kind}:{key}"
        return f"sitegroup:{named.site_group}" if named.site_group.isdigit() else claimed

    def _claimed(self, login_name: str) -> str | None:
        claim = login_name.lower()
        if claim in ("c:0(.s|true", f"c:0-.f|rolemanager|spo-grid-all-users/{self._declared.tenant}"):
            return "tenant:all"
        if found := _GROUP_CLAIM.fullmatch(claim):
            return f"{'owners' if claim.endswith('_o') else 'group'}:{found['id']}"
        return f"user:{claim.rpartition('|')[2]}" if claim.startswith("i:0#.f|membership|") else None

    def _read_members(self, kind: str, key: str) -> Iterator[str]:
        users: list[GraphUser] = []
        if kind == "tenant":
            yield "everyone"
        elif kind == "sitegroup":
            yield from self._site_group(key)
        elif kind == "user":
            users = [self._api.one(f"/users/{segment(key)}?$select={USER_FIELDS}", GraphUser)]
        else:
            relation = "owners" if kind == "owners" else "transitiveMembers"
            users += self._api.all(f"/groups/{segment(key)}/{relation}?$select={USER_FIELDS}&$top=999", _GroupUsers)
        for user in (each for each in users if each.profile().status == "member"):
            yield f"user:{user.profile().email}"
            yield from self._declared.users.get(user.id.lower(), ())

    def _site_group(self, key: str) -> Iterator[str]:
        for member in self._api.of_site(f"/_api/web/sitegroups({key})/users?$select=LoginName", _SITE_USERS).value:
            if claimed := self._claimed(member.login_name):
                try:
                    yield from self.members(*claimed.partition(":")[::2])
                except Forbidden:
                    raise
                except Denied as error:
                    # SharePoint goes on listing those who have left.
                    self._scan.report.warn(self._scan.source, f"it grants nothing, since {error}", claimed)
