"""Ingest's side of Postgres: all stored knowledge, whoever may read it. Questions use `snapshot` instead."""

from collections import ChainMap, Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict, dataclass
from functools import cache, partial
from itertools import repeat
from typing import LiteralString, cast

from psycopg.rows import DictRow
from psycopg.types.json import Json, Jsonb
from pydantic import TypeAdapter

from agent.documents.document import Document, DocumentChanges
from agent.documents.quotes import fold_markup
from agent.documents.surroundings import Sections
from agent.domain.assertions import Assertion, Baselines
from agent.domain.people import Person
from agent.domain.readers import CHECKED, Readers, as_members
from agent.domain.sources import Control, Facts
from agent.language.terms import index_terms
from agent.models.vectors import VectorSpace
from agent.stores.database import Connection, one
from agent.stores.embeddings import loosen_embeddings, publish_space, stored_passage, text_digest
from agent.stores.lookup import Lookup
from agent.stores.projection import Published
from graph_schema.facts import MAX_NAME_LENGTH, Entity
from graph_schema.ontology import Ontology
from graph_schema.service_desk import default_ontology

_ASSERTION: TypeAdapter[Assertion] = TypeAdapter(Assertion)
_WINDOWS_BEFORE_ANALYSIS = _ASSERTIONS_BEFORE_ANALYSIS = 1000
# As the indexes spell them.
_TITLE = """left(coalesce(key, origin || ' ' || type || ' ' || target), 300) COLLATE "C" """
_SOURCE = """left(assertion->'fact'->>'source', 300) COLLATE "C" """


@dataclass(frozen=True)
class Deleted:
    """What is remembered of a document that is gone."""

    # Of those who could read it, if they are known.
    audience: int | None
    is_moved: bool


def _wording(text: str) -> str:
    """A sentence keeps its age if only its markup, its capitals or its last mark are edited."""
    return fold_markup(text).casefold().rstrip(".!;,")


class KnowledgeStore:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._run, self._run_many = connection.execute, connection.cursor().executemany

    def published(self) -> Published:
        return Published(**one(self._run("SELECT generation, stamp, projection FROM published")))

    def folder(self) -> str | None:
        return cast(str | None, one(self._run("SELECT folder FROM published"))["folder"])

    def ontology(self) -> Ontology:
        """Once a generation is published."""
        stored = one(self._run("SELECT ontology FROM published"))["ontology"]
        return Ontology.model_validate(stored).with_current_pack()

    def assertions(self, titles: Collection[str] | None = None) -> dict[str, Assertion]:
        """By id: all, or those with one of these `title_key`s."""
        rows = self._among("SELECT id, assertion FROM assertions", _TITLE, titles)
        return {row["id"]: _ASSERTION.validate_python(row["assertion"]) for row in rows}

    def entities_and_relations(self, types: Collection[str]) -> list[Assertion]:
        """All entities, and the relations of these types."""
        text = """SELECT assertion::text FROM assertions WHERE key IS NOT NULL
                  UNION ALL SELECT assertion::text FROM assertions WHERE key IS NULL AND type = ANY(%s)"""
        return [_ASSERTION.validate_json(row["assertion"]) for row in self._run(text, [list(types)])]

    def titles_from(self, documents: Iterable[str]) -> set[str]:
        sources = [each[:MAX_NAME_LENGTH] for each in documents]
        return {row["title"] for row in self._among(f"SELECT {_TITLE} AS title FROM assertions", _SOURCE, sources)}

    def titles_at(self, keys: Collection[str]) -> set[str]:
        """Of the relations from and to these."""
        select = f"SELECT {_TITLE} AS title FROM assertions"
        return {row["title"] for end in ("origin", "target") for row in self._among(select, end, keys)}

    def classes(self, keys: Collection[str] | None = None) -> dict[str, str]:
        entities = "SELECT key, type FROM (SELECT * FROM assertions WHERE key IS NOT NULL) entities"
        return {row["key"]: row["type"] for row in self._among(entities, "key", keys)}

    def source_files(self) -> Mapping[str, str]:
        """A text is read when it is asked for."""

        def texts(paths: list[str]) -> dict[str, str]:
            return {row["path"]: row["text"] for row in self._among("SELECT * FROM source_files", "path", paths)}

        return Lookup((row["path"] for row in self._run("SELECT path FROM source_files")), texts)

    def document_digests(self, documents: Collection[str] | None = None) -> dict[str, str]:
        return {row["id"]: row["digest"] for row in self._among("SELECT id, digest FROM documents", "id", documents)}

    def document_readers(self, documents: Collection[str] | None = None) -> dict[str, Readers]:
        """In the terms of people.csv. Everyone meets the demand for a check that is recent enough."""
        meanings = self._run(
            """SELECT principal, array_agg(member) AS members FROM memberships GROUP BY principal UNION ALL
               SELECT %s || name, '{everyone}' FROM sources WHERE checked_at + max_age > now()""",
            [CHECKED],
        )
        members = {row["principal"]: row["members"] for row in meanings}
        resolved = cache(partial(as_members, members=members))
        rows = self._among(
            "SELECT d.id, readers FROM documents d JOIN audiences a ON a.id = audience", "d.id", documents
        )
        return {row["id"]: resolved(tuple(map(tuple, row["readers"]))) for row in rows}

    def deleted_documents(self) -> dict[str, Deleted]:
        return {row.pop("id"): Deleted(**row) for row in self._run("SELECT * FROM deleted_documents").fetchall()}

    def sections(self, document: str) -> Sections | None:
        rows = self._run(
            """SELECT document, ordinal, title, section, pieces, front_matter
               FROM passages JOIN documents ON id = document WHERE id = %s ORDER BY ordinal""",
            [document],
        ).fetchall()
        return Sections(list(map(stored_passage, rows)), rows[0]["front_matter"]) if rows else None

    def folded_text(self, document: str) -> str | None:
        row = self._run("SELECT folded_text FROM documents WHERE id = %s", [document]).fetchone()
        return row["folded_text"] if row else None

    def people(self) -> dict[str, Person]:
        return {row["email"]: Person(**row["person"]) for row in self._run("SELECT * FROM people ORDER BY email")}

    def facts(self) -> Facts:
        stored = one(self._run("SELECT fact_context FROM published"))["fact_context"]
        return Facts.model_validate_json(stored) if stored else Facts(ontology=default_ontology())

    def baselines(self) -> dict[str, Baselines]:
        rows = self._run("SELECT document, content FROM baselines")
        return {row["document"]: Baselines.model_validate_json(row["content"]) for row in rows}

    def write_baselines(self, changed: Mapping[str, Baselines]) -> None:
        """A document whose baselines have no units is forgotten."""
        self._run("DELETE FROM baselines WHERE document = ANY(%s)", [list(changed)])
        rows = [(document, each.model_dump_json()) for document, each in changed.items() if each.units]
        self._run_many("INSERT INTO baselines (document, content) VALUES (%s, %s)", rows)

    def write_control(self, control: Control) -> None:
        self._run("UPDATE published SET folder = %s", [control.location])
        update = "UPDATE published SET fact_context = %(facts)s WHERE fact_context IS DISTINCT FROM %(facts)s"
        self._run(update, {"facts": control.facts.model_dump_json()})

    def write_people(self, control: Control) -> bool:
        """They belong to no generation: a change holds at once, as one in a directory does."""
        people = {email: each.model_dump(mode="json") for email, each in control.people.items()}
        groups = {name: each.model_dump(mode="json") for name, each in control.groups.items()}
        self._keep_files(control.good_files)
        has_new_people = self._replace("people", "email", "person", people)
        has_new_groups = self._replace("groups", "name", "definition", groups)
        return has_new_people or has_new_groups

    def publish(self, published: Published) -> None:
        update = "UPDATE published SET generation = %(generation)s, stamp = %(stamp)s, projection = %(projection)s"
        self._run(update, asdict(published))

    def write_documents(
        self, changes: DocumentChanges, audiences: Mapping[str, int], deleted: Mapping[str, Deleted], space: VectorSpace
    ) -> bool:
        """Call within a transaction. Returns whether anything has changed, as the next two do.

        `audiences` has those of the written documents, and of all that may have another.
        """
        publish_space(self.connection, space)
        arrived, generation = self._arrivals(changes), self.published().generation + 1
        loosen_embeddings(self.connection, replaced := [*changes.deleted, *changes.written])
        self._run("DELETE FROM documents WHERE id = ANY(%s)", [replaced])
        self._run("DELETE FROM deleted_documents WHERE id = ANY(%s)", [list(changes.written)])
        insert = "INSERT INTO deleted_documents (id, audience, is_moved) VALUES (%s, %s, %s)"
        self._run_many(insert, [(key, each.audience, each.is_moved) for key, each in deleted.items()])
        windows = 0
        for document in changes.written.values():
            self._insert_document(document, audiences[document.id], space)
            self._insert_passages(document, ChainMap(arrived[document.id], arrived[None]), generation)
            # If the tables were last seen empty, Postgres would go on checking each foreign key by a full scan.
            if windows < _WINDOWS_BEFORE_ANALYSIS <= windows + len(document.windows):
                self._run("ANALYZE documents, windows")
            windows += len(document.windows)
        moved = self._run(
            """UPDATE documents d SET audience = n.audience FROM unnest(%s::text[], %s::integer[]) n (id, audience)
               WHERE d.id = n.id AND d.audience <> n.audience RETURNING d.id, d.audience""",
            [list(audiences), list(audiences.values())],
        ).fetchall()
        self._run_many(
            """WITH w AS (UPDATE windows SET audience = %(audience)s WHERE document = %(id)s RETURNING id)
               UPDATE postings SET audience = %(audience)s WHERE window_id IN (SELECT id FROM w)""",
            moved,
        )
        return bool(changes.written or changes.deleted or moved)

    def write_ontology(self, ontology: Ontology) -> bool:
        definition = ontology.model_dump(mode="json")
        if is_new := definition != one(self._run("SELECT ontology FROM published"))["ontology"]:
            self._run("UPDATE published SET ontology = %s", [Json(definition)])
        return bool(is_new)

    def write_assertions(self, old: Mapping[str, Assertion], new: Mapping[str, Assertion]) -> bool:
        """The new in place of the old, as of the next generation."""
        generation = self.published().generation + 1
        delete = "DELETE FROM assertions WHERE id = ANY(%s) RETURNING id, key, added"
        gone = self._run(delete, [list(old.keys() - new.keys())])
        # A rule that is confirmed or gets other readers keeps its age, so newer text goes on counting as unseen.
        since = {row["key"]: row["added"] for row in gone if row["key"] and old[row["id"]].flaw != "marker"}
        statement = "COPY assertions (id, type, key, origin, target, audience, added, assertion) FROM STDIN"
        with self.connection.cursor().copy(statement) as copy:
            for added in (assertion for key, assertion in new.items() if key not in old):
                fact = added.fact
                ends = (fact.key, None, None) if isinstance(fact, Entity) else (None, fact.origin, fact.target)
                first = since.get(ends[0], generation)
                copy.write_row((added.id, fact.type, *ends, added.audience, first, added.model_dump_json()))
        if (changed := len(old.keys() ^ new.keys())) > _ASSERTIONS_BEFORE_ANALYSIS:
            self._run("ANALYZE assertions")
        return bool(changed)

    def _among(self, select: str, column: LiteralString, values: Collection[str] | None) -> Iterable[DictRow]:
        """All rows, or those with one of these values."""
        if values is None:
            return self._run(select)
        # Not prepared, since the best plan depends on the number of values.
        return self._run(f"{select} WHERE {column} = ANY(%s)", [list(values)], prepare=False) if values else ()

    def _keep_files(self, texts: Mapping[str, str]) -> None:
        stored = {row["path"]: row["digest"] for row in self._run("SELECT path, digest FROM source_files")}
        digests = {path: text_digest(text) for path, text in texts.items()}
        stale = [path for path, digest in stored.items() if digest != digests.get(path)]
        self._run("DELETE FROM source_files WHERE path = ANY(%s)", [stale])
        rows = [(path, texts[path], digest) for path, digest in digests.items() if digest != stored.get(path)]
        self._run_many("INSERT INTO source_files (path, text, digest) VALUES (%s, %s, %s)", rows)

    def _arrivals(self, changes: DocumentChanges) -> defaultdict[str | None, dict[str, int]]:
        """When each piece of these documents came. The deleted ones' are under None, since they may have moved."""
        found = defaultdict[str | None, dict[str, int]](dict)
        select = "SELECT document, pieces, arrived FROM passages WHERE document = ANY(%s)"
        for row in self._run(select, [[*changes.deleted, *changes.written]]) if changes.written else ():
            own = found[row["document"] if row["document"] in changes.written else None]
            said = (_wording(piece["text"]) for piece in row["pieces"])
            own |= zip(said, row["arrived"] or repeat(0), strict=False)
        return found

    def _insert_passages(self, document: Document, arrived: Mapping[str, int], generation: int) -> None:
        rows = []
        for each in document.passages:
            pieces = Jsonb([piece.stored() for piece in each.pieces])
            since = [arrived.get(_wording(piece.text), generation) for piece in each.pieces]
            rows.append((each.document, each.ordinal, each.section, pieces, since))
        insert = "INSERT INTO passages (document, ordinal, section, pieces, arrived) VALUES (%s, %s, %s, %s, %s)"
        self._run_many(insert, rows)

    def _insert_document(self, document: Document, audience: int, space: VectorSpace) -> None:
        self._run(
            """INSERT INTO documents (id, title, digest, folded_text, front_matter, date, unread_images, audience)
               VALUES (%(id)s, %(title)s, %(digest)s, %(folded_text)s, %(front_matter)s, %(date)s,
                       %(unread_images)s, %(audience)s)""",
            vars(document) | {"title": document.title, "audience": audience},
        )
        rows = []
        for window in document.windows:
            terms = Counter(index_terms(window.searchable, document.language))
            place = (document.id, window.passage.ordinal, window.first, window.last)
            digest = text_digest(window.searchable)
            rows.append((*place, audience, terms.total(), digest, space.id, digest, list(terms), list(terms.values())))
        self._run_many(
            """WITH w AS (
                   INSERT INTO windows (document, passage, first_piece, last_piece, audience, length, digest, embedding)
                   VALUES (%s, %s, %s, %s, %s, %s, %s,
                           (SELECT embedding FROM embeddings WHERE space = %s AND digest = %s))
                   RETURNING id, audience, length)
               INSERT INTO postings (window_id, term, audience, frequency, length)
               SELECT w.id, t.term, w.audience, t.frequency, w.length
               FROM w, unnest(%s::text[], %s::integer[]) t (term, frequency)""",
            rows,
        )

    def _replace(self, table: str, key: str, value: str, rows: Mapping[str, object]) -> bool:
        """Returns whether the table held anything else."""
        if rows == {row[key]: row[value] for row in self._run(f"SELECT {key}, {value} FROM {table}")}:
            return False
        self._run(f"DELETE FROM {table}")
        cells = [(name, Jsonb(each)) for name, each in rows.items()]
        self._run_many(f"INSERT INTO {table} ({key}, {value}) VALUES (%s, %s)", cells)
        return True
