"""The hash chain. A record chains only the salted digest of its content, so that content can be erased."""

import hashlib
import json
import secrets
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from agent.errors import Refusal
from agent.stores.database import Connection, Lock, hold_lock

_FIRST_PREVIOUS_HASH = "0" * 64


def lock_chain(connection: Connection) -> None:
    """Held until the transaction ends, so that records are chained in the order of their commits."""
    hold_lock(connection, Lock.AUDIT_CHAIN)


def append(connection: Connection, trace_id: str, outcome: str, content: Mapping[str, object]) -> None:
    """Call within the transaction that stores the reply."""
    text, salt = json.dumps(content, ensure_ascii=False), secrets.token_hex(16)
    lock_chain(connection)
    last = connection.execute("SELECT sequence, hash FROM audit_records ORDER BY sequence DESC LIMIT 1").fetchone()
    record = {
        "sequence": last["sequence"] + 1 if last else 1,
        "trace_id": trace_id,
        "recorded_at": datetime.now(UTC),
        "outcome": outcome,
        "content_digest": _sha256(salt + text),
        "previous_hash": last["hash"] if last else _FIRST_PREVIOUS_HASH,
    }
    connection.execute(
        """INSERT INTO audit_records (sequence, trace_id, recorded_at, outcome, content_digest, previous_hash, hash)
           VALUES (%(sequence)s, %(trace_id)s, %(recorded_at)s, %(outcome)s, %(content_digest)s, %(previous_hash)s,
                   %(hash)s)""",
        record | {"hash": _hash(record)},
    )
    connection.execute(
        "INSERT INTO audit_contents (sequence, salt, content) VALUES (%s, %s, %s)", [record["sequence"], salt, text]
    )


def append_event(connection: Connection, outcome: str, content: Mapping[str, object]) -> None:
    """For what is no question, and so has no trace of its own."""
    append(connection, secrets.token_hex(16), outcome, content)


def read(connection: Connection, trace_id: str) -> dict[str, Any]:
    """The record with its content, and whether both still match their digests and the record before."""
    record = connection.execute(
        """SELECT r.*, c.salt, c.content, (SELECT hash FROM audit_records WHERE sequence = r.sequence - 1) AS before
           FROM audit_records r LEFT JOIN audit_contents c USING (sequence) WHERE trace_id = %s""",
        [trace_id.lower()],
    ).fetchone()
    if record is None:
        raise Refusal(f"There is no audit record with the trace id {trace_id[:100]!r}.")
    salt, text, before = record.pop("salt"), record.pop("content"), record.pop("before")
    is_intact = (
        _hash(record) == record["hash"]
        and record["previous_hash"] == (before if record["sequence"] > 1 else _FIRST_PREVIOUS_HASH)
        and (text is None or _sha256(salt + text) == record["content_digest"])
    )
    header = record | {"recorded_at": _timestamp(record["recorded_at"]), "intact": is_intact, "erased": text is None}
    return header | {key: value for key, value in json.loads(text or "{}").items() if key not in header}


def _hash(record: Mapping[str, Any]) -> str:
    fields = [record["previous_hash"], str(record["sequence"]), record["trace_id"], _timestamp(record["recorded_at"])]
    return _sha256("\n".join([*fields, record["outcome"], record["content_digest"]]))


def _timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
