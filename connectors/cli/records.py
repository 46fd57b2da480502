"""`proviso tickets` and `proviso messages`."""

import textwrap

from agent.language.words import clean
from agent.stores import inbox, tickets
from connectors.cli.stores import open_database


def list_tickets() -> None:
    with open_database() as database:
        found = tickets.list_tickets(database)
    for ticket in found:
        asker = ticket.content["asker"]["email"] or "anonymous"
        error = f" ({ticket.last_error})" if ticket.last_error else ""
        number = f" as {ticket.number}" if ticket.number else ""
        print(f"{ticket.id}  {ticket.status}{number}{error}  {ticket.opened_at:%Y-%m-%d %H:%M}  {asker}")
        print(f"    {ticket.trace_id}  {textwrap.shorten(ticket.content['question'], 200)}")
    if not found:
        print("There are no tickets.")


def resend_ticket(ticket_id: str) -> None:
    with open_database() as database:
        tickets.resend(database, clean(ticket_id))
    print(f"{ticket_id} is queued again; `proviso serve` or `proviso worker` delivers it.")


def list_failed_messages() -> None:
    with open_database() as database:
        found = inbox.failed_events(database)
    for event in found:
        print(f"{clean(event.id)}  {event.received_at:%Y-%m-%d %H:%M}  {clean(event.sender)}  {event.last_error}")
    if not found:
        print("No chat message has failed.")


def resend_message(key: str) -> None:
    with open_database() as database:
        inbox.retry_event(database, clean(key))
    print("It is queued again; `proviso serve` deals with it.")
