"""Reads for someone who looks through the knowledge without a question."""

from agent.language.words import words
from agent.stores.snapshot import Snapshot

# As `agent.language.words.fold`, for the four languages.
_FOLDED_NAMES = r"""
    replace(lower(regexp_replace(normalize(concat_ws(' ',
        key, assertion->'fact'->>'name', assertion->'fact'->>'aliases',
        jsonb_path_query_array(assertion, '$.fact.labels.*')), NFKD), '[\u0300-\u036f]', '', 'g')), 'ß', 'ss')"""


def keys_matching(snapshot: Snapshot, text: str, entity_class: str | None, limit: int) -> list[str]:
    """Of the entities whose key and names hold every word of the text."""
    rows = snapshot.query(
        "SELECT assertions",
        f"""SELECT key FROM assertions
            WHERE key IS NOT NULL AND audience = ANY(%(audiences)s) AND type = coalesce(%(type)s, type)
                AND coalesce(assertion->>'flaw', 'stale') = 'stale' AND {_FOLDED_NAMES} LIKE ALL(%(patterns)s::text[])
            GROUP BY key ORDER BY min(length(assertion->'fact'->>'name')), key COLLATE "C" LIMIT %(limit)s""",
        type=entity_class,
        patterns=[f"%{word}%" for word in words(text)],
        limit=limit,
    )
    return [row["key"] for row in rows]


def documents_by_source(snapshot: Snapshot) -> dict[str, int]:
    text = """SELECT source, count(*) FROM ledger JOIN documents d USING (id)
              WHERE d.audience = ANY(%(audiences)s) GROUP BY source"""
    return {row["source"]: row["count"] for row in snapshot.query("SELECT documents", text)}


def listed_for_viewer(snapshot: Snapshot, ids: list[str]) -> set[str]:
    """Those that a source lists as the viewer's to read, even if they could not be ingested."""
    text = "SELECT id FROM ledger WHERE id = ANY(%(ids)s) AND readers = ANY(%(audiences)s)"
    return {row["id"] for row in snapshot.query("SELECT ledger", text, ids=ids)}
