"""Teams as the chat handler sees it."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from cachetools import TTLCache

from agent.access.identity import Profile
from agent.chat.platform import ChatMessage, Posted
from agent.domain.chat_events import ChatAddress, Event, TicketNews
from agent.errors import DeliveryFailed
from connectors.microsoft import is_invited
from connectors.teams import cards
from connectors.teams.activities import BOT_PREFIX, THREAD_MARK, TeamsRoute
from connectors.teams.connector import Connector, Member
from connectors.teams.settings import TeamsSettings

log = logging.getLogger("proviso.teams")


class TeamsPlatform:
    def __init__(self, settings: TeamsSettings, cache_seconds: int) -> None:
        self.connector = Connector(settings)
        self._tenants = settings.teams_tenants
        self._profiles: TTLCache[str, Profile] = TTLCache(10_000, ttl=cache_seconds)
        self._lock = threading.Lock()

    def profile(self, event: Event) -> Profile:
        with self._lock:
            profile = self._profiles.get(event.account)
        if profile is None:
            profile = self._look_up(event)
            with self._lock:
                self._profiles[event.account] = profile
        return replace(profile, language=event.language)

    def members(self, event: Event) -> list[Profile]:
        route = TeamsRoute(**event.route)
        if not route.has_full_roster:
            # Stands for the readers whom Teams may not list, so that not even the acknowledgement is posted.
            return [Profile("outsider")]
        members = self.connector.members(route, event.address.place)
        if all(member.id != route.sender for member in members):
            raise DeliveryFailed("Teams does not list the asker among the conversation's members", is_final=True)
        return [self._profile_of(member) for member in members]

    @contextmanager
    def working(self, event: Event) -> Iterator[None]:
        if event.setting == "private":
            try:
                self.connector.show_typing(TeamsRoute(**event.route), event.address.place)
            except DeliveryFailed as failure:
                log.info("The typing indicator was not shown: %s", failure)
        yield

    def render(self, message: ChatMessage) -> list[dict[str, Any]]:
        return cards.render(message)

    def post(self, event: Event, to: ChatAddress, rendered: dict[str, Any]) -> Posted:
        route = TeamsRoute(**event.route)
        place = to.place or self._personal_chat(event)
        # Only a channel has threads.
        is_channel = route.conversation_type == "channel" and place == event.address.place
        conversation = f"{place}{THREAD_MARK}{to.thread}" if is_channel and to.thread else place
        return Posted(place, self.connector.send(route, conversation, rendered))

    def _personal_chat(self, event: Event) -> str:
        return (
            event.address.place
            if event.setting == "private"
            else self.connector.personal_chat(TeamsRoute(**event.route))
        )

    def _look_up(self, event: Event) -> Profile:
        route = TeamsRoute(**event.route)
        try:
            member = self.connector.member(route, event.address.place)
        except DeliveryFailed as failure:
            if not (failure.is_final and event.setting == "room" and isinstance(event.body, TicketNews)):
                raise
            # By the time that a ticket is resolved, the asker may have left the room.
            member = self.connector.member(route, self._personal_chat(event))
        profile = self._profile_of(member)
        return profile if profile.teams_id == route.sender_object_id else Profile("outsider")

    def _profile_of(self, member: Member) -> Profile:
        if member.id.startswith(BOT_PREFIX):
            return Profile("bot")
        is_ours = (member.tenant_id or "").lower() in self._tenants and not is_invited(member.user_principal_name)
        if member.user_role.lower() != "user" or not is_ours or not member.object_id:
            return Profile("outsider")
        return Profile(email=member.email or "", name=member.name or "", teams_id=member.object_id.lower())
