"""Reads for someone who looks through the console, without a word on documents that they may not read."""

from collections.abc import Iterable
from dataclasses import replace

from agent.domain.people import Person
from agent.domain.tickets import Ticket
from agent.language.words import words
from agent.stores import sources
from agent.stores.database import Database
from agent.stores.snapshot import Snapshot

# As `agent.language.words.fold`, for the four languages.
_FOLDED = r"replace(lower(regexp_replace(normalize({}, NFKD), '[\u0300-\u036f]', '', 'g')), 'ß', 'ss')"
_FOLDED_NAMES = _FOLDED.format("""concat_ws(' ', key, assertion->'fact'->>'name', assertion->'fact'->>'aliases',
                                  jsonb_path_query_array(assertion, '$.fact.labels.*'))""")
_FOLDED_TITLE = _FOLDED.format("concat_ws(' ', nullif(title, ''), id)")


def people_named(snapshot: Snapshot, name: str) -> list[Person]:
    """Those who have each of its words in their name, with the roles that they hold."""
    wanted, folded = set(words(name)), _FOLDED.format("person->>'name'")
    text = f"SELECT person FROM people WHERE {folded} LIKE ALL(%(patterns)s::text[]) ORDER BY email"
    rows = snapshot.query("SELECT people", text, patterns=[f"%{word}%" for word in wanted]) if wanted else []
    people = (Person.model_validate(row["person"]) for row in rows)
    return [snapshot.holdings.resolved(each, snapshot.readers) for each in people if wanted <= set(words(each.name))]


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


def documents_matching(snapshot: Snapshot, text: str, limit: int, offset: int) -> tuple[list[tuple[str, str]], int]:
    """The ids and titles of the documents whose title and path hold every word of the text, and how many there are."""
    rows = snapshot.query(
        "SELECT documents",
        f"""SELECT id, title, count(*) OVER () AS total FROM documents
            WHERE audience = ANY(%(audiences)s) AND {_FOLDED_TITLE} LIKE ALL(%(patterns)s::text[])
            ORDER BY {_FOLDED_TITLE} COLLATE "C", id LIMIT %(limit)s OFFSET %(offset)s""",
        patterns=[f"%{word}%" for word in words(text)],
        limit=limit,
        offset=offset,
    )
    return [(row["id"], row["title"]) for row in rows], rows[0]["total"] if rows else 0


def document_titles(snapshot: Snapshot, documents: Iterable[str]) -> dict[str, str]:
    """Of those that the viewer may read. One without a title goes by its path."""
    text = "SELECT id, title FROM documents WHERE id = ANY(%(ids)s) AND audience = ANY(%(audiences)s)"
    rows = snapshot.query("SELECT documents", text, ids=list(documents))
    return {row["id"]: row["title"] or row["id"] for row in rows}


def document_with_digest(snapshot: Snapshot, digest: str) -> tuple[str, str] | None:
    """The id and title of the readable document whose id has a SHA-256 that begins so."""
    text = """SELECT id, title FROM documents WHERE audience = ANY(%(audiences)s)
              AND starts_with(encode(sha256(convert_to(id, 'UTF8')), 'hex'), %(digest)s) LIMIT 1"""
    rows = snapshot.query("SELECT documents", text, digest=digest)
    return (rows[0]["id"], rows[0]["title"] or rows[0]["id"]) if rows else None


def source_states(database: Database, snapshot: Snapshot) -> list[sources.SourceState]:
    with database.connection() as connection:
        states = sources.states(connection)
    text = """SELECT source, count(*) FROM ledger JOIN documents d USING (id)
              WHERE d.audience = ANY(%(audiences)s) GROUP BY source"""
    counts = {row["source"]: row["count"] for row in snapshot.query("SELECT documents", text)}
    # A message reads `level: document: reason`.
    about = {line: line.partition(": ")[2].partition(": ")[0] for state in states for line in state.messages}
    # What a source lists as the viewer's to read, even if it could not be ingested.
    text = "SELECT id FROM ledger WHERE id = ANY(%(ids)s) AND readers = ANY(%(audiences)s)"
    readable = {row["id"] for row in snapshot.query("SELECT ledger", text, ids=list(about.values()))}
    return [
        replace(
            state,
            declaration=state.declaration and {"type": state.declaration.get("type")},
            documents=counts.get(state.name, 0),
            unread_images=0,
            messages=[line for line in state.messages if about[line] in readable],
        )
        for state in states
    ]


def may_read_ticket(snapshot: Snapshot, ticket: Ticket, desk_groups: Iterable[str]) -> bool:
    """A ticket is written for the desk's groups. The console's role alone does not make someone a member of them."""
    is_member = {group.lower().removeprefix("group:") for group in desk_groups} <= set(snapshot.person.groups)
    quoted = {passage["document"] for passage in ticket.content["passages"]}
    # Its answers and names can come from other documents than those that it quotes.
    closed = """SELECT d.id FROM audit_records JOIN audit_entries own USING (sequence), audit_entries turn, documents d
                WHERE trace_id = %(id)s AND turn.thread = own.thread AND turn.sequence <= own.sequence
                    AND d.id = ANY(turn.grounds) AND d.audience <> ALL(%(audiences)s) LIMIT 1"""
    has_closed_grounds = bool(snapshot.query("SELECT audit_entries", closed, id=ticket.trace_id))
    return is_member and quoted <= snapshot.readable(quoted) and not has_closed_grounds
