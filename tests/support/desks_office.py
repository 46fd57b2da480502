"""A site connected to a fake desk, with tickets that are opened directly, so that no model is needed."""

import secrets

from psycopg.types.json import Jsonb

from agent.domain.chat_events import Event
from agent.domain.tickets import TicketContent
from agent.stores import tickets as store
from agent.stores.audit import chain
from agent.tickets.delivery import deliver
from connectors.server.wiring import Wiring
from connectors.server.worker import Worker
from connectors.tickets.desks import configured_desk
from tests.support.serving import hurry

ASKER = "ann@example.org"
QUESTION = 'Wer hat den Mond "gekauft"?'


def content(email=ASKER, **changes):
    whole = {
        "question": QUESTION,
        "language": "de",
        "asker": {"email": email, "name": "Ann Abt", "roles": [{"key": "role.clerk", "name": "Clerk"}]},
        "reason": "conflict",
        "conversation": [{"by": "asker", "text": "May I lend maps?"}, {"by": "proviso", "text": None}],
        "understood": {
            "entities": [{"key": "act.lend", "name": "Lend rare books", "type": "Action"}],
            "settled": [{"key": "cond.deposit", "name": "Deposit", "holds": False}],
        },
        "passages": [
            {"document": "docs/rules.md", "title": "Rules", "section": "Loans", "quote": "No loans.", "url": None}
        ],
        "teams": [{"key": "team.porters", "name": "Porters"}],
    }
    return TicketContent.model_validate(whole | changes).model_dump()


class Office:
    def __init__(self, site, fake):
        self.site, self.fake, self.database = site, fake, site.runtime.database

    def open(self, **changes):
        """As if from a question in Slack."""
        trace_id = secrets.token_hex(16)
        said = {"kind": "said", "text": QUESTION}
        event = Event(id=trace_id, platform="slack", account="U1", address={}, setting="private", body=said)
        with self.database.transaction() as connection:
            chain.append(connection, trace_id, "escalated", {})
            asked = "INSERT INTO chat_events (id, sender, event, status) VALUES (%s, %s, %s, 'done')"
            connection.execute(asked, [event.key, event.sender, Jsonb(event.model_dump())])
            reply = "INSERT INTO replies (event_id, trace_id, answer) VALUES (%s, %s, '{}')"
            connection.execute(reply, [event.key, trace_id])
            ticket_id = store.next_ticket_id(connection)
            store.open_ticket(connection, ticket_id, trace_id, content(**changes))
        return self.ticket(ticket_id)

    def ticket(self, ticket_id="T-1"):
        return store.find_ticket(self.database, ticket_id)

    def deliver(self, ticket_id="T-1", timeout=90):
        return deliver(self.database, ticket_id, configured_desk(self.site.runtime.settings, timeout))

    def drain(self):
        """Gives each waiting job one more attempt."""
        hurry(self.site)
        Worker(Wiring(self.site.assistant)).drain()
        return self.ticket().status

    def let_the_lag_pass(self):
        self.site.sql("UPDATE tickets SET unconfirmed_since = unconfirmed_since - interval '1 hour'")

    def news(self, *fields):
        """What the askers are told, oldest first."""
        told = "SELECT event->'body' AS news FROM chat_events WHERE event->'body'->>'kind' = 'ticket_news'"
        return [tuple(row["news"][name] for name in fields) for row in self.site.sql(f"{told} ORDER BY received_at")]
