"""The words that askers have confirmed as a name of an entity. Only review reads them."""

from typing import NamedTuple

from agent.stores.database import Connection
from agent.stores.reports import TURN_IS_CLOSED
from agent.stores.snapshot import Snapshot


class StoredLesson(NamedTuple):
    key: str
    phrase: str
    asker: str | None


def store_lesson(connection: Connection, trace_id: str, key: str, phrase: str) -> None:
    connection.execute("INSERT INTO lessons (trace_id, key, phrase) VALUES (%s, %s, %s)", [trace_id, key, phrase])


def visible_lessons(snapshot: Snapshot) -> list[StoredLesson]:
    """Of the turns where the viewer may read all that they drew on, oldest first."""
    text = f"""SELECT key, phrase, asker FROM lessons reported JOIN replies USING (trace_id)
               JOIN audit_records USING (trace_id) WHERE NOT {TURN_IS_CLOSED} ORDER BY sequence"""
    return [StoredLesson(**row) for row in snapshot.query("SELECT lessons", text)]
