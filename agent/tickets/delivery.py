"""One attempt to hand a ticket to the desk, without ever creating it there twice."""

from contextlib import AbstractContextManager
from datetime import datetime

from agent.domain.answers import TicketStatus
from agent.domain.tickets import Desk, Receipt, Ticket
from agent.errors import DeliveryFailed
from agent.stores import tickets
from agent.stores.database import Connection, Database
from agent.stores.queue import delivering


def deliver(database: Database, ticket_id: str, desk: Desk) -> TicketStatus:
    """One attempt, unless the ticket is no longer queued. After a final failure the ticket is `failed`."""
    with _as_only_sender(database, ticket_id) as connection:
        ticket, now = tickets.begin_attempt(connection, ticket_id)
        if ticket.status != "queued":
            return ticket.status
        try:
            with delivering(connection, ticket.trace_id, tickets.QUEUE, ticket.opened_at):
                if not (receipt := _earlier_receipt(ticket, desk, now)):
                    with tickets.unconfirmed(connection, ticket):
                        receipt = desk.send(ticket)
        except DeliveryFailed as failure:
            tickets.record_failure(connection, ticket_id, str(failure), failure.is_final)
            raise
        return tickets.record_receipt(connection, ticket_id, receipt).status


def give_up(database: Database, ticket_id: str, reason: str) -> None:
    with _as_only_sender(database, ticket_id) as connection:
        tickets.record_failure(connection, ticket_id, reason, is_final=True)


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
