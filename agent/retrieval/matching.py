"""Runs a pattern: finds where its branches meet, follows its tail, and applies its filters."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice

from agent.domain.assertions import EntityAssertion
from agent.grouping import grouped
from agent.retrieval.matches import FoundPath, Matches, relations_of
from agent.retrieval.traversal import Traversal
from agent.understanding.anchors import figure_of
from agent.understanding.lexicon import Lexicon
from graph_schema.facts import Entity, Fact, Value
from graph_schema.plans import COMPARISONS, Branch, Filter, Pattern, Route, Tally, Test

# How often a denial asks again, if the paths of those that it leaves out are too many for one query.
_ROUNDS = 8
# How many of the facts that one entity was judged by are cited.
_REASONS = 8


# By entity, the paths that lead to it. An anchor or a member of a class may have none.
_Ends = dict[str, list[FoundPath]]


class Matcher:
    """For one run. A pack that asks more of a path than the ontology does overrides the other public methods."""

    def __init__(self, pattern: Pattern, traversal: Traversal, lexicon: Lexicon) -> None:
        pattern.check(lexicon.ontology)
        self._pattern, self._traversal, self._snapshot, self._lexicon = pattern, traversal, traversal.snapshot, lexicon
        self._is_cut = self._is_undecided = self._misses_stale_value = self._has_gaps = False
        # By filter and entity, the facts that it was judged by.
        self._reasons: dict[tuple[Test, str], list[Fact]] = {}
        self._weighed: list[FoundPath] = []
        self._ruled_out: dict[str, Sequence[Fact]] = {}
        self._bounds: list[Fact] = []

    def run(self) -> Matches:
        pattern, values = self._pattern, {}
        if pattern.gives == "paths":
            paths = [path for branch in pattern.branches for path in self._along(branch.route, branch.anchors)]
            grounds = {end: self._grounds(end, own[:1]) for end, own in self._by_end(paths).items()}
            facts: list[Fact] = [each.fact for each in relations_of(paths) if not each.flaw]
        else:
            found = self._ends()
            if pattern.property:
                self._misses_stale_value |= bool(self._stale_values(found, pattern.property))
                values = {key: stated for key in found if (stated := self._stating(key, pattern.property))}
                found = {key: found[key] for key in values}
            paths = [path for own in found.values() for path in own]
            grounds = {key: self._grounds(key, own) for key, own in found.items()}
            facts = [*chain(*grounds.values()), *chain(*values.values())]
            facts += [*self._bounds, *chain(*self._ruled_out.values())] if found else []
        self._traversal.confirm()
        return Matches(
            *(pattern, paths, grounds, values, facts, self._is_cut, (frozenset(grounds), pattern.property)),
            weighed=self._weighed,
            ruled_out=self._ruled_out,
            bounds=self._bounds,
            is_undecided=self._is_undecided,
            misses_stale_value=self._misses_stale_value,
            has_gaps=self._has_gaps,
        )

    def admitted(self, paths: list[FoundPath]) -> list[FoundPath]:
        return paths

    def conceivable(self, paths: list[FoundPath]) -> list[FoundPath]:
        """Also those that only might hold. Nothing that has one is said to have none."""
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
        plain = (each for each in pattern.filters if isinstance(each, Filter) and each.is_plain())
        own = [each for each in plain if each.entity_class == entity_class and (is_last or each.is_inner)]
        keys = self._snapshot.members(entity_class, own, pattern.limit + 1)
        self._is_cut |= len(keys) > pattern.limit
        return {key: [] for key in keys[: pattern.limit]}

    def _meet(self) -> _Ends:
        """Starts with the anchor that has the fewest relations, and checks the others from what that has found."""
        branches = self._pattern.branches
        first, *others = sorted(branches, key=self._fan_out) if len(branches) > 1 else branches
        met = (
            self._by_end(self._along(first.route, first.anchors))
            if first.route.steps
            else {k: [] for k in first.anchors}
        )
        for branch in others:
            back = self._along(branch.route.reversed(), met, branch.anchors) if met else []
            met = {key: met[key] + paths for key, paths in self._by_end(path.reversed() for path in back).items()}
        return {key: paths for key, paths in met.items() if not others or self.agree(paths)}

    def _fan_out(self, branch: Branch) -> int:
        return self._snapshot.count_steps(branch.anchors, branch.route.steps[0]) if branch.route.steps else -1

    def _follow(self, met: _Ends) -> _Ends:
        tails = self._along(self._pattern.tail, met)
        if not self._pattern.branches:
            return self._by_end(tails)
        joined = ([head.then(tail) for head in met[tail.keys[0]]] for tail in tails)
        return self._by_end(path for paths in joined for path in _if_every_route(self.admitted(paths), paths))

    def _along(self, route: Route, starts: Iterable[str], ends: Sequence[str] = ()) -> list[FoundPath]:
        paths, is_cut = self._paths(route, starts, ends)
        self._is_cut |= is_cut
        return self.admitted(paths)

    def _paths(self, route: Route, starts: Iterable[str], ends: Sequence[str] = ()) -> tuple[list[FoundPath], bool]:
        """And whether there are more."""
        limit = self._pattern.limit
        # Cypher takes no edge twice in one pattern, so the way back needs a query of its own.
        if self._pattern.may_return and (turns := route.turns()):
            there, is_cut = self._paths(Route(route.from_class, route.steps[: turns[0]]), starts)
            by_end, rest = self._by_end(there), Route(route.classes[turns[0]], route.steps[turns[0] :])
            back, has_more = self._paths(rest, by_end, ends) if there else ([], False)
            joined = list(islice((head.then(tail) for tail in back for head in by_end[tail.keys[0]]), limit + 1))
            return joined[:limit], is_cut or has_more or len(joined) > limit
        found = self._traversal.paths(self._snapshot.graph_view.along(route, starts, limit + 1, ends))
        paths = [FoundPath(route, relations) for relations in found[:limit]]
        self._lexicon.entities.load(key for path in paths for key in path.keys)
        return paths, len(found) > limit

    def _filtered(self, found: _Ends, test: Test) -> _Ends:
        tested = {end: [self._tested(path.keys, test) for path in paths] or [end] for end, paths in found.items()}
        keys = {key for each in tested.values() for key in each if key}
        passing = {None, *self._passing(keys, test)} if keys else {None}
        left = {
            end: _if_every_route([p for p, key in zip(paths, tested[end], strict=False) if key in passing], paths)
            for end, paths in found.items()
        }
        return {end: paths for end, paths in left.items() if paths or (not found[end] and end in passing)}

    def _passing(self, keys: set[str], test: Test) -> set[str]:
        return self._within_bounds(keys, test) if test.operator in COMPARISONS else self._extreme(keys, test)

    def _extreme(self, keys: set[str], test: Test) -> set[str]:
        if part := self._pattern.up_to(test):
            # The longest book is the longest whether or not the next step leads anywhere.
            shorter = type(self)(part, self._traversal, self._lexicon)
            keys = keys & shorter._ends().keys()
            self._is_undecided |= shorter._is_undecided
            self._misses_stale_value |= shorter._misses_stale_value
            self._has_gaps |= shorter._has_gaps
        values = self._counts(keys, test) if isinstance(test, Tally) else self._values(keys, test)
        without = keys - {key for key, _ in values}
        is_choice = self._pattern.branches and not any(route.steps for route in self._pattern.routes())
        self._is_undecided |= self._is_cut or bool(is_choice and without)
        self._misses_stale_value |= isinstance(test, Filter) and bool(self._stale_values(without, test.property))
        self._has_gaps |= bool(without)
        best = (max if test.operator == "most" else min)((value for _, value in values), default=None)
        is_void = isinstance(test, Tally) and test.operator == "most" and not best
        return {key for key, value in values if value == best and not is_void}

    def _within_bounds(self, keys: set[str], test: Test) -> set[str]:
        values = self._counts(keys, test) if isinstance(test, Tally) else self._values(keys, test)
        rivals, bounds = self._bounds_of(test)
        passing = {key for key, value in values if _meets(value, test.operator, bounds)}
        if isinstance(test, Filter):
            stale = self._stale_values(keys, test.property)
            self._misses_stale_value |= any(
                test.is_negated or each is None or _meets(each, test.operator, bounds) for each in stale
            )
            if test.is_negated:
                # "Not more than" is "at most", and that takes a value.
                passing = (keys if test.operator == "=" else {key for key, _ in values}) - passing
        if test.is_negated:
            self._ruled_out |= {
                key: self._reasons[test, key] for key in keys - passing if self._reasons.get((test, key))
            }
        return passing - rivals

    def _bounds_of(self, test: Test) -> tuple[set[str], list[Value] | None]:
        """The entities that give the bound, and their values: all must be met. None where any value will do."""
        if isinstance(test, Tally) or not test.than:
            return set(), None if test.value is None else [test.value]
        rivals = set(test.than.anchors)
        if test.than.route.steps:
            paths, is_cut = self._paths(test.than.route, rivals)
            paths = self.admitted(paths)
            self._is_undecided |= is_cut or not paths
            rivals = {path.keys[-1] for path in paths}
            self._weighed += paths
            self._bounds += [each.fact for each in relations_of(paths)]
        values = self._values(rivals, test) if rivals else []
        self._bounds += [fact for key in sorted(rivals) for fact in self._reasons.get((test, key), ())]
        self._is_undecided |= bool(rivals - {key for key, _ in values})
        return rivals, [value for _, value in values]

    def _values(self, keys: set[str], test: Filter) -> list[tuple[str, Value]]:
        stated: list[tuple[str, Value, Fact]]
        if test.via:
            paths, is_cut = self._paths(Route(test.entity_class, (test.via,)), keys)
            self._is_undecided |= is_cut
            self._weighed += paths
            named = ((path, figure_of(self._lexicon.names(path.keys[-1]))) for path in paths)
            stated = [(path.keys[0], value, path.relations[0].fact) for path, value in named if value is not None]
        else:
            facts = ((key, fact) for key in keys for fact in self._stating(key, test.property))
            stated = [(key, fact.properties[test.property], fact) for key, fact in facts]
        self._reasons |= grouped(((test, key), fact) for key, _, fact in stated)
        return [(key, value) for key, value, _ in stated]

    def _counts(self, keys: set[str], test: Tally) -> list[tuple[str, Value]]:
        if not test.route.steps:
            return [(key, int(key in test.among)) for key in keys]
        paths, left, is_cut = list[FoundPath](), set(keys), False
        for _ in range(_ROUNDS if test.is_negated else 1):
            if test.among:
                back, is_cut = self._paths(test.route.reversed(), test.among, sorted(left))
                more = [path.reversed() for path in back]
            else:
                more, is_cut = self._paths(test.route, left)
            holding = (self.conceivable if test.is_negated else self.admitted)(more)
            paths += chain(*self._by_end(holding).values())
            left -= {path.keys[0] for path in paths}
            if not (is_cut := is_cut and bool(left or not test.is_negated)):
                break
        self._is_undecided |= is_cut
        by_start = grouped((path.keys[0], path) for path in paths)
        for key, own in by_start.items():
            firsts = [first for first, *_ in self._by_end(own).values()][: 1 if test.is_negated else None]
            self._weighed += firsts
            self._reasons[test, key] = [each.fact for each in relations_of(firsts)]
        return [(key, len({path.keys[-1] for path in by_start.get(key, ())})) for key in keys]

    def _grounds(self, key: str, paths: Iterable[FoundPath]) -> list[Fact]:
        """One path from each anchor, and the facts that the filters rest on."""
        pattern = self._pattern
        ordered = sorted(paths, key=lambda path: (path.keys[0], [each.fact.title for each in path.relations]))
        by_start = grouped(((path.keys[0] if pattern.branches else "", path.route), path) for path in ordered)
        firsts = [first for first, *_ in by_start.values()]
        facts: list[Fact] = [each.fact for each in relations_of(firsts)]
        for test in pattern.filters:
            for tested in filter(None, [self._tested(path.keys, test) for path in firsts] or [key]):
                facts += [fact for fact in self._reasons.get((test, tested), ())[:_REASONS] if fact not in facts]
        if facts or pattern.property:
            return facts
        # A mere member of a class rests on a document that names it.
        facts += [each.fact for each in Matcher.current(self, key) if each.fact.source and not each.flaw]
        return facts[:1]

    def _by_end(self, paths: Iterable[FoundPath]) -> _Ends:
        return grouped((path.keys[-1], path) for path in paths if self._pattern.may_return or not _turns_back(path))

    def _tested(self, keys: Sequence[str], test: Test) -> str | None:
        """The entity of a path that a filter applies to. An anchor is named, not looked for."""
        own = [key for key in keys[bool(self._pattern.branches) :] if self._lexicon.type(key) == test.entity_class]
        return own[0 if test.is_inner else -1] if own else None

    def _stating(self, key: str, name: str) -> list[Entity]:
        """The facts that give an entity this property."""
        return [each.fact for each in self.current(key) if name in each.fact.properties and not each.flaw]

    def _stale_values(self, keys: Iterable[str], name: str) -> list[Value | None]:
        """Of the entities to which no sound fact gives this property. A marker's is unchecked, and so None."""
        own = (each for key in keys if not self._stating(key, name) for each in self.current(key))
        stating = (each for each in own if name in each.fact.properties)
        return [None if each.flaw == "marker" else each.fact.properties[name] for each in stating]


def _meets(value: Value, operator: str, bounds: Sequence[Value] | None) -> bool:
    return bounds is None or (bool(bounds) and all(COMPARISONS[operator](value, bound) for bound in bounds))


def _if_every_route(left: list[FoundPath], before: Sequence[FoundPath]) -> list[FoundPath]:
    """An intersection needs a path along each of its branches."""
    return left if {path.route for path in left} == {path.route for path in before} else []


def _turns_back(path: FoundPath) -> bool:
    return any(path.keys[n - 1] == path.keys[n + 1] for n in path.route.turns())
