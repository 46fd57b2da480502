"""Rules and exceptions as units, put together from the facts of a rule closure."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any, Literal, Self

from agent.domain.assertions import UNPLACED, EntityAssertion, RelationAssertion
from agent.domain.role_hierarchy import Parents, ancestry, lineage
from agent.domain.standing import ALWAYS, Standing, Standings
from agent.domain.written_facts import entities_in, relations_in, rules_with_relations, targets
from agent.grouping import grouped
from agent.understanding.lexicon import Lexicon
from agent.understanding.terms import Terms
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Fact, Relation
from graph_schema.service_desk import RuleKind

_Entities = Mapping[str, Sequence[EntityAssertion]]
# What a unit comes to: yes for `permit` and `require`, no for `forbid` and `waive`, or the value that it sets.
Effect = Literal["yes", "no"] | float


@dataclass(frozen=True)
class RuleContext:
    """All that rules are read against."""

    entities: _Entities
    terms: Terms
    standings: Standings
    today: date
    # The day that is asked about.
    day: date

    @classmethod
    def of(cls, lexicon: Lexicon, today: date, day: date | None = None) -> Self:
        return cls(lexicon.entities, lexicon.terms, lexicon.standings, today, day or today)

    def standing(self, fact: Fact) -> Standing:
        return self.standings.get(fact.source or "", ALWAYS)

    def has_in_force(self, rule: Entity) -> bool:
        return in_force(rule, self.day) and self.standing(rule).holds_on(self.day)

    def current(self, relations: Iterable[Relation]) -> list[Relation]:
        """Those in force on the day. For a past day on which nothing says whom a thing belongs to, today's."""
        found: list[Relation] = []
        for own in grouped(((each.origin, each.type), each) for each in relations).values():
            days = (self.day, max(self.day, self.today))
            found += next(filter(None, ([e for e in own if self.standing(e).holds_on(day)] for day in days)), [])
        return found


@dataclass(frozen=True)
class Rule:
    """A rule or exception with its outgoing relations."""

    key: str
    # Empty for a rejected unit whose effect is not known.
    effect: str
    source: str = ""
    is_rule: bool = True
    roles: frozenset[str] = frozenset()
    overrides: frozenset[str] = frozenset()
    conditions: frozenset[str] = frozenset()
    scopes: frozenset[str] = frozenset()
    # Outside these, the unit does not exist, which is more than that it does not hold.
    document_scopes: frozenset[str] = frozenset()
    value: float | None = None
    # Stale or partly rejected: no verdict may rest on it.
    flawed: bool = False
    # Relation types of which it has more than the asker can see. Such a unit is not visible.
    missing: frozenset[str] = frozenset()
    # Empty for an exception.
    actions: frozenset[str] = frozenset()

    @classmethod
    def of(cls, entity: Entity, relations: Sequence[Fact], **more: Any) -> Self:
        # With another effect, a value is a property of the folder's own.
        value = entity.properties.get("value") if desk.kind_of(entity) == "how_much" else None
        return cls(
            key=entity.key,
            effect=str(entity.properties.get("effect", "")),
            value=float(value) if value is not None else None,
            source=entity.source or "",
            is_rule=entity.type == desk.RULE,
            roles=frozenset(targets(relations, desk.APPLIES_TO)),
            overrides=frozenset(targets(relations, desk.OVERRIDES)),
            conditions=frozenset(targets(relations, desk.REQUIRES)),
            scopes=frozenset(targets(relations, desk.LIMITED_TO)),
            actions=frozenset(targets(relations, desk.GOVERNS)),
            **more,
        )

    @property
    def identity(self) -> tuple[str, str]:
        return self.key, self.source

    @property
    def affirms(self) -> bool:
        """An unknown effect counts as `permit`, which decides its level whether it holds or not."""
        return self.effect not in ("forbid", "waive")

    @property
    def outcome(self) -> Effect:
        return self.value if self.effect == "set" and self.value is not None else "yes" if self.affirms else "no"

    def is_of(self, kind: RuleKind) -> bool:
        return desk.KIND_OF_EFFECT.get(self.effect, kind) == kind


@dataclass(frozen=True)
class RuleSet:
    """The units of one kind on one action or quantity, and the roles' parents."""

    units: Sequence[Rule]
    parents: Mapping[str, frozenset[str]]
    stale_parents: frozenset[tuple[str, str]] = frozenset()
    # The roles under a restriction that may act on any action. None stands for all.
    unplaced: frozenset[str | None] = frozenset()
    kind: RuleKind = "may"
    terms: Terms = field(default_factory=Terms)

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

    def changed(
        self, action: str, context: RuleContext, added: Sequence[Fact], removed: Sequence[Fact] = ()
    ) -> "RuleSet":
        """As it would be if these facts were approved, and those taken out."""
        gone = {(each.key, each.source) for each in entities_in(removed)}
        units = [unit for unit in self.units if unit.identity not in gone]
        new = (
            Rule.of(entity, own, document_scopes=frozenset(context.standing(entity).scopes))
            for entity, own in rules_with_relations(added)
            if context.has_in_force(entity)
        )
        units += (unit for unit in new if unit.is_of(self.kind) and (not unit.is_rule or action in unit.actions))
        parents = _without(self.parents, _inheritance(removed))
        for child, parent in _inheritance(added):
            parents[child] = parents.get(child, frozenset()) | {parent}
        return replace(self, units=units, parents=parents, stale_parents=self.stale_parents - _inheritance(added))

    @cached_property
    def _sound_parents(self) -> Parents:
        return _without(self.parents, self.stale_parents)


def assemble(action: str, kind: RuleKind, relations: Sequence[RelationAssertion], context: RuleContext) -> RuleSet:
    context = replace(context, terms=_current_terms(context))
    entities, terms = context.entities, context.terms
    current = {id(each) for each in context.current(r.fact for r in relations if r.fact.type == desk.INHERITS)}
    outgoing: dict[tuple[str, str | None], list[RelationAssertion]] = defaultdict(list)
    inherits: dict[tuple[str, str], bool] = defaultdict(bool)
    for relation in relations:
        fact = relation.fact
        if fact.type == desk.INHERITS:
            inherits[fact.origin, fact.target] |= is_reliable(relation, entities) and id(fact) in current
        elif fact.type in desk.RULE_RELATIONS:
            outgoing[fact.origin, fact.source].append(relation)
    units = [
        _unit(assertion, own, context)
        for (key, source), own in outgoing.items()
        for assertion in entities[key]
        if assertion.fact.source == source and context.has_in_force(assertion.fact)
        if assertion.fact.type == desk.EXCEPTION or action in targets((each.fact for each in own), desk.GOVERNS)
    ]
    parents = {child: frozenset(own) for child, own in grouped(inherits.keys()).items()}
    stale = frozenset(pair for pair, sound in inherits.items() if not sound)
    markers = (each.fact.properties for each in entities.get(UNPLACED, ()) if context.has_in_force(each.fact))
    markers = (each for each in markers if desk.KIND_OF_EFFECT.get(str(each.get("effect")), kind) == kind)
    unplaced = frozenset(str(each["role"]) if "role" in each else None for each in markers)
    units = sorted((unit for unit in units if unit.is_of(kind)), key=lambda unit: unit.identity)
    return RuleSet(units, parents, stale, unplaced, kind, terms)


def is_sound(assertions: Iterable[EntityAssertion]) -> bool:
    """An entity stands as long as one of its sources still states it."""
    return any(not assertion.flaw for assertion in assertions)


def is_reliable(relation: RelationAssertion, entities: _Entities) -> bool:
    return not relation.flaw and all(is_sound(entities[key]) for key in (relation.fact.origin, relation.fact.target))


def _current_terms(context: RuleContext) -> Terms:
    """A scope's place, or who approves, is in doubt if only a document that is out of force says it."""
    terms = context.terms
    current = context.current(terms.relations)

    def point(relation: Relation) -> str:
        return relation.title if relation.type == desk.PART_OF else relation.origin

    said = set(map(point, current))
    lapsed = (each.origin for each in terms.relations if point(each) not in said)
    return replace(terms, relations=current, in_doubt=terms.in_doubt.union(lapsed))


def _unit(assertion: EntityAssertion, own: Sequence[RelationAssertion], context: RuleContext) -> Rule:
    entities, facts = context.entities, [relation.fact for relation in own]
    seen = Counter(relation.fact.type for relation in own)
    ends = [entities[relation.fact.target] for relation in own if relation.fact.type != desk.OVERRIDES]
    flawed = bool(assertion.flaw) or any(relation.flaw for relation in own) or not all(map(is_sound, ends))
    missing = frozenset(kind for kind in desk.RULE_RELATIONS if seen[kind] < assertion.expects.get(kind, 0))
    flawed |= not context.terms.in_doubt.isdisjoint(targets(facts, desk.REQUIRES))
    scopes = frozenset(context.standing(assertion.fact).scopes)
    # Nobody can tell whom a document is for whose scope the graph lacks.
    flawed |= not scopes <= context.terms.dimensions.keys()
    if "stale" in (assertion.flaw, *(relation.flaw for relation in own)):
        # Its document may now name any site or amount.
        facts = [each for each in facts if each.type != desk.LIMITED_TO and each.target not in context.terms.bounds]
    return Rule.of(assertion.fact, facts, flawed=flawed, missing=missing, document_scopes=scopes)


def _inheritance(facts: Iterable[Fact]) -> set[tuple[str, str]]:
    return {(each.origin, each.target) for each in relations_in(facts) if each.type == desk.INHERITS}


def _without(parents: Parents, cut: Set[tuple[str, str]]) -> dict[str, frozenset[str]]:
    return {child: frozenset(p for p in own if (child, p) not in cut) for child, own in parents.items()}


def in_force(entity: Entity, on: date) -> bool:
    day, properties = on.isoformat(), entity.properties
    return str(properties.get("valid_from", day)) <= day <= str(properties.get("valid_until", day))
