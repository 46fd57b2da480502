"""Events are stored and queued in one transaction before they are acknowledged."""

import logging
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from cachetools import TTLCache
from psycopg.types.json import Jsonb

from agent.chat.events import Event, TicketNews, TooFast
from agent.chat.notices import notice_language
from agent.chat.platform import Message, Platform
from agent.drafting.wording import Wording
from agent.errors import DeliveryFailed, NotFound, Unavailable
from agent.queue import enqueue
from agent.rates import count_message
from agent.stores.database import Connection, Database

EVENT_TASK = "handle_chat_event"
# Slack waits three seconds for an acknowledgement.
_WAIT_SECONDS = 2.5

log = logging.getLogger("proviso.chat")


@dataclass(frozen=True)
class FailedEvent:
    id: str
    sender: str
    received_at: datetime
    last_error: str


class Inbox:
    def __init__(self, database: Database, platforms: Mapping[str, Platform], messages_per_minute: int) -> None:
        self._database, self._platforms, self._limit = database, platforms, messages_per_minute
        self._notified: TTLCache[str, bool] = TTLCache(10_000, ttl=600)
        self._lock = threading.Lock()

    def accept(self, event: Event) -> None:
        """Blocks. Acknowledge once it returns; if it raises Unavailable, do not. A repeated event is dropped."""
        try:
            with self._database.transaction(_WAIT_SECONDS) as connection:
                if _insert(connection, event):
                    self._admit(connection, event)
        except Unavailable:
            self._say_unavailable(event)
            raise

    def _admit(self, connection: Connection, event: Event) -> None:
        excess = count_message(connection, event.sender) - self._limit
        if excess > 0:
            # One notice a minute: a flood must not become a flood of notices.
            connection.execute(
                "UPDATE chat_events SET event = %s, status = %s WHERE id = %s",
                [_stored(event.model_copy(update={"body": TooFast()})), "done" if excess > 1 else "queued", event.key],
            )
        if excess <= 1:
            _enqueue(connection, event)

    def _say_unavailable(self, event: Event) -> None:
        with self._lock:
            if event.setting != "private" or event.key in self._notified:
                return
            self._notified[event.key] = True
        platform = self._platforms[event.platform]
        try:
            for rendered in platform.render(Message(Wording(notice_language(event)).say("unavailable"))):
                platform.post(event, event.address, rendered)
        except DeliveryFailed as failure:
            log.warning("%s was not told that Proviso is unavailable: %s", event.sender, failure)


def tell_asker(connection: Connection, news_id: str, news: TicketNews) -> None:
    """Call in the transaction that changes the ticket. Does nothing if it was not opened in a chat."""
    if asked := _answered_event(connection, news.trace_id):
        event = asked.model_copy(update={"id": f"{news.ticket}:{news_id}", "body": news})
        if _insert(connection, event):
            _enqueue(connection, event)


def _answered_event(connection: Connection, trace_id: str) -> Event | None:
    row = connection.execute(
        "SELECT event FROM replies r JOIN chat_events e ON e.id = r.event_id WHERE r.trace_id = %s", [trace_id]
    ).fetchone()
    return Event.model_validate(row["event"]) if row else None


def stored_event(connection: Connection, key: str) -> Event | None:
    row = connection.execute("SELECT event FROM chat_events WHERE id = %s", [key]).fetchone()
    return Event.model_validate(row["event"]) if row else None


def failed_events(database: Database) -> list[FailedEvent]:
    with database.connection() as connection:
        failed = "SELECT id, sender, received_at, last_error FROM chat_events WHERE status = 'failed' ORDER BY 3"
        return [FailedEvent(**row) for row in connection.execute(failed)]


def retry_event(database: Database, key: str) -> None:
    with database.transaction() as connection:
        update = "UPDATE chat_events SET status = 'queued' WHERE id = %s AND status = 'failed' RETURNING event"
        if not (row := connection.execute(update, [key]).fetchone()):
            raise NotFound(f"There is no failed message {key[:200]!r}. `proviso messages list` shows them.")
        _enqueue(connection, Event.model_validate(row["event"]))


def _insert(connection: Connection, event: Event) -> bool:
    # A reply outlasts its event, and an old message can still be edited.
    insert = """INSERT INTO chat_events (id, sender, event) SELECT %(key)s, %(sender)s, %(event)s
                WHERE NOT EXISTS (SELECT FROM replies WHERE event_id = %(key)s) ON CONFLICT DO NOTHING"""
    return bool(
        connection.execute(insert, {"key": event.key, "sender": event.sender, "event": _stored(event)}).rowcount
    )


def _stored(event: Event) -> Jsonb:
    return Jsonb(event.model_dump())


def _enqueue(connection: Connection, event: Event) -> None:
    # A queue for each product, so that a worker takes only what it has the settings for.
    enqueue(connection, EVENT_TASK, queue=event.platform, lock=event.sender, key=event.key)
