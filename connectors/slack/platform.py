"""What the chat handler asks of Slack."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from pydantic import BaseModel, Field

from agent.access.identity import Profile
from agent.chat.platform import MAX_ROOM_MEMBERS, ChatMessage, Posted
from agent.domain.chat_events import ChatAddress, Event
from agent.errors import DeliveryFailed
from connectors.http import at
from connectors.slack import blocks
from connectors.slack.payloads import SHARED_OUTSIDE
from connectors.slack.settings import SlackSettings
from connectors.slack.web_api import MemberPage, SlackReply
from connectors.slack.workspace import Workspace

_REACTION_SECONDS = 2
_AS_IT_IS = {"mrkdwn": False, "parse": "none", "unfurl_links": False, "unfurl_media": False}

log = logging.getLogger("proviso.slack")


class _Channel(BaseModel):
    is_shared: bool = at("channel", "is_ext_shared")
    will_be_shared: bool = at("channel", "is_pending_ext_shared", default=False)
    invited: list[str] = at("channel", "pending_shared", default=[])


class _PostedMessage(BaseModel):
    channel: str = Field(min_length=1)
    ts: str = Field(min_length=1)


class SlackPlatform:
    def __init__(self, settings: SlackSettings, cache_seconds: int) -> None:
        self.workspace = Workspace(settings, cache_seconds)
        self._api = self.workspace.api

    def profile(self, event: Event) -> Profile:
        return self.workspace.by_id(event.account)

    def members(self, event: Event) -> list[Profile]:
        place = event.address.place
        if SHARED_OUTSIDE in event.route or self._is_open_to_outsiders(place):
            return [Profile("outsider")]
        listed = self._api.members("conversations.members", MemberPage[str], channel=place)
        if len(accounts := list(islice(listed, MAX_ROOM_MEMBERS + 1))) > MAX_ROOM_MEMBERS:
            raise DeliveryFailed(f"The Slack channel has more than {MAX_ROOM_MEMBERS} members", is_final=True)
        if not accounts:
            raise DeliveryFailed("Slack lists nobody in the channel, not even the asker", is_final=True)
        return self.workspace.profiles(accounts)

    @contextmanager
    def working(self, event: Event) -> Iterator[None]:
        self._react("reactions.add", event)
        try:
            yield
        finally:
            self._react("reactions.remove", event)

    def render(self, message: ChatMessage) -> list[dict[str, Any]]:
        return blocks.render(message)

    def post(self, event: Event, to: ChatAddress, rendered: dict[str, Any]) -> Posted:
        where = {"channel": to.place or event.account} | ({"thread_ts": to.thread} if to.thread else {})
        arguments: dict[str, Any] = rendered | where | _AS_IT_IS
        sent = self._api.call("chat.postMessage", _PostedMessage, **arguments)
        return Posted(sent.channel, sent.ts)

    def _is_open_to_outsiders(self, place: str) -> bool:
        channel = self._api.call("conversations.info", _Channel, channel=place)
        return channel.is_shared or channel.will_be_shared or bool(channel.invited)

    def _react(self, method: str, event: Event) -> None:
        # In a room, how long the reaction stays would tell others something about the answer.
        if event.setting != "private" or not event.message:
            return
        reaction = {"channel": event.address.place, "timestamp": event.message, "name": "eyes"}
        try:
            self._api.call(method, SlackReply, _REACTION_SECONDS, **reaction)
        except DeliveryFailed as failure:
            log.info("The sign of work in progress was not changed: %s", failure)
