"""The desk's answer to a ticket: stored, audited and passed on to the asker, all or nothing."""

import hashlib
import re

from agent.domain.chat_events import TicketNews
from agent.domain.tickets import Receipt, Ticket
from agent.errors import NotFound, Refusal
from agent.language.words import clean
from agent.stores.audit import chain
from agent.stores.database import Database, one
from agent.stores.inbox import tell_asker

MAX_RESOLUTION_CHARACTERS = 10_000

_OWN_NAME = re.compile(r"T-\d+|[0-9a-f]{32}")


class Ambiguous(Refusal):
    """A guess could show one person's resolution to another."""


class NotYetKnown(Refusal):
    """The number may be that of a ticket whose receipt is still to come."""


def ticket_called(database: Database, name: str) -> Ticket:
    """By Proviso's id, the desk's number or the trace id."""
    with database.connection() as connection:
        # In this order: a receipt that arrives in between is then seen by one of the two.
        unconfirmed = "SELECT FROM tickets WHERE status = 'queued' AND unconfirmed_since IS NOT NULL LIMIT 1"
        awaits_receipt = connection.execute(unconfirmed).rowcount
        named = "SELECT * FROM tickets WHERE id = %(name)s OR number = %(name)s OR trace_id = %(name)s LIMIT 2"
        rows = connection.execute(named, {"name": clean(name)}).fetchall()
    if len(rows) > 1:
        raise Ambiguous("Several tickets have this id or number. Give the ticket's trace id instead.")
    if rows:
        return Ticket(**rows[0])
    if awaits_receipt and not _OWN_NAME.fullmatch(name):
        raise NotYetKnown("No ticket has this number yet, but one is on its way. Try again, or give Proviso's id.")
    raise NotFound("There is no ticket with this id or number.")


def readable(resolution: str) -> str:
    """Without control characters, but with its lines."""
    return "\n".join(map(clean, resolution.splitlines())).strip()


def resolve(
    database: Database, ticket: Ticket, message_id: str, resolution: str, receipt: Receipt | None = None
) -> bool:
    """False if the desk has sent this message before. `receipt` stands in for one that never arrived."""
    message, receipt = hashlib.sha256(message_id.encode()).hexdigest(), receipt or Receipt()
    with database.transaction() as connection:
        # Before any row, as when a question is recorded.
        chain.lock_chain(connection)
        insert = "INSERT INTO ticket_resolutions (ticket, message) VALUES (%s, %s) ON CONFLICT DO NOTHING"
        if not connection.execute(insert, [ticket.id, message]).rowcount:
            return False
        update = """UPDATE tickets SET status = 'resolved', resolution = %s, resolved_at = now(), last_error = NULL,
                        number = coalesce(number, %s), url = coalesce(url, %s)
                    WHERE id = %s RETURNING number, url"""
        at_desk = one(connection.execute(update, [resolution, receipt.number, receipt.url, ticket.id]))
        content = {
            "ticket": ticket.id,
            "number": at_desk["number"],
            "answer": ticket.trace_id,
            "asker": {"email": ticket.content["asker"]["email"]},
            "resolution": resolution,
        }
        chain.append_event(connection, "resolution", content)
        news = TicketNews(
            ticket=ticket.id, trace_id=ticket.trace_id, status="resolved", resolution=resolution, **at_desk
        )
        tell_asker(connection, f"resolved:{message}", news)
    return True
