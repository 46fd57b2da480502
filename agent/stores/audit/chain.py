"""The hash chain. A record chains only the salted digest of its content, so that content can be erased."""

import getpass
import hashlib
import json
import os
import secrets
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

from agent.errors import NotFound
from agent.language.words import clean
from agent.stores.audit import index
from agent.stores.audit.filing import QUESTIONS, Filing, file_event
from agent.stores.database import Connection, Lock, hold_lock, one
from agent.telemetry.redaction import redactor

FIRST_PREVIOUS_HASH = "0" * 64
# The outcomes of the records that account for missing content. Their own content is never erased.
ERASURES = ("erasure", "retention")

ROWS = """SELECT r.*, c.salt, c.content, c.erased_by,
                 (SELECT hash FROM audit_records WHERE sequence = r.sequence - 1) AS before
          FROM audit_records r LEFT JOIN audit_contents c USING (sequence)"""
_HEADER = ("sequence", "trace_id", "recorded_at", "outcome", "content_digest", "previous_hash", "hash")


def operator() -> str:
    """The actor of a command: the account that runs it."""
    try:
        return f"local:{getpass.getuser()}".lower()
    except (KeyError, OSError):  # A container's user often has no name.
        return f"local:{os.getuid()}"


def lock_chain(connection: Connection) -> None:
    """Held until the transaction ends, so that records are chained in the order of their commits."""
    hold_lock(connection, Lock.AUDIT_CHAIN)


def append(connection: Connection, trace_id: str, outcome: str, content: Mapping[str, object]) -> int:
    """Call late in the transaction that stores what it is about. Returns the record's sequence number."""
    # Half a surrogate pair cannot be stored.
    text = json.dumps(redactor().within(content), ensure_ascii=False).encode(errors="replace").decode()
    salt, stored = secrets.token_hex(16), json.loads(text)
    indexed = index.indexed(outcome, stored)
    with connection.transaction():
        lock_chain(connection)
        # The database's clock, and never backwards: replicas' clocks differ, and a span of time is a span of records.
        last = one(
            connection.execute(
                """SELECT sequence, hash, greatest(recorded_at, clock_timestamp()) AS now FROM (SELECT) always
                   LEFT JOIN (SELECT * FROM audit_records ORDER BY sequence DESC LIMIT 1) r ON true"""
            )
        )
        sequence: int = (last["sequence"] or 0) + 1
        record = {
            "sequence": sequence,
            "trace_id": trace_id,
            "recorded_at": last["now"],
            "outcome": outcome,
            "content_digest": _sha256(salt + text),
            "previous_hash": last["hash"] or FIRST_PREVIOUS_HASH,
        }
        connection.execute(
            f"""WITH chained AS (INSERT INTO audit_records VALUES ({", ".join(f"%({each})s" for each in _HEADER)}))
                INSERT INTO audit_contents (sequence, salt, content) VALUES (%(sequence)s, %(salt)s, %(text)s)""",
            record | {"hash": hash_of(record), "salt": salt, "text": text},
        )
        index.add(connection, {sequence: indexed})
        if outcome in QUESTIONS and not Filing.of(stored).is_aside:
            connection.execute(
                """INSERT INTO audit_days AS d VALUES (%s, %s, 1)
                   ON CONFLICT (day, outcome) DO UPDATE SET questions = d.questions + 1""",
                [last["now"].astimezone(UTC).date(), outcome],
            )
    return sequence


def append_event(
    connection: Connection,
    outcome: str,
    content: Mapping[str, object],
    *,
    actor: str | None = None,
    documents: Iterable[str] = (),
    about: str | None = None,
    audiences: Iterable[int] = (),
) -> str:
    """Records what is no question, and returns the record's trace id. Lists show the content's `summary`.

    Only an auditor who may read all of `documents`, and is in all of `audiences`, sees the content. With `about`, an
    answer's trace id, it is also as restricted as that answer and is erased with it. `content["answer"]` does the same.
    """
    trace_id, answer = secrets.token_hex(16), content.get("answer")
    about = about or (answer if isinstance(answer, str) else None)
    with connection.transaction():
        # Before the answer is looked up, which an erasure may be taking away.
        lock_chain(connection)
        filing = file_event(connection, actor and clean(actor).lower(), documents, about, audiences)
        append(connection, trace_id, outcome, {**content, "filing": filing.model_dump(exclude_defaults=True)})
    return trace_id


def read(connection: Connection, trace_id: str) -> dict[str, Any]:
    """The whole record, with no regard to who reads it. People are shown records through `Trail`."""
    row = row_of(connection, trace_id)
    top = header(row) | {"intact": is_intact(connection, row), "erased": row["content"] is None}
    return top | {key: value for key, value in content_of(row).items() if key not in top}


def row_of(connection: Connection, trace_id: str) -> dict[str, Any]:
    trace_id = clean(trace_id).lower()
    if not (row := connection.execute(f"{ROWS} WHERE trace_id = %s", [trace_id]).fetchone()):
        raise NotFound(f"There is no audit record with the trace id {trace_id[:100]!r}.")
    return row


def header(row: Mapping[str, Any]) -> dict[str, Any]:
    return {key: row[key] for key in _HEADER} | {"recorded_at": timestamp(row["recorded_at"])}


def content_of(row: Mapping[str, Any]) -> dict[str, Any]:
    """Empty if it is erased, or was changed into something else than a record."""
    try:
        content = json.loads(row["content"] or "{}")
    except ValueError:
        return {}
    return content if isinstance(content, dict) else {}


def is_intact(connection: Connection, row: Mapping[str, Any]) -> bool:
    """Whether the record matches its digests and the record before."""
    is_linked = row["previous_hash"] == (row["before"] if row["sequence"] > 1 else FIRST_PREVIOUS_HASH)
    if not is_linked or hash_of(row) != row["hash"]:
        return False
    if row["content"] is None:
        return any(row["sequence"] in each for each in erased_by(connection, row["erased_by"]))
    return has_own_content(row)


def has_own_content(row: Mapping[str, Any]) -> bool:
    return bool(_sha256(f"{row['salt']}{row['content']}") == row["content_digest"])


def erased_by(connection: Connection, sequence: int | None) -> list[range]:
    """The records whose content this record says that it has erased."""
    row = connection.execute(f"{ROWS} WHERE sequence = %s AND outcome = ANY(%s)", [sequence, list(ERASURES)]).fetchone()
    if row is None or not has_own_content(row):
        return []
    return [range(first, last + 1) for first, last in content_of(row)["records"]]


def hash_of(record: Mapping[str, Any]) -> str:
    fields = [record["previous_hash"], str(record["sequence"]), record["trace_id"], timestamp(record["recorded_at"])]
    return _sha256("\n".join([*fields, record["outcome"], record["content_digest"]]))


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
