"""The hash chain. A record chains only the salted digest of its content, so that content can be erased."""

import getpass
import hashlib
import json
import os
import secrets
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from agent.errors import NotFound
from agent.language.words import clean
from agent.stores.audit import index
from agent.stores.audit.index import NO_AUDIENCE, QUESTIONS, Filing
from agent.stores.database import Connection, Lock, hold_lock, one
from agent.telemetry.redaction import redactor

FIRST_PREVIOUS_HASH = "0" * 64
# The outcomes of the records that account for missing content. Their own content is never erased.
ERASURES = ("erasure", "retention")

_HEADER = ("sequence", "trace_id", "recorded_at", "outcome", "content_digest", "previous_hash", "hash")


@dataclass(frozen=True)
class StoredRecord:
    """A record as the tables hold it, which may not be as it was written."""

    sequence: int
    trace_id: str
    recorded_at: datetime
    outcome: str
    content_digest: str
    previous_hash: str
    # The content as JSON, and its salt. Both are None once they are erased.
    text: str | None
    salt: str | None
    hash: str = ""
    erased_by: int | None = None
    predecessors_hash: str | None = None

    @property
    def header(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in _HEADER} | {"recorded_at": timestamp(self.recorded_at)}

    @property
    def content(self) -> dict[str, Any]:
        """Empty if it is erased, or was changed into something else than a record."""
        try:
            content = json.loads(self.text or "{}")
        except ValueError:
            return {}
        return content if isinstance(content, dict) else {}

    @property
    def has_own_content(self) -> bool:
        return self.text is not None and _sha256(f"{self.salt}{self.text}") == self.content_digest

    def hash_after(self, previous_hash: str) -> str:
        fields = (previous_hash, str(self.sequence), self.trace_id, timestamp(self.recorded_at))
        return _sha256("\n".join([*fields, self.outcome, self.content_digest]))

    @property
    def is_linked(self) -> bool:
        return self.previous_hash == (self.predecessors_hash if self.sequence > 1 else FIRST_PREVIOUS_HASH)

    def damage(self, erased: Container[int]) -> str | None:
        """What was changed. `erased` are the records that its erasure accounts for."""
        if self.hash_after(self.previous_hash) != self.hash:
            return "its time, outcome, trace id or a digest does not match its hash"
        if self.text is None:
            return None if self.sequence in erased else "its content is gone, and no erasure accounts for that"
        return None if self.has_own_content else "its content does not match its digest"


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
        previous_hash = last["hash"] or FIRST_PREVIOUS_HASH
        record = StoredRecord(sequence, trace_id, last["now"], outcome, _sha256(salt + text), previous_hash, text, salt)
        connection.execute(
            f"""WITH chained AS (INSERT INTO audit_records VALUES ({", ".join(f"%({each})s" for each in _HEADER)}))
                INSERT INTO audit_contents (sequence, salt, content) VALUES (%(sequence)s, %(salt)s, %(text)s)""",
            vars(record) | {"hash": record.hash_after(previous_hash)},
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
    documents = sorted(set(documents))
    # A document that does not exist has no readers, nor has an answer that does not.
    readers = "SELECT coalesce(audience, %s) AS audience FROM unnest(%s::text[]) id LEFT JOIN documents USING (id)"
    filed = "SELECT e.* FROM audit_entries e JOIN audit_records USING (sequence) WHERE trace_id = %s"
    with connection.transaction():
        # Before the answer is looked up, which an erasure may be taking away.
        lock_chain(connection)
        row = (connection.execute(filed, [about]).fetchone() or {"audiences": [NO_AUDIENCE]}) if about else {}
        of_answer = Filing.model_validate(row)
        of_documents = [each["audience"] for each in connection.execute(readers, [NO_AUDIENCE, documents])]
        filing = Filing(
            actor=actor and clean(actor).lower(),
            asker=of_answer.asker,
            thread=of_answer.thread,
            documents=tuple(documents),
            audiences=tuple(sorted({*audiences, *of_answer.audiences, *of_documents})),
            grounds=tuple(sorted({*documents, *of_answer.grounds})),
        )
        append(connection, trace_id, outcome, {**content, "filing": filing.model_dump(exclude_defaults=True)})
    return trace_id


def by_trace_id(connection: Connection, trace_id: str) -> StoredRecord:
    trace_id = clean(trace_id).lower()
    if not (found := select(connection, "trace_id = %s", trace_id)):
        raise NotFound(f"There is no audit record with the trace id {trace_id[:100]!r}.")
    return found[0]


def by_sequence(connection: Connection, sequences: Iterable[int]) -> dict[int, StoredRecord]:
    return {each.sequence: each for each in select(connection, "sequence = ANY(%s::bigint[])", list(sequences))}


def select(connection: Connection, condition: str, *values: object) -> list[StoredRecord]:
    """For the stores only."""
    text = f"""SELECT r.*, salt, content AS text, erased_by,
                      (SELECT hash FROM audit_records WHERE sequence = r.sequence - 1) AS predecessors_hash
               FROM audit_records r LEFT JOIN audit_contents USING (sequence) WHERE {condition}"""
    return [StoredRecord(**row) for row in connection.execute(text, values)]


def erased_by(connection: Connection, sequence: int | None) -> set[int]:
    """The records whose content this record says that it has erased."""
    erasures = select(connection, "sequence = %s AND outcome = ANY(%s)", sequence, list(ERASURES)) if sequence else []
    runs = [run for each in erasures if each.has_own_content for run in each.content["records"]]
    return {erased for first, last in runs for erased in range(first, last + 1)}


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
