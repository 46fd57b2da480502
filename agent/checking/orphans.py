"""Facts that can have no effect: rules and exceptions that never apply, and entities that nothing is said about."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from agent.checking.findings import CheckFinding, FindingLocation, listed
from agent.checking.stated_rules import StatedRule, StatedRules
from agent.domain.assertions import order
from agent.stores import survey
from agent.stores.snapshot import Snapshot
from graph_schema import service_desk as desk

_PLACES = 50


def find_orphans(norms: StatedRules, snapshot: Snapshot, today: date) -> Iterator[CheckFinding]:
    for norm in norms.all:
        if norm.period[1] >= today.isoformat() and (fault := _fault(norm, norms, today.isoformat())):
            places = tuple(each.place for each in (norm, *norms.overridden(norm)))
            yield CheckFinding(kind="orphan", message=f"{norm.key} {fault[0]}.", remedy=fault[1], places=places)

    alone = [each.fact for each in sorted(survey.unrelated(snapshot), key=order) if each.fact.key not in norms.by_key]
    # Properties answer questions without any relation.
    described = {entity.key for entity in alone if entity.properties}
    by_class: dict[str, dict[str, FindingLocation]] = defaultdict(dict)
    for entity in (each for each in alone if each.key not in described):
        by_class[entity.type].setdefault(entity.key, FindingLocation.of(entity))
    for kind, found in sorted(by_class.items()):
        yield CheckFinding(
            kind="orphan",
            message=f"No relation leads to or from the {kind} {'entities ' * (len(found) > 1)}{listed(found)}.",
            remedy="Add the relations that the documents state, or remove what is no longer needed.",
            places=tuple(found.values())[:_PLACES],
        )


def _fault(norm: StatedRule, norms: StatedRules, today: str) -> tuple[str, str] | None:
    needed = (desk.GOVERNS, desk.APPLIES_TO) if norm.is_rule else (desk.OVERRIDES,)
    if missing := [kind for kind in needed if not norm.targets(kind)]:
        return f"has no {' and no '.join(missing)} relation, so it never applies", "Add what is missing, or remove it."
    targets = norms.overridden(norm)
    if {each.key for each in targets} != norm.targets(desk.OVERRIDES) or not targets:
        return None
    named = listed(each.key for each in targets)
    if not (targets := [each for each in targets if each.period[1] >= today]):
        return (
            f"overrides only what has expired ({named}), so it no longer applies",
            "Let it override the rule that has taken its place, or end it with `valid_until`.",
        )
    if not (targets := [each for each in targets if each.coincides_with(norm)]):
        return (
            f"has no date or no insurance type in common with {named}, so it never applies",
            "Correct its LIMITED_TO or its dates, or make it a Rule.",
        )
    if not (targets := [each for each in targets if norms.concerned(each) & norms.concerned(norm)]):
        return (
            f"has no role in common with {named}, so it never applies",
            "Correct its APPLIES_TO, add the INHERITS that is missing, or make it a Rule.",
        )
    if all(each.effect == norm.effect for each in targets):
        return (
            f"has the same effect as {named}, which it overrides, so it is no exception",
            "Correct its `effect`, or let it override what it departs from.",
        )
    return None
