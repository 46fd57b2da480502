"""Runs a plan: the graph gives the ids of edges, and Postgres says what they are and whether they may be read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from agent.domain.assertions import RelationAssertion, order
from agent.errors import GenerationGone
from agent.stores.cypher import Query
from agent.stores.graph import Graph
from agent.stores.projection import Projection
from agent.stores.snapshot import Snapshot
from graph_schema import service_desk as desk
from graph_schema.plans import Neighbourhood, Paths, Route, RuleClosure

_OUT_OF_STEP = "The graph does not hold the published knowledge. Run `proviso graph rebuild`."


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

    @property
    def start(self) -> str:
        return self.keys[0]

    @property
    def end(self) -> str:
        return self.keys[-1]

    def reversed(self) -> "FoundPath":
        return FoundPath(self.route.reversed(), self.relations[::-1])

    def then(self, rest: "FoundPath") -> "FoundPath":
        route = Route(self.route.from_class, self.route.steps + rest.route.steps)
        return FoundPath(route, self.relations + rest.relations)


@dataclass
class Subgraph:
    relations: list[RelationAssertion] = field(default_factory=list)
    paths: list[FoundPath] = field(default_factory=list)
    is_cut: bool = False


class Traversal:
    def __init__(self, graph: Graph, snapshot: Snapshot) -> None:
        self._graph, self._snapshot = graph, snapshot
        self.queries: list[Query] = []

    def run(self, plan: RuleClosure | Paths | Neighbourhood) -> Subgraph:
        if isinstance(plan, RuleClosure):
            found = self._closure(plan)
        elif isinstance(plan, Paths):
            found = self._paths(plan)
        else:
            found = self._neighbourhood(plan)
        self.confirm()
        found.relations = list({relation.id: relation for relation in found.relations}.values())
        return found

    def along(self, route: Route, starts: Iterable[str], limit: int, ends: Sequence[str] = ()) -> Subgraph:
        """Call `confirm` after the last one."""
        paths = self._ask(self._snapshot.graph_view.along(route, starts, limit + 1, ends))
        return Subgraph(paths=[FoundPath(route, path) for path in paths[:limit]], is_cut=len(paths) > limit)

    def confirm(self) -> None:
        """Asked last: a generation loses its stamp before it loses an edge."""
        published = self._snapshot.published
        if not Projection(self._graph, published.projection).holds(published.stamp):
            raise GenerationGone(_OUT_OF_STEP)

    def _closure(self, plan: RuleClosure) -> Subgraph:
        on_action = self._hop([plan.action], [desk.GOVERNS, desk.BLOCKS], forward=False)
        rules = {relation.fact.origin for relation in on_action if relation.fact.type == desk.GOVERNS}
        states = {relation.fact.origin for relation in on_action} - rules
        inward = self._repeat(rules | states, [desk.OVERRIDES, desk.INDICATES], desk.OVERRIDES, forward=False)
        exceptions = {relation.fact.origin for relation in inward if relation.fact.type == desk.OVERRIDES}
        starts, leaving = {*rules, *exceptions, *states, *plan.roles}, [*desk.RULE_RELATIONS, desk.RESOLVED_BY]
        outward = self._repeat(starts, [*leaving, desk.INHERITS], desk.INHERITS, forward=True)
        codes = [relation for relation in inward if relation.fact.type == desk.INDICATES]
        return Subgraph([*on_action, *outward, *codes])

    def _paths(self, plan: Paths) -> Subgraph:
        found = [self.along(route, plan.anchors, plan.limit) for route in plan.routes]
        paths = [path for each in found for path in each.paths]
        return Subgraph([each for path in paths for each in path.relations], paths, any(each.is_cut for each in found))

    def _neighbourhood(self, plan: Neighbourhood) -> Subgraph:
        found: dict[str, RelationAssertion] = {}
        view = self._snapshot.graph_view
        frontier = seen = set(plan.anchors)
        for _ in range(plan.hops):
            query = view.hop(frontier, list(view.ontology.relations), None, 2 * plan.limit + 1)
            hop = [relation for (relation,) in self._ask(query)]
            found |= {relation.id: relation for relation in hop}
            frontier = {key for relation in hop for key in (relation.fact.origin, relation.fact.target)} - seen
            if len(found) >= plan.limit or not frontier:
                break
            seen = seen | frontier
        return Subgraph(list(found.values())[: plan.limit], is_cut=len(found) > plan.limit)

    def _repeat(self, keys: Iterable[str], first: Sequence[str], again: str, forward: bool) -> list[RelationAssertion]:
        """One hop along `first`, and on along `again`, which is among them, until nothing new turns up."""
        found: list[RelationAssertion] = []
        frontier = seen = set(keys)
        while frontier:
            hop = self._hop(frontier, [again] if found else first, forward)
            found += hop
            followed = (each.fact for each in hop if each.fact.type == again)
            frontier = {fact.target if forward else fact.origin for fact in followed} - seen
            seen = seen | frontier
        return found

    def _hop(self, keys: Iterable[str], relations: Sequence[str], forward: bool) -> list[RelationAssertion]:
        """A closure's hop. One lost edge could be the exception, so the result must equal the record's."""
        if not (starts := set(keys)):
            return []
        query = self._snapshot.graph_view.hop(starts, relations, forward, limit=None)
        recorded = self._snapshot.relations_at(starts, relations, outgoing=forward)
        if {edge for (edge,) in self._edges(query)} != recorded.keys():
            raise GenerationGone(_OUT_OF_STEP)
        return sorted(recorded.values(), key=order)

    def _ask(self, query: Query) -> list[tuple[RelationAssertion, ...]]:
        paths = self._edges(query)
        ids = {edge for path in paths for edge in path}
        relations = self._snapshot.relations(ids) if ids else {}
        if ids - relations.keys():
            raise GenerationGone(_OUT_OF_STEP)
        return [tuple(relations[edge] for edge in path) for path in paths]

    def _edges(self, query: Query) -> list[tuple[str, ...]]:
        self.queries.append(query)
        rows = self._graph.read(query.summary, query.text, query.parameters)
        return list(dict.fromkeys(tuple(row["edges"]) for row in rows))
