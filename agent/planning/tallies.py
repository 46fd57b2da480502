"""The filters that need a route of their own: denials, counts, and comparisons with what a name leads to."""

from collections.abc import Iterator
from dataclasses import replace

from agent.planning.clues import Clues
from agent.planning.filters import FilterReading
from agent.planning.markers import Marker
from agent.planning.measures import of_properties
from agent.planning.mentions import PARTIAL, WHOLE
from agent.planning.names import NamedEntities
from agent.planning.reach import reach_of
from agent.planning.routes import Walk, Walker
from agent.planning.subjects import classes_named, described_noun
from agent.planning.vocabulary import Element
from graph_schema.plans import COMPARISONS, Filter, Route, Tally

# Walks whose costs differ by less are readings of their own.
_CLOSE = 0.15


def all_filters(clues: Clues) -> list[FilterReading]:
    plain = [each for reading in clues.filters for each in _with_route(reading, clues)]
    return [*plain, *(each for marker in _markers(clues) for each in _Reach(marker, clues).readings(plain))]


def _with_route(reading: FilterReading, clues: Clues) -> Iterator[FilterReading]:
    """In "older than Ann's editor", the steps from Ann to the one who is compared with."""
    test, chains = reading.filters[0], (clues.chains[clues.named[i]] for i in reading.reserved if i in clues.named)
    if not (isinstance(test, Filter) and test.than and (chain := next(chains, None)) and chain.links):
        yield reading
        return
    within = clues.within(reading.reserved & clues.words)
    for walk in Walker(within).walks(test.than.route.from_class, chain.owner).get(test.entity_class, ()):
        if walk.link and _covers(walk, within):
            routed = replace(test, than=replace(test.than, route=walk.route))
            yield reading._replace(filters=(routed,), cost=walk.cost, trust=reading.trust * walk.trust)


def _markers(clues: Clues) -> Iterator[Marker]:
    """Where a language denies twice, as in "non ha nessun", the two are one."""
    markers = list(clues.markers)
    while markers:
        first = markers.pop(0)
        is_pair = markers and (first.kind, markers[0].kind) == ("denying", "denying_noun")
        if is_pair and clues.question.grammar.queries.adjective_follows:
            first = first._replace(words=range(first.words.start, markers.pop(0).words.stop))
        yield first


class _Reach:
    """A marker with the words that it is about. A reading accounts for all of them."""

    def __init__(self, marker: Marker, clues: Clues) -> None:
        reach = reach_of(marker, clues)
        self._marker, self._clues, self._within = marker, clues, clues.within(reach)
        self._words = frozenset(reach.union(marker.words))
        self._names = [readings for readings in clues.names if readings[0].span.start in reach]

    def readings(self, plain: list[FilterReading]) -> Iterator[FilterReading]:
        if not self._within.words or len(self._names) > 1 or any(map(self._is_on_a_relation, self._within.words)):
            return
        if self._marker.kind == "excepting":
            yield from self._exceptions()
            return
        if self._marker.kind != "counting":
            yield from self._of_properties(plain)
        noun, walker = described_noun(self._clues, self._words), Walker(self._within)
        subject = self._clues.request.opening if noun is None else noun
        for name in sorted(self._clues.vocabulary.classes if noun is None else classes_named(self._clues, noun)):
            walks = [each for each in self._walks(walker, name, subject) if _covers(each[0], self._within)]
            least = min((walk.cost for walk, _ in walks), default=0)
            yield from (self._of_walk(walk, named) for walk, named in walks if walk.cost <= least + _CLOSE)

    def _is_on_a_relation(self, position: int) -> bool:
        """Whether the word names a relation's property. How many relations there are says nothing of its amount."""
        mentions, relations = self._clues.mentions, self._clues.vocabulary.relations
        owners = {each.name for each in mentions.elements("property") if mentions.strength(each, position) == WHOLE}
        is_other = position in self._clues.named or mentions.best(position, "class", "relation") == WHOLE
        return bool(owners) and owners <= relations.keys() and not is_other

    def _exceptions(self) -> Iterator[FilterReading]:
        for name in (each for readings in self._names for each in readings):
            if self._within.words <= {*name.span, *self._clues.mentions.of(Element("class", name.type))}:
                yield self._reading(Tally(Route(name.type, ()), name.keys))

    def _of_properties(self, plain: list[FilterReading]) -> Iterator[FilterReading]:
        for each in (each for each in plain if len(each.filters) == 1 and self._within.words <= each.words):
            if isinstance(test := each.filters[0], Filter) and test.operator in COMPARISONS:
                denied = replace(test, is_negated=True)
                yield each._replace(filters=(denied,), words=each.words | self._words, reserved=self._words)
        for measure in (each for each in of_properties(self._clues.vocabulary) if each.type != "boolean"):
            if all(self._clues.mentions.strength(measure.elements[0], i) > PARTIAL for i in self._within.words):
                yield self._reading(replace(measure.filter("="), is_negated=True))

    def _walks(self, walker: Walker, entity_class: str, subject: int) -> Iterator[tuple[Walk, NamedEntities | None]]:
        """From the name to the class, or without one from the class to what the words say."""
        if self._names:
            for name in self._names[0] if self._marker.kind != "counting" else ():
                walks = walker.walks(name.type, name.span).get(entity_class, ())
                yield from ((walk, name) for walk in walks if walk.route.steps)
            return
        for end, own in walker.walks(entity_class, range(subject, subject + 1)).items():
            is_named = bool(self._within.counted(self._clues.mentions.of(Element("class", end))))
            yield from ((walk, None) for walk in own if walk.said and (is_named or walk.said[-1] is not None))

    def _of_walk(self, walk: Walk, name: NamedEntities | None) -> FilterReading:
        route, among = (walk.route.reversed(), name.keys) if name else (walk.route, ())
        reading = self._reading(Tally(route, among, self._marker.operator, self._marker.value))
        is_guess = (walk.is_guess and not name) or not self._clues.mentions.reversible.isdisjoint(walk.said)
        return reading._replace(cost=walk.cost, trust=walk.trust * (name.confidence if name else 1), is_guess=is_guess)

    def _reading(self, test: Filter | Tally) -> FilterReading:
        return FilterReading((test,), self._marker.words.start, self._words, reserved=self._words)


def _covers(walk: Walk, within: Clues) -> bool:
    explained = walk.explained | dict.fromkeys(walk.start, WHOLE)
    return all(explained.get(i, 0) >= PARTIAL for i in within.words - within.optional)
