"""Desk: tickets, replies, and what could not be delivered."""

import secrets

from fastapi import APIRouter, Response

from agent.domain.tickets import Ticket, TicketContent
from agent.errors import NotFound, Refusal
from agent.stores import tickets
from agent.stores.browsing import may_read_ticket
from agent.stores.chat import event_answered_by, failed_events, retry_event
from agent.stores.tickets import MAX_RESOLUTION_CHARACTERS
from connectors.console.rendering import redirect
from connectors.console.visits import Field, PageNumber, Prose, Visit, Visiting, Word

_PAGE_SIZE = 50

router = APIRouter()


@router.get("")
def shelves(visit: Visiting, shelf: tickets.Shelf = "open", page: PageNumber = 1, done: Word = "") -> Response:
    counts, messages = tickets.count_tickets(visit.database), failed_events(visit.database)
    found = tickets.tickets_on(visit.database, shelf, _PAGE_SIZE, offset=(page - 1) * _PAGE_SIZE)
    paging = {"shelf": shelf, "page": page, "has_more": counts[shelf] > page * _PAGE_SIZE}
    return visit.page("desk", counts=counts, tickets=found, messages=messages, done=done, **paging)


@router.get("/ticket")
def ticket(visit: Visiting, id: Word = "", done: Word = "") -> Response:
    return _ticket_page(visit, id, done=done)


@router.post("/reply")
def reply(visit: Visiting, id: Field = "", form_id: Field = "", text: Prose = "") -> Response:
    """A form that is sent twice gives one reply."""
    try:
        if not (resolution := tickets.readable(text)):
            raise Refusal("The reply is empty.")
        if len(resolution) > MAX_RESOLUTION_CHARACTERS:
            raise Refusal(f"The reply has {len(resolution):,} characters; the limit is {MAX_RESOLUTION_CHARACTERS:,}.")
        ticket = _existing(visit, id)
        if tickets.resolve(visit.database, ticket, f"console {form_id} {resolution}", resolution):
            visit.audit("desk_reply", f"ticket {ticket.id}", about=ticket.trace_id)
    except Refusal as refusal:
        return _ticket_page(visit, id, refusal, text=text)
    return redirect("desk/ticket", id=id, done="replied")


@router.post("/resend-ticket")
def resend_ticket(visit: Visiting, id: Field = "") -> Response:
    tickets.resend(visit.database, id)
    visit.audit("resent", f"ticket {id}")
    return redirect("desk", shelf="failed", done="resent")


@router.post("/resend-message")
def resend_message(visit: Visiting, id: Field = "") -> Response:
    retry_event(visit.database, id)
    visit.audit("resent", f"message {id}")
    return redirect("desk", shelf="failed", done="resent")


def _ticket_page(visit: Visit, id: str, refusal: Refusal | None = None, done: str = "", text: str = "") -> Response:
    ticket = _existing(visit, id)
    content = TicketContent.model_validate(ticket.content)
    with visit.snapshot() as snapshot:
        is_withheld = not may_read_ticket(snapshot, ticket, visit.runtime.settings.desk_groups)
    with visit.database.connection() as connection:
        has_thread = event_answered_by(connection, ticket.trace_id) is not None
    shown = {"content": content.bare() if is_withheld else content, "is_withheld": is_withheld}
    form = {"form_id": secrets.token_hex(16), "text": text, "longest": MAX_RESOLUTION_CHARACTERS, "done": done}
    return visit.page("ticket", refusal, ticket=ticket, has_thread=has_thread, **shown, **form)


def _existing(visit: Visit, ticket_id: str) -> Ticket:
    if (ticket := tickets.find_ticket(visit.database, ticket_id)) is None:
        raise NotFound("There is no such ticket.")
    return ticket
