"""Erases content, of one person or past its time, wherever it is kept. The chain stays, and says what was erased."""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby

from agent.errors import NotFound, Refusal
from agent.language.words import clean
from agent.stores.audit import chain, index
from agent.stores.audit.index import Filing
from agent.stores.chat import EVENT_TASK
from agent.stores.database import Connection, Database, hold_lock
from agent.stores.decisions import forget_scope_links
from agent.stores.queue import drop_jobs
from agent.stores.tickets import DELIVERY_TASK
from agent.telemetry.redaction import AuditSettings

MAX_REASON_CHARACTERS = 1000
_EXPIRED_AT_ONCE = 1000
# The chat accounts that have asked as a person, or that people.csv says are theirs.
_SENDERS = """SELECT sender FROM chat_events e JOIN replies r ON r.event_id = e.id WHERE asker = %(email)s
              UNION SELECT sender FROM chat_posts JOIN replies USING (trace_id) WHERE asker = %(email)s
              UNION SELECT sender FROM chat_events, people WHERE email = %(email)s AND (
                  lower(sender) = 'slack:' || lower(person->>'slack_id')
                  OR lower(split_part(sender, ':', 3)) = nullif(lower(person->>'teams_id'), ''))"""


@dataclass(frozen=True)
class Erased:
    # Of the erasure's own record.
    trace_id: str
    records: int
    conversations: int
    chat_messages: int
    tickets: int
    # The tickets that may have reached the desk, which has its own copies.
    at_desk: list[str]


def asker_lock(email: str) -> str:
    """Questions share it. One that overlapped an erasure would write the conversation's memory back."""
    return f"asker {email}"


def erase_person(database: Database, email: str, reason: str, actor: str) -> Erased:
    """What they asked and were told, and their profile. What they did as an auditor, reviewer or admin stays."""
    email, reason = clean(email).lower(), clean(reason)
    if not 0 < len(reason) <= MAX_REASON_CHARACTERS:
        raise Refusal(f"An erasure needs a reason of 1 to {MAX_REASON_CHARACTERS:,} characters for its record.")
    with database.transaction() as connection:
        hold_lock(connection, asker_lock(email))
        chain.lock_chain(connection)
        own = """SELECT sequence FROM audit_entries WHERE asker = %(email)s
                 UNION SELECT sequence FROM replies JOIN audit_records USING (trace_id) WHERE asker = %(email)s"""
        sequences = [row["sequence"] for row in connection.execute(own, {"email": email})]
        senders = [row["sender"] for row in connection.execute(_SENDERS, {"email": email})]
        events = connection.execute("SELECT id FROM chat_events WHERE sender = ANY(%s)", [senders]).fetchall()
        wipe = """UPDATE people SET person = person - 'scopes' - 'profile'
                  WHERE email = %s AND (person->'scopes' <> '[]' OR person->'profile' <> '[]')"""
        had_profile = connection.execute(wipe, [email]).rowcount + forget_scope_links(connection, email)
        if not (sequences or events or had_profile):
            raise NotFound(f"Proviso holds no content of {email[:200]!r}.")
        connection.execute("DELETE FROM chat_posts WHERE sender = ANY(%s)", [senders])
        connection.execute("DELETE FROM rates WHERE sender = ANY(%s)", [[*senders, f"api:{email}", f"console:{email}"]])
        return _erase(connection, "erasure", sequences, [row["id"] for row in events], actor, reason=reason)


def expire(connection: Connection, actor: str | None = None) -> int:
    """Erases all content that is older than the retention, if one is set. Returns the number of records."""
    days, count = AuditSettings.from_environment().retention_days, 0
    while days:
        # In steps, since every question waits for the chain meanwhile.
        with connection.transaction():
            chain.lock_chain(connection)
            given = {"age": timedelta(days), "exempt": list(chain.ERASURES), "most": _EXPIRED_AT_ONCE}
            old = """SELECT sequence FROM audit_contents JOIN audit_records USING (sequence)
                     WHERE content IS NOT NULL AND outcome <> ALL(%(exempt)s) AND sequence <= (
                         SELECT sequence FROM audit_records WHERE recorded_at < now() - %(age)s
                         ORDER BY recorded_at DESC, sequence DESC LIMIT 1)
                     ORDER BY sequence LIMIT %(most)s"""
            sequences = [row["sequence"] for row in connection.execute(old, given)]
            old = "SELECT id FROM chat_events WHERE received_at < now() - %(age)s LIMIT %(most)s"
            events = [row["id"] for row in connection.execute(old, given)]
            if not (sequences or events):
                break
            count += _erase(connection, "retention", sequences, events, actor, days=days).records
    return count


def _erase(
    connection: Connection, outcome: str, sequences: list[int], events: list[str], actor: str | None, **grounds: object
) -> Erased:
    """Call with the chain locked."""
    records = connection.execute(
        """SELECT sequence, trace_id, content IS NOT NULL AS is_held,
                  encode(sha256(convert_to(salt || content, 'UTF8')), 'hex') = content_digest AS is_own
           FROM audit_records LEFT JOIN audit_contents USING (sequence) WHERE sequence = ANY(%s::bigint[])
           ORDER BY sequence""",
        [sequences],
    ).fetchall()
    held = [row["sequence"] for row in records if row["is_held"]]
    counts, at_desk = _forget(connection, [row["trace_id"] for row in records], events)
    content = {
        "summary": f"{len(held):,} records",
        **grounds,
        **counts,
        "records": _runs(held),
        # An erasure must not wipe out the signs of tampering.
        "were_changed": [row["sequence"] for row in records if row["is_held"] and not row["is_own"]],
        "filing": Filing(actor=actor).model_dump(exclude_defaults=True),
    }
    own = chain.append(connection, trace_id := secrets.token_hex(16), outcome, content)
    wipe = "UPDATE audit_contents SET salt = NULL, content = NULL, erased_by = %s WHERE sequence = ANY(%s::bigint[])"
    connection.execute(wipe, [own, held])
    index.remove(connection, sequences)
    return Erased(trace_id, len(held), at_desk=at_desk, **counts)


def _forget(connection: Connection, trace_ids: list[str], events: list[str]) -> tuple[dict[str, int], list[str]]:
    """Deletes the answers and messages. Feedback, lessons and kept questions go with their replies, by foreign keys."""
    run = connection.execute
    tickets = run("DELETE FROM tickets WHERE trace_id = ANY(%s) RETURNING id, number, attempts", [trace_ids]).fetchall()
    replies = run("DELETE FROM replies WHERE trace_id = ANY(%s) RETURNING event_id, thread", [trace_ids]).fetchall()
    threads = list({row["thread"] for row in replies})
    for table in ("checkpoints", "checkpoint_blobs", "checkpoint_writes"):
        run(f"DELETE FROM {table} WHERE thread_id = ANY(%s)", [threads])
    run("DELETE FROM chat_posts WHERE trace_id = ANY(%s)", [trace_ids])
    messages = run(
        "DELETE FROM chat_events WHERE id = ANY(%s) OR event->'body'->>'trace_id' = ANY(%s) RETURNING id",
        [[*events, *(row["event_id"] for row in replies)], trace_ids],
    ).fetchall()
    drop_jobs(connection, DELIVERY_TASK, "ticket_id", [row["id"] for row in tickets])
    drop_jobs(connection, EVENT_TASK, "key", [row["id"] for row in messages])
    counts = {"conversations": len(threads), "chat_messages": len(messages), "tickets": len(tickets)}
    return counts, sorted(row["number"] or row["id"] for row in tickets if row["attempts"])


def _runs(sequences: list[int]) -> list[tuple[int, int]]:
    """The first and last of each unbroken run."""
    runs = ([each for _, each in run] for _, run in groupby(enumerate(sequences), key=lambda pair: pair[1] - pair[0]))
    return [(run[0], run[-1]) for run in runs]
