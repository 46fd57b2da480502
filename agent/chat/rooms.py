"""What may be posted where others read along: the fixed acknowledgement, and answers from `everyone` documents."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Literal

from agent.access.identity import Profile
from agent.chat.messages import Linking, public_message
from agent.chat.outbox import Outbox
from agent.chat.platform import ChatMessage
from agent.domain.answers import Answer, Question
from agent.domain.chat_events import ChatAddress
from agent.domain.people import Person
from agent.errors import DeliveryFailed
from agent.service.assistant import Assistant

# Each is the name of the message that tells the asker.
Shared = Literal["share_done", "share_differs", "share_no_answer", "share_outsiders", "share_failed"]

log = logging.getLogger("proviso.chat")


@contextmanager
def giving_up(consequence: str) -> Iterator[None]:
    """Logs a final failure and goes on. Any other is raised, for the next attempt."""
    try:
        yield
    except DeliveryFailed as failure:
        if not failure.is_final:
            raise
        log.warning("%s: %s", consequence, failure)


class Room:
    """The place where the outbox's event asked."""

    def __init__(self, outbox: Outbox, assistant: Assistant, linked: Linking) -> None:
        self._linked = linked
        self._outbox, self._assistant, origin = outbox, assistant, outbox.event
        self._address = ChatAddress(place=origin.address.place, thread=origin.address.thread or origin.message)

    def share(self, own: Answer, person: Person, event_id: str) -> Shared:
        """Raises DeliveryFailed where another attempt may succeed."""
        question = Question("", person, follows=own.trace_id, for_everyone=True, event_id=f"{event_id} shared")
        public = self._publish(question, purpose=f"{own.trace_id} shared")
        if not isinstance(public, Answer):
            return public
        return "share_done" if public.text == own.text else "share_differs"

    def respond(self, question: Question | None) -> None:
        """Nothing here depends on what the asker may read: even the conversation is a second one, for everyone."""
        if question and self._address.place in self._assistant.runtime.settings.sharing_channels:
            event_id, conversation = f"{question.event_id} shared", f"{question.conversation} shared"
            public = replace(question, conversation=conversation, follows=None, event_id=event_id)
            if isinstance(self._publish(replace(public, for_everyone=True, opens_ticket=False), event_id), Answer):
                return
        self.announce("acknowledgement", self._assistant.runtime.settings.acknowledgement)

    def _publish(self, question: Question, purpose: str) -> Answer | Shared:
        nothing_shared, are_known = f"Nothing was shared in {self._address.place}", False
        with giving_up(nothing_shared):
            readers = [member for member in self._members if member.status not in ("bot", "deactivated")]
            are_known = bool(readers) and self._assistant.identities.are_known(readers)
        if not are_known:
            return "share_outsiders"
        if (answer := self._assistant.ask(question)).outcome != "answered":
            return "share_no_answer"
        with giving_up(nothing_shared):
            self._outbox.send(purpose, public_message(self._linked(answer)), self._address)
            return answer
        return "share_failed"

    def announce(self, name: str, text: str) -> None:
        """A fixed text tells nothing, so it is held back only for an outsider who is known to be there."""
        purpose = f"{self._outbox.event.key} {name} in the room"
        if self._outbox.parts_sent(purpose):
            return
        try:
            has_outsiders = any(member.status == "outsider" for member in self._members)
        except DeliveryFailed as failure:
            log.warning("The members of %s cannot be listed: %s", self._address.place, failure)
            has_outsiders = False
        if not has_outsiders:
            self._outbox.send(purpose, ChatMessage(text), self._address)

    @cached_property
    def _members(self) -> Sequence[Profile]:
        return self._outbox.platform.members(self._outbox.event)
