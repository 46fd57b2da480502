"""Reads across all the knowledge of a snapshot, for the checks, review and the export."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from agent.documents.listing import FEEDS, INVENTORY_FILE
from agent.domain.assertions import Baselines, EntityAssertion
from agent.domain.people import Group, Person
from agent.domain.readers import Readers, as_members, without_checks
from agent.stores.database import Database
from agent.stores.fact_records import stored_record
from agent.stores.names import ENTITY_PHRASES
from agent.stores.snapshot import Snapshot

_VISIBLE = "audience = ANY(%(audiences)s)"
# A feed's records are not the owner's to mend.
_OWN = """(a.assertion->>'flaw' IS NULL OR a.assertion->>'flaw' = 'stale')
          AND coalesce(a.assertion->'fact'->>'source', '') NOT LIKE ALL(%(derived)s)"""
_DERIVED = [f"{FEEDS}%", INVENTORY_FILE]

Listed = tuple[list[Person], list[Group]]


class _Everything(Snapshot):
    def _readers(self, principals: list[str]) -> tuple[dict[int, list[list[str]]], set[int]]:
        rows = self.query("SELECT audiences", "SELECT id, readers FROM audiences ORDER BY id")
        return {row["id"]: row["readers"] for row in rows}, set()


@contextmanager
def open_everything(database: Database) -> Iterator[Snapshot]:
    """Whoever may read it. Only for the command line, whose user holds the database anyway."""
    with database.transaction() as connection:
        connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield _Everything(connection, None)


def unrelated(snapshot: Snapshot) -> list[EntityAssertion]:
    """The entities that are an end of no visible relation."""
    ends = [
        f"""NOT EXISTS (SELECT FROM assertions r WHERE r.{near} = a.key AND r.{_VISIBLE}
                        AND r.assertion->'{far}_audiences' @> ANY(%(each)s::jsonb[]))"""
        for near, far in (("origin", "to"), ("target", "from"))
    ]
    if isinstance(snapshot, _Everything):
        ends = [f"NOT EXISTS (SELECT FROM assertions r WHERE r.{near} = a.key)" for near in ("origin", "target")]
    tests = " AND ".join(("key IS NOT NULL", _VISIBLE, *ends, _OWN))
    text = f"SELECT assertion FROM assertions a WHERE {tests}"
    rows = snapshot.query("SELECT assertions", text, each=list(map(str, snapshot.audiences)), derived=_DERIVED)
    return [EntityAssertion.model_validate(row["assertion"]) for row in rows]


def namesakes(snapshot: Snapshot, most: int) -> list[list[str]]:
    """Groups of up to `most` keys that may have a name in common."""
    text = f"""SELECT DISTINCT array_agg(DISTINCT key) AS keys FROM {ENTITY_PHRASES} WHERE {_VISIBLE}
               GROUP BY phrase HAVING count(DISTINCT key) BETWEEN 2 AND %(most)s"""
    return sorted(row["keys"] for row in snapshot.query("SELECT names", text, most=most))


def derived_facts(snapshot: Snapshot) -> set[tuple[str, str | None]]:
    """The titles and sources of the facts that a pack works out from its feeds. They are not the owner's to keep."""
    text = """SELECT place, record FROM fact_records WHERE record ~ '"is_derived": ?true'"""
    records = map(stored_record, snapshot.query("SELECT fact_records", text))
    return {(each.title, each.source) for each in records if each.is_derived}


def is_fed(source: str | None) -> bool:
    return source is not None and (source.startswith(FEEDS) or source == INVENTORY_FILE)


def readers_in_own_terms(snapshot: Snapshot) -> dict[int, Readers]:
    """By audience, with a source's users and groups replaced by the principals that count as them."""
    text = "SELECT principal, array_agg(member) AS members FROM memberships GROUP BY principal"
    members = {row["principal"]: row["members"] for row in snapshot.query("SELECT memberships", text)}
    return {audience: as_members(without_checks(readers), members) for audience, readers in snapshot.readers.items()}


def visible_baselines(snapshot: Snapshot, documents: Iterable[str]) -> dict[str, Baselines]:
    text = """SELECT document, content FROM baselines JOIN documents ON id = document
              WHERE id = ANY(%(ids)s) AND audience = ANY(%(audiences)s)"""
    found = {}
    for row in snapshot.query("SELECT baselines", text, ids=list(documents)):
        found[row["document"]] = own = Baselines.model_validate_json(row["content"])
        readable = {each.before for each in own.units.values() if each.audience in snapshot.audiences}
        readable |= {each.now for each in own.units.values()}
        own.texts = {digest: lines for digest, lines in own.texts.items() if digest in readable}
    return found


def people_and_groups(snapshot: Snapshot) -> Listed:
    """Each person with the roles that they hold."""
    people, groups = as_listed(snapshot)
    return [snapshot.holdings.resolved(each, snapshot.readers) for each in people], groups


def as_listed(snapshot: Snapshot) -> Listed:
    """With their roles and scopes as the files write them."""
    people = snapshot.query("SELECT people", "SELECT person FROM people ORDER BY email")
    groups = snapshot.query("SELECT groups", "SELECT definition FROM groups")
    return [Person(**row["person"]) for row in people], [Group(**row["definition"]) for row in groups]


def basis(snapshot: Snapshot) -> str:
    """Changes whenever the facts, the documents, the people, the proposals or the decisions do."""
    text = """SELECT concat_ws(' ', p.generation, (SELECT md5(string_agg(id, '' ORDER BY id)) FROM proposals),
                               decisions, (SELECT sum(hashtext(member || principal)) FROM memberships)) AS basis
              FROM published p, backfill"""
    return str(snapshot.query("SELECT published", text)[0]["basis"])


def stored_summary(snapshot: Snapshot, basis: str) -> str | None:
    rows = snapshot.query("SELECT checkups", "SELECT summary FROM checkups WHERE basis = %(basis)s", basis=basis)
    return rows[0]["summary"] if rows else None


def store_summary(database: Database, basis: str, summary: str) -> None:
    with database.transaction() as connection:
        connection.execute("DELETE FROM checkups")
        connection.execute("INSERT INTO checkups (basis, summary) VALUES (%s, %s)", [basis, summary])
