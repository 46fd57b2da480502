"""What the backfill stores: the readings of sections and parts, and how far it has come."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from psycopg.types.json import Jsonb

from agent.documents.document import DocumentChanges
from agent.documents.passages import Passage
from agent.domain.findings import Cause, SectionReading
from agent.domain.model_readings import PartReading
from agent.faults import Fault
from agent.grouping import grouped
from agent.stores.database import Connection, one
from agent.stores.embeddings import stored_passage

# The stamp of a reading that lacks a sentence. It is no extractor's, so the next run reads that section again.
PARTIAL = ""

# A section, the stamp of its reading, and that reading. None keeps the stored one, though the section may have moved.
StampedReading = tuple[Passage, str, SectionReading | None]
# The extractor's stamp, and what has failed.
Attempt = tuple[str, str | None]


@dataclass(frozen=True)
class BackfillProgress:
    # Documents whose proposals are still to come, and those with a section that failed.
    waiting: int
    failed: int
    # Whether the proposals take account of all readings, facts and decisions.
    is_linked: bool
    # What the gates turned away, by cause.
    rejected: dict[str, int]
    # About how many calls the chat model still needs, and whether these wait for a person to agree.
    calls_left: int
    is_held: bool

    @property
    def has_work(self) -> bool:
        """That a worker may do."""
        return not self.is_linked or bool(self.waiting or self.failed or (self.calls_left and not self.is_held))

    @property
    def is_done(self) -> bool:
        return not (self.has_work or self.calls_left)


def backfill_progress(connection: Connection) -> BackfillProgress:
    text = """SELECT waiting, failed, rejected, calls_left, is_held,
                     (b.generation, linked_decisions) = (p.generation, decisions) AND is_all_linked AS is_linked
              FROM backfill b, published p, LATERAL (
                  SELECT count(*) FILTER (WHERE e.stamp IS DISTINCT FROM b.stamp OR NOT is_linked) AS waiting,
                         count(failure) AS failed, coalesce(bool_and(is_linked), true) AS is_all_linked
                  FROM documents LEFT JOIN extracted e ON document = id) counts"""
    return BackfillProgress(**one(connection.execute(text)))


def note_calls(connection: Connection, left: int, unasked: int) -> bool:
    """Whether they may be made: `unasked` many at any time, and more once a person has agreed to about so many."""
    text = """UPDATE backfill SET calls_left = %(left)s, is_held = %(left)s > %(unasked)s + calls_agreed,
                  calls_agreed = least(calls_agreed, 2 * %(left)s) RETURNING is_held"""
    return not one(connection.execute(text, {"left": left, "unasked": unasked}))["is_held"]


def paid_failures(connection: Connection) -> dict[str, list[str]]:
    return dict(one(connection.execute("SELECT paid_failures FROM backfill"))["paid_failures"])


def note_paid_failures(connection: Connection, failures: Mapping[str, Sequence[str]]) -> None:
    connection.execute("UPDATE backfill SET paid_failures = %s", [Jsonb(failures)])


def agree_to_calls(connection: Connection, count: int) -> None:
    """With room for the estimate to be too low. What was given up is tried again."""
    text = "UPDATE backfill SET calls_agreed = 2 * %s, is_held = false, retry_at = now(), paid_failures = '{}'"
    connection.execute(text, [count])


def claim_backfill(connection: Connection, anyway: bool) -> bool:
    """Whether a job is due. The row stays locked for the transaction, so that only one process queues it."""
    text = """SELECT FROM backfill b, published p
              WHERE p.generation > 0 AND (retry_at <= now() OR failed_generation <> p.generation OR %s)
              FOR UPDATE OF b SKIP LOCKED"""
    return bool(connection.execute(text, [anyway]).rowcount) and (anyway or backfill_progress(connection).has_work)


def postpone_backfill(connection: Connection, seconds: int) -> None:
    text = """UPDATE backfill SET retry_at = now() + make_interval(secs => %s), failed_generation = p.generation
              FROM published p"""
    connection.execute(text, [seconds])


def unread(connection: Connection, stamp: str) -> dict[str, str]:
    """Each document's digest. Those that have failed come last, so that they hold up no others."""
    text = """SELECT id, digest FROM documents LEFT JOIN extracted ON document = id
              WHERE stamp IS DISTINCT FROM %s OR failure IS NOT NULL ORDER BY tried_at NULLS FIRST, id"""
    return {row["id"]: row["digest"] for row in connection.execute(text, [stamp])}


def passages_of(connection: Connection, documents: Iterable[str]) -> list[Passage]:
    """Whoever may read them."""
    rows = connection.execute(
        """SELECT document, ordinal, title, section, pieces FROM passages JOIN documents ON id = document
           WHERE document = ANY(%s) ORDER BY document, ordinal""",
        [list(documents)],
    )
    return list(map(stored_passage, rows))


def sections_of(connection: Connection, document: str) -> list[tuple[Passage, str | None]]:
    """Each with the stamp of its stored reading."""
    rows = connection.execute("SELECT section, stamp FROM readings WHERE document = %s", [document])
    stamps = {row["section"]: row["stamp"] for row in rows}
    return [(passage, stamps.get(passage.digest)) for passage in passages_of(connection, [document])]


def store_readings(
    connection: Connection, document: str, version: str, readings: Iterable[StampedReading], attempt: Attempt | None
) -> None:
    """Nothing, if the document has changed since. `attempt` is given once all its sections were tried."""
    rows = [
        (document, p.digest, p.ordinal, stamp, read.model_dump_json() if read and not read.is_empty else None)
        for p, stamp, read in readings
    ]
    with connection.transaction():
        current = "SELECT FROM documents WHERE id = %s AND digest = %s FOR KEY SHARE"
        if not connection.execute(current, [document, version]).rowcount:
            return
        connection.cursor().executemany(
            """INSERT INTO readings AS r (document, section, ordinal, stamp, reading) VALUES (%s, %s, %s, %s, %s)
               ON CONFLICT (document, section) DO UPDATE SET ordinal = excluded.ordinal, stamp = excluded.stamp,
                   reading = CASE WHEN r.stamp = nullif(excluded.stamp, '') THEN r.reading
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


def all_readings(connection: Connection) -> dict[str, SectionReading]:
    """By the digests of their passages."""
    text = "SELECT section, reading FROM readings WHERE reading IS NOT NULL ORDER BY document, ordinal"
    return {row["section"]: SectionReading.model_validate_json(row["reading"]) for row in connection.execute(text)}


def all_parts(connection: Connection) -> list[PartReading]:
    parts = (
        PartReading.model_validate_json(r["reading"]) for r in connection.execute("SELECT reading FROM part_readings")
    )
    return sorted(parts, key=lambda part: (part.document, part.ordinal))


def store_parts(connection: Connection, parts: Iterable[PartReading], versions: Mapping[str, str]) -> None:
    """Not those of a document that no longer has its digest in `versions`."""
    for part in parts:
        own = {"document": part.document, "version": versions[part.document], "digest": part.digest}
        with connection.transaction():
            current = "SELECT FROM documents WHERE id = %(document)s AND digest = %(version)s FOR KEY SHARE"
            if connection.execute(current, own).rowcount:
                connection.execute(
                    """INSERT INTO part_readings VALUES (%s, %s, %s, %s)
                       ON CONFLICT (digest) DO UPDATE SET reading = excluded.reading""",
                    [part.digest, part.document, [*part.passages, *part.context], part.model_dump_json()],
                )
                connection.execute("UPDATE extracted SET is_linked = false WHERE document = %(document)s", own)


def drop_parts_but(connection: Connection, document: str, digests: Iterable[str]) -> None:
    text = "DELETE FROM part_readings WHERE document = %s AND digest <> ALL(%s)"
    connection.execute(text, [document, list(digests)])


def linking_basis(connection: Connection) -> str:
    """Changes with the generation and with each decision."""
    row = one(connection.execute("SELECT p.generation, decisions FROM published p, backfill"))
    return f"{row['generation']} {row['decisions']}"


def note_stamp(connection: Connection, stamp: str) -> None:
    connection.execute("UPDATE backfill SET stamp = %(stamp)s WHERE stamp <> %(stamp)s", {"stamp": stamp})


def note_faults(connection: Connection, faults: Iterable[Fault]) -> None:
    """A document with a fault counts as failed, so the next run takes it up again."""
    failed = [
        (as_failure(own), document) for document, own in grouped((each.document, each) for each in faults).items()
    ]
    connection.cursor().executemany("UPDATE extracted SET failure = coalesce(failure, %s) WHERE document = %s", failed)


def note_linked(connection: Connection, rejected: Mapping[Cause, int]) -> None:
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
    own = {
        "documents": [*changes.deleted, *changes.written],
        "unchanged": [passage.digest for document in changes.written.values() for passage in document.passages],
    }
    connection.execute(
        """DELETE FROM readings r WHERE document = ANY(%(documents)s) AND NOT EXISTS (
               SELECT FROM unnest(%(unchanged)s::text[]) unchanged WHERE unchanged = r.section)""",
        own,
    )
    connection.execute(
        """DELETE FROM part_readings WHERE digest IN (
               SELECT digest FROM part_readings, unnest(passages) passage WHERE document = ANY(%(documents)s)
               AND NOT EXISTS (SELECT FROM unnest(%(unchanged)s::text[]) unchanged WHERE unchanged = passage))""",
        own,
    )
