"""Who may read a Confluence page: those who may see its space, and pass each restriction on it and above it."""

from collections.abc import Mapping
from functools import cached_property
from urllib.parse import quote

from agent.documents.report import BadFile
from agent.domain.readers import Readers
from agent.domain.sources import Denied, Scan
from connectors.http import Reply
from connectors.sources.client import MAX_PAGES
from connectors.sources.confluence_api import Ancestor, ConfluenceAccount, ConfluenceApi, ConfluencePage, Results, Slice
from connectors.sources.declarations import DeclaredConfluence
from connectors.sources.members import each_of, resolve_members

_VIEW = ("read", "space")


class _Identified(Reply):
    id: str


class _RoleMode(Reply):
    mode: str


class _Principal(Reply):
    type: str
    id: str


class _Operation(Reply):
    key: str
    target_type: str


class _Permission(Reply):
    principal: _Principal | None = None
    operation: _Operation


class _Assignee(Reply):
    principal_type: str
    principal_id: str


class _Assignment(Reply):
    principal: _Assignee
    role_id: str | None = None


class _Role(_Identified):
    space_permissions: list[str]


class _Restrictions(Reply):
    user: Slice[ConfluenceAccount]
    group: Slice[_Identified]


class _Restricted(Reply):
    restrictions: _Restrictions


class ConfluenceReaders:
    def __init__(self, api: ConfluenceApi, declared: DeclaredConfluence, scan: Scan) -> None:
        self._api, self._declared, self._scan = api, declared, scan
        self._without_email: set[str] = set()

    def of_pages(self, space: str, pages: Mapping[str, ConfluencePage]) -> dict[str, Readers | BadFile]:
        viewers = self._viewers(space)
        # Folders, whiteboards and archived pages are not listed, and can be restricted too.
        below_unlisted = {p.parent_id: p.id for p in pages.values() if p.parent_id and p.parent_id not in pages}
        above = each_of(below_unlisted, lambda parent: self._ancestors(below_unlisted[parent], parent), self._scan)
        unlisted = (each for chain in above.values() if isinstance(chain, list) for each in chain)
        restrictions = each_of([*pages, *unlisted], self._restriction, self._scan)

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
        path, named = f"/api/v2/spaces/{quote(space)}", set[tuple[str, str]]()
        if self._mode != "ROLES":
            permissions = self._api.all(f"{path}/permissions", Results[_Permission])
            viewing = (p.principal for p in permissions if (p.operation.key, p.operation.target_type) == _VIEW)
            named |= {(each.type, each.id) for each in viewing if each}
        if self._mode != "PRE_ROLES":
            assignments = self._api.all(f"{path}/role-assignments", Results[_Assignment])
            assigned = (each.principal for each in assignments if each.role_id in self._viewing_roles)
            named |= {(each.principal_type, each.principal_id) for each in assigned}
        return tuple(self._scan.principal(f"{kind.lower()}:{key}") for kind, key in sorted(named))

    @cached_property
    def _mode(self) -> str:
        try:
            return self._api.one("/api/v2/space-role-mode", _RoleMode).mode
        except Denied:
            return "PRE_ROLES"

    @cached_property
    def _viewing_roles(self) -> set[str]:
        roles = self._api.all("/api/v2/space-roles", Results[_Role])
        return {role.id for role in roles if "/".join(_VIEW) in role.space_permissions}

    def _ancestors(self, page: str, parent: str) -> list[str]:
        """There is no cursor: a long chain goes on from its topmost member."""
        chain: list[str] = []
        top = Ancestor(id=page, type="page")
        while len(chain) < MAX_PAGES:
            found = self._api.one(f"/api/v2/{quote(top.type)}s/{quote(top.id)}/ancestors", Results[Ancestor]).results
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
        first = self._api.one(path, _Restricted).restrictions
        users, groups = first.user.results, first.group.results
        if not first.user.is_last:
            users = list(self._api.sliced(path, _Restricted, lambda reply: reply.restrictions.user))
        if not first.group.is_last:
            groups = list(self._api.sliced(path, _Restricted, lambda reply: reply.restrictions.group))
        named = [*(f"user:{each.account_id}" for each in users), *(f"group:{each.id}" for each in groups)]
        return tuple(map(self._scan.principal, named))

    def _members(self, kind: str, key: str) -> set[str]:
        if kind == "user":
            accounts = [self._api.one(f"/rest/api/user?accountId={quote(key)}", ConfluenceAccount)]
        elif kind == "group":
            path = f"/rest/api/group/{quote(key)}/membersByGroupId"
            accounts = list(self._api.sliced(path, Slice[ConfluenceAccount], lambda reply: reply))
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
