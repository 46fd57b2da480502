"""`proviso tickets` and `proviso messages`."""

import textwrap

from typer import Typer

from agent.language.words import clean
from agent.stores.chat import failed_events, retry_event
from agent.stores.tickets import list_tickets, resend
from connectors.cli.home import open_database

tickets, messages = Typer(), Typer()


@tickets.command("list")
def show_tickets() -> None:
    """Show every ticket and where it is."""
    with open_database() as database:
        found = list_tickets(database)
    for ticket in found:
        asker = ticket.content["asker"]["email"] or "anonymous"
        error = f" ({ticket.last_error})" if ticket.last_error else ""
        number = f" as {ticket.number}" if ticket.number else ""
        print(f"{ticket.id}  {ticket.status}{number}{error}  {ticket.opened_at:%Y-%m-%d %H:%M}  {asker}")
        print(f"    {ticket.trace_id}  {textwrap.shorten(ticket.content['question'], 200)}")
    if not found:
        print("There are no tickets.")


@tickets.command("resend")
def resend_ticket(ticket_id: str) -> None:
    """Queue a failed ticket again."""
    with open_database() as database:
        resend(database, clean(ticket_id))
    print(f"{ticket_id} is queued again; `proviso serve` or `proviso worker` delivers it.")


@messages.command("list")
def show_messages() -> None:
    """Show the messages that Proviso has given up on, and why."""
    with open_database() as database:
        found = failed_events(database)
    for event in found:
        print(f"{clean(event.id)}  {event.received_at:%Y-%m-%d %H:%M}  {clean(event.sender)}  {event.last_error}")
    if not found:
        print("No chat message has failed.")


@messages.command("resend")
def resend_message(message_id: str) -> None:
    """Queue a failed message again."""
    with open_database() as database:
        retry_event(database, clean(message_id))
    print("It is queued again; `proviso serve` deals with it.")
