"""Ingest's side of Postgres: all stored knowledge, whoever may read it. Questions use `snapshot` instead."""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from typing import LiteralString

from psycopg.types.json import Json, Jsonb
from pydantic import BaseModel, TypeAdapter

from agent.documents.document import Document, DocumentChanges
from agent.documents.passages import Passage, Piece
from agent.documents.surroundings import Sections
from agent.domain.assertions import Assertion, EntityAssertion, phrasings_of
from agent.domain.people import Group, Person
from agent.domain.readers import CHECKED, Readers
from agent.domain.sources import Control, Facts
from agent.language.terms import index_terms
from agent.models.kinds import VectorSpace
from agent.stores.baselines import Baselines, write_baselines
from agent.stores.database import Connection, one
from agent.stores.embeddings import publish_space, text_digest
from agent.stores.link_index import update_links
from agent.stores.names import update_names
from agent.stores.projection import Published
from graph_schema.facts import Entity
from graph_schema.ontology import Ontology
from graph_schema.service_desk import default_ontology

ASSERTION: TypeAdapter[Assertion] = TypeAdapter(Assertion)

_WINDOWS_BEFORE_ANALYSIS = 1000


@dataclass(frozen=True)
class Deleted:
    """What is remembered of a document that is gone."""

    # Of those who could read it, if they are known.
    audience: int | None
    is_moved: bool


@dataclass(frozen=True)
class Generation:
    """What the stores are to hold next."""

    ontology: Ontology
    documents: DocumentChanges
    audiences: Mapping[str, int]
    assertions: Mapping[str, Assertion]
    deleted: Mapping[str, Deleted]
    baselines: Mapping[str, Baselines]

    def phrasings(self) -> list[str]:
        return phrasings_of(self.assertions.values())


class KnowledgeStore:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._run = connection.execute

    def published(self) -> Published:
        return Published(**one(self._run("SELECT generation, stamp, projection FROM published")))

    def folder(self) -> str | None:
        folder: str | None = one(self._run("SELECT folder FROM published"))["folder"]
        return folder

    def ontology(self) -> Ontology:
        """Once a generation is published."""
        return Ontology.model_validate(one(self._run("SELECT ontology FROM published"))["ontology"])

    def assertions(self) -> dict[str, Assertion]:
        rows = self._run("SELECT id, assertion FROM assertions")
        return {row["id"]: ASSERTION.validate_python(row["assertion"]) for row in rows}

    def source_files(self) -> dict[str, str]:
        return {row["path"]: row["text"] for row in self._run("SELECT path, text FROM source_files")}

    def document_digests(self) -> dict[str, str]:
        return {row["id"]: row["digest"] for row in self._run("SELECT id, digest FROM documents")}

    def document_readers(self) -> dict[str, Readers]:
        """In the terms of people.csv: a source's users and groups are replaced by those who count as them."""
        meanings = self._run(
            """SELECT principal, array_agg(member) AS members FROM memberships GROUP BY principal UNION ALL
               SELECT %s || name, '{everyone}' FROM sources WHERE checked_at + max_age > now()""",
            [CHECKED],
        )
        members = {row["principal"]: row["members"] for row in meanings}

        @cache
        def resolved(needed: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(member for principal in needed for member in members.get(principal, [principal]))

        rows = self._run("SELECT d.id, a.readers FROM documents d JOIN audiences a ON a.id = d.audience")
        return {row["id"]: tuple(resolved(tuple(needed)) for needed in row["readers"]) for row in rows}

    def deleted_documents(self) -> dict[str, Deleted]:
        return {row.pop("id"): Deleted(**row) for row in self._run("SELECT * FROM deleted_documents").fetchall()}

    def sections(self, document: str) -> Sections | None:
        rows = self._run(
            """SELECT document, ordinal, title, section, pieces, front_matter
               FROM passages JOIN documents ON id = document WHERE id = %s ORDER BY ordinal""",
            [document],
        ).fetchall()
        front_matter = [row.pop("front_matter") for row in rows]
        passages = [Passage(pieces=tuple(Piece(**piece) for piece in row.pop("pieces")), **row) for row in rows]
        return Sections(passages, front_matter[0]) if rows else None

    def folded_text(self, document: str) -> str | None:
        row = self._run("SELECT folded_text FROM documents WHERE id = %s", [document]).fetchone()
        return row["folded_text"] if row else None

    def audience(self, readers: Readers) -> int:
        digest = hashlib.sha256(json.dumps(readers).encode()).hexdigest()
        insert = "INSERT INTO audiences (digest, readers) VALUES (%s, %s) ON CONFLICT DO NOTHING"
        while not (known := self._run("SELECT id FROM audiences WHERE digest = %s", [digest]).fetchone()):
            self._run(insert, [digest, Jsonb(readers)])
        return int(known["id"])

    def people(self) -> dict[str, Person]:
        return {row["email"]: Person(**row["person"]) for row in self._run("SELECT * FROM people ORDER BY email")}

    def groups(self) -> dict[str, Group]:
        return {row["name"]: Group(**row["definition"]) for row in self._run("SELECT * FROM groups ORDER BY name")}

    def facts(self) -> Facts:
        stored = one(self._run("SELECT facts FROM published"))["facts"]
        return Facts.model_validate_json(stored) if stored else Facts(ontology=default_ontology())

    def write_facts(self, control: Control) -> None:
        self._run("UPDATE published SET folder = %s", [control.location])
        update = "UPDATE published SET facts = %(facts)s WHERE facts IS DISTINCT FROM %(facts)s"
        self._run(update, {"facts": control.facts.model_dump_json()})

    def write_people(self, control: Control) -> bool:
        """They belong to no generation: a change holds at once, as one in a directory does."""
        if control.good_files != self.source_files():
            self._run("DELETE FROM source_files")
            insert = "INSERT INTO source_files (path, text) VALUES (%s, %s)"
            self.connection.cursor().executemany(insert, control.good_files.items())
        has_new_people = self._write_table("people", "email", "person", control.people)
        return self._write_table("groups", "name", "definition", control.groups) or has_new_people

    def write(self, generation: Generation, stored: Mapping[str, Assertion], number: int, space: VectorSpace) -> bool:
        """Call within a transaction. Returns whether anything differs from what is stored."""
        publish_space(self.connection, space)
        is_new_ontology = self._write_ontology(generation.ontology)
        changes = [
            self._write_documents(generation.documents, generation.audiences, space),
            self._write_audiences(generation.audiences),
            self._write_assertions(generation.assertions, stored, number),
            is_new_ontology,
        ]
        self.connection.cursor().executemany(
            "INSERT INTO deleted_documents (id, audience, is_moved) VALUES (%s, %s, %s)",
            [(key, each.audience, each.is_moved) for key, each in generation.deleted.items()],
        )
        write_baselines(self.connection, generation.baselines)
        wanted = generation.assertions
        changed = (wanted.get(each) or stored[each] for each in stored.keys() ^ wanted.keys())
        keys = {each.fact.key for each in changed if isinstance(each, EntityAssertion)}
        update_names(self.connection, keys, generation.assertions, generation.ontology, is_new_ontology)
        update_links(self.connection, generation.documents, keys, generation.assertions)
        return any(changes)

    def publish(self, published: Published) -> None:
        update = "UPDATE published SET generation = %(generation)s, stamp = %(stamp)s, projection = %(projection)s"
        self._run(update, asdict(published))

    def _write_documents(self, changes: DocumentChanges, audiences: Mapping[str, int], space: VectorSpace) -> bool:
        self._run("DELETE FROM documents WHERE id = ANY(%s)", [[*changes.deleted, *changes.written]])
        self._run("DELETE FROM deleted_documents WHERE id = ANY(%s)", [list(changes.written)])
        windows = 0
        for document in changes.written.values():
            self._insert_document(document, audiences[document.id], space)
            # If the tables were last seen empty, Postgres would go on checking each foreign key by a full scan.
            if windows < _WINDOWS_BEFORE_ANALYSIS <= windows + len(document.windows):
                self._run("ANALYZE documents, windows")
            windows += len(document.windows)
        return bool(changes.written or changes.deleted)

    def _insert_document(self, document: Document, audience: int, space: VectorSpace) -> None:
        cursor = self.connection.cursor()
        cursor.execute(
            """INSERT INTO documents (id, title, digest, folded_text, front_matter, date, unread_images, audience)
               VALUES (%(id)s, %(title)s, %(digest)s, %(folded_text)s, %(front_matter)s, %(date)s,
                       %(unread_images)s, %(audience)s)""",
            vars(document) | {"title": document.title, "audience": audience},
        )
        cursor.executemany(
            "INSERT INTO passages (document, ordinal, section, pieces) VALUES (%s, %s, %s, %s)",
            [(p.document, p.ordinal, p.section, _stored_pieces(p)) for p in document.passages],
        )
        rows = []
        for window in document.windows:
            terms = Counter(index_terms(window.searchable, document.language))
            place = (document.id, window.passage.ordinal, window.first, window.last)
            digest = text_digest(window.searchable)
            rows.append((*place, audience, terms.total(), digest, space.id, digest, list(terms), list(terms.values())))
        cursor.executemany(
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

    def _write_audiences(self, audiences: Mapping[str, int]) -> bool:
        moved = self._run(
            """UPDATE documents d SET audience = n.audience FROM unnest(%s::text[], %s::integer[]) n (id, audience)
               WHERE d.id = n.id AND d.audience <> n.audience RETURNING d.id, d.audience""",
            [list(audiences), list(audiences.values())],
        ).fetchall()
        self.connection.cursor().executemany(
            """WITH w AS (UPDATE windows SET audience = %(audience)s WHERE document = %(id)s RETURNING id)
               UPDATE postings SET audience = %(audience)s WHERE window_id IN (SELECT id FROM w)""",
            moved,
        )
        return bool(moved)

    def _write_assertions(self, wanted: Mapping[str, Assertion], stored: Mapping[str, Assertion], number: int) -> bool:
        self._run("DELETE FROM assertions WHERE id = ANY(%s)", [list(stored.keys() - wanted.keys())])
        statement = "COPY assertions (id, type, key, origin, target, audience, added, assertion) FROM STDIN"
        with self.connection.cursor().copy(statement) as copy:
            for new in (assertion for key, assertion in wanted.items() if key not in stored):
                fact = new.fact
                ends = (fact.key, None, None) if isinstance(fact, Entity) else (None, fact.origin, fact.target)
                copy.write_row((new.id, new.fact.type, *ends, new.audience, number, new.model_dump_json()))
        return wanted.keys() != stored.keys()

    def _write_table(
        self, table: LiteralString, key: LiteralString, value: LiteralString, models: Mapping[str, BaseModel]
    ) -> bool:
        wanted = {name: model.model_dump(mode="json") for name, model in models.items()}
        if wanted == {row[key]: row[value] for row in self._run(f"SELECT {key}, {value} FROM {table}")}:
            return False
        self._run(f"DELETE FROM {table}")
        insert = f"INSERT INTO {table} ({key}, {value}) VALUES (%s, %s)"
        self.connection.cursor().executemany(insert, [(name, Jsonb(fields)) for name, fields in wanted.items()])
        return True

    def _write_ontology(self, ontology: Ontology) -> bool:
        definition = ontology.model_dump(mode="json")
        if definition == one(self._run("SELECT ontology FROM published"))["ontology"]:
            return False
        self._run("UPDATE published SET ontology = %s", [Json(definition)])
        return True


def _stored_pieces(passage: Passage) -> Jsonb:
    return Jsonb([piece.stored() for piece in passage.pieces])
