"""What gives a person roles, scopes and quantities beyond the keys in people.csv: a directory's fields, and links."""

from collections.abc import Iterable

from agent.documents.listing import PROFILES_FILE
from agent.domain.assertions import EntityAssertion
from agent.domain.holdings import Holdings
from agent.domain.people import PROFILE_FIELDS, ProfileField
from agent.stores.database import Connection, one
from agent.stores.decisions import all_decisions, rewrite_decisions
from agent.stores.snapshot import stored_holdings
from graph_schema import service_desk as desk


def mapped_fields(connection: Connection) -> list[ProfileField]:
    row = connection.execute("SELECT text FROM source_files WHERE path = %s", [PROFILES_FILE]).fetchone()
    return PROFILE_FIELDS.validate_json(row["text"]) if row else []


def published_holdings(connection: Connection) -> Holdings:
    """Whoever may read them."""
    return stored_holdings(one(connection.execute("SELECT holdings FROM published"))["holdings"])


def write_holdings(connection: Connection, holdings: Holdings) -> None:
    update = "UPDATE published SET holdings = %(new)s WHERE holdings <> %(new)s"
    connection.execute(update, {"new": holdings.model_dump_json(exclude_defaults=True)})


def forget_scope_links(connection: Connection, email: str) -> int:
    """They are a part of the person's profile. Returns the number of decisions that had one."""
    holder, changed = f"user:{email}", []

    def without(holders: Iterable[str]) -> tuple[str, ...]:
        return tuple(each for each in holders if each != holder)

    for decision in all_decisions(connection):
        if (old := decision.change) and old.type != desk.ROLE and holder in (*old.linked, *old.unlinked):
            new = old.model_copy(update={"linked": without(old.linked), "unlinked": without(old.unlinked)})
            changed.append(decision.model_copy(update={"change": new}))
    if changed:
        rewrite_decisions(connection, changed)
        holdings = published_holdings(connection)
        scopes = {key: e.model_copy(update={"holders": without(e.holders)}) for key, e in holdings.scopes.items()}
        write_holdings(connection, holdings.model_copy(update={"scopes": scopes}))
    return len(changed)


def dimensions(connection: Connection, scopes: Iterable[str]) -> dict[str, str]:
    """Of those that are valid, whoever may read them."""
    text = "SELECT assertion FROM assertions WHERE key = ANY(%s) AND type = ANY(%s)"
    rows = connection.execute(text, [list(scopes), list(desk.SCOPE_CLASSES)])
    stated = (EntityAssertion.model_validate(row["assertion"]) for row in rows)
    return {each.fact.key: desk.dimension_of(each.fact) for each in stated if each.flaw != "marker"}
