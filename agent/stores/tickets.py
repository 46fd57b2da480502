"""Tickets: stored with their reply and audit record, then delivered from the queue."""

from psycopg.types.json import Jsonb

from agent.domain.tickets import Ticket
from agent.errors import Refusal
from agent.stores.database import Connection, Database, one
from agent.stores.queue import enqueue
from agent.telemetry.redaction import redactor

DELIVERY_TASK = "deliver_ticket"
QUEUE = "tickets"


def next_ticket_id(connection: Connection) -> str:
    return f"T-{one(connection.execute('SELECT nextval(%s) AS number', ['ticket_numbers']))['number']}"


def open_ticket(connection: Connection, ticket_id: str, trace_id: str, content: dict[str, object]) -> None:
    """Call within the reply's transaction: the job then exists exactly if the ticket does."""
    insert = "INSERT INTO tickets (id, trace_id, content) VALUES (%s, %s, %s)"
    connection.execute(insert, [ticket_id, trace_id, Jsonb(redactor().within(content))])
    _enqueue(connection, ticket_id)


def list_tickets(database: Database) -> list[Ticket]:
    with database.connection() as connection:
        return [Ticket(**row) for row in connection.execute("SELECT * FROM tickets ORDER BY opened_at, id")]


def find_ticket(database: Database, ticket_id: str) -> Ticket | None:
    with database.connection() as connection:
        row = connection.execute("SELECT * FROM tickets WHERE id = %s", [ticket_id]).fetchone()
    return Ticket(**row) if row else None


def resend(database: Database, ticket_id: str) -> None:
    with database.transaction() as connection:
        update = "UPDATE tickets SET status = 'queued' WHERE id = %s AND status = 'failed'"
        if not connection.execute(update, [ticket_id]).rowcount:
            raise Refusal(f"There is no failed ticket {ticket_id[:100]!r}. `proviso tickets list` shows them.")
        _enqueue(connection, ticket_id)


def _enqueue(connection: Connection, ticket_id: str) -> None:
    enqueue(connection, DELIVERY_TASK, QUEUE, ticket_id=ticket_id)
