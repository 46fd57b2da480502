"""`proviso audit`, `proviso tickets` and `proviso worker`."""

import json
import logging
import sys
import textwrap
from contextlib import closing

from agent.audit import chain
from agent.errors import Refusal
from agent.language.words import clean
from agent.stores.database import Database
from agent.tickets import store as tickets
from connectors.cli.stores import load_settings
from connectors.tickets.webhook import TicketWebhook
from connectors.tickets.worker import log, run_worker


def show_audit(trace_id: str) -> int:
    with closing(Database(load_settings())) as database, database.connection() as connection:
        record = chain.read(connection, clean(trace_id))
    print(json.dumps(record, ensure_ascii=False, indent=2))
    if not record["intact"]:
        print("This record does not match its hashes: it was changed after it was written.", file=sys.stderr)
    return 0 if record["intact"] else 1


def list_tickets() -> None:
    with closing(Database(load_settings())) as database:
        found = tickets.list_tickets(database)
    for ticket in found:
        asker = ticket.content["asker"]["email"] or "anonymous"
        error = f" ({ticket.last_error})" if ticket.last_error else ""
        print(f"{ticket.id}  {ticket.status}{error}  {ticket.opened_at:%Y-%m-%d %H:%M}  {asker}  {ticket.trace_id}")
        print(f"    {textwrap.shorten(ticket.content['question'], 200)}")
    if not found:
        print("There are no tickets.")


def resend_ticket(ticket_id: str) -> None:
    with closing(Database(load_settings())) as database:
        tickets.resend(database, clean(ticket_id))
    print(f"{ticket_id} is queued again; `proviso worker` delivers it.")


def work(once: bool) -> None:
    settings = load_settings()
    webhook = TicketWebhook.configured(settings)
    if webhook is None:
        raise Refusal(
            "Set PROVISO_TICKET_WEBHOOK_URL and PROVISO_TICKET_WEBHOOK_SECRET; until then tickets stay queued."
        )
    logging.basicConfig(format="%(asctime)s %(message)s")
    log.setLevel(logging.INFO)
    with closing(Database(settings)) as database:
        run_worker(database, webhook, once)
