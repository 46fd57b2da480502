"""The only reads for a question that go past the viewer's audiences. Only `agent.verdicts.hidden` may call them."""

from collections.abc import Iterable

from pydantic import TypeAdapter

from agent.domain.assertions import UNPLACED, Assertion
from agent.domain.standing import Standings
from agent.stores.snapshot import Snapshot, stored_standing
from graph_schema import service_desk as desk

# One statement whatever it finds, so that the spans of a trace are the same with and without hidden rules.
_CLOSURE = f"""
    WITH RECURSIVE units(name) AS (
        SELECT origin FROM assertions WHERE target = %(action)s AND type = '{desk.GOVERNS}'
        UNION SELECT origin FROM assertions JOIN units ON target = name AND type = '{desk.OVERRIDES}'),
    lineage(name) AS (
        SELECT unnest(%(roles)s::text[])
        UNION SELECT target FROM assertions JOIN lineage ON origin = name AND type = '{desk.INHERITS}'),
    parts AS (SELECT origin, target, assertion FROM assertions JOIN units ON origin = name AND type = ANY(%(parts)s)),
    relations AS (
        SELECT * FROM parts
        UNION ALL
        SELECT origin, target, assertion FROM assertions
        WHERE type = '{desk.MEASURES}' AND origin IN (SELECT target FROM parts) OR type = '{desk.PART_OF}'
        UNION ALL
        SELECT origin, target, assertion FROM assertions JOIN lineage ON origin = name AND type = '{desk.INHERITS}')
    SELECT assertion FROM relations
    UNION ALL SELECT assertion FROM assertions WHERE key = ANY(ARRAY(
        SELECT origin FROM relations UNION SELECT target FROM relations
        UNION SELECT name FROM lineage UNION SELECT '{UNPLACED}')) OR key IS NOT NULL AND type = '{desk.SCOPE}'"""

_ASSERTIONS = TypeAdapter(list[Assertion])


def closure_for_all_readers(snapshot: Snapshot, action: str, roles: Iterable[str]) -> list[Assertion]:
    """The action's rules and exceptions, their terms and the roles' ancestors, with the entities at their ends."""
    rows = snapshot.query("SELECT assertions", _CLOSURE, action=action, roles=list(roles), parts=[*desk.RULE_RELATIONS])
    return _ASSERTIONS.validate_python([row["assertion"] for row in rows])


def standings_for_all_readers(snapshot: Snapshot) -> Standings:
    """As they are for someone who may read every document."""
    rows = snapshot.query("SELECT standings", "SELECT document, standing::text FROM standings")
    stored = ((row["document"], stored_standing(row["standing"])) for row in rows)
    return {key: each.seen_with(each.claimants) for key, each in stored}
