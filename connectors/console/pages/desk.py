"""Desk: tickets, replies, and what could not be delivered."""

import secrets

from fastapi import APIRouter, Response, status

from agent.console import desk
from agent.errors import Refusal
from agent.stores.inbox import failed_events
from agent.tickets.resolution import MAX_RESOLUTION_CHARACTERS
from connectors.console.fields import Field, PageNumber, Prose, Word
from connectors.console.problems import status_of
from connectors.console.rendering import redirect
from connectors.console.visits import Visit, Visiting

router = APIRouter()


@router.get("")
def tickets(visit: Visiting, shelf: desk.Shelf = "open", page: PageNumber = 1, done: Word = "") -> Response:
    counts = desk.count_tickets(visit.database)
    return visit.page(
        "desk",
        shelf=shelf,
        counts=counts,
        tickets=desk.tickets_on(visit.database, shelf, page),
        messages=failed_events(visit.database),
        page=page,
        has_more=counts[shelf] > page * desk.PAGE_SIZE,
        done=done,
    )


@router.get("/ticket")
def ticket(visit: Visiting, id: Word = "", done: Word = "") -> Response:
    return _ticket(visit, id, done=done)


@router.post("/reply")
def reply(visit: Visiting, id: Field = "", form_id: Field = "", text: Prose = "") -> Response:
    try:
        desk.reply(visit.database, id, text, form_id, visit.person)
    except Refusal as refusal:
        return _ticket(visit, id, status_of(refusal), problem=str(refusal), text=text)
    return redirect("desk/ticket", id=id, done="replied")


@router.post("/resend-ticket")
def resend_ticket(visit: Visiting, id: Field = "") -> Response:
    desk.resend_ticket(visit.database, id, visit.person)
    return redirect("desk", shelf="failed", done="resent")


@router.post("/resend-message")
def resend_message(visit: Visiting, id: Field = "") -> Response:
    desk.resend_message(visit.database, id, visit.person)
    return redirect("desk", shelf="failed", done="resent")


def _ticket(visit: Visit, ticket_id: str, code: int = status.HTTP_200_OK, **more: str) -> Response:
    opened = desk.open_ticket(visit.runtime, ticket_id, visit.person)
    values = {"done": "", "problem": "", "text": "", "form_id": secrets.token_hex(16)} | more
    return visit.page("ticket", code, opened=opened, longest=MAX_RESOLUTION_CHARACTERS, **values)
