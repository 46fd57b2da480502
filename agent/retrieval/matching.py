"""Runs a pattern: finds where its branches meet, follows its tail, and applies its filters."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from agent.retrieval.traversal import FoundPath, Subgraph, Traversal
from agent.stores.snapshot import Snapshot
from agent.understanding.lexicon import Lexicon
from agent.vulnerabilities.exposure import current, sift
from graph_schema import vulnerabilities
from graph_schema.facts import Entity
from graph_schema.plans import COMPARISONS, Branch, Filter, Pattern, Route
from graph_schema.properties import Value

Ends = dict[str, list[FoundPath]]


@dataclass
class Matches:
    # By entity of the answer, the paths that lead to it. An anchor or a member of a class may have none.
    paths: Ends = field(default_factory=dict)
    is_cut: bool = False
    # Paths that would count too, if versions that are not known turned out to match.
    possible: list[FoundPath] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not (self.paths or self.possible)

    def subgraph(self) -> Subgraph:
        paths = [path for each in self.paths.values() for path in each]
        relations = {relation.id: relation for path in (*paths, *self.possible) for relation in path.relations}
        return Subgraph(list(relations.values()), paths, self.is_cut)


def match(pattern: Pattern, traversal: Traversal, snapshot: Snapshot, lexicon: Lexicon) -> Matches:
    pattern.check(lexicon.ontology)
    strict = _Matcher(pattern, traversal, snapshot, lexicon, is_lenient=False)
    found = Matches(strict.run(), strict.is_cut)
    if strict.has_dropped_possible:
        lenient = _Matcher(pattern, traversal, snapshot, lexicon, is_lenient=True).run()
        found.possible = sift([path for paths in lenient.values() for path in paths], lexicon).product_level
    traversal.confirm()
    return found


def stating(lexicon: Lexicon, key: str, name: str) -> list[Entity]:
    """The facts that give an entity this property."""
    return [each.fact for each in current(lexicon.entities[key]) if name in each.fact.properties and not each.flaw]


class _Matcher:
    def __init__(
        self, pattern: Pattern, traversal: Traversal, snapshot: Snapshot, lexicon: Lexicon, is_lenient: bool
    ) -> None:
        self._pattern, self._traversal, self._snapshot, self._lexicon = pattern, traversal, snapshot, lexicon
        self._is_lenient = is_lenient
        self.is_cut = self.has_dropped_possible = False

    def run(self) -> Ends:
        pattern = self._pattern
        found = self._meet() if pattern.branches else self._members()
        self._lexicon.entities.load(found)
        if pattern.tail.steps and found:
            found = self._follow(found)
        for each in sorted(pattern.filters, key=lambda each: each.operator not in COMPARISONS):
            found = self._filtered(found, each)
        return found

    def _members(self) -> Ends:
        pattern, entity_class = self._pattern, self._pattern.tail.from_class
        is_last = entity_class not in pattern.tail.classes[1:]
        own = [each for each in pattern.filters if each.entity_class == entity_class and is_last]
        keys = self._snapshot.members(entity_class, own, pattern.limit + 1)
        self.is_cut |= len(keys) > pattern.limit
        return {key: [] for key in keys[: pattern.limit]}

    def _meet(self) -> Ends:
        """Starts with the anchor that has the fewest relations, and checks the others from what that has found."""
        branches = self._pattern.branches
        first, *others = sorted(branches, key=self._fan_out) if len(branches) > 1 else branches
        met = (
            _by_end(self._along(first.route, first.anchors))
            if first.route.steps
            else {key: [] for key in first.anchors}
        )
        for branch in others:
            back = self._along(branch.route.reversed(), met, branch.anchors) if met else []
            met = {key: met[key] + paths for key, paths in _by_end(path.reversed() for path in back).items()}
        return {key: paths for key, paths in met.items() if not others or self._agree(paths)}

    def _agree(self, paths: Sequence[FoundPath]) -> bool:
        """Versions must match also where two branches meet at the product."""
        if not vulnerabilities.is_used(self._lexicon.ontology):
            return True
        by_route: dict[Route, list[FoundPath]] = {}
        for path in paths:
            by_route.setdefault(path.route, []).append(path)
        pairs = combinations(by_route.values(), 2)
        return all(
            self._sifted([one.then(other.reversed()) for one in ones for other in others]) for ones, others in pairs
        )

    def _follow(self, met: Ends) -> Ends:
        tails = self._along(self._pattern.tail, met)
        if not self._pattern.branches:
            return _by_end(tails)
        whole = []
        for tail in tails:
            joined = [head.then(tail) for head in met[tail.start]]
            whole += _if_every_route(self._sifted(joined), joined)
        return _by_end(whole)

    def _along(self, route: Route, starts: Iterable[str], ends: Sequence[str] = ()) -> list[FoundPath]:
        found = self._traversal.along(route, starts, self._pattern.limit, ends)
        self.is_cut |= found.is_cut
        self._lexicon.entities.load(key for path in found.paths for key in path.keys)
        return self._sifted(found.paths)

    def _sifted(self, paths: Sequence[FoundPath]) -> list[FoundPath]:
        sifted = sift(paths, self._lexicon)
        self.has_dropped_possible |= bool(sifted.product_level)
        return sifted.kept + sifted.product_level if self._is_lenient else sifted.kept

    def _fan_out(self, branch: Branch) -> int:
        if not branch.route.steps:
            return -1
        step = branch.route.steps[0]
        return self._snapshot.count_relations_at(branch.anchors, step.relation, step.forward)

    def _filtered(self, found: Mapping[str, list[FoundPath]], test: Filter) -> Ends:
        lexicon = self._lexicon

        def subject(keys: Sequence[str]) -> str | None:
            return next((key for key in reversed(keys) if lexicon.type(key) == test.entity_class), None)

        # An anchor is named, not looked for.
        skipped = bool(self._pattern.branches)
        walked = {end: [subject(path.keys[skipped:]) for path in paths] or [end] for end, paths in found.items()}
        values = {
            key: [fact.properties[test.property] for fact in stating(lexicon, key, test.property)]
            for keys in walked.values()
            for key in filter(None, keys)
        }
        holds = _test(test, [value for each in values.values() for value in each])
        passing = {None, *(key for key, each in values.items() if any(map(holds, each)))}
        kept = {}
        for end, paths in found.items():
            left = _if_every_route(
                [path for path, key in zip(paths, walked[end], strict=False) if key in passing], paths
            )
            if left or (not paths and end in passing):
                kept[end] = left
        return kept


def _test(test: Filter, among: Sequence[Value]) -> Callable[[Value], bool]:
    if test.operator in COMPARISONS:
        return lambda value: bool(COMPARISONS[test.operator](value, test.value))
    extreme = (max if test.operator == "most" else min)(among, default=None)
    return lambda value: value == extreme


def _if_every_route(left: list[FoundPath], before: Sequence[FoundPath]) -> list[FoundPath]:
    """An intersection needs a path along each of its branches."""
    return left if {path.route for path in left} == {path.route for path in before} else []


def _by_end(paths: Iterable[FoundPath]) -> Ends:
    """Without those that go straight back the way they came: nobody is their own colleague."""
    found: Ends = {}
    for path in paths:
        kinds, keys = [step.relation for step in path.route.steps], path.keys
        if not any(kinds[i] == kinds[i + 1] and keys[i] == keys[i + 2] for i in range(len(kinds) - 1)):
            found.setdefault(path.end, []).append(path)
    return found
