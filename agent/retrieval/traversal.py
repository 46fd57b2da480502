"""Reads the graph: it gives the ids of edges, and Postgres says what they are and whether they may be read."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from agent.domain.assertions import RelationAssertion, order
from agent.errors import GenerationGone
from agent.stores.cypher import Query
from agent.stores.graph import Graph
from agent.stores.projection import Projection
from agent.stores.snapshot import Snapshot
from agent.understanding.lexicon import Lexicon
from graph_schema import service_desk as desk
from graph_schema.facts import keys_in
from graph_schema.plans import Neighbourhood, RuleClosure

_OUT_OF_STEP = "The graph does not hold the published knowledge. Run `proviso graph rebuild`."
# They lead to an action from what decides on it.
_BEARING = (desk.GOVERNS, desk.BLOCKS, desk.OVERRIDES)


class Traversal:
    def __init__(self, graph: Graph, snapshot: Snapshot) -> None:
        self._graph, self.snapshot = graph, snapshot
        self.queries: list[Query] = []

    def run(self, plan: RuleClosure | Neighbourhood, lexicon: Lexicon | None = None) -> list[RelationAssertion]:
        """With the snapshot's lexicon, a closure starts from all that is known to be in it, and takes two hops."""
        found = self._closure(plan, lexicon) if isinstance(plan, RuleClosure) else self._neighbourhood(plan)
        return list({relation.id: relation for relation in found}.values())

    def paths(self, query: Query) -> list[tuple[RelationAssertion, ...]]:
        """Without those through a document that is left out. Call `confirm` after the last query."""
        left_out, limit = self.snapshot.left_out, cast(int, query.parameters["limit"])
        asked = limit
        while True:
            found = self._paths(replace(query, parameters=query.parameters | {"limit": asked}))
            kept = [path for path in found if left_out.isdisjoint(each.fact.source for each in path)]
            if len(kept) >= limit or len(found) < asked:
                return kept[:limit]
            asked *= 4  # They have taken up the room of others.

    def _paths(self, query: Query) -> list[tuple[RelationAssertion, ...]]:
        paths = self._edges(query)
        ids = {edge for path in paths for edge in path}
        relations = self.snapshot.relations(ids) if ids else {}
        if ids - relations.keys():
            raise GenerationGone(_OUT_OF_STEP)
        return [tuple(relations[edge] for edge in path) for path in paths]

    def confirm(self) -> None:
        """Asked last: a generation loses its stamp before it loses an edge."""
        published = self.snapshot.published
        if not Projection(self._graph, published.projection).holds(published.stamp):
            raise GenerationGone(_OUT_OF_STEP)

    def _closure(self, plan: RuleClosure, lexicon: Lexicon | None) -> list[RelationAssertion]:
        known = {*lexicon.rules_of(plan.action), *lexicon.states_blocking(plan.action)} if lexicon else set()
        inward = self._repeat({plan.action, *known}, [*_BEARING, desk.INDICATES], _BEARING, forward=False)
        bearing = {relation.fact.origin for relation in inward if relation.fact.type in _BEARING}
        roles = {*plan.roles, *(lexicon.lineage(plan.roles) if lexicon else ())}
        # Knowledge keeps the pack that it was ingested with, which may be an earlier one.
        defined = self.snapshot.ontology.relations
        leaving = [each for each in (*desk.RULE_RELATIONS, desk.RESOLVED_BY, desk.INHERITS) if each in defined]
        outward = self._repeat(bearing | roles, leaving, [desk.INHERITS], forward=True)
        on_action = (relation for relation in inward if relation.fact.target == plan.action)
        return [*on_action, *outward, *(relation for relation in inward if relation.fact.type == desk.INDICATES)]

    def _neighbourhood(self, plan: Neighbourhood) -> list[RelationAssertion]:
        found: dict[str, RelationAssertion] = {}
        view, frontier, seen = self.snapshot.graph_view, set(plan.anchors), set[str]()
        for _ in range(plan.hops):
            query = view.hop(frontier, plan.along or list(view.ontology.relations), None, 2 * plan.limit + 1)
            found |= {relation.id: relation for (relation,) in self.paths(query)}
            seen |= frontier
            frontier = keys_in(relation.fact for relation in found.values()) - seen
            if len(found) >= plan.limit or not frontier:
                break
        self.confirm()
        return list(found.values())[: plan.limit]

    def _repeat(
        self, keys: set[str], relations: Sequence[str], again: Sequence[str], forward: bool
    ) -> list[RelationAssertion]:
        """One hop along `relations`, and on from the ends of those in `again`, until nothing new turns up."""
        found: list[RelationAssertion] = []
        frontier = seen = keys
        while frontier:
            found += self._hop(frontier, relations, forward)
            followed = (each.fact for each in found if each.fact.type in again)
            frontier = {fact.target if forward else fact.origin for fact in followed} - seen
            seen = seen | frontier
        return found

    def _hop(self, keys: set[str], relations: Sequence[str], forward: bool) -> list[RelationAssertion]:
        """A closure's hop. One lost edge could be the exception, so the result must equal the record's."""
        query = self.snapshot.graph_view.hop(keys, relations, forward, limit=None)
        recorded = self.snapshot.relations_at(keys, relations, outgoing=forward)
        if {edge for (edge,) in self._edges(query)} != recorded.keys():
            raise GenerationGone(_OUT_OF_STEP)
        return sorted(recorded.values(), key=order)

    def _edges(self, query: Query) -> list[tuple[str, ...]]:
        self.queries.append(query)
        rows = self._graph.read(query.summary, query.text, query.parameters)
        return list(dict.fromkeys(tuple(row["edges"]) for row in rows))
