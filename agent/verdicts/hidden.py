"""Whether something that the asker cannot read takes a permission back.

Hidden facts enter here and go no further: all that leaves is a yes or a no, and keys that the asker can see.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date

from agent.domain.assertions import Assertion, EntityAssertion, RelationAssertion
from agent.grouping import grouped
from agent.stores.hidden_rules import closure_for_all_readers
from agent.stores.snapshot import Snapshot
from agent.understanding.circumstances import Stated
from agent.verdicts.decide import takes_back
from agent.verdicts.rules import Rule, RuleSet, assemble
from graph_schema import service_desk as desk


class HiddenProhibitions:
    """Those on one action, for the asker and for these roles."""

    def __init__(self, snapshot: Snapshot, action: str, roles: Iterable[str], today: date) -> None:
        everything = closure_for_all_readers(snapshot, action, {*roles, *snapshot.person.roles})
        whole, entities = _rules_and_entities(action, everything, today)
        seen, visible_entities = _rules_and_entities(action, list(filter(snapshot.shows, everything)), today)

        lacking = {unit.identity: unit.missing for unit in whole.units}
        # The key and source of each unit that the asker can read, but for a part. It is hidden as a whole.
        self.partly_hidden = {u.identity for u in seen.units if u.missing != lacking[u.identity] and not u.flawed}
        self._seen = replace(seen, units=[unit for unit in seen.units if unit.identity not in self.partly_hidden])
        known = {unit.identity for unit in self._seen.units}
        weighed = (unit if unit.identity in known else _as_weighed(unit, entities) for unit in whole.units)
        self._whole = replace(whole, units=list(filter(None, weighed)))
        self._hidden_roles = [key for key in snapshot.person.roles if key in entities and key not in visible_entities]

    def take_back(self, subjects: Iterable[Sequence[str]], stated: Stated) -> bool:
        """A subject is the roles of one person. The asker may hold further roles that they cannot see."""
        further = [(), self._hidden_roles] if self._hidden_roles else [()]
        if self._whole == self._seen and not self._hidden_roles:
            return False
        return any(takes_back(self._whole, self._seen, roles, stated, more) for roles in subjects for more in further)


def _as_weighed(unit: Rule, entities: dict[str, list[EntityAssertion]]) -> Rule | None:
    """A hidden unit as it counts for those who cannot read it."""
    stated = next(each.fact.properties for each in entities[unit.key] if (each.fact.source or "") == unit.source)
    permits = stated.get("effect") == "permit"
    if stated.get(desk.CONCEALED) and (unit.is_rule or not permits):
        return None
    # Like one with a part missing, a stale or rejected unit may forbid, but lifts nothing.
    if unit.flawed:
        return replace(unit, permits=permits, flawed=False, missing=unit.missing | {desk.REQUIRES})
    return unit


def _rules_and_entities(
    action: str, assertions: Sequence[Assertion], today: date
) -> tuple[RuleSet, dict[str, list[EntityAssertion]]]:
    entities = grouped((each.fact.key, each) for each in assertions if isinstance(each, EntityAssertion))
    relations = [each for each in assertions if isinstance(each, RelationAssertion)]
    return assemble(action, relations, entities, today), entities
