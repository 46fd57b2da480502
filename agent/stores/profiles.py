"""What gives a person roles, scopes and quantities beyond the keys in people.csv: a directory's fields, and links."""

from collections.abc import Iterable
from functools import lru_cache

from agent.documents.listing import PROFILES_FILE
from agent.domain.assertions import EntityAssertion
from agent.domain.holdings import Holdings
from agent.domain.people import PROFILE_FIELDS, ProfileField
from agent.stores.database import Connection, one
from graph_schema import service_desk as desk


def mapped_fields(connection: Connection) -> list[ProfileField]:
    row = connection.execute("SELECT text FROM source_files WHERE path = %s", [PROFILES_FILE]).fetchone()
    return PROFILE_FIELDS.validate_json(row["text"]) if row else []


@lru_cache(maxsize=8)
def stored_holdings(text: str) -> Holdings:
    return Holdings.model_validate_json(text)


def published_holdings(connection: Connection) -> Holdings:
    """Whoever may read them."""
    return stored_holdings(one(connection.execute("SELECT holdings FROM published"))["holdings"])


def write_holdings(connection: Connection, holdings: Holdings) -> None:
    update = "UPDATE published SET holdings = %(new)s WHERE holdings <> %(new)s"
    connection.execute(update, {"new": holdings.model_dump_json(exclude_defaults=True)})


def dimensions(connection: Connection, scopes: Iterable[str]) -> dict[str, str]:
    """Of those that are valid, whoever may read them."""
    text = "SELECT assertion FROM assertions WHERE key = ANY(%s) AND type = ANY(%s)"
    rows = connection.execute(text, [list(scopes), list(desk.SCOPE_CLASSES)])
    stated = (EntityAssertion.model_validate(row["assertion"]) for row in rows)
    return {each.fact.key: desk.dimension_of(each.fact) for each in stated if each.flaw != "marker"}
