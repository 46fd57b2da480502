"""The replies that were given: by event id, so that none is worked out twice, and by trace id, to go on from."""

from dataclasses import dataclass
from datetime import datetime

from psycopg.types.json import Jsonb
from pydantic import BaseModel

from agent.domain.answers import Answer, TicketNote
from agent.errors import NotFound, Refusal
from agent.stores.audit.index import Filing
from agent.stores.database import Connection
from agent.stores.snapshot import Snapshot
from agent.telemetry.redaction import redactor


@dataclass(frozen=True)
class CheckpointAddress:
    """Where the checkpointer keeps the conversation as it was after a reply."""

    thread: str
    checkpoint: str | None


def store_reply(
    connection: Connection,
    event_id: str | None,
    answer: Answer,
    viewer: Snapshot,
    place: CheckpointAddress,
    about: str | None,
) -> None:
    connection.execute(
        """INSERT INTO replies
               (event_id, trace_id, asker, answer, audiences, generation, roles, thread, checkpoint, about)
           VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s)""",
        [
            event_id or answer.trace_id,
            answer.trace_id,
            viewer.person.email,
            Jsonb(answer.model_dump() | {"question": redactor().text(answer.question)}),
            list(viewer.audiences),
            viewer.published.generation,
            list(viewer.person.roles),
            place.thread,
            place.checkpoint,
            about,
        ],
    )


class StoredReply(BaseModel):
    event_id: str
    asker: str | None
    answer: Answer
    # What it was worked out from.
    audiences: set[int]
    generation: int | None
    roles: list[str] | None

    def is_readable_in(self, viewer: Snapshot) -> bool:
        documents = {*self.answer.retrieved, *(each.document for each in self.answer.citations if each.document)}
        return self.audiences <= set(viewer.audiences) and documents <= viewer.readable(documents)

    def is_current_in(self, viewer: Snapshot) -> bool:
        # A hand-over claims nothing that could have become wrong, and asking again would open a second ticket.
        basis = (viewer.published.generation, list(viewer.person.roles))
        return self.answer.outcome == "escalated" or (self.generation, self.roles) == basis


class ListedReply(BaseModel):
    trace_id: str
    question: str
    at: datetime
    # Its ticket.
    is_resolved: bool


def reply_to_event(connection: Connection, event_id: str | None, viewer: Snapshot) -> Answer | None:
    row = connection.execute("SELECT * FROM replies WHERE event_id = %s", [event_id]).fetchone()
    if row is None:
        return None
    if row["asker"] != viewer.person.email:
        raise Refusal("This event id belongs to another person's question.")
    reply = StoredReply.model_validate(row)
    if not (reply.is_readable_in(viewer) and reply.is_current_in(viewer)):
        raise NotFound("The documents or permissions have changed since this was answered. Ask again.")
    return reply.answer


def stored_reply(connection: Connection, trace_id: str) -> StoredReply | None:
    """The caller checks whose it is, and whether they may still read it."""
    rows = connection.execute("SELECT * FROM replies WHERE trace_id = %s", [trace_id])
    return next(map(StoredReply.model_validate, rows), None)


def latest_replies(connection: Connection, asker: str, event_prefix: str, limit: int) -> list[ListedReply]:
    """To each of the asker's latest questions, the one with a ticket, or else the last."""
    text = """SELECT * FROM (
                  SELECT DISTINCT ON (question) coalesce(t.content->>'question', answer->>'question') AS question,
                      trace_id, recorded_at AS at, t.resolution IS NOT NULL AS is_resolved
                  FROM replies r JOIN audit_records USING (trace_id) LEFT JOIN tickets t USING (trace_id)
                  WHERE r.asker = %s AND starts_with(event_id, %s) ORDER BY question, t.id IS NULL, at DESC) latest
              WHERE question <> '' ORDER BY at DESC LIMIT %s"""
    return list(map(ListedReply.model_validate, connection.execute(text, [asker, event_prefix, limit])))


def place_of(connection: Connection, trace_id: str, asker: str | None) -> CheckpointAddress:
    own = "SELECT thread, checkpoint FROM replies WHERE trace_id = %s AND asker IS NOT DISTINCT FROM %s"
    if not (row := connection.execute(own, [trace_id, asker]).fetchone()):
        raise NotFound("This person has no answer with the trace id in `follows`.")
    return CheckpointAddress(**row)


def grounds_of(snapshot: Snapshot, trace_id: str) -> Filing | None:
    """The audiences and documents that an earlier reply's record is filed under."""
    text = "SELECT audiences, grounds FROM audit_records JOIN audit_entries USING (sequence) WHERE trace_id = %(id)s"
    rows = snapshot.query("SELECT audit_entries", text, id=trace_id)
    return Filing.model_validate(rows[0]) if rows else None


def open_ticket_about(connection: Connection, trace_id: str) -> TicketNote | None:
    """The ticket that this answer opened, or that the asker asked for after it, while it is on its way or open."""
    row = connection.execute(
        """SELECT t.id, t.status FROM tickets t JOIN replies r USING (trace_id)
           WHERE %s IN (r.trace_id, r.about) AND t.status IN ('queued', 'delivered')""",
        [trace_id],
    ).fetchone()
    return TicketNote(**row) if row else None
