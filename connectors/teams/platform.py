"""What the chat handler asks of Teams, as calls to the Bot Connector service."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any
from urllib.parse import quote, urlencode

from pydantic import AliasChoices, Field

from agent.access.identity import Profile
from agent.chat.platform import MAX_ROOM_MEMBERS, Posted
from agent.domain.chat_events import ChatAddress, Event, TicketNews
from agent.errors import DeliveryFailed
from connectors.http import TIMEOUT_SECONDS, CamelCased, checked, one_field, remembered
from connectors.microsoft import MICROSOFT_TRANSIENT, is_invited
from connectors.teams import cards
from connectors.teams.activities import BOT_PREFIX, THREAD_MARK, TeamsRoute
from connectors.teams.settings import TeamsSettings

_TYPING_TIMEOUT_SECONDS = 2
_PAGE_SIZE, _SMALLEST_PAGE = 500, 50
_CREATED = one_field(str, "id", min_length=1)

log = logging.getLogger("proviso.teams")


class _RosterMember(CamelCased):
    id: str
    user_role: str
    # An anonymous participant has none of these.
    object_id: str | None = Field(default=None, validation_alias=AliasChoices("aadObjectId", "objectId"))
    tenant_id: str | None = None
    email: str | None = None
    user_principal_name: str | None = None
    name: str | None = None


class _RosterPage(CamelCased):
    members: list[_RosterMember]
    continuation_token: str | None = None


class TeamsPlatform:
    render = staticmethod(cards.render)

    def __init__(self, settings: TeamsSettings, cache_seconds: int) -> None:
        self.connector, self._tenants = settings.service("Teams", settings.teams_issuer), settings.teams_tenants
        self._sender = remembered(self._read_sender, cache_seconds, key=lambda event: event.account)

    def profile(self, event: Event) -> Profile:
        return replace(self._sender(event), language=event.language)

    def members(self, event: Event) -> list[Profile]:
        route = TeamsRoute.model_validate(event.route)
        if route.roster != "full":
            # Stands for the readers whom Teams may not list, so that not even the acknowledgement is posted.
            return [Profile("outsider")]
        members = self._roster(route, event.address.place)
        if all(member.id != route.sender for member in members):
            raise DeliveryFailed("Teams does not list the asker among the conversation's members", is_final=True)
        return [self._profile_of(member) for member in members]

    @contextmanager
    def working(self, event: Event) -> Iterator[None]:
        if event.setting == "private":
            try:
                self._send(event, event.address.place, {"type": "typing"}, _TYPING_TIMEOUT_SECONDS)
            except DeliveryFailed as failure:
                log.info("The typing indicator was not shown: %s", failure)
        yield

    def post(self, event: Event, to: ChatAddress, rendered: dict[str, Any]) -> Posted:
        route = TeamsRoute.model_validate(event.route)
        place = to.place or (event.address.place if event.setting == "private" else self._personal_chat(route))
        # Only a channel has threads.
        is_channel = route.conversation_type == "channel" and place == event.address.place
        conversation = f"{place}{THREAD_MARK}{to.thread}" if is_channel and to.thread else place
        return Posted(place, self._send(event, conversation, rendered))

    def _send(self, event: Event, conversation: str, activity: object, timeout: float = TIMEOUT_SECONDS) -> str:
        """The message's id, or an empty one where Teams takes the message without naming it."""
        url = _url(TeamsRoute.model_validate(event.route), conversation, "activities")
        response = checked("Teams", self.connector.request("POST", url, activity, timeout), MICROSOFT_TRANSIENT)
        try:
            return _CREATED.model_validate_json(response.content).value
        except ValueError:
            # It is posted, and a failure would have it posted again.
            return ""

    def _personal_chat(self, route: TeamsRoute) -> str:
        """Teams returns the existing one, if there is one."""
        between = {"isGroup": False, "bot": {"id": route.bot}, "members": [{"id": route.sender}]}
        tenant = {"tenantId": route.tenant, "channelData": {"tenant": {"id": route.tenant}}}
        return self.connector.call("POST", _url(route), _CREATED, between | tenant).value

    def _roster(self, route: TeamsRoute, place: str) -> list[_RosterMember]:
        members: list[_RosterMember] = []
        query: dict[str, object] = {"pageSize": _PAGE_SIZE}
        for _ in range(MAX_ROOM_MEMBERS // _SMALLEST_PAGE + 1):
            page = self.connector.call("GET", f"{_url(route, place, 'pagedmembers')}?{urlencode(query)}", _RosterPage)
            members += page.members
            if len(members) > MAX_ROOM_MEMBERS:
                break
            if not page.continuation_token:
                return members
            query["continuationToken"] = page.continuation_token
        raise DeliveryFailed(f"The conversation has more than {MAX_ROOM_MEMBERS} members", is_final=True)

    def _read_sender(self, event: Event) -> Profile:
        route = TeamsRoute.model_validate(event.route)
        try:
            profile = self._sender_in(route, event.address.place)
        except DeliveryFailed as failure:
            if not (failure.is_final and event.setting == "room" and isinstance(event.body, TicketNews)):
                raise
            # By the time that a ticket is resolved, the asker may have left the room.
            profile = self._sender_in(route, self._personal_chat(route))
        return profile if profile.teams_id == route.sender_object_id else Profile("outsider")

    def _sender_in(self, route: TeamsRoute, place: str) -> Profile:
        return self._profile_of(self.connector.call("GET", _url(route, place, "members", route.sender), _RosterMember))

    def _profile_of(self, member: _RosterMember) -> Profile:
        if member.id.startswith(BOT_PREFIX):
            return Profile("bot")
        is_ours = (member.tenant_id or "").lower() in self._tenants and not is_invited(member.user_principal_name)
        if member.user_role.lower() != "user" or not is_ours or not member.object_id:
            return Profile("outsider")
        return Profile(email=member.email or "", name=member.name or "", teams_id=member.object_id.lower())


def _url(route: TeamsRoute, *segments: str) -> str:
    return "/".join([route.service_url.rstrip("/"), "v3/conversations", *(quote(each, safe="") for each in segments)])
