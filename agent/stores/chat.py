"""Chat in Postgres: the events that came in, each stored and queued in one transaction, and what was posted to whom.

Posts are recorded so that a second attempt repeats nothing, and a reply or a click finds its answer.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from psycopg.types.json import Jsonb
from pydantic import BaseModel

from agent.domain.answers import Answer
from agent.domain.chat_events import ChatAddress, Event, TicketNews, TooFast
from agent.domain.memory import KEPT_FOR
from agent.errors import NotFound, Unavailable
from agent.stores.database import Connection, Database
from agent.stores.queue import enqueue_all, waiting
from agent.stores.rates import count_messages
from agent.telemetry.redaction import redactor

EVENT_TASK = "handle_chat_event"
# For each chat product. A message behind more would wait for longer than anyone does for an answer.
MOST_QUEUED = 1000

EventStatus = Literal["queued", "done", "failed"]


class StoredEvent(BaseModel):
    id: str
    sender: str
    event: Event
    status: EventStatus
    received_at: datetime
    last_error: str | None


def admit(connection: Connection, events: Sequence[Event], messages_per_minute: int) -> None:
    """Call in a transaction. Repeated events are dropped. Raises Unavailable if the others do not all fit."""
    new = _insert(connection, events)
    counts = Counter(count_messages(connection, (event.sender for event in new)))
    counts.subtract(event.sender for event in new)
    queued = []
    for event in new:
        counts[event.sender] += 1
        excess = counts[event.sender] - messages_per_minute
        if excess > 0:
            # One notice a minute: a flood must not become a flood of notices.
            update_event(connection, event.model_copy(update={"body": TooFast()}), "done" if excess > 1 else "queued")
        if excess <= 1:
            queued.append(event)
    for platform, more in Counter(event.platform for event in queued).items():
        if waiting(connection, platform) + more > MOST_QUEUED:
            raise Unavailable(f"{MOST_QUEUED:,} messages are waiting for an answer. Add replicas or workers.")
    _enqueue(connection, queued)


def tell_asker(connection: Connection, news_id: str, news: TicketNews) -> None:
    """Call in the transaction that changes the ticket. Does nothing if it was not opened in a chat."""
    if asked := event_answered_by(connection, news.trace_id):
        event = asked.event.model_copy(update={"id": f"{news.ticket}:{news_id}", "body": news})
        _enqueue(connection, _insert(connection, [event]))


def event_answered_by(connection: Connection, trace_id: str) -> StoredEvent | None:
    return next(_select(connection, "id = (SELECT event_id FROM replies WHERE trace_id = %s)", trace_id), None)


def stored_event(connection: Connection, key: str) -> StoredEvent | None:
    return next(_select(connection, "id = %s", key), None)


def failed_events(database: Database) -> list[StoredEvent]:
    with database.connection() as connection:
        return list(_select(connection, "status = 'failed' ORDER BY received_at"))


def update_event(connection: Connection, event: Event, status: EventStatus, error: str | None = None) -> None:
    """Stores the event with its new status. Once done it is redacted, since it is kept for as long as its ticket."""
    body = redactor().within(event.body.model_dump()) if status == "done" else event.body.model_dump()
    update = "UPDATE chat_events SET event = %s, status = %s, last_error = %s WHERE id = %s"
    connection.execute(update, [Jsonb(event.model_dump() | {"body": body}), status, error, event.key])


def retry_event(database: Database, key: str) -> None:
    with database.transaction() as connection:
        update = "UPDATE chat_events SET status = 'queued' WHERE id = %s AND status = 'failed' RETURNING event"
        if not (row := connection.execute(update, [key]).fetchone()):
            raise NotFound(f"There is no failed message {key[:200]!r}. `proviso messages list` shows them.")
        _enqueue(connection, [Event.model_validate(row["event"])])


class PostLink(NamedTuple):
    """Ties a private post to its answer."""

    trace_id: str | None = None
    conversation: str | None = None
    # The event in whose room the answer can be shared.
    origin: str | None = None


class PostedAnswer(NamedTuple):
    answer: Answer
    asker: str
    link: PostLink
    address: ChatAddress
    message: str


class Posts:
    """What was posted to one event's sender."""

    def __init__(self, connection: Connection, event: Event) -> None:
        self.connection, self.event = connection, event
        self._place = f"{event.platform} {event.setting} {event.address.place} "
        # A thread, or the one that the message may start. What was typed in private is never part of a room's.
        self.conversation = f"{self._place}{event.address.thread or event.message or event.id}"

    def record(self, purpose: str, part: int, at: ChatAddress, message: str, link: PostLink) -> None:
        self.connection.execute(
            """INSERT INTO chat_posts (purpose, part, sender, place, thread, message, trace_id, conversation, origin)
               VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s)""",
            [purpose, part, self.event.sender, at.place, at.thread, message, *link],
        )

    def parts_sent(self, purpose: str) -> set[int]:
        rows = self.connection.execute("SELECT part FROM chat_posts WHERE purpose = %s", [purpose])
        return {row["part"] for row in rows}

    def answer(self, trace_id: str) -> PostedAnswer | None:
        """None if it went to someone else."""
        row = self.connection.execute(
            """SELECT p.*, r.answer, r.asker FROM chat_posts p JOIN replies r USING (trace_id)
               WHERE trace_id = %s AND sender = %s ORDER BY part LIMIT 1""",
            [trace_id, self.event.sender],
        ).fetchone()
        if row is None:
            return None
        link, address = PostLink(trace_id, row["conversation"], row["origin"]), ChatAddress(**row)
        return PostedAnswer(Answer.model_validate(row["answer"]), row["asker"], link, address, row["message"])

    def followed(self, asker: str | None) -> str | None:
        """The answer that the message goes on from, where its thread has no memory of its own yet."""
        event, conversation = self.event, self.conversation
        if event.address.thread:
            test = "conversation = %(conversation)s OR (place = %(place)s AND message = %(thread)s)"
        else:
            test = "starts_with(conversation, %(prefix)s)" if event.setting != "private" else "p.thread = ''"
        own = {"sender": event.sender, "asker": asker, "conversation": conversation, "prefix": self._place}
        row = self.connection.execute(
            f"""SELECT trace_id, conversation FROM chat_posts p JOIN replies r USING (trace_id)
                WHERE sender = %(sender)s AND asker = %(asker)s AND posted_at > now() - %(age)s AND ({test})
                ORDER BY conversation = %(conversation)s DESC, posted_at DESC LIMIT 1""",
            {**own, **event.address.model_dump(), "age": KEPT_FOR},
        ).fetchone()
        return row["trace_id"] if row and row["conversation"] != conversation else None


def forget_old_messages(connection: Connection) -> None:
    """What led to a ticket stays, since its resolution must find the way back."""
    connection.execute(
        """DELETE FROM chat_posts p WHERE posted_at < now() - %s
           AND NOT EXISTS (SELECT FROM tickets WHERE trace_id = p.trace_id)""",
        [KEPT_FOR],
    )
    connection.execute(
        """DELETE FROM chat_events e WHERE status = 'done' AND received_at < now() - %s
           AND NOT EXISTS (SELECT FROM replies JOIN tickets USING (trace_id) WHERE event_id = e.id)""",
        [KEPT_FOR],
    )


def _select(connection: Connection, condition: str, *values: object) -> Iterator[StoredEvent]:
    return map(StoredEvent.model_validate, connection.execute(f"SELECT * FROM chat_events WHERE {condition}", values))


def _insert(connection: Connection, events: Sequence[Event]) -> list[Event]:
    """Returns those that are new, in their order."""
    first: dict[str, Event] = {}
    for event in events:
        first.setdefault(event.key, event)
    # A reply outlasts its event, and an old message can still be edited.
    # In order, so that two replicas with the same events cannot wait for each other.
    inserted = connection.execute(
        """INSERT INTO chat_events (id, sender, event)
           SELECT * FROM unnest(%s::text[], %s::text[], %s::jsonb[]) given (id, sender, event)
           WHERE NOT EXISTS (SELECT FROM replies WHERE event_id = given.id) ORDER BY 1
           ON CONFLICT DO NOTHING RETURNING id""",
        [list(first), [e.sender for e in first.values()], [Jsonb(e.model_dump()) for e in first.values()]],
    )
    new = {row["id"] for row in inserted}
    return [event for key, event in first.items() if key in new]


def _enqueue(connection: Connection, events: Sequence[Event]) -> None:
    # A queue for each product, so that a worker takes only what it has the settings for.
    if events:
        enqueue_all(connection, EVENT_TASK, [(event.platform, event.sender, {"key": event.key}) for event in events])
