"""People and their groups from Entra ID, through Microsoft Graph."""

from collections.abc import Collection
from typing import Generic, TypeVar
from urllib.parse import quote, urlencode

import httpx
from pydantic import Field

from agent.access.identity import Profile
from agent.domain.people import Group
from agent.errors import DeliveryFailed
from agent.language.words import LANGUAGES
from connectors.caching import remembered
from connectors.http import Reply
from connectors.microsoft import GUID, is_invited, parsed
from connectors.teams.service import MicrosoftService
from connectors.teams.settings import TeamsSettings

_SERVICE = "Microsoft Graph"
USER_FIELDS = "id,accountEnabled,userType,mail,userPrincipalName,displayName,preferredLanguage"
_MAX_ADDRESS_LENGTH = 320
_MAX_PAGES = 200

Item = TypeVar("Item", bound=Reply)


class GraphUser(Reply):
    id: str
    # Null if the app may read only basic profiles, which must not pass for enabled.
    account_enabled: bool
    user_type: str | None
    user_principal_name: str
    mail: str | None = None
    display_name: str | None = None
    preferred_language: str | None = None

    @property
    def address(self) -> str:
        """Not everyone has a mailbox."""
        return (self.mail or self.user_principal_name).lower()

    def profile(self) -> Profile:
        is_member = self.user_type == "Member" and not is_invited(self.user_principal_name)
        language = (self.preferred_language or "")[:2].lower()
        return Profile(
            status="deactivated" if not self.account_enabled else "member" if is_member else "outsider",
            email=self.address,
            name=self.display_name or "",
            language=language if language in LANGUAGES else None,
            teams_id=self.id.lower(),
        )


class _Membership(Reply):
    id: str
    kind: str = Field(alias="@odata.type")


class GraphPage(Reply, Generic[Item]):
    value: list[Item]
    next_link: str | None = Field(default=None, alias="@odata.nextLink")


class EntraDirectory:
    def __init__(self, settings: TeamsSettings, cache_seconds: int) -> None:
        self._root = f"{str(settings.teams_graph_url).rstrip('/')}/"
        self._graph = MicrosoftService(_SERVICE, self._root, settings)
        self._by_id = remembered(self._read_by_id, cache_seconds)
        self._by_address = remembered(self._read_by_address, cache_seconds)
        self._group_ids = remembered(self._read_group_ids, cache_seconds)

    def find(self, profile: Profile) -> Profile | None:
        if profile.teams_id:
            return self._by_id(profile.teams_id.lower())
        return self._by_address(profile.email.lower())

    def groups(self, entry: Profile, among: Collection[Group]) -> list[Group]:
        if not any(group.entra_ids for group in among):
            return []
        joined = self._group_ids(entry.teams_id)
        return [group for group in among if joined.intersection(group.entra_ids)]

    def _read_by_id(self, object_id: str) -> Profile | None:
        # In this place Graph would also take a principal name.
        if not GUID.fullmatch(object_id):
            return None
        response = self._graph.call("GET", self._url(f"users/{object_id}", select=USER_FIELDS))
        # Any other 404 is a wrong URL or a proxy's, and says nothing about the person.
        if response.status_code == httpx.codes.NOT_FOUND and "Request_ResourceNotFound" in response.text:
            return None
        return parsed(_SERVICE, response, GraphUser).profile()

    def _read_by_address(self, address: str) -> Profile | None:
        if "@" not in address or not address.isprintable() or len(address) > _MAX_ADDRESS_LENGTH:
            return None
        literal = "'" + address.replace("'", "''") + "'"
        url = self._url("users", filter=f"mail eq {literal} or userPrincipalName eq {literal}", select=USER_FIELDS)
        users = self._all(url, GraphPage[GraphUser])
        return users[0].profile() if len(users) == 1 and users[0].address == address else None

    def _read_group_ids(self, object_id: str) -> frozenset[str]:
        # Asking for groups only would use an index that lags behind a removal.
        url = self._url(f"users/{quote(object_id, safe='')}/transitiveMemberOf", select="id", top="999")
        memberships = self._all(url, GraphPage[_Membership])
        return frozenset(each.id.lower() for each in memberships if each.kind == "#microsoft.graph.group")

    def _all(self, url: str, shape: type[GraphPage[Item]]) -> list[Item]:
        items: list[Item] = []
        for _ in range(_MAX_PAGES):
            page = parsed(_SERVICE, self._graph.call("GET", url), shape)
            items += page.value
            if page.next_link is None:
                return items
            # The token goes wherever the link points.
            if not page.next_link.startswith(self._root):
                raise DeliveryFailed(f"{_SERVICE} named a next page on another host", is_final=True)
            url = page.next_link
        raise DeliveryFailed(f"{_SERVICE} sent more than {_MAX_PAGES} pages", is_final=True)

    def _url(self, path: str, **options: str) -> str:
        query = urlencode({f"${name}": value for name, value in options.items()}, safe="$,", quote_via=quote)
        return f"{self._root}v1.0/{path}?{query}"
