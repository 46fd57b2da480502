"""The declared sources: their schedule, their staged documents and their last runs. Workers learn of them from here."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from psycopg.types.json import Jsonb

from agent.documents.report import IngestReport
from agent.domain.sources import KNOWLEDGE_FOLDER
from agent.language.words import clean
from agent.stores.database import Connection, one
from agent.stores.queue import REFRESH_QUEUE, SYNC_QUEUE, enqueue, pending_jobs

SYNC_TASK, REFRESH_TASK = "sync_source", "refresh_source"
_MOST_MESSAGES = _MESSAGE_CHARACTERS = 1000


@dataclass(frozen=True)
class Declaration:
    fields: dict[str, Any]
    sync_every: timedelta
    refresh_every: timedelta | None


@dataclass(frozen=True)
class SourceState:
    name: str
    declaration: dict[str, Any] | None
    is_removed: bool
    documents: int
    unread_images: int
    tried_at: datetime | None
    synced_at: datetime | None
    sync_due: datetime
    checked_at: datetime | None
    max_age: timedelta | None
    has_lapsed: bool
    messages: list[str]


def declare(connection: Connection, declarations: Mapping[str, Declaration]) -> None:
    """These and no others. The knowledge folder keeps its documents without a declaration, as after an ingest."""
    with connection.transaction():
        for name, each in declarations.items():
            connection.execute(
                """INSERT INTO sources AS s (name, declaration, sync_every, refresh_every) VALUES (%s, %s, %s, %s)
                   ON CONFLICT (name) DO UPDATE SET declaration = excluded.declaration, is_removed = false,
                       sync_every = excluded.sync_every, refresh_every = excluded.refresh_every, sync_due = now(),
                       memory = CASE WHEN s.declaration->'type' = excluded.declaration->'type' OR s.name = %s
                                THEN s.memory ELSE '' END
                   WHERE s.declaration IS DISTINCT FROM excluded.declaration""",
                [name, Jsonb(each.fields), each.sync_every, each.refresh_every, KNOWLEDGE_FOLDER],
            )
        connection.execute(
            """UPDATE sources SET declaration = NULL, is_removed = name <> %(folder)s, refresh_every = NULL,
                   sync_due = now(), sync_every = CASE WHEN name <> %(folder)s THEN interval '5 minutes' END
               WHERE declaration IS NOT NULL AND name <> ALL(%(names)s)""",
            {"folder": KNOWLEDGE_FOLDER, "names": list(declarations)},
        )


def declared(connection: Connection) -> dict[str, dict[str, Any] | None]:
    """By name. None for one that is no longer declared, and whose documents have yet to go."""
    rows = connection.execute("SELECT name, declaration FROM sources WHERE sync_every IS NOT NULL ORDER BY name")
    return {row["name"]: row["declaration"] for row in rows}


def queue_due(connection: Connection) -> None:
    """Queues each sync and refresh that is due, but never beside one that waits or runs. Any worker may call it."""
    for task, queue, kind, is_ready in (
        (SYNC_TASK, SYNC_QUEUE, "sync", "true"),
        (REFRESH_TASK, REFRESH_QUEUE, "refresh", "checked_at IS NOT NULL"),
    ):
        due = f"""UPDATE sources SET {kind}_due = now() + {kind}_every WHERE name IN (
                      SELECT name FROM sources WHERE {kind}_every IS NOT NULL AND {kind}_due <= now() AND {is_ready}
                      AND name <> ALL(%s) FOR NO KEY UPDATE SKIP LOCKED) RETURNING name"""
        with connection.transaction():
            for row in connection.execute(due, [[job["source"] for job in pending_jobs(connection, task)]]).fetchall():
                enqueue(connection, task, queue, source=row["name"])


def postpone(connection: Connection, names: list[str]) -> None:
    """For a sync by hand, which takes the place of those that are due."""
    update = "UPDATE sources SET sync_due = now() + sync_every WHERE name = ANY(%s) AND sync_every IS NOT NULL"
    connection.execute(update, [names])


def make_due(connection: Connection, name: str) -> None:
    connection.execute("UPDATE sources SET sync_due = now() WHERE name = %s", [name])


def stage(connection: Connection, name: str, tasks: Mapping[str, str]) -> None:
    """These and no others, as JSON by document. A result stays if its task is the same."""
    with connection.transaction():
        connection.execute("DELETE FROM staged WHERE source = %s AND id <> ALL(%s)", [name, list(tasks)])
        connection.cursor().executemany(
            """INSERT INTO staged AS s (id, source, task) VALUES (%s, %s, %s)
               ON CONFLICT (id) DO UPDATE SET task = excluded.task, result = NULL WHERE s.task <> excluded.task""",
            [(document, name, task) for document, task in tasks.items()],
        )


def staged(connection: Connection, document: str) -> tuple[str | None, str | None]:
    """Its task and its result."""
    row = connection.execute("SELECT task, result FROM staged WHERE id = %s", [document]).fetchone()
    return (row["task"], row["result"]) if row else (None, None)


def note_result(connection: Connection, document: str, task: str, result: str, digests: list[str]) -> None:
    """Unless the task has been replaced meanwhile. The vectors of these digests stay while it is staged."""
    update = "UPDATE staged SET result = %s, digests = %s WHERE id = %s AND task = %s"
    connection.execute(update, [result, digests, document, task])


def unstage(connection: Connection, names: list[str]) -> None:
    connection.execute("DELETE FROM staged WHERE source = ANY(%s)", [names])


def begin_scan(connection: Connection, name: str) -> tuple[str, datetime]:
    """The source's memory, and the database's time."""
    connection.execute("INSERT INTO sources (name) VALUES (%s) ON CONFLICT DO NOTHING", [name])
    row = one(connection.execute("SELECT memory, now() FROM sources WHERE name = %s", [name]))
    return row["memory"], row["now"]


def note_scan(connection: Connection, name: str, memory: str, checked: datetime | None, age: timedelta | None) -> None:
    update = "UPDATE sources SET memory = %s, checked_at = coalesce(%s, checked_at), max_age = %s WHERE name = %s"
    connection.execute(update, [memory, checked, age, name])


def note_refresh(connection: Connection, name: str, report: IngestReport) -> None:
    failures = _messages(IngestReport(errors=report.errors))
    connection.execute("UPDATE sources SET refresh_messages = %s WHERE name = %s", [failures, name])


def note_sync(connection: Connection, name: str, report: IngestReport, is_done: bool) -> None:
    """One that failed as a whole is tried again within five minutes."""
    connection.execute(
        """UPDATE sources SET tried_at = now(), synced_at = CASE WHEN %(done)s THEN now() ELSE synced_at END,
               sync_due = CASE WHEN %(done)s THEN sync_due ELSE least(sync_due, now() + interval '5 minutes') END,
               sync_messages = %(messages)s, refresh_messages = '[]' WHERE name = %(name)s""",
        {"done": is_done, "messages": _messages(report), "name": name},
    )
    if is_done:
        empty = "NOT EXISTS (SELECT FROM ledger WHERE source = name)"
        connection.execute(f"DELETE FROM sources WHERE name = %s AND is_removed AND {empty}", [name])


def has_failed(connection: Connection, name: str) -> bool:
    """Whether the last sync broke off."""
    text = "SELECT 1 FROM sources WHERE name = %s AND tried_at IS DISTINCT FROM synced_at"
    return connection.execute(text, [name]).fetchone() is not None


def note_facts(connection: Connection, report: IngestReport) -> None:
    connection.execute("UPDATE published SET fact_messages = %s", [_messages(report)])


def fact_messages(connection: Connection) -> list[str]:
    return list(one(connection.execute("SELECT fact_messages FROM published"))["fact_messages"])


def states(connection: Connection) -> list[SourceState]:
    rows = connection.execute(
        """SELECT name, declaration, is_removed, documents, unread_images, tried_at, synced_at, sync_due, checked_at,
                  max_age, max_age IS NOT NULL AND coalesce(checked_at + max_age <= now(), true) AS has_lapsed,
                  sync_messages || refresh_messages AS messages
           FROM sources s, LATERAL (SELECT count(*) AS documents, coalesce(sum(unread_images), 0) AS unread_images
                                    FROM ledger JOIN documents USING (id) WHERE source = s.name) held ORDER BY name"""
    )
    return [SourceState(messages=list(dict.fromkeys(row.pop("messages"))), **row) for row in rows]


def documents_of(connection: Connection, name: str) -> list[tuple[str, str, str | None]]:
    """Each one's id, title and URL."""
    text = "SELECT id, title, url FROM ledger JOIN documents USING (id) WHERE source = %s ORDER BY id"
    return [(row["id"], row["title"], row["url"]) for row in connection.execute(text, [name])]


def message_lines(report: IngestReport) -> list[str]:
    """Errors last, where a terminal shows them."""
    levels = (("warning", report.warnings), ("error", report.errors))
    return [f"{level}: {clean(str(each))[:_MESSAGE_CHARACTERS]}" for level, messages in levels for each in messages]


def _messages(report: IngestReport) -> Jsonb:
    return Jsonb(message_lines(report)[-_MOST_MESSAGES:])
