"""Tickets: stored with their reply and audit record, then delivered from the queue."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from psycopg.types.json import Jsonb

from agent.answers import TicketStatus
from agent.errors import DeliveryFailed, Refusal
from agent.queue import enqueue
from agent.stores.database import Connection, Database, one

DELIVERY_TASK = "deliver_ticket"
QUEUE = "tickets"


@dataclass(frozen=True)
class Ticket:
    id: str
    trace_id: str
    opened_at: datetime
    content: dict[str, Any]
    status: TicketStatus
    attempts: int
    last_error: str | None
    # The desk's own number for it, and its page there.
    number: str | None
    url: str | None
    resolution: str | None
    resolved_at: datetime | None


def next_ticket_id(connection: Connection) -> str:
    return f"T-{one(connection.execute('SELECT nextval(%s) AS number', ['ticket_numbers']))['number']}"


def open_ticket(connection: Connection, ticket_id: str, trace_id: str, content: dict[str, object]) -> None:
    """Call within the reply's transaction: the job then exists exactly if the ticket does."""
    insert = "INSERT INTO tickets (id, trace_id, content) VALUES (%s, %s, %s)"
    connection.execute(insert, [ticket_id, trace_id, Jsonb(content)])
    _enqueue(connection, ticket_id)


def list_tickets(database: Database) -> list[Ticket]:
    with database.connection() as connection:
        return [Ticket(**row) for row in connection.execute("SELECT * FROM tickets ORDER BY opened_at, id")]


def find_ticket(database: Database, ticket_id: str) -> Ticket | None:
    with database.connection() as connection:
        row = connection.execute("SELECT * FROM tickets WHERE id = %s", [ticket_id]).fetchone()
    return Ticket(**row) if row else None


def deliver(database: Database, ticket_id: str, send: Callable[[Ticket], None]) -> None:
    """One attempt, unless the ticket is no longer queued. The row lock keeps two senders from both sending it."""
    failure = None
    with database.transaction() as connection:
        ticket = Ticket(**one(connection.execute("SELECT * FROM tickets WHERE id = %s FOR UPDATE", [ticket_id])))
        if ticket.status != "queued":
            return
        try:
            send(ticket)
        except DeliveryFailed as error:
            failure = error
        connection.execute(
            "UPDATE tickets SET status = %s, attempts = attempts + 1, last_error = %s WHERE id = %s",
            ["delivered" if failure is None else "queued", failure and str(failure), ticket_id],
        )
    if failure:
        raise failure


def give_up(database: Database, ticket_id: str) -> None:
    with database.connection() as connection:
        connection.execute("UPDATE tickets SET status = 'failed' WHERE id = %s AND status = 'queued'", [ticket_id])


def resend(database: Database, ticket_id: str) -> None:
    with database.transaction() as connection:
        update = "UPDATE tickets SET status = 'queued' WHERE id = %s AND status = 'failed'"
        if not connection.execute(update, [ticket_id]).rowcount:
            raise Refusal(f"There is no failed ticket {ticket_id[:100]!r}. `proviso tickets list` shows them.")
        _enqueue(connection, ticket_id)


def _enqueue(connection: Connection, ticket_id: str) -> None:
    enqueue(connection, DELIVERY_TASK, QUEUE, ticket_id=ticket_id)
