"""Tickets: stored with their reply and audit record, delivered from the queue, and resolved by the desk."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Literal

from psycopg.types.json import Jsonb

from agent.domain.chat_events import TicketNews
from agent.domain.tickets import NotTaken, Receipt, Ticket
from agent.errors import DeliveryFailed, NotFound, Refusal
from agent.language.words import clean
from agent.stores.audit import chain
from agent.stores.chat import tell_asker
from agent.stores.database import Connection, Database, one
from agent.stores.queue import enqueue
from agent.telemetry.redaction import redactor

DELIVERY_TASK, QUEUE = "deliver_ticket", "tickets"
MAX_RESOLUTION_CHARACTERS = 10_000

Shelf = Literal["open", "failed", "resolved"]

# A failed one is open too.
_SHELVES = {"open": "status <> 'resolved'", "failed": "status = 'failed'", "resolved": "status = 'resolved'"}
_OWN_NAME = re.compile(r"T-\d+|[0-9a-f]{32}")


class Ambiguous(Refusal):
    """Several tickets have the name. A guess could show one person's resolution to another."""


class NotYetKnown(Refusal):
    """The number may be that of a ticket whose receipt is still to come."""


def next_ticket_id(connection: Connection) -> str:
    return f"T-{one(connection.execute('SELECT nextval(%s) AS number', ['ticket_numbers']))['number']}"


def open_ticket(connection: Connection, ticket_id: str, trace_id: str, content: dict[str, object]) -> None:
    """Call within the reply's transaction: the job then exists exactly if the ticket does."""
    insert = "INSERT INTO tickets (id, trace_id, content) VALUES (%s, %s, %s)"
    connection.execute(insert, [ticket_id, trace_id, Jsonb(redactor().within(content))])
    enqueue(connection, DELIVERY_TASK, QUEUE, ticket_id=ticket_id)


def list_tickets(database: Database) -> list[Ticket]:
    return _select(database, "true ORDER BY opened_at, id")


def tickets_on(database: Database, shelf: Shelf, limit: int, offset: int) -> list[Ticket]:
    order = "resolved_at DESC" if shelf == "resolved" else "opened_at"
    return _select(database, f"{_SHELVES[shelf]} ORDER BY {order}, id LIMIT %s OFFSET %s", limit, offset)


def count_tickets(database: Database) -> dict[str, int]:
    """By shelf."""
    counts = ", ".join(f"count(*) FILTER (WHERE {condition}) AS {shelf}" for shelf, condition in _SHELVES.items())
    with database.connection() as connection:
        return one(connection.execute(f"SELECT {counts} FROM tickets"))


def find_ticket(database: Database, ticket_id: str) -> Ticket | None:
    return next(iter(_select(database, "id = %s", ticket_id)), None)


def tickets_numbered(database: Database, number: str) -> list[Ticket]:
    return _select(database, "number = %s", number)


def ticket_called(database: Database, name: str) -> Ticket:
    """By Proviso's id, the desk's number or the trace id."""
    # In this order: a receipt that arrives in between is then seen by one of the two.
    awaiting_receipt = _select(database, "status = 'queued' AND unconfirmed_since IS NOT NULL LIMIT 1")
    named = _select(database, "%s IN (id, number, trace_id) LIMIT 2", clean(name))
    if len(named) > 1:
        raise Ambiguous("Several tickets have this id or number. Give the ticket's trace id instead.")
    if named:
        return named[0]
    if awaiting_receipt and not _OWN_NAME.fullmatch(name):
        raise NotYetKnown("No ticket has this number yet, but one is on its way. Try again, or give Proviso's id.")
    raise NotFound("There is no ticket with this id or number.")


def resend(database: Database, ticket_id: str) -> None:
    with database.transaction() as connection:
        if not _update(connection, "status = 'queued' WHERE id = %s AND status = 'failed'", ticket_id):
            raise Refusal(f"There is no failed ticket {ticket_id[:100]!r}. `proviso tickets list` shows them.")
        enqueue(connection, DELIVERY_TASK, QUEUE, ticket_id=ticket_id)


def begin_attempt(connection: Connection, ticket_id: str) -> tuple[Ticket, datetime]:
    """Counts an attempt at delivery, if the ticket is queued. Also returns the database's time."""
    count = "UPDATE tickets SET attempts = attempts + (status = 'queued')::integer WHERE id = %s RETURNING *, now()"
    if not (row := connection.execute(count, [ticket_id]).fetchone()):
        raise DeliveryFailed("it was erased", is_final=True)
    now = row.pop("now")
    return Ticket(**row), now


@contextmanager
def unconfirmed(connection: Connection, ticket: Ticket) -> Iterator[None]:
    """Notes that the desk may have the ticket: beforehand, so that it outlives a process killed in mid-send."""
    _update(connection, "unconfirmed_since = now() WHERE id = %s", ticket.id)
    try:
        yield
    except NotTaken:
        _update(connection, "unconfirmed_since = %s WHERE id = %s", ticket.unconfirmed_since, ticket.id)
        raise


def record_receipt(connection: Connection, ticket_id: str, receipt: Receipt) -> Ticket:
    change = """number = coalesce(%s, number), url = coalesce(%s, url), last_error = NULL, unconfirmed_since = NULL,
                status = CASE status WHEN 'resolved' THEN status ELSE 'delivered' END WHERE id = %s"""
    with connection.transaction():
        if not (ticket := _update(connection, change, receipt.number, receipt.url, ticket_id)):
            raise DeliveryFailed("it was erased while it was sent; the desk has its copy", is_final=True)
        if ticket.status == "delivered" and receipt.number not in (None, ticket_id):
            tell_asker(connection, "delivered", _news(ticket))
    return ticket


def record_failure(connection: Connection, ticket_id: str, reason: str, is_final: bool) -> None:
    change = "status = %s, last_error = %s WHERE id = %s AND status = 'queued'"
    with connection.transaction():
        if (ticket := _update(connection, change, "failed" if is_final else "queued", reason, ticket_id)) and is_final:
            tell_asker(connection, "failed", _news(ticket))


def readable(resolution: str) -> str:
    """Without control characters, but with its lines."""
    return "\n".join(map(clean, resolution.splitlines())).strip()


def resolve(database: Database, ticket: Ticket, message_id: str, text: str, receipt: Receipt | None = None) -> bool:
    """Stores and audits the desk's answer and passes it on to the asker, all or nothing.

    False if the desk has sent this message before. `receipt` stands in for one that never arrived.
    """
    message, receipt = hashlib.sha256(message_id.encode()).hexdigest(), receipt or Receipt()
    insert = "INSERT INTO ticket_resolutions (ticket, message) VALUES (%s, %s) ON CONFLICT DO NOTHING"
    update = """UPDATE tickets SET status = 'resolved', resolution = %s, resolved_at = now(), last_error = NULL,
                    number = coalesce(number, %s), url = coalesce(url, %s) WHERE id = %s RETURNING *"""
    with database.transaction() as connection:
        # Before any row, as when a question is recorded.
        chain.lock_chain(connection)
        if not connection.execute(insert, [ticket.id, message]).rowcount:
            return False
        ticket = Ticket(**one(connection.execute(update, [text, receipt.number, receipt.url, ticket.id])))
        asker = {"email": ticket.content["asker"]["email"]}
        about = {"ticket": ticket.id, "number": ticket.number, "answer": ticket.trace_id}
        chain.append_event(connection, "resolution", {**about, "asker": asker, "resolution": text})
        tell_asker(connection, f"resolved:{message}", _news(ticket))
    return True


def _select(database: Database, condition: str, *values: object) -> list[Ticket]:
    with database.connection() as connection:
        return [Ticket(**row) for row in connection.execute(f"SELECT * FROM tickets WHERE {condition}", values)]


def _update(connection: Connection, change: str, *values: object) -> Ticket | None:
    row = connection.execute(f"UPDATE tickets SET {change} RETURNING *", values).fetchone()
    return Ticket(**row) if row else None


def _news(ticket: Ticket) -> TicketNews:
    return TicketNews.model_validate(vars(ticket) | {"ticket": ticket.id, "resolution": ticket.resolution or ""})
