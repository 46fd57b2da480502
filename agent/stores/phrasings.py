"""What a chat model has proposed as phrasings. It is kept after the decision too, so that nothing is asked twice."""

from collections.abc import Iterable

from agent.domain.assertions import EntityAssertion, order
from agent.domain.phrasings import Phrasings
from agent.stores.database import Connection
from agent.stores.snapshot import Snapshot
from graph_schema import service_desk as desk
from graph_schema.facts import Entity

TERMS_OF_RULES = (desk.ACTION, desk.CONDITION, desk.ROLE, *desk.SCOPE_CLASSES)


def terms_of_rules(connection: Connection) -> list[Entity]:
    """One for each source, whoever may read it."""
    text = "SELECT assertion FROM assertions WHERE key IS NOT NULL AND type = ANY(%s)"
    found = (EntityAssertion.model_validate(row["assertion"]) for row in connection.execute(text, [[*TERMS_OF_RULES]]))
    return [each.fact for each in sorted(found, key=order) if each.flaw != "marker"]


def all_phrasings(connection: Connection) -> list[Phrasings]:
    return [Phrasings.model_validate_json(row["phrasings"]) for row in connection.execute("SELECT * FROM phrasings")]


def phrasings_of_visible(snapshot: Snapshot) -> list[Phrasings]:
    """Of the entities that the viewer knows of, though perhaps by other names than these were proposed for."""
    text = """SELECT phrasings FROM phrasings p WHERE EXISTS (
                  SELECT FROM assertions a WHERE a.key = p.key AND audience = ANY(%(audiences)s))
              ORDER BY key, digest"""
    return [Phrasings.model_validate_json(row["phrasings"]) for row in snapshot.query("SELECT phrasings", text)]


def store_phrasings(connection: Connection, found: Iterable[Phrasings]) -> None:
    rows = [(each.id, each.key, each.model_dump_json()) for each in found]
    connection.cursor().executemany("INSERT INTO phrasings VALUES (%s, %s, %s) ON CONFLICT DO NOTHING", rows)


def forget_phrasings(connection: Connection, gone: Iterable[Phrasings]) -> None:
    connection.execute("DELETE FROM phrasings WHERE digest = ANY(%s)", [[each.id for each in gone]])
