"""All rules and exceptions that a viewer can see whole, of any date, and how they hang together."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from agent.checking.findings import FindingLocation
from agent.domain.assertions import EntityAssertion, RelationAssertion, order
from agent.domain.role_hierarchy import ancestry
from agent.stores.snapshot import Snapshot
from graph_schema import service_desk as desk

REVIEWED = (None, "stale")


@dataclass(frozen=True, eq=False)
class StatedRule:
    """A rule or an exception as one document states it."""

    assertion: EntityAssertion
    relations: Sequence[RelationAssertion]

    @property
    def key(self) -> str:
        return self.assertion.fact.key

    @property
    def is_rule(self) -> bool:
        return self.assertion.fact.type == desk.RULE

    @property
    def effect(self) -> str:
        return str(self.assertion.fact.properties["effect"])

    @property
    def period(self) -> tuple[str, str]:
        properties = self.assertion.fact.properties
        return str(properties.get("valid_from", "")), str(properties.get("valid_until", "9999"))

    @property
    def place(self) -> FindingLocation:
        return FindingLocation.of(self.assertion.fact)

    def targets(self, kind: str) -> frozenset[str]:
        return frozenset(each.fact.target for each in self.relations if each.fact.type == kind)

    def coincides_with(self, other: "StatedRule") -> bool:
        """Whether there is a day and an insurance type for which both could hold."""
        (start, end), (other_start, other_end) = self.period, other.period
        types, other_types = self.targets(desk.LIMITED_TO), other.targets(desk.LIMITED_TO)
        return start <= other_end and other_start <= end and not (types and other_types and not types & other_types)


class StatedRules:
    def __init__(self, snapshot: Snapshot) -> None:
        has_rules = desk.has_rules(snapshot.ontology)
        kinds = (*desk.RULE_RELATIONS, desk.INHERITS)
        relations = sorted(snapshot.relations_of_type(kinds).values(), key=order) if has_rules else []
        stated = snapshot.entities_of_class((*desk.RULE_CLASSES, desk.ROLE)) if has_rules else []
        others = {each.fact.target for each in relations} - {each.fact.key for each in stated}
        self.entities: dict[str, list[EntityAssertion]] = defaultdict(list)
        for assertion in (*stated, *snapshot.entities(others)):
            self.entities[assertion.fact.key].append(assertion)
        self.roles = sorted({each.fact.key for each in stated if each.fact.type == desk.ROLE and each.flaw in REVIEWED})

        outgoing, parents = defaultdict(list), defaultdict[str, frozenset[str]](frozenset)
        for relation in (each for each in relations if each.flaw in REVIEWED):
            outgoing[relation.fact.origin, relation.fact.source].append(relation)
            if relation.fact.type == desk.INHERITS:
                parents[relation.fact.origin] |= {relation.fact.target}
        self.parents = dict(parents)
        # Also those that are not whole: ingest has reported them.
        self.stated = [each for each in stated if each.fact.type in desk.RULE_CLASSES]
        norms = (
            StatedRule(each, outgoing[each.fact.key, each.fact.source]) for each in self.stated if each.flaw in REVIEWED
        )
        self.all = [n for n in norms if Counter(each.fact.type for each in n.relations) >= Counter(n.assertion.expects)]

        self.by_key: dict[str, list[StatedRule]] = defaultdict(list)
        self.rules_of: dict[str, list[StatedRule]] = defaultdict(list)
        self.exceptions_to: dict[str, list[StatedRule]] = defaultdict(list)
        for norm in self.all:
            self.by_key[norm.key].append(norm)
            for index, kind in ((self.rules_of, desk.GOVERNS), (self.exceptions_to, desk.OVERRIDES)):
                for target in sorted(norm.targets(kind)):
                    index[target].append(norm)

    @cached_property
    def levels(self) -> dict[str, list[set[str]]]:
        """Of each role: itself, then its ancestors by distance."""
        return {role: ancestry([role], self.parents) for role in self.roles}

    def concerned(self, norm: StatedRule) -> frozenset[str]:
        """The roles that it names, with their descendants. All, if it names none."""
        named = norm.targets(desk.APPLIES_TO)
        return (
            frozenset().union(*(self._descendants.get(role, ()) for role in named)) if named else frozenset(self.roles)
        )

    def closure(self, rules: Iterable[StatedRule]) -> list[StatedRule]:
        """With their exceptions, and theirs."""
        reached = list(rules)
        seen = set(reached)
        for norm in reached:
            reached += (new := [each for each in self.exceptions_to.get(norm.key, ()) if each not in seen])
            seen.update(new)
        return reached

    def overridden(self, exception: StatedRule) -> list[StatedRule]:
        return [norm for key in sorted(exception.targets(desk.OVERRIDES)) for norm in self.by_key.get(key, ())]

    def name(self, key: str) -> str:
        return self.entities[key][0].fact.name

    @cached_property
    def _descendants(self) -> dict[str, set[str]]:
        below = defaultdict(set)
        for role, levels in self.levels.items():
            for ancestor in set().union(*levels):
                below[ancestor].add(role)
        return below
