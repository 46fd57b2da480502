"""Who may read a Confluence page: those who may see its space, and pass each restriction on it and above it."""

from collections.abc import Mapping
from functools import cached_property
from urllib.parse import quote

from pydantic import AliasChoices, Field

from agent.documents.report import BadFile
from agent.domain.readers import Readers
from agent.domain.sources import Denied, Scan
from connectors.http import CamelCased, at, one_field
from connectors.sources.client import MAX_PAGES
from connectors.sources.confluence_api import ConfluenceApi, ConfluencePage, Results, Slice, WithId
from connectors.sources.declarations import DeclaredConfluence
from connectors.sources.members import read_each, resolve_members

_VIEW = ("read", "space")
_MODE = one_field(str, "mode")


class _Ref(CamelCased):
    """A user, a group or a piece of content. A role assignment has names of its own for the two fields."""

    type: str = Field(validation_alias=AliasChoices("type", "principalType"))
    id: str = Field(validation_alias=AliasChoices("id", "principalId"))


class _SpacePermission(CamelCased):
    principal: _Ref | None = None
    operation: str = at("operation", "key")
    target: str = at("operation", "targetType")


class _RoleAssignment(CamelCased):
    principal: _Ref
    role_id: str | None = None


class _SpaceRole(WithId):
    space_permissions: list[str]


class _AtlassianAccount(CamelCased):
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


class _Restrictions(CamelCased):
    user: Slice[_AtlassianAccount] = at("restrictions", "user")
    group: Slice[WithId] = at("restrictions", "group")


class ConfluenceReaders:
    def __init__(self, api: ConfluenceApi, declared: DeclaredConfluence, scan: Scan) -> None:
        self._api, self._declared, self._scan = api, declared, scan
        self._without_email: set[str] = set()

    def of_pages(self, space: str, pages: Mapping[str, ConfluencePage]) -> dict[str, Readers | BadFile]:
        viewers = self._viewers(space)
        # Folders, whiteboards and archived pages are not listed, and can be restricted too.
        below_unlisted = {p.parent_id: p.id for p in pages.values() if p.parent_id and p.parent_id not in pages}
        above = read_each(below_unlisted, lambda parent: self._ancestors(below_unlisted[parent], parent), self._scan)
        unlisted = (each for chain in above.values() if isinstance(chain, list) for each in chain)
        restrictions = read_each([*pages, *unlisted], self._restriction, self._scan)

        def readers(page: ConfluencePage) -> Readers | BadFile:
            chain, parent = [page.id], page.parent_id or ""
            while parent in pages:
                if parent in chain:
                    return BadFile("it was moved while the pages were listed")
                chain.append(parent)
                parent = pages[parent].parent_id or ""
            if isinstance(rest := above.get(parent, []), BadFile):
                return rest
            levels = [viewers]
            for each in (*chain, *rest):
                if isinstance(level := restrictions[each], BadFile):
                    return level
                levels += [level] if level else []
            return tuple(levels)

        return {key: readers(page) for key, page in pages.items()}

    def resolve(self) -> None:
        resolve_members(self._scan, self._declared.groups, self._members)
        if hidden := sorted(self._without_email):
            reason = "hide their email address, so they read nothing until they stand under `users` in sources.yaml"
            self._scan.report.warn(self._scan.source, f"{len(hidden)} accounts {reason}: {', '.join(hidden[:10])}")

    def _viewers(self, space: str) -> tuple[str, ...]:
        path, viewers = f"/api/v2/spaces/{quote(space)}", list[_Ref]()
        if self._mode != "ROLES":
            permissions = self._api.all(f"{path}/permissions", Results[_SpacePermission])
            viewers += (p.principal for p in permissions if p.principal and (p.operation, p.target) == _VIEW)
        if self._mode != "PRE_ROLES":
            assignments = self._api.all(f"{path}/role-assignments", Results[_RoleAssignment])
            viewers += (each.principal for each in assignments if each.role_id in self._viewing_roles)
        return tuple(sorted({self._scan.principal(f"{each.type.lower()}:{each.id}") for each in viewers}))

    @cached_property
    def _mode(self) -> str:
        try:
            return self._api.one("/api/v2/space-role-mode", _MODE).value
        except Denied:
            return "PRE_ROLES"

    @cached_property
    def _viewing_roles(self) -> set[str]:
        roles = self._api.all("/api/v2/space-roles", Results[_SpaceRole])
        return {role.id for role in roles if "/".join(_VIEW) in role.space_permissions}

    def _ancestors(self, page: str, parent: str) -> list[str]:
        """There is no cursor: a long chain goes on from its topmost member."""
        chain: list[str] = []
        top = _Ref(id=page, type="page")
        while len(chain) < MAX_PAGES:
            found = self._api.one(f"/api/v2/{quote(top.type)}s/{quote(top.id)}/ancestors", Results[_Ref]).results
            if not found:
                break
            top, chain = found[0], [*(each.id for each in found), *chain]
        if chain[-1:] != [parent] or len(chain) >= MAX_PAGES:
            raise BadFile("Confluence does not tell what stands above it")
        return chain

    def _restriction(self, content: str) -> tuple[str, ...]:
        """Empty if this level has none of its own."""
        path = f"/rest/api/content/{quote(content)}/restriction/byOperation/read"
        path += "?expand=restrictions.user,restrictions.group"
        first = self._api.one(path, _Restrictions)
        users, groups = first.user.results, first.group.results
        if not first.user.is_last:
            users = list(self._api.sliced(path, _Restrictions, lambda reply: reply.user))
        if not first.group.is_last:
            groups = list(self._api.sliced(path, _Restrictions, lambda reply: reply.group))
        named = [*(f"user:{each.account_id}" for each in users), *(f"group:{each.id}" for each in groups)]
        return tuple(map(self._scan.principal, named))

    def _members(self, kind: str, key: str) -> set[str]:
        if kind == "user":
            accounts = [self._api.one(f"/rest/api/user?accountId={quote(key)}", _AtlassianAccount)]
        elif kind == "group":
            path = f"/rest/api/group/{quote(key)}/membersByGroupId"
            accounts = list(self._api.sliced(path, Slice[_AtlassianAccount], lambda reply: reply))
        else:
            # Such as all licensed users, who need not be all employees, or anonymous visitors.
            raise Denied("Confluence does not list who belongs to it")
        members: set[str] = set()
        for account in (each for each in accounts if each.is_member):
            members.update(stated := self._declared.users.get(account.account_id, ()))
            if account.email:
                members.add(f"user:{account.email.lower()}")
            elif not stated:
                self._without_email.add(account.account_id)
        return members
