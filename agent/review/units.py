"""A rule set as it would be with other facts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date

from agent.domain.assertions import EntityAssertion
from agent.domain.written_facts import entities_in, relations_in, targets
from agent.verdicts.rules import Rule, RuleSet, in_force
from graph_schema import service_desk as desk
from graph_schema.facts import Fact


def with_facts(rules: RuleSet, action: str, added: Sequence[Fact], today: date) -> RuleSet:
    parents = dict(rules.parents)
    for child, parent in _inheritance(added):
        parents[child] = parents.get(child, frozenset()) | {parent}
    units = [*rules.units, *_units(added, action, today)]
    return replace(rules, units=units, parents=parents, stale_parents=rules.stale_parents - _inheritance(added))


def without_facts(rules: RuleSet, removed: Sequence[Fact]) -> RuleSet:
    keys, pairs = {(entity.key, entity.source) for entity in entities_in(removed)}, _inheritance(removed)
    parents = {child: frozenset(p for p in own if (child, p) not in pairs) for child, own in rules.parents.items()}
    return replace(rules, units=[unit for unit in rules.units if (unit.key, unit.source) not in keys], parents=parents)


def _inheritance(facts: Iterable[Fact]) -> set[tuple[str, str]]:
    return {(each.origin, each.target) for each in relations_in(facts) if each.type == desk.INHERITS}


def _units(facts: Sequence[Fact], action: str, today: date) -> Iterable[Rule]:
    relations = relations_in(facts)
    for rule in entities_in(facts):
        if rule.type not in desk.RULE_CLASSES or not in_force(EntityAssertion(fact=rule, audience=0), today):
            continue
        own = [each for each in relations if (each.origin, each.source) == (rule.key, rule.source)]
        if rule.type == desk.EXCEPTION or action in targets(own, desk.GOVERNS):
            yield Rule(
                key=rule.key,
                permits=rule.properties.get("effect") != "forbid",
                source=rule.source or "",
                is_rule=rule.type == desk.RULE,
                roles=frozenset(targets(own, desk.APPLIES_TO)),
                overrides=frozenset(targets(own, desk.OVERRIDES)),
                conditions=frozenset(targets(own, desk.REQUIRES)),
                types=frozenset(targets(own, desk.LIMITED_TO)),
            )
