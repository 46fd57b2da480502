"""The calls that Proviso makes to the Bot Connector service."""

from typing import Any
from urllib.parse import quote, urlencode

from pydantic import AliasChoices, Field

from agent.chat.platform import MAX_ROOM_MEMBERS
from agent.errors import DeliveryFailed
from connectors.http import Reply
from connectors.microsoft import checked, parsed
from connectors.teams.activities import TeamsRoute
from connectors.teams.service import MicrosoftService
from connectors.teams.settings import TeamsSettings

_SERVICE = "Teams"
_TYPING_TIMEOUT_SECONDS = 2
_PAGE_SIZE = 500
_SMALLEST_PAGE = 50


class Member(Reply):
    id: str
    user_role: str
    # An anonymous participant has none of these.
    object_id: str | None = Field(default=None, validation_alias=AliasChoices("aadObjectId", "objectId"))
    tenant_id: str | None = None
    email: str | None = None
    user_principal_name: str | None = None
    name: str | None = None


class _MemberPage(Reply):
    members: list[Member]
    continuation_token: str | None = None


class _Created(Reply):
    id: str = Field(min_length=1)


class Connector:
    def __init__(self, settings: TeamsSettings) -> None:
        self._service = MicrosoftService(_SERVICE, settings.teams_issuer, settings)

    def sign_in(self) -> None:
        self._service.token()

    def member(self, route: TeamsRoute, conversation: str) -> Member:
        return parsed(_SERVICE, self._service.call("GET", _url(route, conversation, "members", route.sender)), Member)

    def members(self, route: TeamsRoute, conversation: str) -> list[Member]:
        members: list[Member] = []
        query: dict[str, object] = {"pageSize": _PAGE_SIZE}
        for _ in range(MAX_ROOM_MEMBERS // _SMALLEST_PAGE + 1):
            url = f"{_url(route, conversation, 'pagedmembers')}?{urlencode(query)}"
            page = parsed(_SERVICE, self._service.call("GET", url), _MemberPage)
            members += page.members
            if len(members) > MAX_ROOM_MEMBERS:
                break
            if not page.continuation_token:
                return members
            query["continuationToken"] = page.continuation_token
        raise DeliveryFailed(f"The conversation has more than {MAX_ROOM_MEMBERS} members", is_final=True)

    def personal_chat(self, route: TeamsRoute) -> str:
        """Teams returns the existing one, if there is one."""
        parameters = {
            "isGroup": False,
            "bot": {"id": route.bot},
            "members": [{"id": route.sender}],
            "tenantId": route.tenant,
            "channelData": {"tenant": {"id": route.tenant}},
        }
        return parsed(_SERVICE, self._service.call("POST", _url(route), parameters), _Created).id

    def send(self, route: TeamsRoute, conversation: str, activity: dict[str, Any]) -> str:
        """The message's id, or an empty one where Teams takes the message without naming it."""
        response = checked(_SERVICE, self._service.call("POST", _url(route, conversation, "activities"), activity))
        try:
            return _Created.model_validate_json(response.content).id
        except ValueError:
            # It is posted, and a failure would have it posted again.
            return ""

    def show_typing(self, route: TeamsRoute, conversation: str) -> None:
        url = _url(route, conversation, "activities")
        checked(_SERVICE, self._service.call("POST", url, {"type": "typing"}, _TYPING_TIMEOUT_SECONDS))


def _url(route: TeamsRoute, *segments: str) -> str:
    return "/".join([route.service_url.rstrip("/"), "v3/conversations", *(quote(each, safe="") for each in segments)])
