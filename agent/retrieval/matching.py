"""Runs a pattern: finds where its branches meet, follows its tail, and applies its filters."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from agent.domain.assertions import EntityAssertion, RelationAssertion
from agent.grouping import grouped
from agent.retrieval.traversal import Traversal
from agent.understanding.lexicon import Lexicon
from graph_schema.facts import Entity, Fact
from graph_schema.plans import COMPARISONS, Branch, Filter, Pattern, Route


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


# By entity, the paths that lead to it. An anchor or a member of a class may have none.
_Ends = dict[str, list[FoundPath]]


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

    @property
    def relations(self) -> list[RelationAssertion]:
        return _relations([*self.paths, *self.possible])

    @property
    def is_empty(self) -> bool:
        return not (self.grounds or self.possible)


class Matcher:
    """For one run. A pack that asks more of a path than the ontology does overrides `admitted`, `agree`, `current`."""

    def __init__(self, pattern: Pattern, traversal: Traversal, lexicon: Lexicon) -> None:
        pattern.check(lexicon.ontology)
        self._pattern, self._traversal, self._snapshot, self._lexicon = pattern, traversal, traversal.snapshot, lexicon
        self._is_cut = False

    def run(self) -> Matches:
        pattern, values = self._pattern, {}
        if pattern.gives == "paths":
            paths = [path for branch in pattern.branches for path in self._along(branch.route, branch.anchors)]
            grounds = {end: self._grounds(end, own[:1]) for end, own in _by_end(paths).items()}
            facts: list[Fact] = [each.fact for each in _relations(paths) if not each.flaw]
        else:
            found = self._ends()
            if pattern.property:
                values = {key: stated for key in found if (stated := self._stating(key, pattern.property))}
                found = {key: found[key] for key in values}
            paths = [path for own in found.values() for path in own]
            grounds = {key: self._grounds(key, own) for key, own in found.items()}
            facts = [*chain(*grounds.values()), *chain(*values.values())]
        self._traversal.confirm()
        return Matches(pattern, paths, grounds, values, facts, self._is_cut, (frozenset(grounds), pattern.property))

    def admitted(self, paths: list[FoundPath]) -> list[FoundPath]:
        return paths

    def agree(self, paths: list[FoundPath]) -> bool:
        """Whether the branches' paths to one entity hold together."""
        return True

    def current(self, key: str) -> list[EntityAssertion]:
        return [each for each in self._lexicon.entities[key] if each.fact.source not in self._snapshot.left_out]

    def _ends(self) -> _Ends:
        found = self._meet() if self._pattern.branches else self._members()
        self._lexicon.entities.load(found)
        if self._pattern.tail.steps and found:
            found = self._follow(found)
        for each in sorted(self._pattern.filters, key=lambda each: each.operator not in COMPARISONS):
            found = self._filtered(found, each)
        return found

    def _members(self) -> _Ends:
        pattern, entity_class = self._pattern, self._pattern.tail.from_class
        is_last = entity_class not in pattern.tail.classes[1:]
        own = [each for each in pattern.filters if each.entity_class == entity_class and is_last]
        keys = self._snapshot.members(entity_class, own, pattern.limit + 1)
        self._is_cut |= len(keys) > pattern.limit
        return {key: [] for key in keys[: pattern.limit]}

    def _meet(self) -> _Ends:
        """Starts with the anchor that has the fewest relations, and checks the others from what that has found."""
        branches = self._pattern.branches
        first, *others = sorted(branches, key=self._fan_out) if len(branches) > 1 else branches
        met = _by_end(self._along(first.route, first.anchors)) if first.route.steps else {k: [] for k in first.anchors}
        for branch in others:
            back = self._along(branch.route.reversed(), met, branch.anchors) if met else []
            met = {key: met[key] + paths for key, paths in _by_end(path.reversed() for path in back).items()}
        return {key: paths for key, paths in met.items() if not others or self.agree(paths)}

    def _fan_out(self, branch: Branch) -> int:
        return self._snapshot.count_steps(branch.anchors, branch.route.steps[0]) if branch.route.steps else -1

    def _follow(self, met: _Ends) -> _Ends:
        tails = self._along(self._pattern.tail, met)
        if not self._pattern.branches:
            return _by_end(tails)
        joined = ([head.then(tail) for head in met[tail.keys[0]]] for tail in tails)
        return _by_end(path for paths in joined for path in _if_every_route(self.admitted(paths), paths))

    def _along(self, route: Route, starts: Iterable[str], ends: Sequence[str] = ()) -> list[FoundPath]:
        limit = self._pattern.limit
        found = self._traversal.paths(self._snapshot.graph_view.along(route, starts, limit + 1, ends))
        self._is_cut |= len(found) > limit
        paths = [FoundPath(route, relations) for relations in found[:limit]]
        self._lexicon.entities.load(key for path in paths for key in path.keys)
        return self.admitted(paths)

    def _filtered(self, found: _Ends, test: Filter) -> _Ends:
        # An anchor is named, not looked for.
        skipped = bool(self._pattern.branches)
        tested = {end: [self._tested(p.keys[skipped:], test) for p in paths] or [end] for end, paths in found.items()}
        keys = {key for each in tested.values() for key in each if key}
        values = [(key, fact.properties[test.property]) for key in keys for fact in self._stating(key, test.property)]
        operator, bound = test.operator, test.value
        if operator not in COMPARISONS:
            operator, bound = "=", (max if test.operator == "most" else min)((v for _, v in values), default=None)
        passing = {None, *(key for key, value in values if COMPARISONS[operator](value, bound))}
        left = {
            end: _if_every_route([p for p, key in zip(paths, tested[end], strict=False) if key in passing], paths)
            for end, paths in found.items()
        }
        return {end: paths for end, paths in left.items() if paths or (not found[end] and end in passing)}

    def _grounds(self, key: str, paths: Iterable[FoundPath]) -> list[Fact]:
        """One path from each anchor, and the facts that the filters rest on."""
        pattern = self._pattern
        ordered = sorted(paths, key=lambda path: (path.keys[0], [each.fact.title for each in path.relations]))
        by_start = grouped(((path.keys[0] if pattern.branches else "", path.route), path) for path in ordered)
        firsts = [first for first, *_ in by_start.values()]
        facts: list[Fact] = [each.fact for each in _relations(firsts)]
        passed = list(dict.fromkeys([*(each for path in firsts for each in path.keys), key]))
        for test in pattern.filters:
            if tested := self._tested(passed, test):
                facts += [fact for fact in self._stating(tested, test.property) if fact not in facts]
        if facts or pattern.property:
            return facts
        # A mere member of a class rests on a document that names it.
        facts += [each.fact for each in Matcher.current(self, key) if each.fact.source and not each.flaw]
        return facts[:1]

    def _tested(self, keys: Sequence[str], test: Filter) -> str | None:
        """The entity that a filter applies to: the last of its class along the way."""
        return next((key for key in reversed(keys) if self._lexicon.type(key) == test.entity_class), None)

    def _stating(self, key: str, name: str) -> list[Entity]:
        """The facts that give an entity this property."""
        return [each.fact for each in self.current(key) if name in each.fact.properties and not each.flaw]


def _relations(paths: Iterable[FoundPath]) -> list[RelationAssertion]:
    return list({each.id: each for path in paths for each in path.relations}.values())


def _if_every_route(left: list[FoundPath], before: Sequence[FoundPath]) -> list[FoundPath]:
    """An intersection needs a path along each of its branches."""
    return left if {path.route for path in left} == {path.route for path in before} else []


def _by_end(paths: Iterable[FoundPath]) -> _Ends:
    """Without those that go straight back the way they came: nobody is their own colleague."""

    def turns_back(path: FoundPath) -> bool:
        steps, keys = path.route.steps, path.keys
        return any(steps[i].relation == steps[i + 1].relation and keys[i] == keys[i + 2] for i in range(len(steps) - 1))

    return grouped((path.keys[-1], path) for path in paths if not turns_back(path))
