"""What may be posted where others read along: the fixed acknowledgement, and answers from `everyone` documents."""

import logging
from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from agent.answers import Answer, Question
from agent.chat.events import Address, Event
from agent.chat.messages import public_message
from agent.chat.platform import Message, Platform
from agent.chat.posts import Posts
from agent.errors import DeliveryFailed
from agent.identity import Profile
from agent.knowledge.people import Person
from agent.service import Assistant

# Each is the name of the message that tells the asker.
Shared = Literal["share_done", "share_differs", "share_no_answer", "share_outsiders", "share_failed"]

log = logging.getLogger("proviso.chat")


class Room:
    """The place of `origin`, the event that asked there."""

    def __init__(self, origin: Event, platform: Platform, posts: Posts, assistant: Assistant) -> None:
        self._origin, self._platform, self._posts = origin, platform, posts
        self._assistant = assistant
        self._address = Address(place=origin.address.place, thread=origin.address.thread or origin.message)

    @property
    def shares_by_default(self) -> bool:
        return self._address.place in self._assistant.runtime.settings.sharing_channels

    def acknowledge(self) -> None:
        """The text tells nothing, so it is held back only for an outsider who is known to be there."""
        purpose = f"{self._origin.key} acknowledgement"
        if self._posts.has_sent(purpose):
            return
        try:
            has_outsiders = any(member.standing == "outsider" for member in self._members)
        except DeliveryFailed as failure:
            log.warning("The members of %s cannot be listed: %s", self._address.place, failure)
            has_outsiders = False
        if not has_outsiders:
            self._posts.send(purpose, Message(self._assistant.runtime.settings.acknowledgement), self._address)

    def share(self, own: Answer, person: Person, event_id: str) -> Shared:
        """Raises DeliveryFailed where another attempt may succeed."""
        try:
            readers = [member for member in self._members if member.standing not in ("bot", "deactivated")]
            if not readers or not self._assistant.identities.are_known(readers):
                return "share_outsiders"
        except DeliveryFailed as failure:
            return self._given_up(failure, "share_outsiders")
        question = Question("", person, follows=own.trace_id, for_everyone=True, event_id=f"{event_id} shared")
        public = self._assistant.ask(question)
        if public.outcome != "answered":
            return "share_no_answer"
        try:
            self._posts.send(f"{own.trace_id} shared", public_message(public), self._address)
        except DeliveryFailed as failure:
            return self._given_up(failure, "share_failed")
        return "share_done" if public.text == own.text else "share_differs"

    @cached_property
    def _members(self) -> Sequence[Profile]:
        return self._platform.members(self._origin)

    def _given_up(self, failure: DeliveryFailed, result: Shared) -> Shared:
        if not failure.is_final:
            raise failure
        log.warning("Nothing was shared in %s: %s", self._address.place, failure)
        return result
