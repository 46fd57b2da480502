"""The declared sources, their schedule and how their last runs went. Workers learn of a source from here."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from psycopg.types.json import Jsonb

from agent.documents.report import IngestReport
from agent.domain.sources import KNOWLEDGE_FOLDER
from agent.language.words import clean
from agent.stores.database import Connection, one

_MESSAGES_KEPT = _MESSAGE_CHARACTERS = 1000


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


def begin_scan(connection: Connection, name: str) -> tuple[str, datetime]:
    """The source's memory, and the database's time."""
    connection.execute("INSERT INTO sources (name) VALUES (%s) ON CONFLICT DO NOTHING", [name])
    row = one(connection.execute("SELECT memory, now() FROM sources WHERE name = %s", [name]))
    return row["memory"], row["now"]


def note_scan(connection: Connection, name: str, memory: str, checked: datetime | None, age: timedelta | None) -> None:
    connection.execute(
        "UPDATE sources SET memory = %s, checked_at = coalesce(%s, checked_at), max_age = %s WHERE name = %s",
        [memory, checked, age, name],
    )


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
    return Jsonb(message_lines(report)[-_MESSAGES_KEPT:])
