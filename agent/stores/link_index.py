"""Ingest's side of the links. Each row follows from one passage and one phrase, whatever else is stored."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import asdict, astuple
from typing import LiteralString

from psycopg.types.json import Jsonb

from agent.documents.document import Document, DocumentChanges
from agent.documents.passages import Passage, Piece
from agent.documents.references.phrases import beginnings, runs_of_words, telltale_terms, title_phrases
from agent.documents.references.references import Referrer, handles
from agent.documents.references.sections import addresses
from agent.stores.database import Connection

_MANY = 1000
_DOCUMENTS_AT_ONCE = 500


def titles_of(connection: Connection, changes: DocumentChanges) -> set[str]:
    """The stored phrases of the documents that change."""
    text = "SELECT phrase FROM titles WHERE document = ANY(%s) AND NOT starts_with(phrase, '/')"
    return {row["phrase"] for row in connection.execute(text, [[*changes.written, *changes.deleted]])}


def update_links(connection: Connection, changes: DocumentChanges, touched: set[str]) -> None:
    """Call in the transaction that writes the documents and the names, after them.

    `touched` are the phrases of the names that have changed, and what `titles_of` gave before.
    """
    if not (touched or changes.written or changes.deleted):
        return
    _copy(connection, "titles (phrase, document, is_whole)", _titles(changes.written.values()))
    passages = [passage for document in changes.written.values() for passage in document.passages]
    _index_references(connection, passages)

    new = _update_phrases(connection, touched | titles_of(connection, changes))
    if passages:
        _index_mentions(connection, [passages], _phrases_for(connection, passages))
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


def _update_phrases(connection: Connection, touched: set[str]) -> set[str]:
    """Returns those that are new."""
    rows = connection.execute(
        """WITH touched AS MATERIALIZED (
               SELECT own, coalesce((SELECT true FROM titles WHERE phrase = own LIMIT 1),
                                    (SELECT true FROM names WHERE signature = 't:' || own LIMIT 1), false) AS is_used
               FROM unnest(%s::text[]) own),
           gone AS (DELETE FROM phrases WHERE phrase = ANY(ARRAY(SELECT own FROM touched WHERE NOT is_used))),
           unmentioned AS (DELETE FROM mentions WHERE phrase = ANY(ARRAY(SELECT own FROM touched WHERE NOT is_used)))
           INSERT INTO phrases SELECT own FROM touched WHERE is_used ON CONFLICT DO NOTHING RETURNING phrase""",
        [list(touched)],
    )
    return {row["phrase"] for row in rows}


def _phrases_for(connection: Connection, passages: list[Passage]) -> set[str]:
    """At least those that begin with a word of these passages."""
    if len(passages) > _MANY:
        return {row["phrase"] for row in connection.execute("SELECT phrase FROM phrases")}
    firsts = {run.phrase for passage in passages for run in runs_of_words(passage.text, ())}
    text = """SELECT unnest(ARRAY(SELECT phrase FROM phrases WHERE phrase >= word AND phrase < word || '!')) AS phrase
              FROM unnest(%s::text[]) word"""
    return {row["phrase"] for row in connection.execute(text, [list(firsts)])}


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
