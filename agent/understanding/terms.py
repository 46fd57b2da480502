"""What the rules' conditions and scopes mean: bounds on quantities, approvals, and which scope lies in which."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

from agent.domain.amounts import Interval
from agent.domain.assertions import EntityAssertion, RelationAssertion
from agent.domain.role_hierarchy import lineage
from agent.grouping import grouped
from graph_schema import service_desk as desk
from graph_schema.facts import Relation


class Bound(NamedTuple):
    quantity: str
    interval: Interval


@dataclass(frozen=True)
class Terms:
    # Of each scope.
    dimensions: Mapping[str, str] = field(default_factory=dict)
    parents: Mapping[str, frozenset[str]] = field(default_factory=dict)
    # Of each condition that measures a quantity.
    bounds: Mapping[str, Bound] = field(default_factory=dict)
    # Of each quantity: its unit, and the column of people.csv that gives it.
    units: Mapping[str, str] = field(default_factory=dict)
    columns: Mapping[str, str] = field(default_factory=dict)
    # The PART_OF and APPROVED_BY relations that can be relied on.
    relations: Sequence[Relation] = ()
    # The conditions whose meaning, and the scopes whose place, rests on a stale, rejected or contradictory fact.
    in_doubt: frozenset[str] = frozenset()

    @classmethod
    def of(cls, entities: Mapping[str, Sequence[EntityAssertion]], relations: Iterable[RelationAssertion]) -> Self:
        sound = {key: [each.fact for each in own if not each.flaw] for key, own in entities.items()}
        facts = {key: sound[key] or [each.fact for each in own] for key, own in entities.items()}
        # Between other classes, they are relations of the folder's own.
        named, pack = (each for each in relations if each.fact.type in desk.TERM_RELATIONS), desk.default_ontology()
        stated = [each for each in named if pack.allows(each.from_class, each.fact.type, each.to_class)]
        reliable = [each.fact for each in stated if not each.flaw and sound.get(each.fact.target)]
        titles = {each.title for each in reliable}
        in_doubt = {each.fact.origin for each in stated if each.fact.title not in titles}

        def told(name: str) -> dict[str, set[str]]:
            quantities = (fact for own in facts.values() for fact in own if fact.type == desk.QUANTITY)
            pairs = ((fact.key, str(fact.properties[name])) for fact in quantities if name in fact.properties)
            return {key: set(values) for key, values in grouped(pairs).items()}

        units = {key: min(values) for key, values in told("unit").items() if len(values) == 1}
        bounds = {}
        for key, own in grouped((each.origin, each.target) for each in reliable if each.type == desk.MEASURES).items():
            intervals = {each for fact in sound[key] if (each := Interval.among(fact.properties)).ends}
            if len(intervals) == len(set(own)) == 1 and own[0] in units and key not in in_doubt:
                bounds[key] = Bound(own[0], intervals.pop())
            else:
                in_doubt.add(key)
        parts = grouped((each.fact.origin, each.fact.target) for each in stated if each.fact.type == desk.PART_OF)
        return cls(
            {key: desk.dimension_of(own[0]) for key, own in facts.items() if own[0].type in desk.SCOPE_CLASSES},
            {key: frozenset(own) for key, own in parts.items()},
            bounds,
            units,
            {key: min(values).casefold() for key, values in told("profile").items() if key in units},
            [each for each in reliable if each.type != desk.MEASURES],
            frozenset(in_doubt),
        )

    def dimension(self, scope: str) -> str:
        return self.dimensions.get(scope, "")

    def by_dimension(self, scopes: Iterable[str]) -> dict[str, list[str]]:
        return grouped((self.dimension(key), key) for key in sorted(scopes))

    def containing(self, scope: str) -> frozenset[str]:
        """The scope, and all that it is part of."""
        if scope not in self._containing:
            self._containing[scope] = frozenset(lineage([scope], self.parents))
        return self._containing[scope]

    def within(self, scopes: Iterable[str]) -> set[str]:
        """The scopes, and all that are part of one."""
        wider = set(scopes)
        return wider | {key for key in self.parents if wider & self.containing(key)}

    def narrowest(self, scopes: Iterable[str]) -> frozenset[str]:
        keys = set(scopes)
        return frozenset(key for key in keys if not any(self.containing(key) < self.containing(each) for each in keys))

    def scopes_of(self, profile: Iterable[str], stated: Iterable[str]) -> frozenset[str]:
        """Of a case. A stated scope takes the place of the profile's in its dimension, unless that lies within it."""
        said = self.narrowest(stated)
        own = (key for key in profile if key in self.dimensions)
        replaced = self.by_dimension(said).keys()
        return self.narrowest(
            [*said, *(k for k in own if self.dimension(k) not in replaced or said & self.containing(k))]
        )

    def updated(self, earlier: Mapping[str, bool | None], later: Mapping[str, bool | None]) -> dict[str, bool | None]:
        """What is said of scopes, after more has been said. Denials add up; anything else starts a dimension anew."""
        anew = {self.dimension(key) for key, holds in later.items() if holds is not False}
        denied = self.within(key for key, holds in later.items() if holds is False)
        kept = {key: holds for key, holds in earlier.items() if self.dimension(key) not in anew}
        return {key: holds for key, holds in kept.items() if not (holds and key in denied)} | {**later}

    def choices(self, scopes: Iterable[str]) -> list[str]:
        """To ask once: a wider scope gives way to its parts where one of them is asked about too."""
        asked = set(scopes)
        wider = {key for each in asked for key in self.containing(each) - {each} if asked & self.containing(key)}
        parts = {key for key, parents in self.parents.items() if parents & wider}
        return sorted((asked | parts) - wider) or sorted(asked)

    def excludes(self, limits: Iterable[str], scopes: Iterable[str]) -> bool:
        """Whether a case in these scopes is surely outside those limits. An open dimension excludes nothing."""
        known = self.by_dimension(key for key in scopes if key in self.dimensions)
        return any(
            self.within(keys).isdisjoint(self.within(known[dimension]))
            for dimension, keys in self.by_dimension(limits).items()
            if dimension in known
        )

    @property
    def has_approvals(self) -> bool:
        """Without any, a condition may well be an approval that nobody has marked as one."""
        return any(each.type == desk.APPROVED_BY for each in self.relations)

    def approvals(self, condition: str) -> list[Relation]:
        """Who gives the condition, if it is an approval."""
        return [each for each in self.relations if each.type == desk.APPROVED_BY and each.origin == condition]

    @cached_property
    def _containing(self) -> dict[str, frozenset[str]]:
        return {}
