"""Hands a ticket to the desk, without ever creating it there twice."""

import logging
from contextlib import AbstractContextManager
from datetime import datetime

from agent.domain.answers import TicketStatus
from agent.domain.tickets import Desk, Receipt, Ticket
from agent.errors import DeliveryFailed, Unavailable
from agent.stores import tickets
from agent.stores.database import Connection, Database
from agent.stores.queue import Backoff, delivering

_HOUR = 3600
# The schedule that Standard Webhooks suggests: about three days in all.
RETRY_SECONDS = (5, 300, 1800, 2 * _HOUR, 5 * _HOUR, 10 * _HOUR, 14 * _HOUR, 20 * _HOUR, 24 * _HOUR)
BACKOFF = Backoff(RETRY_SECONDS, longest_seconds=24 * _HOUR, jitter=0.2)

log = logging.getLogger("proviso.tickets")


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


def attempt_ticket(database: Database, desk: Desk, ticket_id: str, earlier_attempts: int) -> None:
    """Raises if the queue is to try again."""
    try:
        log.info("%s is %s", ticket_id, deliver(database, ticket_id, desk))
        return
    except Unavailable:
        raise
    except DeliveryFailed as error:
        # A copy without its cause: the queue logs the whole chain, and a cause can hold a URL or the ticket.
        failure = DeliveryFailed(str(error), error.retry_after, error.is_final)
    except Exception as error:
        failure = DeliveryFailed(f"Proviso could not send it ({type(error).__name__})")
    if not failure.is_final and earlier_attempts < len(RETRY_SECONDS):
        log.warning("%s stays queued: %s", ticket_id, failure)
        raise failure
    log.error("%s has failed: %s. Send it again with `proviso tickets resend`.", ticket_id, failure)
    if not failure.is_final:
        with _as_only_sender(database, ticket_id) as connection:
            tickets.record_failure(connection, ticket_id, str(failure), is_final=True)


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
