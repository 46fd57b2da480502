"""People, their groups and their fields from Entra ID, through Microsoft Graph."""

from collections.abc import Collection
from functools import partial
from urllib.parse import quote

import httpx
from pydantic import BaseModel, Field

from agent.access.identity import Profile
from agent.domain.people import Group, ProfileField
from agent.errors import DeliveryFailed
from connectors.http import Shape, remembered, text_at
from connectors.microsoft import GRAPH, GUID, USER_FIELDS, GraphClient, GraphPage, GraphUser, Headers, read_reply
from connectors.teams.settings import TeamsSettings

_MAX_ADDRESS_LENGTH = 320
_MAX_PAGES = 200
_final_failure = partial(DeliveryFailed, is_final=True)


class _Membership(BaseModel):
    id: str
    kind: str = Field(alias="@odata.type")


class _Fields(BaseModel, extra="allow"):
    id: str


class EntraDirectory:
    def __init__(self, settings: TeamsSettings, cache_seconds: int) -> None:
        self._home = f"{str(settings.teams_graph_url).rstrip('/')}/"
        self._service = settings.service(GRAPH, self._home)
        self._graph = GraphClient(settings.teams_graph_url, self._get, _final_failure, _MAX_PAGES)
        self._by_id = remembered(self._read_by_id, cache_seconds)
        self._by_address = remembered(self._read_by_address, cache_seconds)
        self._group_ids = remembered(self._read_group_ids, cache_seconds)
        self._fields = remembered(self._read_fields, cache_seconds)

    def find(self, profile: Profile) -> Profile | None:
        return self._by_id(profile.teams_id.lower()) if profile.teams_id else self._by_address(profile.email.lower())

    def groups(self, entry: Profile, among: Collection[Group]) -> list[Group]:
        joined = self._group_ids(entry.teams_id) if any(group.entra_ids for group in among) else frozenset()
        return [group for group in among if joined.intersection(group.entra_ids)]

    def fields(self, entry: Profile, among: Collection[ProfileField]) -> dict[ProfileField, str]:
        paths = {field: field.entra_field.split(".") for field in among if field.entra_field}
        selected = ",".join(sorted({"id", *(path[0] for path in paths.values())}))
        user = self._fields((entry.teams_id, selected)) if paths else {}
        return {field: text_at(user, path) for field, path in paths.items()}

    def _read_fields(self, asked: tuple[str, str]) -> dict[str, object]:
        """By a request of their own, so that a misspelt field locks nobody out."""
        object_id, selected = asked
        url = self._graph.url(f"/users/{quote(object_id, safe='')}?$select={selected}")
        return read_reply(GRAPH, self._service.request("GET", url), _Fields).model_dump()

    def _read_by_id(self, object_id: str) -> Profile | None:
        # In this place Graph would also take a principal name.
        if not GUID.fullmatch(object_id):
            return None
        response = self._service.request("GET", self._graph.url(f"/users/{object_id}?$select={USER_FIELDS}"))
        # Any other 404 is a wrong URL or a proxy's, and says nothing about the person.
        if response.status_code == httpx.codes.NOT_FOUND and "Request_ResourceNotFound" in response.text:
            return None
        return read_reply(GRAPH, response, GraphUser).profile()

    def _read_by_address(self, address: str) -> Profile | None:
        if "@" not in address or not address.isprintable() or len(address) > _MAX_ADDRESS_LENGTH:
            return None
        literal = "'" + address.replace("'", "''") + "'"
        condition = quote(f"mail eq {literal} or userPrincipalName eq {literal}", safe="$,")
        users = self._graph.all(f"/users?$filter={condition}&$select={USER_FIELDS}", GraphPage[GraphUser])
        found = [user.profile() for user in users]
        return found[0] if [each.email for each in found] == [address] else None

    def _read_group_ids(self, object_id: str) -> frozenset[str]:
        # Asking for groups only would use an index that lags behind a removal.
        path = f"/users/{quote(object_id, safe='')}/transitiveMemberOf?$select=id&$top=999"
        memberships = self._graph.all(path, GraphPage[_Membership])
        return frozenset(each.id.lower() for each in memberships if each.kind == "#microsoft.graph.group")

    def _get(self, url: str, shape: type[Shape], _: Headers) -> Shape:
        # The token goes wherever a link points.
        if not url.startswith(self._home):
            raise _final_failure(f"{GRAPH} named a next page on another host")
        return self._service.call("GET", url, shape)
