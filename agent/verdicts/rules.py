"""Rules and exceptions as units, put together from the facts of a rule closure."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any, Self

from agent.domain.assertions import UNPLACED, EntityAssertion, RelationAssertion
from agent.domain.role_hierarchy import Parents, ancestry, lineage
from agent.domain.written_facts import entities_in, relations_in, rules_with_relations, targets
from agent.grouping import grouped
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Fact

_Entities = Mapping[str, Sequence[EntityAssertion]]


@dataclass(frozen=True)
class Rule:
    """A rule or exception with its outgoing relations."""

    key: str
    permits: bool
    source: str = ""
    is_rule: bool = True
    roles: frozenset[str] = frozenset()
    overrides: frozenset[str] = frozenset()
    conditions: frozenset[str] = frozenset()
    types: frozenset[str] = frozenset()
    # Stale or partly rejected: no verdict may rest on it.
    flawed: bool = False
    # Relation types of which it has more than the asker can see. Such a unit is not visible.
    missing: frozenset[str] = frozenset()
    # Empty for an exception.
    actions: frozenset[str] = frozenset()

    @classmethod
    def of(cls, entity: Entity, relations: Sequence[Fact], **more: Any) -> Self:
        return cls(
            key=entity.key,
            # An unknown effect counts as `permit`, which decides its level whether it holds or not.
            permits=entity.properties.get("effect") != "forbid",
            source=entity.source or "",
            is_rule=entity.type == desk.RULE,
            roles=frozenset(targets(relations, desk.APPLIES_TO)),
            overrides=frozenset(targets(relations, desk.OVERRIDES)),
            conditions=frozenset(targets(relations, desk.REQUIRES)),
            types=frozenset(targets(relations, desk.LIMITED_TO)),
            actions=frozenset(targets(relations, desk.GOVERNS)),
            **more,
        )

    @property
    def identity(self) -> tuple[str, str]:
        return self.key, self.source


@dataclass(frozen=True)
class RuleSet:
    """The units of one action, and the roles' parents."""

    units: Sequence[Rule]
    parents: Mapping[str, frozenset[str]]
    stale_parents: frozenset[tuple[str, str]] = frozenset()
    # The roles under a restriction that may act on any action. None stands for all.
    unplaced: frozenset[str | None] = frozenset()

    def may_bar(self, roles: Iterable[str]) -> bool:
        """Whether such a restriction could take a yes from someone with these roles."""
        return not self.unplaced.isdisjoint((None, *lineage(roles, self.parents)))

    def levels(self, role: str, with_stale: bool = False) -> list[set[str]]:
        """The role, then its ancestors by shortest distance."""
        return ancestry([role], self.parents if with_stale else self._sound_parents)

    def descent(self, role: str, ancestors: frozenset[str]) -> list[tuple[str, str]]:
        """The (child, parent) steps from the role to the nearest of the ancestors."""
        levels = self.levels(role)
        depth = next((depth for depth, level in enumerate(levels) if level & ancestors), 0)
        steps: list[tuple[str, str]] = []
        for level in reversed(levels[:depth]):
            parent = steps[0][0] if steps else min(levels[depth] & ancestors)
            steps.insert(0, (min(child for child in level if parent in self._sound_parents.get(child, ())), parent))
        return steps

    def changed(self, action: str, today: date, added: Sequence[Fact], removed: Sequence[Fact] = ()) -> "RuleSet":
        """As it would be if these facts were approved, and those taken out."""
        gone = {(each.key, each.source) for each in entities_in(removed)}
        units = [unit for unit in self.units if unit.identity not in gone]
        new = (Rule.of(entity, own) for entity, own in rules_with_relations(added) if in_force(entity, today))
        units += (unit for unit in new if not unit.is_rule or action in unit.actions)
        parents = _without(self.parents, _inheritance(removed))
        for child, parent in _inheritance(added):
            parents[child] = parents.get(child, frozenset()) | {parent}
        return replace(self, units=units, parents=parents, stale_parents=self.stale_parents - _inheritance(added))

    @cached_property
    def _sound_parents(self) -> Parents:
        return _without(self.parents, self.stale_parents)


def assemble(action: str, relations: Iterable[RelationAssertion], entities: _Entities, today: date) -> RuleSet:
    outgoing: dict[tuple[str, str | None], list[RelationAssertion]] = defaultdict(list)
    inherits: dict[tuple[str, str], bool] = defaultdict(bool)
    for relation in relations:
        fact = relation.fact
        if fact.type == desk.INHERITS:
            inherits[fact.origin, fact.target] |= is_reliable(relation, entities)
        elif fact.type in desk.RULE_RELATIONS:
            outgoing[fact.origin, fact.source].append(relation)
    units = [
        _unit(assertion, own, entities)
        for (key, source), own in outgoing.items()
        for assertion in entities[key]
        if assertion.fact.source == source and in_force(assertion.fact, today)
        if assertion.fact.type == desk.EXCEPTION or action in targets((each.fact for each in own), desk.GOVERNS)
    ]
    parents = {child: frozenset(own) for child, own in grouped(inherits.keys()).items()}
    stale = frozenset(pair for pair, sound in inherits.items() if not sound)
    markers = (each.fact.properties for each in entities.get(UNPLACED, ()) if in_force(each.fact, today))
    unplaced = frozenset(str(each["role"]) if "role" in each else None for each in markers)
    return RuleSet(sorted(units, key=lambda unit: unit.identity), parents, stale, unplaced)


def is_sound(assertions: Iterable[EntityAssertion]) -> bool:
    """An entity stands as long as one of its sources still states it."""
    return any(not assertion.flaw for assertion in assertions)


def is_reliable(relation: RelationAssertion, entities: _Entities) -> bool:
    return not relation.flaw and all(is_sound(entities[key]) for key in (relation.fact.origin, relation.fact.target))


def _unit(assertion: EntityAssertion, own: Sequence[RelationAssertion], entities: _Entities) -> Rule:
    seen = Counter(relation.fact.type for relation in own)
    ends = [entities[relation.fact.target] for relation in own if relation.fact.type != desk.OVERRIDES]
    flawed = bool(assertion.flaw) or any(relation.flaw for relation in own) or not all(map(is_sound, ends))
    missing = frozenset(kind for kind in desk.RULE_RELATIONS if seen[kind] < assertion.expects.get(kind, 0))
    return Rule.of(assertion.fact, [relation.fact for relation in own], flawed=flawed, missing=missing)


def _inheritance(facts: Iterable[Fact]) -> set[tuple[str, str]]:
    return {(each.origin, each.target) for each in relations_in(facts) if each.type == desk.INHERITS}


def _without(parents: Parents, cut: Set[tuple[str, str]]) -> dict[str, frozenset[str]]:
    return {child: frozenset(p for p in own if (child, p) not in cut) for child, own in parents.items()}


def in_force(entity: Entity, today: date) -> bool:
    day, properties = today.isoformat(), entity.properties
    return str(properties.get("valid_from", day)) <= day <= str(properties.get("valid_until", day))
