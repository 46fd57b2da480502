"""Runs a pattern: finds where its branches meet, follows its tail, and applies its filters."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from agent.retrieval.traversal import FoundPath, Subgraph, Traversal
from agent.stores.snapshot import Snapshot
from agent.understanding.lexicon import Lexicon
from graph_schema.facts import Entity
from graph_schema.plans import COMPARISONS, Branch, Filter, Pattern
from graph_schema.properties import Value


@dataclass
class Matches:
    """By entity of the answer, the paths that lead to it from an anchor, or from a member of the class."""

    paths: dict[str, list[FoundPath]] = field(default_factory=dict)
    is_cut: bool = False

    def subgraph(self) -> Subgraph:
        paths = [path for each in self.paths.values() for path in each]
        relations = {relation.id: relation for path in paths for relation in path.relations}
        return Subgraph(list(relations.values()), paths, self.is_cut)


class Matcher:
    def __init__(self, traversal: Traversal, snapshot: Snapshot, lexicon: Lexicon) -> None:
        self._traversal, self._snapshot, self._lexicon = traversal, snapshot, lexicon

    def run(self, pattern: Pattern) -> Matches:
        pattern.check(self._lexicon.ontology)
        met = self._meet(pattern) if pattern.branches else self._members(pattern)
        found = self._follow(pattern, met) if pattern.tail.steps and met.paths else met
        self._traversal.confirm()
        self._lexicon.entities.load(key for end, paths in found.paths.items() for key in _keys(end, paths))
        for each in sorted(pattern.filters, key=lambda each: each.operator not in COMPARISONS):
            found.paths = self._filtered(found.paths, each)
        return found

    def _members(self, pattern: Pattern) -> Matches:
        entity_class = pattern.tail.from_class
        own = [
            each
            for each in pattern.filters
            if each.entity_class == entity_class and entity_class not in pattern.tail.classes[1:]
        ]
        keys = self._snapshot.members(entity_class, own, pattern.limit + 1)
        return Matches({key: [] for key in keys[: pattern.limit]}, len(keys) > pattern.limit)

    def _meet(self, pattern: Pattern) -> Matches:
        """Starts with the anchor that has the fewest relations, and checks the others from what that has found."""
        first, *others = sorted(pattern.branches, key=self._fan_out) if len(pattern.branches) > 1 else pattern.branches
        met = Matches({key: [] for key in first.anchors})
        if first.route.steps:
            found = self._traversal.along(first.route, first.anchors, pattern.limit)
            met = Matches(_by_end(found.paths), found.is_cut)
        for branch in others:
            if not met.paths:
                break
            back = self._traversal.along(branch.route.reversed(), met.paths, pattern.limit, ends=branch.anchors)
            reached = _by_end(path.reversed() for path in back.paths)
            met = Matches({key: met.paths[key] + paths for key, paths in reached.items()}, met.is_cut or back.is_cut)
        return met

    def _follow(self, pattern: Pattern, met: Matches) -> Matches:
        found = self._traversal.along(pattern.tail, met.paths, pattern.limit)
        whole = found.paths
        if pattern.branches:
            whole = [head.then(tail) for tail in found.paths for head in met.paths[tail.start]]
        return Matches(_by_end(whole), met.is_cut or found.is_cut)

    def _fan_out(self, branch: Branch) -> int:
        if not branch.route.steps:
            return -1
        step = branch.route.steps[0]
        return self._snapshot.count_relations_at(branch.anchors, step.relation, step.forward)

    def _filtered(self, found: dict[str, list[FoundPath]], test: Filter) -> dict[str, list[FoundPath]]:
        def subject(end: str, path: FoundPath | None) -> str | None:
            passed = path.keys if path else [end]
            return next((key for key in reversed(passed) if self._lexicon.type(key) == test.entity_class), None)

        subjects = {subject(end, path) for end, paths in found.items() for path in (*paths, None)}
        values = {
            key: [fact.properties[test.property] for fact in stating(self._lexicon, key, test.property)]
            for key in subjects
            if key
        }
        holds = _test(test, [value for each in values.values() for value in each])
        passing = {key for key, each in values.items() if any(map(holds, each))}
        kept = {}
        for end, paths in found.items():
            left = [path for path in paths if subject(end, path) in (None, *passing.intersection(path.keys))]
            if (left and {path.route for path in left} == {path.route for path in paths}) or (
                not paths and end in passing
            ):
                kept[end] = left
        return kept


def stating(lexicon: Lexicon, key: str, name: str) -> list[Entity]:
    """The facts that give an entity this property."""
    return [each.fact for each in lexicon.entities[key] if name in each.fact.properties and not each.flaw]


def _test(test: Filter, among: Sequence[Value]) -> Callable[[Value], bool]:
    if test.operator in COMPARISONS:
        return lambda value: bool(COMPARISONS[test.operator](value, test.value))
    extreme = (max if test.operator == "most" else min)(among, default=None)
    return lambda value: value == extreme


def _by_end(paths: Iterable[FoundPath]) -> dict[str, list[FoundPath]]:
    """Without those that come back to an entity: nobody is their own colleague."""
    found: dict[str, list[FoundPath]] = {}
    for path in paths:
        if len(set(path.keys)) == len(path.keys):
            found.setdefault(path.end, []).append(path)
    return found


def _keys(end: str, paths: Iterable[FoundPath]) -> Iterator[str]:
    yield end
    yield from (key for path in paths for key in path.keys)
