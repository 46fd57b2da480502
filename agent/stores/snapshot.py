"""A question's side of Postgres: one generation of knowledge, as one person may read it.

Every read of knowledge for a question goes through here, and every statement filters by the viewer's audiences, but for
the one in `hidden_rules`.
"""

import copy
import datetime
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, LiteralString, NamedTuple

import numpy as np
from pgvector import HalfVector
from psycopg.types.json import Jsonb

from agent.documents.passages import Passage, Window
from agent.domain.assertions import Assertion, EntityAssertion, RelationAssertion, order
from agent.domain.people import Person
from agent.domain.readers import CHECKED, EVERYONE, NOBODY, Readers, all_of, within, without_checks
from agent.domain.sources import KNOWLEDGE_FOLDER
from agent.domain.standing import ALWAYS, Standings, StoredStanding
from agent.errors import GraphUnavailable, Refusal, UnknownPerson
from agent.language.words import clean
from agent.models.search_models import Models
from agent.models.vectors import Vectors, VectorSpace
from agent.stores.cypher import GraphView
from agent.stores.database import Connection
from agent.stores.embeddings import VectorDatabase, require_space, stored_passage, text_digest
from agent.stores.profiles import stored_holdings
from agent.stores.projection import Published
from agent.stores.record import KnowledgeStore
from agent.telemetry.tracing import query_span
from graph_schema import service_desk as desk
from graph_schema.ontology import Ontology
from graph_schema.plans import COMPARISONS, Filter, Step

# How many windows a search of the whole question gives.
SEARCHED = 30

_BM25 = """
    WITH corpus AS MATERIALIZED (
        SELECT count(*)::float8 AS size, avg(length)::float8 AS mean FROM windows WHERE audience = ANY(%(audiences)s)),
    hits AS (SELECT window_id, frequency, length, count(*) OVER (PARTITION BY term) AS spread FROM postings
             WHERE term = ANY(%(terms)s) AND audience = ANY(%(audiences)s)),
    scored AS (
        SELECT window_id, round(sum(ln(1 + (size - spread + 0.5) / (spread + 0.5)) * frequency * 2.2
                                    / (frequency + 1.2 * (0.25 + 0.75 * length / mean)))::numeric, 6) AS score
        FROM hits, corpus WHERE window_id NOT IN (SELECT id FROM windows WHERE document = ANY(%(left_out)s))
        GROUP BY window_id ORDER BY score DESC FETCH FIRST %(limit)s ROWS WITH TIES)
    SELECT document, passage, first_piece, last_piece FROM scored JOIN windows ON id = window_id
    ORDER BY score DESC, document, passage, first_piece LIMIT %(limit)s"""

_AUDIENCES = """
    WITH held AS MATERIALIZED (
        SELECT %(own)s::text[] || ARRAY(SELECT principal FROM memberships WHERE member = ANY(%(own)s)) AS principals,
               ARRAY(SELECT %(checked)s || name FROM sources WHERE checked_at + max_age > now()) AS checks),
    named AS (
        SELECT id, readers, NOT EXISTS (SELECT FROM jsonb_array_elements(readers) needed
                                        WHERE starts_with(needed->>0, %(checked)s) AND NOT needed ?| checks) is_checked
        FROM audiences, held WHERE NOT EXISTS (
            SELECT FROM jsonb_array_elements(readers) needed
            WHERE NOT (needed ?| principals OR starts_with(coalesce(needed->>0, ''), %(checked)s)))),
    ahead AS (SELECT audience, readers AS demand FROM ledger WHERE readers <> audience
              UNION ALL SELECT audience, text_readers FROM ledger WHERE text_readers <> audience)
    SELECT *, is_checked AND id IN (SELECT audience FROM ahead
                                    WHERE demand NOT IN (SELECT id FROM named WHERE is_checked)) AS is_changing
    FROM named ORDER BY id"""
# Of audiences whose documents are about to get other readers: whether they are more than lost to the viewer.
# A marker may stand for a document that is gone, and then keeps its readers.
_CHANGING = """
    SELECT id,
           EXISTS (SELECT FROM ledger WHERE audience = changing.id AND readers = ANY(%(checked)s)) AS is_partly_kept,
           EXISTS (SELECT FROM ledger WHERE audience = changing.id AND readers = ANY(%(unchecked)s))
           OR EXISTS (SELECT FROM assertions WHERE audience = changing.id AND assertion->>'flaw' = 'marker'
                      AND NOT EXISTS (SELECT FROM ledger WHERE id = assertion->'fact'->>'source')) AS is_in_doubt
    FROM unnest(%(changing)s::integer[]) changing (id)"""
_STANDINGS = """
    SELECT document, standing::text, ARRAY(
        SELECT id FROM jsonb_object_keys(coalesce(standing->'claimants', '{}')
                                         || coalesce(standing->'declared'->'successors', '{}')) successor
        JOIN documents ON id = successor WHERE audience = ANY(%(audiences)s) ORDER BY id) AS visible
    FROM standings JOIN documents ON id = document WHERE audience = ANY(%(audiences)s) ORDER BY document"""
_DECIDING = frozenset((desk.GOVERNS, desk.OVERRIDES, desk.INHERITS))


class DocumentOrigin(NamedTuple):
    url: str | None
    date: datetime.date | None
    is_in_knowledge_folder: bool


class Snapshot:
    def __init__(self, connection: Connection, asker: str | Person | None) -> None:
        self._connection = connection
        self.audiences: tuple[int, ...] = ()
        # The visible documents that may give no answer to the question at hand.
        self.left_out: frozenset[str] = frozenset()
        self._nearest: dict[bytes, list[Window]] = {}
        self._audiences_of: dict[str, int] = {}
        self._standings: Standings | None = None
        # Whether audiences are withheld until a revocation is published.
        self.is_behind = False
        text = "SELECT generation, stamp, projection, space, holdings, ontology::text FROM published"
        (state,) = self.query("SELECT published", text)
        definition = state.pop("ontology")
        if definition is None:
            raise Refusal("There is no knowledge yet. Run `proviso ingest FOLDER`, or `proviso demo` for a sample.")
        self.space = VectorSpace(**state.pop("space"))
        self.holdings = stored_holdings(state.pop("holdings"))
        self.published = Published(**state)
        self.ontology = _ontology(definition)
        person = self._person(clean(asker)) if isinstance(asker, str) else asker or Person()
        self.readers, self._unchecked = self._readers(person.principals)
        self.audiences = tuple(self.readers)
        self.person = self.holdings.resolved(person, self.readers)

    @property
    def graph_view(self) -> GraphView:
        return GraphView(self.ontology, self.published.projection, self.published.generation, self.audiences)

    def shared_with(self, groups: Iterable[str]) -> "Snapshot":
        """The same person and generation, but only what a member of these groups may read as well."""
        member = Person(groups=tuple(group.lower().removeprefix("group:") for group in groups))
        return self._narrowed(member, self.person)

    def shared_with_person(self, email: str | None) -> "Snapshot":
        """As that person, but only what this one may read as well."""
        other = self._person(clean(email)) if email else Person()
        return self._narrowed(other, other)

    @property
    def view(self) -> object:
        """Two snapshots show the same if their views are equal."""
        return self.published, self.space, self.person, self.readers, self._unchecked

    def go_on_in(self, later: "Snapshot") -> bool:
        """Reads on in a later snapshot's transaction. False, and nothing changes, if that shows anything else."""
        if is_same := self.view == later.view:
            self._connection = later._connection
        return is_same

    def leave_out(self, documents: Iterable[str]) -> None:
        """From searches, links, proposals and patterns, in place of those before. They can still be read by name."""
        if (documents := frozenset(documents)) != self.left_out:
            self.left_out, self._nearest = documents, {}

    def shows(self, assertion: Assertion) -> bool:
        """Whether its source is visible, and both ends of a relation."""
        ends = (assertion.from_audiences, assertion.to_audiences) if isinstance(assertion, RelationAssertion) else ()
        return assertion.audience in self.readers and all(not self.readers.keys().isdisjoint(end) for end in ends)

    def is_for_everyone(self, assertion: Assertion) -> bool:
        return all_of(without_checks(self.readers[assertion.audience])) == all_of(EVERYONE)

    def entities(self, keys: Iterable[str]) -> list[EntityAssertion]:
        return self._entities("key = ANY(%(keys)s)", keys=list(keys))

    def entities_of_class(self, classes: Iterable[str]) -> list[EntityAssertion]:
        return self._entities("key IS NOT NULL AND type = ANY(%(classes)s)", classes=list(classes))

    def stale(self) -> list[Assertion]:
        is_stale = "assertion->>'flaw' = 'stale'"
        entities = self._entities(f"key IS NOT NULL AND {is_stale}")
        return [*entities, *sorted(self._relations(is_stale).values(), key=order)]

    def members(self, entity_class: str, filters: Sequence[Filter], limit: int) -> list[str]:
        """The first keys of a class, of entities that meet each comparison in one of their assertions."""
        having, values = "", dict[str, object]()
        for n, each in enumerate(each for each in filters if each.operator in COMPARISONS):
            having += f" AND bool_or(assertion->'fact'->'properties'->%(name{n})s {each.operator} %(value{n})s)"
            values |= {f"name{n}": each.property, f"value{n}": Jsonb(each.value)}
        text = f"""SELECT key FROM assertions
                   WHERE key IS NOT NULL AND type = %(type)s AND audience = ANY(%(audiences)s)
                   AND coalesce(assertion->'fact'->>'source', '') <> ALL(%(left_out)s)
                   GROUP BY key HAVING true{having} ORDER BY key COLLATE "C" LIMIT %(limit)s"""
        return [row["key"] for row in self.query("SELECT assertions", text, type=entity_class, limit=limit, **values)]

    def relations(self, ids: Iterable[str]) -> dict[str, RelationAssertion]:
        return self._relations("id = ANY(%(ids)s)", ids=list(ids))

    def relations_of_type(self, types: Iterable[str]) -> dict[str, RelationAssertion]:
        return self._relations("type = ANY(%(types)s)", types=list(types))

    def relations_at(self, keys: Iterable[str], types: Iterable[str], outgoing: bool) -> dict[str, RelationAssertion]:
        """For a rule closure, raises GraphUnavailable where an unchecked document could change the verdict."""
        test: LiteralString = f"{'origin' if outgoing else 'target'} = ANY(%(keys)s) AND type = ANY(%(types)s)"
        keys, types = list(keys), list(types)
        if self._unchecked and not _DECIDING.isdisjoint(types):
            text = f"SELECT id FROM assertions WHERE audience = ANY(%(audiences)s) AND {test} LIMIT 1"
            if self.query("SELECT assertions", text, audiences=list(self._unchecked), keys=keys, types=types):
                raise GraphUnavailable("The permissions of a source cannot be checked. See `proviso status`.")
        return self._relations(test, keys=keys, types=types)

    def count_steps(self, keys: Iterable[str], step: Step) -> int:
        text = f"""SELECT count(*) FROM assertions WHERE {"origin" if step.forward else "target"} = ANY(%(keys)s)
                   AND type = %(type)s AND audience = ANY(%(audiences)s)"""
        return int(self.query("SELECT assertions", text, keys=list(keys), type=step.relation)[0]["count"])

    def vectors(self, texts: Sequence[str]) -> Vectors:
        """The stored vectors of texts that the viewer has already been given, in order."""
        digests = [text_digest(text) for text in texts]
        text = "SELECT digest, embedding FROM embeddings WHERE space = %(space)s AND digest = ANY(%(digests)s)"
        rows = self.query("SELECT embeddings", text, space=self.space.id, digests=digests)
        found = {row["digest"]: row["embedding"].to_numpy() for row in rows}
        return np.array([found[digest] for digest in digests], np.float32).reshape(-1, self.space.dimensions)

    def passages(self, documents: Iterable[str]) -> list[Passage]:
        return self._passages("p.document = ANY(%(documents)s)", documents=list(documents))

    def nearest(self, vector: Vectors) -> list[Window]:
        """An exact scan, once for each vector: an approximate index would let hidden windows crowd out visible ones."""
        text = """SELECT document, passage, first_piece, last_piece FROM windows WHERE audience = ANY(%(audiences)s)
                  AND document <> ALL(%(left_out)s)
                  ORDER BY embedding <#> %(vector)s, document, passage, first_piece LIMIT %(limit)s"""
        if (key := vector.tobytes()) not in self._nearest:
            rows = self.query("SELECT windows", text, vector=HalfVector(vector), limit=SEARCHED)
            self._nearest[key] = self.windows(rows)
        return list(self._nearest[key])

    def nearest_documents(self, vector: Vectors, limit: int) -> list[str]:
        text = """SELECT document FROM windows WHERE audience = ANY(%(audiences)s) AND document <> ALL(%(left_out)s)
                  GROUP BY document ORDER BY min(embedding <#> %(vector)s), document LIMIT %(limit)s"""
        return [row["document"] for row in self.query("SELECT windows", text, vector=HalfVector(vector), limit=limit)]

    def matching(self, terms: Sequence[str], limit: int) -> list[Window]:
        """BM25, with all counts taken over what the viewer may read."""
        return self.windows(self.query("SELECT postings", _BM25, terms=list(terms), limit=limit))

    def spreads(self, terms: Sequence[str]) -> tuple[int, dict[str, int]]:
        """The number of windows, and for each term that occurs the number of those that hold it."""
        text = """SELECT term, count(*) FROM postings WHERE term = ANY(%(terms)s) AND audience = ANY(%(audiences)s)
                  GROUP BY term UNION ALL SELECT NULL, count(*) FROM windows WHERE audience = ANY(%(audiences)s)"""
        counts = {row["term"]: row["count"] for row in self.query("SELECT postings", text, terms=list(terms))}
        return counts.pop(None), counts

    def searched(self, windows: Sequence[Window]) -> list[Window]:
        """Without those in a passage that can be cited but is not searched, as a feed record's list of products."""
        text = """SELECT DISTINCT document, passage FROM windows
                  WHERE document = ANY(%(documents)s) AND audience = ANY(%(audiences)s)"""
        documents = [each.passage.document for each in windows if each.passage.document not in self.left_out]
        rows = self.query("SELECT windows", text, documents=documents) if windows else []
        places = {(row["document"], row["passage"]) for row in rows}
        return [each for each in windows if (each.passage.document, each.passage.ordinal) in places]

    def readable(self, documents: Iterable[str]) -> set[str]:
        return set(self.audiences_of(documents))

    def audiences_of(self, documents: Iterable[str]) -> dict[str, int]:
        """Of those that the viewer may read."""
        wanted = set(documents)
        self._audiences_of |= self._by_document("audience", wanted - self._audiences_of.keys())
        return {key: audience for key, audience in self._audiences_of.items() if key in wanted}

    def origins(self, documents: Iterable[str]) -> dict[str, DocumentOrigin]:
        text = """SELECT id, url, coalesce(l.date, d.date) AS date, source FROM documents d JOIN ledger l USING (id)
                  WHERE id = ANY(%(ids)s) AND d.audience = ANY(%(audiences)s)"""
        rows = self.query("SELECT documents", text, ids=list(documents))
        return {row["id"]: DocumentOrigin(row["url"], row["date"], row["source"] == KNOWLEDGE_FOLDER) for row in rows}

    def standings(self) -> Standings:
        """Of the visible documents that do not hold always and for everyone."""
        if self._standings is None:
            seen = ((key, each.seen_with(visible)) for key, (each, visible) in self.stored_standings().items())
            self._standings = {key: each for key, each in seen if each != ALWAYS}
        return self._standings

    def stored_standings(self) -> dict[str, tuple[StoredStanding, list[str]]]:
        """Each with those of its successors that the viewer may read."""
        rows = self.query("SELECT standings", _STANDINGS)
        return {row["document"]: (stored_standing(row["standing"]), row["visible"]) for row in rows}

    def folded_texts(self, documents: Iterable[str]) -> dict[str, str]:
        return self._by_document("folded_text", documents)

    def sample_texts(self) -> list[str]:
        """The openings of some documents. Which ones does not depend on what else is stored."""
        text = """SELECT left(folded_text, 600) AS opening FROM documents WHERE id IN (
                      SELECT id FROM documents WHERE audience = ANY(%(audiences)s) ORDER BY md5(id) LIMIT 60)"""
        return [row["opening"] for row in self.query("SELECT documents", text)]

    def readers_of(self, source: str | None) -> Readers:
        """Of a fact's source, without the demand that its permissions be recent."""
        if source is None:
            return EVERYONE
        if (audience := self.audiences_of([source]).get(source)) is None:
            return NOBODY
        return without_checks(self.readers[audience])

    def readers_of_any(self, documents: Iterable[str]) -> dict[str, Readers]:
        """Also of those that the viewer may not read. Only to withhold something, and never to show."""
        return KnowledgeStore(self._connection).document_readers(set(documents))

    def _by_document(self, column: LiteralString, documents: Iterable[str]) -> dict[str, Any]:
        text = f"SELECT id, {column} FROM documents WHERE id = ANY(%(ids)s) AND audience = ANY(%(audiences)s)"
        rows = self.query("SELECT documents", text, ids=ids) if (ids := list(set(documents))) else []
        return {row["id"]: row[column] for row in rows}

    def _narrowed(self, other: Person, asker: Person) -> "Snapshot":
        theirs, their_unchecked = self._readers(other.principals)
        narrowed = copy.copy(self)
        narrowed._nearest, narrowed._audiences_of = {}, {}
        narrowed.left_out, narrowed._standings = frozenset(), None
        narrowed.readers = {audience: readers for audience, readers in self.readers.items() if audience in theirs}
        narrowed.audiences = tuple(narrowed.readers)
        # An audience can be withheld from one of the two alone.
        common = {*self.readers, *self._unchecked} & {*theirs, *their_unchecked}
        narrowed._unchecked = common - narrowed.readers.keys()
        narrowed.person = self.holdings.resolved(asker.without_profile(), narrowed.readers)
        return narrowed

    def _person(self, email: str) -> Person:
        rows = self.query("SELECT people", "SELECT person FROM people WHERE email = %(email)s", email=email.lower())
        if not rows:
            raise UnknownPerson(f"Unknown person {email[:200]!r}: only those in people.csv may ask.")
        return self.holdings.with_linked_scopes(Person.model_validate(rows[0]["person"]))

    def _readers(self, principals: list[str]) -> tuple[dict[int, list[list[str]]], set[int]]:
        """The audiences of these principals, and those that are withheld although they may still be theirs."""
        rows = self.query("SELECT audiences", _AUDIENCES, own=principals, checked=CHECKED)
        readers = {row["id"]: row["readers"] for row in rows if row["is_checked"]}
        unchecked = {row["id"] for row in rows} - readers.keys()
        if not (changing := [row["id"] for row in rows if row["is_changing"]]):
            return readers, unchecked
        self.is_behind, withheld = True, set(changing)
        own = {"changing": changing, "checked": list(readers), "unchecked": list(unchecked)}
        for row in self.query("SELECT ledger", _CHANGING, **own):
            demand = all_of(readers[row["id"]])
            if row["is_partly_kept"] or demand == EVERYONE:
                # The viewer counts as outside it, since a narrower audience's text may rely on its exceptions.
                unchecked |= {key for key, each in readers.items() if within(each, demand)}
            elif row["is_in_doubt"]:
                unchecked.add(row["id"])
        return {key: each for key, each in readers.items() if key not in withheld | unchecked}, unchecked

    def _entities(self, test: LiteralString, **parameters: object) -> list[EntityAssertion]:
        text = f"SELECT assertion::text FROM assertions WHERE audience = ANY(%(audiences)s) AND {test}"
        rows = self.query("SELECT assertions", text, **parameters)
        return sorted((EntityAssertion.model_validate_json(row["assertion"]) for row in rows), key=order)

    def _relations(self, test: LiteralString, **parameters: object) -> dict[str, RelationAssertion]:
        """By id, those whose source and both ends are visible."""
        text = f"""SELECT id, assertion::text FROM assertions
                   WHERE origin IS NOT NULL AND audience = ANY(%(audiences)s) AND {test}"""
        rows = self.query("SELECT assertions", text, **parameters)
        found = ((row["id"], RelationAssertion.model_validate_json(row["assertion"])) for row in rows)
        return {key: relation for key, relation in found if self.shows(relation)}

    def windows(self, rows: list[dict[str, Any]]) -> list[Window]:
        """From rows with `document`, `passage`, `first_piece` and `last_piece`."""
        test = "(p.document, p.ordinal) IN (SELECT * FROM unnest(%(documents)s::text[], %(ordinals)s::integer[]))"
        documents, ordinals = [row["document"] for row in rows], [row["passage"] for row in rows]
        passages = self._passages(test, documents=documents, ordinals=ordinals) if rows else []
        by_place = {(passage.document, passage.ordinal): passage for passage in passages}
        return [Window(by_place[r["document"], r["passage"]], r["first_piece"], r["last_piece"]) for r in rows]

    def _passages(self, test: LiteralString, **parameters: object) -> list[Passage]:
        text = f"""SELECT p.document, p.ordinal, d.title, p.section, p.pieces::text
                   FROM passages p JOIN documents d ON d.id = p.document
                   WHERE d.audience = ANY(%(audiences)s) AND {test} ORDER BY p.document, p.ordinal"""
        rows = self.query("SELECT passages", text, **parameters)
        return [_passage(**row) for row in rows]

    def query(self, summary: str, text: LiteralString, **parameters: object) -> list[dict[str, Any]]:
        """For the modules of `agent.stores` only. The text must filter by `%(audiences)s`."""
        view = {"audiences": list(self.audiences), "left_out": sorted(self.left_out)}
        with query_span("postgresql", summary, text):
            return self._connection.execute(text, view | parameters).fetchall()


@contextmanager
def open_snapshot(database: VectorDatabase, asker: str | Person | None) -> Iterator[Snapshot]:
    with database.transaction() as connection:
        yield pin_snapshot(connection, database.models, asker)


def pin_snapshot(connection: Connection, models: Models, asker: str | Person | None) -> Snapshot:
    """Call first in a transaction. An ingest or reindex that publishes before its end stays out of sight."""
    connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
    snapshot = Snapshot(connection, asker)
    require_space(snapshot.space, models)
    return snapshot


@lru_cache(maxsize=4096)
def stored_standing(text: str) -> StoredStanding:
    return StoredStanding.model_validate_json(text)


@lru_cache(maxsize=1024)
def _passage(pieces: str, **row: object) -> Passage:
    """By its whole content. A passage keeps its words and its folded text, which the next question needs again."""
    return stored_passage(row | {"pieces": json.loads(pieces)})


@lru_cache(maxsize=8)
def _ontology(definition: str) -> Ontology:
    return Ontology.model_validate_json(definition).with_current_pack()
