"""Deals with one stored event. Every step can be repeated, so an attempt that fails goes on where it stopped."""

import logging
from collections.abc import Mapping
from contextlib import nullcontext, suppress
from dataclasses import replace

from agent.chat.excerpts import SOURCE, excerpt_message
from agent.chat.messages import SHARE, Linking, action_button, news_message, notice_language, private_message
from agent.chat.outbox import Outbox
from agent.chat.platform import Button, ChatMessage, Platform
from agent.chat.rooms import Room, giving_up
from agent.domain.answers import ASK_A_HUMAN, MAX_QUESTION_CHARACTERS, Question
from agent.domain.chat_events import ChatAddress, Clicked, Said, TicketNews
from agent.domain.people import Person
from agent.drafting.wording import Wording
from agent.errors import DeliveryFailed, NotFound, Unavailable, UnknownPerson
from agent.faults import describe
from agent.language.words import WORD, clean
from agent.service.assistant import Assistant
from agent.stores.chat import PostLink, StoredEvent, stored_event, update_event
from agent.stores.database import POSTGRES_OUTAGES, Connection
from agent.stores.queue import Backoff, delivering
from agent.stores.reports import record_feedback
from agent.stores.snapshot import open_snapshot
from agent.stores.tickets import find_ticket

# A little over an hour in all.
BACKOFF = Backoff((1, 2, 4, 8, 15, 30, 60, 120, 300, 600, 1200, 1800), longest_seconds=3600)
# A fault of Proviso's own will not go away, and the sender's next message waits behind it.
_RETRIES_OF_A_FAULT = 1
_TELL_DELAY_AFTER = 2

log = logging.getLogger("proviso.chat")


def attempt_event(
    assistant: Assistant, platforms: Mapping[str, Platform], linked: Linking, key: str, earlier_attempts: int
) -> None:
    """Raises if the queue is to try again."""
    # A worker that was taken for dead may still be at it.
    with assistant.runtime.database.exclusively(f"event {key}") as connection:
        if not (stored := stored_event(connection, key)) or stored.status != "queued":
            return
        handler = _EventHandler(stored, connection, platforms[stored.event.platform], assistant, linked)
        try:
            handler.run()
        except Exception as error:
            if connection.broken:
                raise Unavailable("Postgres went away") from None
            failure = _as_failure(error, earlier_attempts)
            log.warning("%s %s: %s", key, "has failed" if failure.is_final else "stays queued", failure)
            if failure.is_final or (earlier_attempts >= _TELL_DELAY_AFTER and failure.retry_after is None):
                # If this fails too, the log has the cause already.
                with suppress(DeliveryFailed):
                    handler.tell_of_failure("unavailable" if failure.is_final else "delayed")
            update_event(connection, stored.event, "failed" if failure.is_final else "queued", str(failure))
            if not failure.is_final:
                raise failure from None
        else:
            update_event(connection, stored.event, "done")


def _as_failure(error: Exception, earlier_attempts: int) -> DeliveryFailed:
    """Final, unless another attempt is worth it."""
    may_pass = isinstance(error, (DeliveryFailed, Unavailable, *POSTGRES_OUTAGES))
    is_last = earlier_attempts >= (len(BACKOFF.seconds) if may_pass else _RETRIES_OF_A_FAULT)
    if isinstance(error, DeliveryFailed):
        return DeliveryFailed(describe(error), error.retry_after, error.is_final or is_last)
    return DeliveryFailed(describe(error), is_final=is_last)


class _EventHandler:
    def __init__(
        self, stored: StoredEvent, connection: Connection, platform: Platform, assistant: Assistant, linked: Linking
    ) -> None:
        self._event = event = stored.event
        self._connection, self._platform, self._assistant = connection, platform, assistant
        self._received_at, self._outbox = stored.received_at, Outbox(connection, event, platform)
        self._linked, self._room = linked, Room(self._outbox, assistant, linked)
        # Not where a click came from, since a message can be forwarded.
        is_own_chat = event.setting == "private" and not isinstance(event.body, Clicked)
        self._private = event.address if is_own_chat else ChatAddress()
        self._language = notice_language(event)
        # Until the account is known, only in a chat that it has opened itself.
        self._can_be_told = event.setting == "private"

    def run(self) -> None:
        event, body = self._event, self._event.body
        profile = self._platform.profile(event)
        self._can_be_told = profile.status == "member" or (profile.status == "outsider" and self._can_be_told)
        try:
            person = self._assistant.identities.resolve(profile)
        except UnknownPerson:
            if isinstance(body, TicketNews):
                raise DeliveryFailed("the asker is no longer a known person", is_final=True) from None
            log.info("%s gets no answer: not a known person (%s)", event.sender, profile.status)
            if self._can_be_told:
                self._notify("no_access")
            return
        self._language = notice_language(event, person.language)
        try:
            if isinstance(body, Said):
                self._said(body.text, person)
            elif isinstance(body, Clicked) and body.value.startswith(f"{SOURCE}:"):
                self._show_source(body.value, person)
            elif isinstance(body, Clicked):
                self._clicked(body.value, person)
            elif isinstance(body, TicketNews):
                self._tell(body, person)
            else:
                self._notify("too_fast", limit=self._assistant.runtime.settings.questions_per_minute)
        except NotFound:
            if not self._outbox.parts_sent(event.key):
                self._notify("expired")

    def tell_of_failure(self, notice: str) -> None:
        if not self._can_be_told or isinstance(self._event.body, TicketNews):
            return
        try:
            self._notify(notice)
        except DeliveryFailed as failure:
            if failure.is_final and self._event.setting == "room":
                self._room.announce("unreachable", Wording(self._language).say("unreachable"))

    def _notify(self, notice: str, *buttons: Button, **values: object) -> None:
        """A fixed text, in private."""
        message = ChatMessage(Wording(self._language).say(notice, **values), actions=buttons)
        self._outbox.send(f"{self._event.key} {notice}", message, self._private)

    def _said(self, text: str, person: Person) -> None:
        event, question = self._event, None
        is_too_long = len(text) > MAX_QUESTION_CHARACTERS
        if not is_too_long and WORD.search(clean(text)):
            conversation, follows = self._outbox.conversation, self._outbox.followed(person.email)
            question = Question(text, person, conversation=conversation, follows=follows, event_id=event.key)
        try:
            # First, so that not even its timing depends on the private answer.
            if event.setting == "room":
                with giving_up(f"Nothing was posted in the room of {event.key}"):
                    self._room.respond(question)
        finally:
            if question:
                self._answer(question, origin=None if event.setting == "private" else event.key)
            else:
                self._notify("too_long" if is_too_long else "help", limit=MAX_QUESTION_CHARACTERS)

    def _answer(self, question: Question, origin: str | None) -> None:
        event = self._event
        with self._platform.working(event) if event.setting == "private" else nullcontext():
            answer = self._linked(self._assistant.ask(question))
            # A command leaves no message behind, so its question would stand nowhere.
            is_command = isinstance(event.body, Said) and not event.message
            message = private_message(answer, shows_question=bool(origin) or is_command, can_share=bool(origin))
            link = PostLink(answer.trace_id, question.conversation, origin)
            with delivering(self._connection, answer.trace_id, event.platform, self._received_at):
                self._outbox.send(event.key, message, self._private, link)

    def _show_source(self, value: str, person: Person) -> None:
        runtime = self._assistant.runtime
        with open_snapshot(runtime.database, person) as snapshot:
            message = excerpt_message(value, snapshot, runtime.settings)
        self._outbox.send(self._event.key, message, self._private)

    def _clicked(self, value: str, person: Person) -> None:
        trace_id, _, action = value.partition(":")
        if not (posted := self._outbox.answer(trace_id)) or posted.asker != person.email:
            raise NotFound
        answer, link, key = posted.answer, posted.link, self._event.key
        self._private, self._language = posted.address, answer.language
        choices = {str(n): option.key for n, option in enumerate(answer.options)} | {ASK_A_HUMAN: ASK_A_HUMAN}
        if action in choices:
            question = Question("", person, conversation=link.conversation, follows=trace_id, event_id=key)
            self._answer(replace(question, choice=choices[action]), link.origin)
        elif action == "helpful":
            record_feedback(self._assistant.runtime.database, trace_id, person.email, "helpful")
            self._notify("noted_helpful")
        elif action == "wrong":
            record_feedback(self._assistant.runtime.database, trace_id, person.email, "wrong")
            self._notify("noted_wrong", action_button(answer, ASK_A_HUMAN))
        elif action == SHARE and link.origin and (origin := stored_event(self._connection, link.origin)):
            room = Room(Outbox(self._connection, origin.event, self._platform), self._assistant, self._linked)
            self._notify(room.share(answer, person, key))
        else:
            raise NotFound

    def _tell(self, news: TicketNews, person: Person) -> None:
        ticket = find_ticket(self._assistant.runtime.database, news.ticket)
        if ticket is None or ticket.content["asker"]["email"] != person.email:
            raise DeliveryFailed("the account now belongs to someone other than the asker", is_final=True)
        to = ChatAddress()
        if posted := self._outbox.answer(news.trace_id):
            to = ChatAddress(place=posted.address.place, thread=posted.address.thread or posted.message)
        message = news_message(news, ticket.content["language"], ticket.content["question"])
        with delivering(self._connection, news.trace_id, self._event.platform, self._received_at):
            self._outbox.send(self._event.key, message, to)
