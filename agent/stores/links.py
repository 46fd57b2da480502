"""A question's side of the links. Every limit is applied after the viewer's audiences, so hidden rows count nowhere."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, LiteralString, NamedTuple

from pgvector import HalfVector
from pydantic import TypeAdapter

from agent.documents.passages import Passage, Window
from agent.documents.references.references import PhraseMention
from agent.documents.references.sections import Reference, SectionAddress
from agent.grouping import grouped
from agent.models.vectors import Vectors
from agent.stores.names import ENTITY_PHRASES
from agent.stores.snapshot import Snapshot

_VISIBLE = "JOIN documents d ON d.id = document AND d.audience = ANY(%(audiences)s) AND d.id <> ALL(%(left_out)s)"
_REFERRERS = f"""
    WITH own_titles AS (SELECT phrase FROM titles {_VISIBLE} WHERE document = %(document)s)
    (SELECT DISTINCT 'sections' AS way, document, passage FROM referrals r {_VISIBLE}
     WHERE document = %(document)s AND (stance <> 'refers' OR %(any_stance)s)
     AND (handle = '' OR EXISTS (SELECT FROM addresses a WHERE a.document = r.document AND a.passage = %(ordinal)s
                                 AND low <> '{{}}' AND number >= low AND number[1:cardinality(high)] <= high))
     LIMIT %(limit)s)
    UNION ALL
    (SELECT DISTINCT 'hyperlinks', document, passage FROM referrals {_VISIBLE}
     WHERE handle IN (SELECT phrase FROM own_titles) AND (stance <> 'refers' OR %(any_stance)s) LIMIT %(limit)s)
    UNION ALL
    (SELECT DISTINCT 'titles', document, passage FROM mentions m {_VISIBLE}
     WHERE phrase IN (SELECT phrase FROM own_titles) AND (stance <> 'refers' OR %(any_stance)s OR EXISTS (
         SELECT FROM referrals r WHERE r.document = m.document AND r.passage = m.passage AND r.stance <> 'refers'))
     LIMIT %(limit)s)"""
_NEAREST_WITHIN = """
    SELECT n, w.* FROM unnest(%(documents)s::text[], %(ordinals)s::text[]) WITH ORDINALITY t (id, ordinals, n),
    LATERAL (SELECT document, passage, first_piece, last_piece, -(embedding <#> %(vector)s) AS likeness
             FROM windows WHERE document = t.id AND audience = ANY(%(audiences)s)
             AND (ordinals = '{}' OR passage = ANY(ordinals::integer[]))
             ORDER BY likeness DESC, passage, first_piece LIMIT 1) w ORDER BY n"""
_HOLDING = """
    WITH found AS MATERIALIZED (
        SELECT wanted, window_id, count(*) OVER (PARTITION BY wanted) AS spread FROM unnest(%(terms)s::text[]) wanted,
        LATERAL (SELECT window_id FROM postings WHERE term = wanted AND audience = ANY(%(audiences)s)
                 LIMIT %(limit)s) p)
    SELECT wanted AS term, array_agg(document) AS documents, array_agg(passage) AS ordinals
    FROM found JOIN windows ON id = window_id
    WHERE spread < %(limit)s AND document <> ALL(%(left_out)s) GROUP BY wanted"""

_Sql = LiteralString
_Rows = list[dict[str, Any]]


class Place(NamedTuple):
    document: str
    ordinal: int


class Target(NamedTuple):
    """Where a link leads: to these passages, or with none to the whole document."""

    document: str
    passages: tuple[int, ...]
    weight: float


class Title(NamedTuple):
    document: str
    is_whole: bool


class Section(NamedTuple):
    """Where one passage stands in its document."""

    ordinal: int
    name: str
    addresses: list[SectionAddress]


_REFERENCE, _SECTIONS = TypeAdapter(Reference), TypeAdapter(list[Section])


def place_of(passage: Passage) -> Place:
    return Place(passage.document, passage.ordinal)


class LinkStore:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._sections: dict[str, list[Section]] = {}

    def titles(self, phrases: Iterable[str], limit: int) -> dict[str, list[Title]]:
        """The documents that bear each phrase or handle. One that more than `limit` of them bear points to none."""
        text = f"SELECT document, is_whole FROM titles {_VISIBLE} WHERE phrase = wanted"
        found = self._unless_many("titles", text, "is_whole DESC, document", phrases, limit)
        return {phrase: [Title(**row) for row in rows] for phrase, rows in found.items()}

    def entities(self, phrases: Iterable[str], limit: int) -> dict[str, list[str]]:
        """The keys of the entities that bear each phrase, bounded as titles are."""
        text = "SELECT DISTINCT key FROM names WHERE signature = 't:' || wanted AND audience = ANY(%(audiences)s)"
        found = self._unless_many("names", text, "key", phrases, limit)
        return {phrase: [row["key"] for row in rows] for phrase, rows in found.items()}

    def mentioning(self, keys: Iterable[str], limit: int) -> dict[str, list[Place]]:
        """The passages that hold a name of each entity, bounded as titles are."""
        text = f"""SELECT DISTINCT document, passage AS ordinal FROM {ENTITY_PHRASES} JOIN mentions USING (phrase)
                   {_VISIBLE} WHERE key = wanted AND entity_phrases.audience = ANY(%(audiences)s)"""
        found = self._unless_many("mentions", text, "document, ordinal", keys, limit)
        return {key: [Place(**row) for row in rows] for key, rows in found.items()}

    def holding(self, terms: Iterable[str], limit: int) -> tuple[int, dict[str, set[Place]]]:
        """The number of windows, and the passages that hold each search term unless more than `limit` windows do."""
        rows = self._snapshot.query("SELECT postings", _HOLDING, terms=sorted(set(terms)), limit=limit + 1)
        size, _ = self._snapshot.spreads([])
        return size, {row["term"]: set(map(Place, row["documents"], row["ordinals"])) for row in rows}

    def mentions(self, places: Collection[Place]) -> dict[Place, list[PhraseMention]]:
        """Also of phrases that only hidden titles and names bear: `titles` and `entities` tell which count."""
        rows = self._at(places, "mentions", "piece, start, stop, stance, phrase, is_capitalised", "start, stop")
        return grouped((Place(row.pop("document"), row.pop("passage")), PhraseMention(**row)) for row in rows)

    def references(self, places: Collection[Place]) -> dict[Place, list[Reference]]:
        rows = self._at(places, "referrals", "reference", "low, high, reference")
        return grouped((Place(r["document"], r["passage"]), _REFERENCE.validate_python(r["reference"])) for r in rows)

    def sections(self, document: str) -> list[Section]:
        text = f"""SELECT ordinal, section AS name, ARRAY(SELECT to_jsonb(a) FROM addresses a
                       WHERE a.document = p.document AND a.passage = p.ordinal) AS addresses
                   FROM passages p {_VISIBLE} WHERE p.document = %(document)s ORDER BY ordinal"""
        if document not in self._sections:
            rows = self._snapshot.query("SELECT addresses", text, document=document)
            self._sections[document] = _SECTIONS.validate_python(rows)
        return self._sections[document]

    def referrers(self, place: Place, limit: int | None) -> list[Place]:
        """The passages that may refer to this one, except by a way that more than `limit` take.

        Without a limit, all that may make or name an exception, and no others.
        """
        bound = {"any_stance": limit is not None, "limit": None if limit is None else limit + 1}
        rows = self._snapshot.query("SELECT referrals", _REFERRERS, **place._asdict(), **bound)
        ways = grouped((row["way"], Place(row["document"], row["passage"])) for row in rows)
        return sorted({each for found in ways.values() if limit is None or len(found) <= limit for each in found})

    def nearest_within(self, targets: Sequence[Target], vector: Vectors) -> list[tuple[Target, Window, float]]:
        """Each target with its window nearest to the vector, and their likeness. Text that is not searched has none."""
        documents = [each.document for each in targets]
        ordinals = [f"{{{','.join(map(str, each.passages))}}}" for each in targets]
        given = {"documents": documents, "ordinals": ordinals, "vector": HalfVector(vector)}
        rows = self._snapshot.query("SELECT windows", _NEAREST_WITHIN, **given) if targets else []
        windows = self._snapshot.windows(rows)
        return [(targets[row["n"] - 1], window, row["likeness"]) for row, window in zip(rows, windows, strict=True)]

    def openings(self, places: Iterable[Place]) -> list[Window]:
        """The first piece of each of these passages."""
        rows = [{"document": document, "passage": n, "first_piece": 0, "last_piece": 0} for document, n in places]
        return self._snapshot.windows(rows)

    def _at(self, places: Collection[Place], table: _Sql, columns: _Sql, order: _Sql) -> _Rows:
        text = f"""SELECT document, passage, {columns} FROM {table}
                   JOIN unnest(%(documents)s::text[], %(ordinals)s::integer[]) wanted (document, passage)
                   USING (document, passage) {_VISIBLE} ORDER BY {order}"""
        documents, ordinals = [each.document for each in places], [each.ordinal for each in places]
        return self._snapshot.query(f"SELECT {table}", text, documents=documents, ordinals=ordinals)

    def _unless_many(
        self, table: str, select: _Sql, order: _Sql, wanted: Iterable[str], limit: int
    ) -> dict[str, _Rows]:
        """Runs `select` for each value of `wanted`. One with more than `limit` rows is there, but has none."""
        text = f"""SELECT * FROM unnest(%(wanted)s::text[]) wanted, LATERAL ({select} LIMIT %(limit)s) found
                   ORDER BY {order}"""
        values = sorted(set(wanted))
        rows = self._snapshot.query(f"SELECT {table}", text, wanted=values, limit=limit + 1) if values else []
        found = grouped((row.pop("wanted"), row) for row in rows)
        return {value: each if len(each) <= limit else [] for value, each in found.items()}
