"""Commands on tickets and chat messages."""

import typer

from connectors.cli.options import group

app = typer.Typer()
tickets_app = group(app, "tickets", "Tickets for the service desk.")
messages_app = group(app, "messages", "Chat messages that got no reply.")


@tickets_app.command("list")
def list_tickets() -> None:
    """Show every ticket and where it is."""
    from connectors.cli import records

    records.list_tickets()


@tickets_app.command()
def resend(ticket_id: str) -> None:
    """Queue a failed ticket again."""
    from connectors.cli import records

    records.resend_ticket(ticket_id)


@messages_app.command("list")
def list_messages() -> None:
    """Show the messages that Proviso has given up on, and why."""
    from connectors.cli import records

    records.list_failed_messages()


@messages_app.command("resend")
def resend_message(message_id: str) -> None:
    """Queue a failed message again."""
    from connectors.cli import records

    records.resend_message(message_id)
