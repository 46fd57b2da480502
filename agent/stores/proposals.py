"""Proposed facts. They are kept apart from the assertions, so that no answer can come to rest on one."""

from collections.abc import Collection, Iterable
from typing import LiteralString

from agent.documents.document import DocumentChanges
from agent.documents.quotes import find_quote
from agent.domain.candidates import Candidate, stable_key
from agent.domain.written_facts import ends_of
from agent.stores.database import Connection, one
from agent.stores.snapshot import Snapshot


def proposal_id(candidate: Candidate) -> str:
    return stable_key(candidate.key, candidate.quote, *(fact.model_dump_json() for fact in candidate.facts))


def all_proposals(connection: Connection) -> list[Candidate]:
    """Whoever may read them."""
    rows = connection.execute("SELECT candidate FROM proposals ORDER BY document, id")
    return [Candidate.model_validate_json(row["candidate"]) for row in rows]


def count_proposals(connection: Connection) -> int:
    """Without the entities that only come along with a rule or a relation."""
    text = """SELECT count(*) FROM proposals p, LATERAL (SELECT candidate::json AS own) parsed
              WHERE own->>'kind' NOT IN ('entity', 'alias') OR NOT EXISTS (
                  SELECT FROM proposals other WHERE other.ends @> ARRAY[own->'entity'->>'key'] AND other.id <> p.id)"""
    return int(one(connection.execute(text))["count"])


def visible_proposals(snapshot: Snapshot) -> list[Candidate]:
    return _visible(snapshot, "true")


def proposals_at(snapshot: Snapshot, keys: Iterable[str]) -> list[Candidate]:
    """Those with a relation from or to one of the keys."""
    return _visible(snapshot, "ends && %(keys)s::text[]", keys=list(keys))


def proposals_in(snapshot: Snapshot, documents: Iterable[str]) -> list[Candidate]:
    return _visible(snapshot, "document = ANY(%(documents)s)", documents=list(documents))


def hidden_keys(snapshot: Snapshot, keys: Iterable[str]) -> set[str]:
    """Of entities that exist, but not for this viewer."""
    text = """SELECT key FROM assertions WHERE key = ANY(%(keys)s)
              GROUP BY key HAVING NOT bool_or(audience = ANY(%(audiences)s))"""
    return {row["key"] for row in snapshot.query("SELECT assertions", text, keys=list(keys))}


def add_proposals(connection: Connection, candidates: Iterable[Candidate]) -> None:
    connection.cursor().executemany(
        """INSERT INTO proposals AS p (id, document, ends, candidate) VALUES (%s, %s, %s, %s)
           ON CONFLICT (id) DO UPDATE SET candidate = excluded.candidate WHERE p.candidate <> excluded.candidate""",
        [(proposal_id(c), c.source, sorted(ends_of(c.facts)), c.model_dump_json()) for c in candidates],
    )


def remove_proposals(connection: Connection, ids: Iterable[str]) -> None:
    connection.execute("DELETE FROM proposals WHERE id = ANY(%s)", [list(ids)])


def replace_proposals(connection: Connection, candidates: Collection[Candidate], covered: Iterable[str]) -> None:
    """A document that is not wholly read keeps those earlier ones that no new one replaces.

    While the chat model has work, it has read only the passages with the digests in `covered`.
    """
    text = """DELETE FROM proposals WHERE id <> ALL(%(ids)s) AND (candidate::json->>'key' = ANY(%(keys)s) OR NOT (
                  document IN (SELECT id FROM documents LEFT JOIN extracted ON document = id
                               WHERE stamp IS NULL OR failure IS NOT NULL)
                  OR starts_with(candidate::json->>'extractor', 'chat') AND document IN (
                      SELECT document FROM readings, backfill WHERE calls_left > 0 AND section <> ALL(%(covered)s))))"""
    ids, keys = list(map(proposal_id, candidates)), [each.key for each in candidates]
    connection.execute(text, {"ids": ids, "keys": keys, "covered": list(covered)})
    add_proposals(connection, candidates)


def forget_unquoted(connection: Connection, changes: DocumentChanges) -> None:
    """Call in the transaction that changes the documents. The others go on holding verdicts back."""
    connection.execute("DELETE FROM proposals WHERE document = ANY(%s)", [list(changes.deleted)])
    rows = connection.execute("SELECT id, candidate FROM proposals WHERE document = ANY(%s)", [list(changes.written)])
    found = {row["id"]: Candidate.model_validate_json(row["candidate"]) for row in rows}
    gone = [key for key, each in found.items() if not find_quote(each.quote, changes.written[each.source].folded_text)]
    remove_proposals(connection, gone)


def _visible(snapshot: Snapshot, test: LiteralString, **parameters: object) -> list[Candidate]:
    text = f"""SELECT candidate FROM proposals p JOIN documents d ON d.id = p.document
               WHERE d.audience = ANY(%(audiences)s) AND d.id <> ALL(%(left_out)s) AND {test}
               ORDER BY p.document, p.id"""
    rows = snapshot.query("SELECT proposals", text, **parameters)
    return [Candidate.model_validate_json(row["candidate"]) for row in rows]
