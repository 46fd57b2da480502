"""What the documents say of themselves, and the standings that ingest works out from that."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import Any, LiteralString

from psycopg.types.json import Jsonb

from agent.documents.editions.claims import CLAIMS_READER, OUTER_PASSAGES, Claims
from agent.documents.editions.names import EditionName, edition_name, file_name
from agent.documents.listing import FEEDS, INVENTORY_FILE
from agent.documents.passages import Passage
from agent.domain.standing import Standing, StoredStanding
from agent.grouping import grouped
from agent.stores.database import Connection, one
from agent.stores.embeddings import stored_passage
from agent.stores.lookup import Lookup
from agent.stores.snapshot import Snapshot

_EDITIONS = """SELECT id, title, coalesce(l.date, d.date) AS day, coalesce(family, '') AS family, claims
               FROM documents d JOIN ledger l USING (id) LEFT JOIN claims ON document = id"""
_VISIBLE_EDITIONS = f"{_EDITIONS} WHERE d.audience = ANY(%(audiences)s) AND id <> ALL(%(left_out)s) AND family <> ''"
_BATCH = 500


@dataclass(frozen=True)
class Edition:
    """A document, as far as that tells it from its other editions."""

    id: str
    title: str
    # When it was last changed.
    day: date | None
    family: str
    claims: Claims

    @cached_property
    def names(self) -> tuple[EditionName, EditionName]:
        return edition_name(self.title), file_name(self.id)

    @cached_property
    def version(self) -> tuple[int, ...]:
        return self.claims.version or self.names[0].version or self.names[1].version

    @cached_property
    def named_day(self) -> date | None:
        """By its title or its file's name."""
        return next((period.first for name in self.names for period in name.periods), None)


class StandingStore:
    """Ingest's side. Call within the publication's transaction, once the documents are written."""

    def __init__(self, connection: Connection) -> None:
        self._run, self._run_many = connection.execute, connection.cursor().executemany

    def unread(self) -> Iterator[tuple[str, str, list[Passage]]]:
        """Those whose claims today's reader has not read: the id, the front matter and the outer passages."""
        text = """SELECT id FROM documents WHERE NOT starts_with(id, %s) AND id <> %s
                  AND NOT EXISTS (SELECT FROM claims WHERE document = id AND reader = %s)"""
        wanted = [row["id"] for row in self._run(text, [FEEDS, INVENTORY_FILE, CLAIMS_READER])]
        text = """SELECT document, ordinal, title, section, pieces, front_matter FROM documents,
                  LATERAL (SELECT max(ordinal) AS last FROM passages WHERE document = id) ends, passages
                  WHERE id = ANY(%(ids)s) AND document = id AND (ordinal < %(outer)s OR ordinal > last - %(outer)s)
                  ORDER BY document, ordinal"""
        for start in range(0, len(wanted), _BATCH):
            rows = self._run(text, {"ids": wanted[start : start + _BATCH], "outer": OUTER_PASSAGES}).fetchall()
            for document, (first, *rest) in groupby(rows, lambda row: row["document"]):
                yield document, first["front_matter"], list(map(stored_passage, [first, *rest]))

    def write_claims(self, read: Iterable[tuple[str, str, Claims]]) -> None:
        """Each with its document and its family."""
        self._run_many(
            """INSERT INTO claims (document, reader, family, claims) VALUES (%s, %s, %s, %s) ON CONFLICT (document)
               DO UPDATE SET reader = excluded.reader, family = excluded.family, claims = excluded.claims""",
            [(key, CLAIMS_READER, family, each.model_dump_json(exclude_defaults=True)) for key, family, each in read],
        )

    def editions(self) -> Lookup[Edition]:
        def read(documents: list[str]) -> dict[str, Edition]:
            return {row["id"]: _edition(row) for row in self._run(f"{_EDITIONS} WHERE id = ANY(%s)", [documents])}

        return Lookup(self._ids("SELECT id FROM documents"), read)

    def claiming(self) -> list[str]:
        """The documents that say anything of when they hold, or of what they replace."""
        return self._ids("SELECT document FROM claims WHERE claims ?| '{quotes,replaces,replaces_files}'")

    def family(self, name: str) -> list[str]:
        return self._ids("SELECT document FROM claims WHERE family = %s", name)

    def _ids(self, select: LiteralString, *parameters: object) -> list[str]:
        return list(one(self._run(f"SELECT ARRAY({select} ORDER BY 1) AS ids", parameters, binary=True))["ids"])

    def standings(self) -> dict[str, StoredStanding]:
        rows = self._run("SELECT * FROM standings")
        return {row["document"]: StoredStanding.model_validate(row["standing"]) for row in rows}

    def write_standings(self, changed: Mapping[str, StoredStanding], gone: Collection[str]) -> None:
        self._run("DELETE FROM standings WHERE document = ANY(%s)", [[*changed, *gone]])
        rows = [(key, Jsonb(each.model_dump(mode="json", exclude_defaults=True))) for key, each in changed.items()]
        self._run_many("INSERT INTO standings (document, standing) VALUES (%s, %s)", rows)


def families(snapshot: Snapshot, documents: Collection[str] | None = None) -> list[list[Edition]]:
    """The groups of visible documents that have one name: all, or those that hold one of these documents."""
    among = "SELECT family FROM claims GROUP BY family HAVING count(*) > 1"
    if documents is not None:
        among = "SELECT family FROM claims WHERE document = ANY(%(documents)s)"
    text = f"{_VISIBLE_EDITIONS} AND family IN ({among}) ORDER BY id"
    rows = snapshot.query("SELECT claims", text, documents=list(documents or ()))
    return [each for each in grouped((row["family"], _edition(row)) for row in rows).values() if len(each) > 1]


def nearest_passages(
    snapshot: Snapshot, document: str, ordinals: Collection[int], other: str, least: float
) -> dict[int, list[int]]:
    """For these passages of one document, the closest in the other to each of their windows, down to a cosine."""
    text = """SELECT DISTINCT ON (own.passage, own.first_piece) own.passage AS own, near.passage AS other
              FROM windows own, windows near
              WHERE own.document = %(document)s AND own.passage = ANY(%(ordinals)s) AND near.document = %(other)s
              AND own.audience = ANY(%(audiences)s) AND near.audience = ANY(%(audiences)s)
              AND -(own.embedding <#> near.embedding) >= %(least)s
              ORDER BY own.passage, own.first_piece, own.embedding <#> near.embedding, near.passage"""
    rows = snapshot.query("SELECT windows", text, document=document, ordinals=list(ordinals), other=other, least=least)
    return grouped((row["own"], row["other"]) for row in rows)


def described(snapshot: Snapshot) -> dict[str, tuple[Standing, list[str]]]:
    """For an admin: each visible document's standing, with its grounds."""
    stored = snapshot.stored_standings()
    return {key: (each, stored[key][0].reasons(stored[key][1])) for key, each in snapshot.standings().items()}


def _edition(row: dict[str, Any]) -> Edition:
    return Edition(row["id"], row["title"], row["day"], row["family"], Claims.model_validate(row["claims"] or {}))
