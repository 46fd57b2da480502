"""The replies that were given: by event id, so that none is worked out twice, and by trace id, to go on from."""

from dataclasses import dataclass

from psycopg.types.json import Jsonb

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


def reply_to_event(connection: Connection, event_id: str | None, viewer: Snapshot) -> Answer | None:
    row = connection.execute("SELECT * FROM replies WHERE event_id = %s", [event_id]).fetchone()
    if row is None:
        return None
    if row["asker"] != viewer.person.email:
        raise Refusal("This event id belongs to another person's question.")
    answer = Answer.model_validate(row["answer"])
    documents = {*answer.retrieved, *(citation.document for citation in answer.citations if citation.document)}
    is_readable = set(row["audiences"]) <= set(viewer.audiences) and documents <= viewer.readable(documents)
    basis = (viewer.published.generation, list(viewer.person.roles))
    # A hand-over claims nothing that could have become wrong, and asking again would open a second ticket.
    if not is_readable or (answer.outcome != "escalated" and (row["generation"], row["roles"]) != basis):
        raise NotFound("The documents or permissions have changed since this was answered. Ask again.")
    return answer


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
