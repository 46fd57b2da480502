"""Chat events in Postgres: each is stored and queued in one transaction."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from psycopg.types.json import Jsonb

from agent.domain.chat_events import Event, TicketNews, TooFast
from agent.errors import NotFound, Unavailable
from agent.stores.database import Connection, Database
from agent.stores.queue import enqueue_all, waiting
from agent.stores.rates import count_messages

EVENT_TASK = "handle_chat_event"
# For each chat product. A message behind more would wait for longer than anyone does for an answer.
MOST_QUEUED = 1000


@dataclass(frozen=True)
class FailedEvent:
    id: str
    sender: str
    received_at: datetime
    last_error: str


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
            connection.execute(
                "UPDATE chat_events SET event = %s, status = %s WHERE id = %s",
                [_stored(event.model_copy(update={"body": TooFast()})), "done" if excess > 1 else "queued", event.key],
            )
        if excess <= 1:
            queued.append(event)
    for platform, more in Counter(event.platform for event in queued).items():
        if waiting(connection, platform) + more > MOST_QUEUED:
            raise Unavailable(f"{MOST_QUEUED:,} messages are waiting for an answer. Add replicas or workers.")
    _enqueue(connection, queued)


def tell_asker(connection: Connection, news_id: str, news: TicketNews) -> None:
    """Call in the transaction that changes the ticket. Does nothing if it was not opened in a chat."""
    if asked := _answered_event(connection, news.trace_id):
        event = asked.model_copy(update={"id": f"{news.ticket}:{news_id}", "body": news})
        _enqueue(connection, _insert(connection, [event]))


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
        _enqueue(connection, [Event.model_validate(row["event"])])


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
        [list(first), [event.sender for event in first.values()], list(map(_stored, first.values()))],
    )
    new = {row["id"] for row in inserted}
    return [event for key, event in first.items() if key in new]


def _stored(event: Event) -> Jsonb:
    return Jsonb(event.model_dump())


def _enqueue(connection: Connection, events: Sequence[Event]) -> None:
    # A queue for each product, so that a worker takes only what it has the settings for.
    if events:
        enqueue_all(connection, EVENT_TASK, [(event.platform, event.sender, {"key": event.key}) for event in events])
