"""What a pattern has found."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from agent.domain.assertions import RelationAssertion
from graph_schema.facts import Entity, Fact
from graph_schema.plans import Pattern, Route


@dataclass(frozen=True)
class FoundPath:
    route: Route
    relations: tuple[RelationAssertion, ...]

    @cached_property
    def keys(self) -> list[str]:
        """From its start to its end."""
        ends = [(each.fact.origin, each.fact.target) for each in self.relations]
        walked = [pair if step.forward else pair[::-1] for pair, step in zip(ends, self.route.steps, strict=True)]
        return [walked[0][0], *(to for _, to in walked)]

    def reversed(self) -> "FoundPath":
        return FoundPath(self.route.reversed(), self.relations[::-1])

    def then(self, rest: "FoundPath") -> "FoundPath":
        route = Route(self.route.from_class, self.route.steps + rest.route.steps)
        return FoundPath(route, self.relations + rest.relations)


@dataclass(frozen=True)
class Matches:
    pattern: Pattern
    paths: list[FoundPath]
    # By entity of the answer: the facts that lead to it, and those that give it the wanted property.
    grounds: dict[str, list[Fact]]
    values: dict[str, list[Entity]]
    # All that the answer rests on.
    facts: list[Fact]
    is_cut: bool
    # The entities and the property that the answer gives. Two patterns with the same have the same answer.
    gist: tuple[frozenset[str], str | None]
    # What a pack adds: paths that might count but are not among those found, and the facts for its own lines.
    possible: Sequence[FoundPath] = ()
    notes: Sequence[Fact] = ()
    # The paths that the filters rest on.
    weighed: Sequence[FoundPath] = ()
    # By entity that a denial leaves out, the facts that do so.
    ruled_out: Mapping[str, Sequence[Fact]] = field(default_factory=dict)
    # The facts that give a bound.
    bounds: Sequence[Fact] = ()
    # Whether a filter has seen only a part of what it needs: the highest of a part is not the highest.
    is_undecided: bool = False
    # Whether a value that bears on the answer stands only in stale facts.
    misses_stale_value: bool = False
    # Whether some of those among which the highest or lowest is looked for have no value.
    has_gaps: bool = False

    @property
    def relations(self) -> list[RelationAssertion]:
        return relations_of([*self.paths, *self.possible, *self.weighed])

    @property
    def is_empty(self) -> bool:
        return not (self.grounds or self.possible)


def relations_of(paths: Iterable[FoundPath]) -> list[RelationAssertion]:
    return list({each.id: each for path in paths for each in path.relations}.values())
