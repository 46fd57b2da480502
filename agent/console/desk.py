"""The service desk's work: tickets as one of its people may read them, replies, and second attempts."""

from dataclasses import dataclass
from typing import Literal, LiteralString

from agent.access.sessions import actor
from agent.audit.visibility import Auditor, AuditorView
from agent.domain.people import Person
from agent.domain.ticket_content import TicketContent, Understood
from agent.domain.tickets import Ticket
from agent.errors import NotFound, Refusal
from agent.runtime import Runtime
from agent.stores.audit import chain
from agent.stores.database import Database, one
from agent.stores.inbox import retry_event
from agent.stores.snapshot import open_snapshot
from agent.stores.tickets import find_ticket, resend
from agent.tickets.resolution import MAX_RESOLUTION_CHARACTERS, readable, resolve

Shelf = Literal["open", "failed", "resolved"]

PAGE_SIZE = 50

_SHELVES: dict[Shelf, LiteralString] = {
    "open": "status <> 'resolved' ORDER BY opened_at, id",
    "failed": "status = 'failed' ORDER BY opened_at, id",
    "resolved": "status = 'resolved' ORDER BY resolved_at DESC, id",
}
_IN_CHAT = "SELECT FROM replies r JOIN chat_events e ON e.id = r.event_id WHERE r.trace_id = %s"
_GROUNDS = """
    SELECT DISTINCT unnest(turn.grounds) AS document
    FROM audit_records JOIN audit_entries own USING (sequence), audit_entries turn
    WHERE trace_id = %s AND turn.thread = own.thread AND turn.sequence <= own.sequence"""


@dataclass(frozen=True)
class OpenedTicket:
    ticket: Ticket
    content: TicketContent
    # The ticket draws on documents that the viewer may not read, so `content` holds only the asker and the question.
    # The desk's reply must not be shown either.
    is_withheld: bool
    # It was opened in Slack or Teams, where a reply can be posted.
    has_thread: bool


def tickets_on(database: Database, shelf: Shelf, page: int) -> list[Ticket]:
    with database.connection() as connection:
        text = f"SELECT * FROM tickets WHERE {_SHELVES[shelf]} LIMIT %s OFFSET %s"
        return [Ticket(**row) for row in connection.execute(text, [PAGE_SIZE, (page - 1) * PAGE_SIZE])]


def count_tickets(database: Database) -> dict[str, int]:
    """By shelf. A failed one is open too."""
    with database.connection() as connection:
        text = """SELECT count(*) FILTER (WHERE status <> 'resolved') AS open,
                         count(*) FILTER (WHERE status = 'failed') AS failed,
                         count(*) FILTER (WHERE status = 'resolved') AS resolved FROM tickets"""
        return one(connection.execute(text))


def open_ticket(runtime: Runtime, ticket_id: str, viewer: Person) -> OpenedTicket:
    """A ticket is written for the desk's groups. The console's role alone does not make someone a member of them."""
    ticket = _existing(runtime.database, ticket_id)
    content = TicketContent.model_validate(ticket.content)
    groups = {group.lower().removeprefix("group:") for group in runtime.settings.desk_groups}
    quoted = {passage.document for passage in content.passages}
    with open_snapshot(runtime.database, viewer) as snapshot:
        is_withheld = not (groups <= set(viewer.groups) and quoted <= snapshot.readable(quoted))
    with runtime.database.connection() as connection:
        # Its answers and names can come from other documents than those that it quotes.
        grounds = [row["document"] for row in connection.execute(_GROUNDS, [ticket.trace_id])]
        is_withheld |= bool(AuditorView(connection, Auditor(viewer)).closed(grounds))
        has_thread = bool(connection.execute(_IN_CHAT, [ticket.trace_id]).rowcount)
    if is_withheld:
        content = TicketContent(
            question=content.question,
            language=content.language,
            asker=content.asker.model_copy(update={"roles": []}),
            reason="withheld",
            conversation=[],
            understood=Understood(entities=[], settled=[]),
            passages=[],
            teams=[],
        )
    return OpenedTicket(ticket, content, is_withheld, has_thread)


def reply(database: Database, ticket_id: str, text: str, form_id: str, by: Person) -> None:
    """A form that is sent twice gives one reply."""
    if not (resolution := readable(text)):
        raise Refusal("The reply is empty.")
    if len(resolution) > MAX_RESOLUTION_CHARACTERS:
        raise Refusal(f"The reply has {len(resolution):,} characters; the limit is {MAX_RESOLUTION_CHARACTERS:,}.")
    ticket = _existing(database, ticket_id)
    if resolve(database, ticket, f"console {form_id} {resolution}", resolution):
        _record(database, "desk_reply", by, f"ticket {ticket.id}", about=ticket.trace_id)


def resend_ticket(database: Database, ticket_id: str, by: Person) -> None:
    resend(database, ticket_id)
    _record(database, "resent", by, f"ticket {ticket_id}")


def resend_message(database: Database, key: str, by: Person) -> None:
    retry_event(database, key)
    _record(database, "resent", by, f"message {key}")


def _existing(database: Database, ticket_id: str) -> Ticket:
    if (ticket := find_ticket(database, ticket_id)) is None:
        raise NotFound("There is no such ticket.")
    return ticket


def _record(database: Database, event: str, by: Person, summary: str, about: str | None = None) -> None:
    with database.transaction() as connection:
        chain.append_event(connection, event, {"summary": summary}, actor=actor(by.email), about=about)
