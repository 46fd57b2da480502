"""What the chat handler asks of Slack."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import BaseModel, Field

from agent.access.identity import Profile
from agent.chat.platform import MAX_ROOM_MEMBERS, ChatMessage, Posted
from agent.domain.chat_events import ChatAddress, Event
from agent.errors import DeliveryFailed
from connectors.slack import blocks
from connectors.slack.payloads import SHARED_OUTSIDE
from connectors.slack.settings import SlackSettings
from connectors.slack.web_api import SlackPage, SlackReply
from connectors.slack.workspace import Workspace

_REACTION = "eyes"
_REACTION_SECONDS = 2
_AS_IT_IS = {"mrkdwn": False, "parse": "none", "unfurl_links": False, "unfurl_media": False}

log = logging.getLogger("proviso.slack")


class _Channel(BaseModel):
    is_ext_shared: bool
    is_pending_ext_shared: bool = False
    pending_shared: list[str] = []

    @property
    def is_open_to_outsiders(self) -> bool:
        return self.is_ext_shared or self.is_pending_ext_shared or bool(self.pending_shared)


class _ChannelInfo(BaseModel):
    channel: _Channel


class _Members(SlackPage):
    members: list[str]


class _Sent(BaseModel):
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
        if SHARED_OUTSIDE in event.route or self._channel(place).is_open_to_outsiders:
            return [Profile("outsider")]
        accounts: list[str] = []
        for page in self._api.pages("conversations.members", _Members, channel=place):
            accounts += page.members
            if len(accounts) > MAX_ROOM_MEMBERS:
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
        sent = self._api.call("chat.postMessage", _Sent, **arguments)
        return Posted(sent.channel, sent.ts)

    def _channel(self, place: str) -> _Channel:
        return self._api.call("conversations.info", _ChannelInfo, channel=place).channel

    def _react(self, method: str, event: Event) -> None:
        # In a room, how long the reaction stays would tell others something about the answer.
        if event.setting != "private" or not event.message:
            return
        try:
            self._api.call(
                method,
                SlackReply,
                _REACTION_SECONDS,
                channel=event.address.place,
                timestamp=event.message,
                name=_REACTION,
            )
        except DeliveryFailed as failure:
            log.info("The sign of work in progress was not changed: %s", failure)
