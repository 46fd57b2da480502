"""Rules and exceptions, reviewed or proposed, in the form in which they are compared."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from agent.domain.written_facts import relations_in, rules_with_relations, targets
from graph_schema import service_desk as desk
from graph_schema.facts import Fact, Value

_OPPOSITE = {"permit": "forbid", "forbid": "permit", "require": "waive", "waive": "require", "set": "set"}


def may_override(effect: str, target: str) -> bool:
    return _OPPOSITE.get(effect) == target


@dataclass(eq=False)
class KnownRule:
    key: str
    source: str
    quote: str
    # With its effect, and its value and dates if it has any.
    properties: dict[str, Value]
    # Empty for an exception that applies to all that its targets do.
    roles: frozenset[str]
    # The actions or quantities. An exception has those of its targets.
    governs: frozenset[str]
    conditions: frozenset[str]
    scopes: frozenset[str]
    targets: list["KnownRule"] = field(default_factory=list)

    @property
    def effect(self) -> str:
        return str(self.properties.get("effect"))

    @property
    def limits(self) -> frozenset[str]:
        return self.conditions | self.scopes

    @property
    def addressed(self) -> set[str]:
        return {role for rule in self.chain(ends_at_roles=True) for role in rule.roles}

    def adds_nothing_to(self, other: "KnownRule") -> bool:
        ours, theirs = ((each.properties, each.limits, set(each.targets)) for each in (self, other))
        return ours == theirs and self.governs <= other.governs and self.addressed <= other.addressed

    def may_stand_for(self, summary: "KnownRule") -> bool:
        """It has the same effect and value, and no fewer conditions, with those of what it overrides."""
        limits = {key for each in self.chain() for key in each.limits}
        return summary.properties.items() <= self.properties.items() and len(limits) >= len(summary.limits)

    def chain(self, ends_at_roles: bool = False) -> set["KnownRule"]:
        """Itself and all that it overrides, however indirectly. Each is visited once, since paths can be very many."""
        seen, due = {self}, [self]
        for rule in due:
            due += (new := set() if ends_at_roles and rule.roles else set(rule.targets) - seen)
            seen |= new
        return seen


def known_rules(facts: Sequence[Fact]) -> list[KnownRule]:
    rules, by_key = {}, defaultdict(list)
    for fact, own in rules_with_relations(facts):
        parts = (desk.APPLIES_TO, desk.GOVERNS, desk.REQUIRES, desk.LIMITED_TO)
        roles, governs, conditions, scopes = (frozenset(targets(own, kind)) for kind in parts)
        source, quote = fact.source or "", fact.quote or ""
        rule = KnownRule(fact.key, source, quote, fact.properties, roles, governs, conditions, scopes)
        rules[fact.key, fact.source] = rule
        by_key[fact.key].append(rule)
    for relation in relations_in(facts):
        if relation.type == desk.OVERRIDES and (exception := rules.get((relation.origin, relation.source))):
            # Reviewed facts can hold a cycle.
            exception.targets += [each for each in by_key[relation.target] if exception not in each.chain()]
    for rule in rules.values():
        rule.governs = frozenset(key for each in rule.chain() if not each.targets for key in each.governs)
    return list(rules.values())
