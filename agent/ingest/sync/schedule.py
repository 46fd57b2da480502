"""Queues each source's sync and refresh when it is due. Any number of workers may look."""

from typing import LiteralString

from agent.stores.database import Connection
from agent.stores.queue import REFRESH_QUEUE, SYNC_QUEUE, enqueue, pending_jobs

SYNC_TASK, REFRESH_TASK = "sync_source", "refresh_source"

# A task, its queue, how its columns begin, and what it waits for.
_KINDS: tuple[tuple[str, str, LiteralString, LiteralString], ...] = (
    (SYNC_TASK, SYNC_QUEUE, "sync", "true"),
    (REFRESH_TASK, REFRESH_QUEUE, "refresh", "checked_at IS NOT NULL"),
)


def queue_due(connection: Connection) -> None:
    """Never a second job beside one that waits or runs."""
    for task, queue, kind, condition in _KINDS:
        with connection.transaction():
            due = connection.execute(
                f"""UPDATE sources SET {kind}_due = now() + {kind}_every WHERE name IN (
                        SELECT name FROM sources WHERE {kind}_every IS NOT NULL AND {kind}_due <= now() AND {condition}
                        AND name <> ALL(%s) FOR NO KEY UPDATE SKIP LOCKED) RETURNING name""",
                [[job["source"] for job in pending_jobs(connection, task)]],
            )
            for row in due.fetchall():
                enqueue(connection, task, queue, source=row["name"])


def postpone(connection: Connection, sources: list[str]) -> None:
    """For a sync by hand, which takes the place of those that are due."""
    connection.execute(
        "UPDATE sources SET sync_due = now() + sync_every WHERE name = ANY(%s) AND sync_every IS NOT NULL", [sources]
    )


def make_due(connection: Connection, source: str) -> None:
    connection.execute("UPDATE sources SET sync_due = now() WHERE name = %s", [source])
