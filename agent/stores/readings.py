"""What the backfill stores: each section's reading, and how far it has come."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from psycopg.types.json import Jsonb

from agent.documents.document import DocumentChanges
from agent.documents.passages import Passage, Piece
from agent.domain.findings import Cause, SectionReading
from agent.faults import Fault
from agent.stores.database import Connection, one
from agent.stores.embeddings import text_digest
from agent.stores.snapshot import Snapshot

# The digest of a reading that lacks a sentence. It matches no section, so the next run reads that again.
PARTIAL = ""

# A section, its digest, and its reading. None keeps the stored reading, though the section may have moved.
DigestedReading = tuple[Passage, str, SectionReading | None]
# The extractor's stamp, and what has failed.
Attempt = tuple[str, str | None]


@dataclass(frozen=True)
class BackfillProgress:
    proposals: int
    # Documents whose proposals are still to come, and those with a section that failed.
    waiting: int
    failed: int
    # Whether the proposals take account of all readings, facts and decisions.
    is_linked: bool
    # What the gates turned away, by cause.
    rejected: dict[str, int]

    @property
    def is_done(self) -> bool:
        return self.is_linked and not (self.waiting or self.failed)


def backfill_progress(connection: Connection) -> BackfillProgress:
    text = """SELECT (SELECT count(*) FROM proposals) AS proposals, waiting, failed, rejected,
                     (b.generation, linked_decisions) = (p.generation, decisions) AND is_all_linked AS is_linked
              FROM backfill b, published p, LATERAL (
                  SELECT count(*) FILTER (WHERE e.stamp IS DISTINCT FROM b.stamp OR NOT is_linked) AS waiting,
                         count(failure) AS failed, coalesce(bool_and(is_linked), true) AS is_all_linked
                  FROM documents LEFT JOIN extracted e ON document = id) counts"""
    return BackfillProgress(**one(connection.execute(text)))


def claim_backfill(connection: Connection, anyway: bool) -> bool:
    """Whether a job is due. The row stays locked for the transaction, so that only one process queues it."""
    text = """SELECT FROM backfill b, published p
              WHERE p.generation > 0 AND (retry_at <= now() OR failed_generation <> p.generation OR %s)
              FOR UPDATE OF b SKIP LOCKED"""
    return bool(connection.execute(text, [anyway]).rowcount) and (anyway or not backfill_progress(connection).is_done)


def postpone_backfill(connection: Connection, seconds: int) -> None:
    text = """UPDATE backfill SET retry_at = now() + make_interval(secs => %s), failed_generation = p.generation
              FROM published p"""
    connection.execute(text, [seconds])


def unread(connection: Connection, stamp: str) -> dict[str, str]:
    """Each document's digest. Those that have failed come last, so that they hold up no others."""
    text = """SELECT id, digest FROM documents LEFT JOIN extracted ON document = id
              WHERE stamp IS DISTINCT FROM %s OR failure IS NOT NULL ORDER BY tried_at NULLS FIRST, id"""
    return {row["id"]: row["digest"] for row in connection.execute(text, [stamp])}


def unreached(snapshot: Snapshot, documents: Iterable[str]) -> list[str]:
    """Those of the documents whose proposals are not all stored yet."""
    text = """SELECT id FROM documents WHERE id = ANY(%(ids)s) AND audience = ANY(%(audiences)s) AND NOT EXISTS (
                  SELECT FROM extracted WHERE document = id AND is_linked AND failure IS NULL) ORDER BY id"""
    return [row["id"] for row in snapshot.query("SELECT extracted", text, ids=list(set(documents) - snapshot.left_out))]


def sections_of(connection: Connection, document: str) -> list[tuple[Passage, str | None]]:
    """Each with the digest of its stored reading."""
    rows = connection.execute("SELECT section, digest FROM readings WHERE document = %s", [document])
    digests = {row["section"]: row["digest"] for row in rows}
    rows = connection.execute(
        """SELECT document, ordinal, title, section, pieces FROM passages JOIN documents ON id = document
           WHERE document = %s ORDER BY ordinal""",
        [document],
    )
    passages = [Passage(pieces=tuple(Piece(**piece) for piece in row.pop("pieces")), **row) for row in rows]
    return [(passage, digests.get(_section(passage))) for passage in passages]


def store_readings(
    connection: Connection, document: str, version: str, readings: Iterable[DigestedReading], attempt: Attempt | None
) -> None:
    """Nothing, if the document has changed since. `attempt` is given once all its sections were tried."""
    rows = [
        (document, _section(p), p.ordinal, digest, read.model_dump_json() if read and not read.is_empty else None)
        for p, digest, read in readings
    ]
    with connection.transaction():
        current = "SELECT FROM documents WHERE id = %s AND digest = %s FOR KEY SHARE"
        if not connection.execute(current, [document, version]).rowcount:
            return
        connection.cursor().executemany(
            """INSERT INTO readings AS r (document, section, ordinal, digest, reading) VALUES (%s, %s, %s, %s, %s)
               ON CONFLICT (document, section) DO UPDATE SET ordinal = excluded.ordinal, digest = excluded.digest,
                   reading = CASE WHEN r.digest = nullif(excluded.digest, '') THEN r.reading
                                  ELSE excluded.reading END""",
            rows,
        )
        if attempt:
            connection.execute(
                """INSERT INTO extracted (document, stamp, failure) VALUES (%s, %s, %s) ON CONFLICT (document)
                   DO UPDATE SET stamp = excluded.stamp, failure = excluded.failure, tried_at = now(),
                       is_linked = false""",
                [document, *attempt],
            )


def all_readings(connection: Connection) -> list[SectionReading]:
    rows = connection.execute("SELECT reading FROM readings WHERE reading IS NOT NULL ORDER BY document, ordinal")
    return [SectionReading.model_validate_json(row["reading"]) for row in rows]


def linking_basis(connection: Connection) -> str:
    """Changes with the generation and with each decision."""
    row = one(connection.execute("SELECT p.generation, decisions FROM published p, backfill"))
    return f"{row['generation']} {row['decisions']}"


def note_stamp(connection: Connection, stamp: str) -> None:
    connection.execute("UPDATE backfill SET stamp = %(stamp)s WHERE stamp <> %(stamp)s", {"stamp": stamp})


def note_linked(connection: Connection, faults: Iterable[Fault], rejected: Mapping[Cause, int]) -> None:
    """A document with a fault counts as failed, so the next run links again."""
    by_document = defaultdict(list)
    for fault in faults:
        by_document[fault.document].append(fault)
    failed = [(as_failure(own), document) for document, own in by_document.items()]
    connection.cursor().executemany("UPDATE extracted SET failure = coalesce(failure, %s) WHERE document = %s", failed)
    connection.execute("UPDATE extracted SET is_linked = true WHERE NOT is_linked")
    text = "UPDATE backfill SET generation = p.generation, linked_decisions = decisions, rejected = %s FROM published p"
    connection.execute(text, [Jsonb(rejected)])


def as_failure(faults: Sequence[Fault]) -> str | None:
    """One line for all the faults in a document."""
    return f"{faults[0]} (failures in this document: {len(faults)})" if faults else None


def failures(connection: Connection) -> list[str]:
    rows = connection.execute("SELECT DISTINCT failure FROM extracted WHERE failure IS NOT NULL ORDER BY 1 LIMIT 20")
    return [row["failure"] for row in rows]


def forget_changed_sections(connection: Connection, changes: DocumentChanges) -> None:
    """Call in the transaction that changes the documents, since a reading holds its section's words."""
    passages = [passage for document in changes.written.values() for passage in document.passages]
    text = """DELETE FROM readings r WHERE document = ANY(%s) AND NOT EXISTS (
                  SELECT FROM unnest(%s::text[]) unchanged WHERE unchanged = r.section)"""
    connection.execute(text, [[*changes.deleted, *changes.written], list(map(_section, passages))])


def _section(passage: Passage) -> str:
    return text_digest("\0".join((passage.document, passage.heading, *(piece.shown for piece in passage.pieces))))
