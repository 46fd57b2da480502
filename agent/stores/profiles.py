"""What turns a directory's fields into a person's scopes and quantities."""

from collections.abc import Iterable

from agent.documents.listing import PROFILES_FILE
from agent.domain.assertions import EntityAssertion
from agent.domain.people import PROFILE_FIELDS, ProfileField
from agent.stores.database import Connection
from graph_schema import service_desk as desk


def mapped_fields(connection: Connection) -> list[ProfileField]:
    row = connection.execute("SELECT text FROM source_files WHERE path = %s", [PROFILES_FILE]).fetchone()
    return PROFILE_FIELDS.validate_json(row["text"]) if row else []


def dimensions(connection: Connection, scopes: Iterable[str]) -> dict[str, str]:
    """Of those that are valid, whoever may read them."""
    text = "SELECT assertion FROM assertions WHERE key = ANY(%s) AND type = ANY(%s)"
    rows = connection.execute(text, [list(scopes), list(desk.SCOPE_CLASSES)])
    stated = (EntityAssertion.model_validate(row["assertion"]) for row in rows)
    return {each.fact.key: desk.dimension_of(each.fact) for each in stated if each.flaw != "marker"}
