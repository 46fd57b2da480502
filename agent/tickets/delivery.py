"""One attempt to hand a ticket to the desk, without ever creating it there twice."""

from contextlib import AbstractContextManager
from datetime import datetime

from agent.audit.deliveries import delivering
from agent.domain.answers import TicketStatus
from agent.domain.chat_events import TicketNews
from agent.domain.tickets import Desk, NotTaken, Receipt, Ticket
from agent.errors import DeliveryFailed
from agent.stores.database import Connection, Database
from agent.stores.inbox import tell_asker
from agent.stores.tickets import QUEUE


def deliver(database: Database, ticket_id: str, desk: Desk) -> TicketStatus:
    """One attempt, unless the ticket is no longer queued. After a final failure the ticket is `failed`."""
    with _as_only_sender(database, ticket_id) as connection:
        if not (row := connection.execute("SELECT *, now() FROM tickets WHERE id = %s", [ticket_id]).fetchone()):
            raise DeliveryFailed("it was erased", is_final=True)
        now, ticket = row.pop("now"), Ticket(**row)
        if ticket.status != "queued":
            return ticket.status
        connection.execute("UPDATE tickets SET attempts = attempts + 1 WHERE id = %s", [ticket_id])
        try:
            with delivering(connection, ticket.trace_id, QUEUE, ticket.opened_at):
                receipt = _earlier_receipt(ticket, desk, now) or _send(connection, ticket, desk)
        except DeliveryFailed as failure:
            _record_failure(connection, ticket_id, str(failure), failure.is_final)
            raise
        return _record_receipt(connection, ticket, receipt)


def give_up(database: Database, ticket_id: str, reason: str) -> None:
    with _as_only_sender(database, ticket_id) as connection:
        _record_failure(connection, ticket_id, reason, is_final=True)


def _as_only_sender(database: Database, ticket_id: str) -> AbstractContextManager[Connection]:
    """Not a row lock, which would hold up a resolution for as long as the desk takes."""
    return database.exclusively(f"ticket {ticket_id}")


def _earlier_receipt(ticket: Ticket, desk: Desk, now: datetime) -> Receipt | None:
    if ticket.unconfirmed_since is None:
        return None
    receipt = desk.find(ticket)
    wait = desk.lag_seconds - (now - ticket.unconfirmed_since).total_seconds()
    if receipt is None and wait > 0:
        reason = ticket.last_error or "an attempt was interrupted, and the desk does not show the ticket yet"
        raise DeliveryFailed(reason, retry_after=wait)
    return receipt


def _send(connection: Connection, ticket: Ticket, desk: Desk) -> Receipt:
    # Committed first, so that it outlives a process that is killed in mid-send.
    connection.execute("UPDATE tickets SET unconfirmed_since = now() WHERE id = %s", [ticket.id])
    try:
        return desk.send(ticket)
    except NotTaken:
        restore = "UPDATE tickets SET unconfirmed_since = %s WHERE id = %s"
        connection.execute(restore, [ticket.unconfirmed_since, ticket.id])
        raise


def _record_receipt(connection: Connection, ticket: Ticket, receipt: Receipt) -> TicketStatus:
    update = """UPDATE tickets SET number = coalesce(%s, number), url = coalesce(%s, url), last_error = NULL,
                    unconfirmed_since = NULL, status = CASE status WHEN 'resolved' THEN status ELSE 'delivered' END
                WHERE id = %s RETURNING status"""
    with connection.transaction():
        if not (row := connection.execute(update, [receipt.number, receipt.url, ticket.id]).fetchone()):
            raise DeliveryFailed("it was erased while it was sent; the desk has its copy", is_final=True)
        status: TicketStatus = row["status"]
        if status == "delivered" and receipt.number not in (None, ticket.id):
            news = TicketNews(
                ticket=ticket.id, trace_id=ticket.trace_id, status="delivered", number=receipt.number, url=receipt.url
            )
            tell_asker(connection, "delivered", news)
    return status


def _record_failure(connection: Connection, ticket_id: str, reason: str, is_final: bool) -> None:
    update = "UPDATE tickets SET status = %s, last_error = %s WHERE id = %s AND status = 'queued' RETURNING trace_id"
    with connection.transaction():
        row = connection.execute(update, ["failed" if is_final else "queued", reason, ticket_id]).fetchone()
        if row and is_final:
            tell_asker(connection, "failed", TicketNews(ticket=ticket_id, trace_id=row["trace_id"], status="failed"))
