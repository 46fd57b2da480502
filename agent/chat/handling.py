"""Deals with one stored event. Every step can be repeated, so an attempt that fails goes on where it stopped."""

import logging
from contextlib import nullcontext
from datetime import datetime

from agent.audit.deliveries import delivering
from agent.chat.messages import SHARE, action_button, news_message, private_message
from agent.chat.notices import notice_language
from agent.chat.platform import Button, ChatMessage, Platform
from agent.chat.rooms import Room
from agent.domain.answers import ASK_A_HUMAN, MAX_QUESTION_CHARACTERS, Question
from agent.domain.chat_events import ChatAddress, Clicked, Event, Said, TicketNews
from agent.domain.people import Person
from agent.drafting.wording import Wording
from agent.errors import DeliveryFailed, NotFound, UnknownPerson
from agent.language.words import WORD, clean
from agent.review.feedback import record_feedback
from agent.service.assistant import Assistant
from agent.stores.database import Connection
from agent.stores.inbox import stored_event
from agent.stores.posts import PostedAnswer, PostLink, Posts
from agent.stores.tickets import find_ticket

log = logging.getLogger("proviso.chat")


class Handling:
    def __init__(
        self, event: Event, received_at: datetime, connection: Connection, platform: Platform, assistant: Assistant
    ) -> None:
        self._event, self._connection, self._platform = event, connection, platform
        self._assistant, self._received_at = assistant, received_at
        self._posts = Posts(connection, platform, event)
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
                self.notify("no_access")
            return
        self._language = notice_language(event, person.language)
        try:
            if isinstance(body, Said):
                self._said(body.text, person)
            elif isinstance(body, Clicked):
                self._clicked(body.value, person)
            elif isinstance(body, TicketNews):
                self._tell(body, person)
            else:
                self.notify("too_fast", limit=self._assistant.runtime.settings.questions_per_minute)
        except NotFound:
            if not self._posts.has_sent(event.key):
                self.notify("expired")

    def tell_of_failure(self, notice: str) -> None:
        if not self._can_be_told or isinstance(self._event.body, TicketNews):
            return
        try:
            self.notify(notice)
        except DeliveryFailed as failure:
            if failure.is_final and self._event.setting == "room":
                self._room(self._event).announce("unreachable", Wording(self._language).say("unreachable"))

    def notify(self, notice: str, *buttons: Button, **values: object) -> None:
        """A fixed text, in private."""
        message = ChatMessage(Wording(self._language).say(notice, **values), actions=buttons)
        self._posts.send(f"{self._event.key} {notice}", message, self._private)

    def _said(self, text: str, person: Person) -> None:
        event, question = self._event, None
        is_too_long = len(text) > MAX_QUESTION_CHARACTERS
        if not is_too_long and WORD.search(clean(text)):
            conversation, follows = self._posts.conversation(), self._posts.followed(person.email)
            question = Question(text, person, conversation=conversation, follows=follows, event_id=event.key)
        try:
            # First, so that not even its timing depends on the private answer.
            if event.setting == "room":
                self._room(event).respond(question)
        except DeliveryFailed as failure:
            if not failure.is_final:
                raise
            log.warning("Nothing was posted in the room of %s: %s", event.key, failure)
        finally:
            if question:
                self._answer(question, self._private, origin=None if event.setting == "private" else event.key)
            else:
                self.notify("too_long" if is_too_long else "help", limit=MAX_QUESTION_CHARACTERS)

    def _answer(self, question: Question, to: ChatAddress, origin: str | None) -> None:
        is_private = self._event.setting == "private"
        with self._platform.working(self._event) if is_private else nullcontext():
            answer = self._assistant.ask(question)
            # A command leaves no message behind, so its question would stand nowhere.
            is_command = isinstance(self._event.body, Said) and not self._event.message
            message = private_message(answer, shows_question=bool(origin) or is_command, can_share=bool(origin))
            with delivering(self._connection, answer.trace_id, self._event.platform, self._received_at):
                self._posts.send(self._event.key, message, to, PostLink(answer.trace_id, question.conversation, origin))

    def _clicked(self, value: str, person: Person) -> None:
        trace_id, _, action = value.partition(":")
        posted = self._own_answer(trace_id, person)
        answer, link = posted.answer, posted.link
        self._private, self._language = posted.address, answer.language
        choices = {str(n): option.key for n, option in enumerate(answer.options)} | {ASK_A_HUMAN: ASK_A_HUMAN}
        if action in choices:
            question = Question(
                "",
                person,
                conversation=link.conversation,
                follows=trace_id,
                choice=choices[action],
                event_id=self._event.key,
            )
            self._answer(question, posted.address, link.origin)
        elif action == "helpful":
            record_feedback(self._assistant.runtime.database, trace_id, person.email, "helpful")
            self.notify("noted_helpful")
        elif action == "wrong":
            record_feedback(self._assistant.runtime.database, trace_id, person.email, "wrong")
            self.notify("noted_wrong", action_button(answer, ASK_A_HUMAN))
        elif action == SHARE and link.origin and (origin := stored_event(self._connection, link.origin)):
            self.notify(self._room(origin).share(answer, person, self._event.key))
        else:
            raise NotFound

    def _tell(self, news: TicketNews, person: Person) -> None:
        ticket = find_ticket(self._assistant.runtime.database, news.ticket)
        if ticket is None or ticket.content["asker"]["email"] != person.email:
            raise DeliveryFailed("the account now belongs to someone other than the asker", is_final=True)
        to = ChatAddress()
        if posted := self._posts.answer(news.trace_id):
            to = ChatAddress(place=posted.address.place, thread=posted.address.thread or posted.message)
        message = news_message(news, ticket.content["language"], ticket.content["question"])
        with delivering(self._connection, news.trace_id, self._event.platform, self._received_at):
            self._posts.send(self._event.key, message, to)

    def _own_answer(self, trace_id: str, person: Person) -> PostedAnswer:
        posted = self._posts.answer(trace_id)
        if posted is None or posted.asker != person.email:
            raise NotFound
        return posted

    def _room(self, origin: Event) -> Room:
        posts = Posts(self._connection, self._platform, origin)
        return Room(origin, self._platform, posts, self._assistant)
