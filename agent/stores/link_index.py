"""Ingest's side of the links. Each row follows from one passage and one phrase, whatever else is stored."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import asdict, astuple
from typing import LiteralString

from psycopg.types.json import Jsonb

from agent.documents.document import Document, DocumentChanges
from agent.documents.passages import Passage, Piece
from agent.documents.references.phrases import beginnings, telltale_terms, title_phrases
from agent.documents.references.references import Referrer, handles
from agent.documents.references.sections import addresses
from agent.stores.database import Connection
from agent.stores.names import ENTITY_PHRASES

_MANY = 1000
_DOCUMENTS_AT_ONCE = 500


def update_links(connection: Connection, changes: DocumentChanges, have_names_changed: bool) -> None:
    """Call in the transaction that writes the documents and the names, after them."""
    if not (have_names_changed or changes.written or changes.deleted):
        return
    _copy(connection, "titles (phrase, document, is_whole)", _titles(changes.written.values()))
    passages = [passage for document in changes.written.values() for passage in document.passages]
    _index_references(connection, passages)

    new = _update_phrases(connection)
    if changes.written:
        every = {row["phrase"] for row in connection.execute("SELECT phrase FROM phrases")}
        _index_mentions(connection, [passages], every)
    if new:
        _index_mentions(connection, _stored_passages(connection, new, changes.written.keys()), new)
    if len(new) + len(changes.written) > _MANY:
        connection.execute("ANALYZE documents, titles, names, mentions, addresses, referrals")


def _titles(documents: Iterable[Document]) -> Iterator[tuple[str, str, bool]]:
    for document in (each for each in documents if each.passages):
        phrases = title_phrases(document.title) | dict.fromkeys(handles(document.id, document.title), True)
        yield from ((phrase, document.id, is_whole) for phrase, is_whole in phrases.items())


def _index_references(connection: Connection, passages: list[Passage]) -> None:
    targets = ((p.document, p.ordinal, a.anchor, a.unit, list(a.number)) for p in passages for a in set(addresses(p)))
    _copy(connection, "addresses (document, passage, anchor, unit, number)", targets)
    found = ((passage, reference) for passage in passages for reference in Referrer(passage).references())
    rows = ((p.document, p.ordinal, r.handle, r.stance, list(r.low), list(r.high), Jsonb(asdict(r))) for p, r in found)
    _copy(connection, "referrals (document, passage, handle, stance, low, high, reference)", rows)


def _update_phrases(connection: Connection) -> set[str]:
    """Returns those that are new."""
    connection.execute(
        """WITH gone AS (
               DELETE FROM phrases p WHERE NOT EXISTS (SELECT FROM titles WHERE phrase = p.phrase)
               AND NOT EXISTS (SELECT FROM names WHERE signature = 't:' || p.phrase) RETURNING phrase)
           DELETE FROM mentions WHERE phrase IN (SELECT phrase FROM gone)"""
    )
    rows = connection.execute(
        f"""INSERT INTO phrases
           SELECT phrase FROM titles WHERE NOT starts_with(phrase, '/') UNION SELECT phrase FROM {ENTITY_PHRASES}
           EXCEPT SELECT phrase FROM phrases RETURNING phrase"""
    )
    return {row["phrase"] for row in rows}


def _stored_passages(connection: Connection, phrases: set[str], written: Collection[str]) -> Iterator[list[Passage]]:
    """In batches, those of unchanged documents that may hold one of the phrases."""
    terms = [telltale_terms(phrase) for phrase in phrases] if len(phrases) < _MANY else [None]
    if None in terms:
        rows = connection.execute("SELECT id AS document FROM documents")
    else:
        query = "SELECT DISTINCT document FROM postings JOIN windows ON id = window_id WHERE term = ANY(%s)"
        rows = connection.execute(query, [list({term for each in terms for term in each or ()})])
    documents = [row["document"] for row in rows if row["document"] not in written]
    for start in range(0, len(documents), _DOCUMENTS_AT_ONCE):
        batch = documents[start : start + _DOCUMENTS_AT_ONCE]
        rows = connection.execute("SELECT document, ordinal, pieces FROM passages WHERE document = ANY(%s)", [batch])
        yield [Passage(r["document"], r["ordinal"], "", "", tuple(Piece(**p) for p in r["pieces"])) for r in rows]


def _index_mentions(connection: Connection, batches: Iterable[list[Passage]], phrases: set[str]) -> None:
    starts = beginnings(phrases)
    for passages in batches:
        rows = ((p.document, p.ordinal, *astuple(m)) for p in passages for m in Referrer(p).mentions(phrases, starts))
        _copy(connection, "mentions (document, passage, phrase, start, stop, piece, stance, is_capitalised)", rows)


def _copy(connection: Connection, columns: LiteralString, rows: Iterable[Sequence[object]]) -> None:
    with connection.cursor().copy(f"COPY {columns} FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)
