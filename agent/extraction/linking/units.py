"""Rules and exceptions, reviewed or proposed, as linking compares them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from agent.domain.findings import ConditionWording, Interpretation, RuleStatement
from agent.extraction.linking.collection import EntityMatch, LocatedFinding
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Fact, Relation


@dataclass(eq=False)
class ProposedRule:
    key: str
    source: str
    quote: str
    permits: bool
    actions: set[str] = field(default_factory=set)
    # Empty for an exception that applies to all that its targets do.
    roles: set[str] = field(default_factory=set)
    conditions: set[str] = field(default_factory=set)
    types: set[str] = field(default_factory=set)
    targets: list["ProposedRule"] = field(default_factory=list)
    # How its document puts it, where its sentence was read.
    heading: str = ""
    section: str = ""
    deed: str = ""
    # Its action is not named, and no person has confirmed it. So it tells nothing about how that action is worded.
    is_guessed: bool = False

    def learn_wording(self, draft: "NormDraft") -> None:
        reading = draft.place.reading
        self.heading, self.deed = reading.heading, draft.parse.action
        self.section = f"{reading.heading.rpartition(' › ')[2]} {reading.text}"

    def adds_nothing_to(self, other: "ProposedRule") -> bool:
        ours, theirs = ((each.permits, each.conditions, each.types, set(each.targets)) for each in (self, other))
        return ours == theirs and self.actions <= other.actions and self.addressed <= other.addressed

    @property
    def addressed(self) -> set[str]:
        return self.roles or {role for unit in self.chain(ends_at=lambda unit: bool(unit.roles)) for role in unit.roles}

    @property
    def rules(self) -> set["ProposedRule"]:
        """Those at the root of its chain."""
        return {unit for unit in self.chain() if not unit.targets}

    def chain(self, ends_at: Callable[["ProposedRule"], bool] = lambda _: False) -> set["ProposedRule"]:
        """Itself and all that it overrides, however indirectly. Each is visited once, since paths can be very many."""
        seen, due = {self}, [self]
        for unit in due:
            new = set() if ends_at(unit) else set(unit.targets) - seen
            seen |= new
            due += new
        return seen


@dataclass(eq=False)
class NormDraft:
    """A norm on its way to a unit. Nothing is proposed for it until it has its place."""

    # Of the candidate.
    key: str
    place: LocatedFinding
    norm: RuleStatement
    parse: Interpretation
    roles: list[EntityMatch]
    actions: list[EntityMatch] = field(default_factory=list)
    conditions: list[EntityMatch] = field(default_factory=list)
    types: list[str] = field(default_factory=list)

    @property
    def document(self) -> str:
        return self.place.document

    @property
    def permits(self) -> bool:
        return self.norm.effect == "permit"

    @property
    def role_keys(self) -> set[str]:
        return {each.key for each in self.roles if each.key}

    @property
    def terms(self) -> tuple[ConditionWording, ...]:
        return (*self.norm.terms, *self.parse.terms)

    @property
    def is_qualified(self) -> bool:
        """By its wording, it holds only in some cases."""
        return any(term.is_sure for term in self.terms)


def reviewed_units(facts: Iterable[Fact]) -> list[ProposedRule]:
    units: dict[tuple[str, str | None], ProposedRule] = {}
    by_key: dict[str, list[ProposedRule]] = defaultdict(list)
    relations = []
    for fact in facts:
        if isinstance(fact, Relation):
            relations.append(fact)
        elif isinstance(fact, Entity) and fact.type in desk.RULE_CLASSES and fact.source:
            unit = ProposedRule(fact.key, fact.source, fact.quote or "", fact.properties.get("effect") == "permit")
            units[fact.key, fact.source] = unit
            by_key[fact.key].append(unit)
    for relation in relations:
        if own := units.get((relation.origin, relation.source)):
            ends = {
                desk.GOVERNS: own.actions,
                desk.APPLIES_TO: own.roles,
                desk.REQUIRES: own.conditions,
                desk.LIMITED_TO: own.types,
            }
            ends.get(relation.type, set()).add(relation.target)
            if relation.type == desk.OVERRIDES:
                # Reviewed facts can hold a cycle.
                own.targets += [each for each in by_key[relation.target] if own not in each.chain()]
    for unit in units.values():
        unit.actions = {action for rule in unit.rules for action in rule.actions}
    return list(units.values())
