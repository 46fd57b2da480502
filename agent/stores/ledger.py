"""What the sources say about each document's readers and version, beside what is published.

A scan writes here without waiting for anything, and can only narrow who reads. `Snapshot` withholds an audience
from whoever has lost one of its documents by the ledger, until that is published. Only publishing widens.
"""

import datetime
import hashlib
import json
from collections.abc import Collection, Iterable, Mapping
from typing import Any, LiteralString, NamedTuple

from psycopg.rows import tuple_row

from agent.domain.readers import UNCHECKED, Readers, all_of
from agent.stores.database import Connection, hold_lock, one

_LOCK = "ledger"
# Who may read what, by kind. Each gives a `name` and what it has.
_PERMISSIONS = {
    "document": """SELECT l.id AS name, a.readers AS has FROM ledger l JOIN audiences a ON a.id = l.readers
                   WHERE l.id = ANY(%(documents)s)""",
    "member": """SELECT member AS name, array_agg(principal ORDER BY principal) AS has FROM memberships
                 WHERE source = %(source)s GROUP BY member""",
    "person": """SELECT email AS name, person - 'email' - 'name' - 'language' - 'scopes' - 'profile' AS has
                 FROM people WHERE %(people)s""",
    "group": "SELECT name, definition - 'name' - 'has_unknown_roles' AS has FROM groups WHERE %(people)s",
}


class StoredText(NamedTuple):
    """What is known of a document's stored text."""

    # The readers when it was last known to be current. Later ones may be meant for a later text.
    text_readers: int | None = None
    version: str = ""
    validator: str = ""
    url: str | None = None
    date: datetime.date | None = None
    is_archived: bool = False


class LedgerLine(NamedTuple):
    readers: int
    # None until a generation has taken note of the document.
    audience: int | None
    text: StoredText


class Ledger:
    def __init__(self, connection: Connection) -> None:
        self._connection, self._run = connection, connection.execute
        self._ids: dict[Readers, int] = {}
        self._readers: dict[int, Readers] = {}

    def audience(self, readers: Readers) -> int:
        """Call outside a transaction, where a new audience would make every other process wait for it."""
        while readers not in self._ids:
            digest = hashlib.sha256((spelled := json.dumps(all_of(readers))).encode()).hexdigest()
            if known := self._run("SELECT id FROM audiences WHERE digest = %s", [digest]).fetchone():
                self._ids[readers] = known["id"]
            else:
                insert = "INSERT INTO audiences (digest, readers) VALUES (%s, %s) ON CONFLICT DO NOTHING"
                self._run(insert, [digest, spelled])
        return self._ids[readers]

    def readers(self, audience: int) -> Readers:
        if audience not in self._readers:
            rows = self._run("SELECT id, readers FROM audiences")
            self._readers = {row["id"]: tuple(map(tuple, row["readers"])) for row in rows}
        return self._readers[audience]

    def unchecked(self, audience: int) -> int:
        """One that nobody is in, and that still tells whose verdicts its documents could change."""
        return self.audience(all_of(self.readers(audience), UNCHECKED))

    def permitted(self, readers: int, text_readers: int | None) -> int:
        """The audience of a document: those among its readers who could also read its stored text."""
        if text_readers is None or text_readers == readers:
            return readers
        return self.audience(all_of(self.readers(readers), self.readers(text_readers)))

    def lines(self, source: str) -> dict[str, LedgerLine]:
        return self._lines("source = %s", source)

    def lines_of(self, documents: Iterable[str]) -> dict[str, LedgerLine]:
        return self._lines("id = ANY(%s)", list(documents))

    def open_lines(self) -> dict[str, LedgerLine]:
        """All whose audience may not be the permitted one."""
        return self._lines("audience IS DISTINCT FROM readers OR text_readers <> readers")

    def audiences(self) -> dict[str, int]:
        """By document, as published."""
        text = "SELECT array_agg(id) AS ids, array_agg(audience) AS audiences FROM ledger WHERE audience IS NOT NULL"
        row = one(self._run(text, binary=True))
        return dict(zip(row["ids"] or (), row["audiences"] or (), strict=True))

    def archived(self) -> set[str]:
        return {row["id"] for row in self._run("SELECT id FROM ledger WHERE is_archived")}

    def _lines(self, test: LiteralString, *parameters: object) -> dict[str, LedgerLine]:
        text = f"SELECT id, readers, audience, {', '.join(StoredText._fields)} FROM ledger WHERE {test}"
        rows = self._connection.cursor(row_factory=tuple_row).execute(text, parameters).fetchall()
        return {row[0]: LedgerLine(row[1], row[2], StoredText._make(row[3:])) for row in rows}

    def known_readers(self, lines: Mapping[str, LedgerLine]) -> dict[str, Readers]:
        """By document, those who read it or would if it were not hidden as `UNCHECKED`."""
        audiences = {line.readers for line in lines.values()}
        known = {key: all_of(tuple(each for each in self.readers(key) if each not in UNCHECKED)) for key in audiences}
        return {key: known[line.readers] for key, line in lines.items()}

    def permissions(self, source: str, documents: Iterable[str], with_people: bool) -> dict[str, dict[str, Any]]:
        """By kind and name: the readers of these documents, and what the source's members, people and groups have."""
        scope = {"source": source, "documents": list(documents), "people": with_people}
        return {kind: {r["name"]: r["has"] for r in self._run(text, scope)} for kind, text in _PERMISSIONS.items()}

    def principals(self, source: str) -> frozenset[str]:
        """The source's own, among the readers of its documents."""
        text = "SELECT DISTINCT unnest(ARRAY[readers, text_readers]) id FROM ledger WHERE source = %s"
        sets = {each for row in self._run(text, [source]).fetchall() if row["id"] for each in self.readers(row["id"])}
        return frozenset(principal for each in sets for principal in each if principal.startswith(f"{source}/"))

    def is_ahead(self) -> bool:
        """Whether a scan has narrowed the readers of a published document."""
        rows = self._run("SELECT DISTINCT readers, text_readers, audience FROM ledger WHERE audience IS NOT NULL")
        return any(self.permitted(r["readers"], r["text_readers"]) != r["audience"] for r in rows.fetchall())

    def note_readers(self, source: str, readers: Mapping[str, int], text_readers: Mapping[str, int]) -> None:
        """Call within a transaction, as the next two."""
        hold_lock(self._connection, _LOCK)
        self._run(
            """INSERT INTO ledger (source, id, readers) SELECT %s, * FROM unnest(%s::text[], %s::integer[])
               ON CONFLICT (id) DO UPDATE SET readers = excluded.readers""",
            [source, list(readers), list(readers.values())],
        )
        update = "UPDATE ledger SET text_readers = %s WHERE id = %s"
        self._connection.cursor().executemany(update, [(each, key) for key, each in text_readers.items()])

    def note_members(self, source: str, members: Mapping[str, Iterable[str]], are_all: bool) -> None:
        wanted = {(member, principal) for principal, each in members.items() for member in each}
        rows = self._run("SELECT member, principal FROM memberships WHERE source = %s", [source])
        stored = {(row["member"], row["principal"]) for row in rows}
        gone = [pair for pair in stored - wanted if are_all or pair[1] in members]
        cursor = self._connection.cursor()
        cursor.executemany("DELETE FROM memberships WHERE member = %s AND principal = %s", gone)
        with cursor.copy("COPY memberships (member, principal, source) FROM STDIN") as copy:
            for pair in wanted - stored:
                copy.write_row((*pair, source))

    def note_published(
        self, old: Mapping[str, LedgerLine], new: Mapping[str, LedgerLine], gone: Collection[str] = ()
    ) -> None:
        """Call last, since scans wait from here on.

        It leaves what one may have narrowed since `old` was read: `readers`, and the readers of a text that stays.
        """
        hold_lock(self._connection, _LOCK)
        self._run("DELETE FROM ledger WHERE id = ANY(%s)", [list(gone)])
        self._connection.cursor().executemany(
            """UPDATE ledger SET audience = %(audience)s, version = %(version)s,
               validator = %(validator)s, url = %(url)s, date = %(date)s, is_archived = %(is_archived)s,
               text_readers = CASE WHEN version = %(version)s AND text_readers IS DISTINCT FROM %(before)s
                                   THEN text_readers ELSE %(text_readers)s END
               WHERE id = %(id)s""",
            [
                {"id": key, "audience": line.audience, "before": old[key].text.text_readers, **line.text._asdict()}
                for key, line in new.items()
            ],
        )
