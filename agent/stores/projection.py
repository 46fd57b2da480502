"""Writes relations to the graph, generation by generation.

A projection is one copy of the record's relations. Its marker node lists the stamps of the generations that it holds
whole, so an empty, half-written or foreign graph is never mistaken for "no rule".
"""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from agent.domain.assertions import Assertion, RelationAssertion
from agent.stores.cypher import NODE, node_id
from agent.stores.database import MIGRATIONS
from agent.stores.graph import Graph

_MARKER = "ProvisoProjection"
_NEVER = 2**31 - 1
_BATCH = 2000


@dataclass(frozen=True)
class Published:
    generation: int
    stamp: str
    projection: str


class Projection:
    def __init__(self, graph: Graph, name: str) -> None:
        self._graph, self._name = graph, name

    @classmethod
    def build(cls, graph: Graph, assertions: Iterable[Assertion], generation: int) -> Published:
        """A new one, beside any other."""
        for statement in (MIGRATIONS / "graph.cypher").read_text(encoding="utf-8").splitlines():
            graph.write(statement.removesuffix(";"))
        return cls(graph, secrets.token_hex(8))._add(assertions, generation)

    def holds(self, stamp: str) -> bool:
        text = f"MATCH (p:{_MARKER} {{id: $projection}}) RETURN p.stamps AS stamps"
        return any(stamp in row["stamps"] for row in self._graph.read("MATCH marker", text, {"projection": self._name}))

    def count_edges(self, generation: int) -> int:
        edges = f"(:{NODE} {{projection: $projection}})-[r]->() WHERE r.added <= $now AND r.removed > $now"
        text = f"MATCH {edges} RETURN count(DISTINCT r.id) AS edges"
        return int(self._graph.read("MATCH edges", text, {"projection": self._name, "now": generation})[0]["edges"])

    def advance(self, published: Published, stored: Mapping[str, Assertion], new: Mapping[str, Assertion]) -> Published:
        """Write the next generation beside the published one, which questions go on reading."""
        self._mark([published.stamp])
        now, generation = published.generation, published.generation + 1
        # Purges older generations, and undoes what an interrupted ingest wrote of a newer one.
        self._repeat("-[r]->() WHERE r.removed <= $now OR r.added > $now WITH r LIMIT $batch DELETE r", now=now)
        self._repeat("-[r]->() WHERE r.removed < $never WITH r LIMIT $batch SET r.removed = $never", never=_NEVER)
        self._repeat(" WHERE NOT (n)--() WITH n LIMIT $batch DELETE n")
        for kind, rows in self._edges((each for key, each in stored.items() if key not in new), generation).items():
            edge = f"(:{NODE} {{uid: row.origin}})-[r:`{kind}`]->() WHERE r.id = row.edge.id"
            self._for_each(rows, f"MATCH {edge} SET r.removed = $generation", generation=generation)
        return self._add((each for key, each in new.items() if key not in stored), generation, published.stamp)

    def drop(self) -> None:
        self._graph.write(f"MATCH (p:{_MARKER} {{id: $projection}}) DELETE p", projection=self._name)
        self._repeat("-[r]->() WITH r LIMIT $batch DELETE r")
        self._repeat(" WITH n LIMIT $batch DELETE n")

    def _repeat(self, rest: str, **parameters: object) -> None:
        text = f"MATCH (n:{NODE} {{projection: $projection}}){rest} RETURN count(*) AS done"
        while self._graph.write(text, projection=self._name, batch=_BATCH, **parameters)[0]["done"]:
            pass

    def _for_each(self, rows: Sequence[object], text: str, **parameters: object) -> None:
        for start in range(0, len(rows), _BATCH):
            self._graph.write(f"UNWIND $rows AS row {text}", rows=rows[start : start + _BATCH], **parameters)

    def _add(self, assertions: Iterable[Assertion], generation: int, *earlier_stamps: str) -> Published:
        """Once they are all written, it marks the generation as whole."""
        relations = [assertion for assertion in assertions if isinstance(assertion, RelationAssertion)]
        keys = sorted({key for relation in relations for key in (relation.fact.origin, relation.fact.target)})
        nodes = [{"uid": node_id(self._name, key), "key": key} for key in keys]
        merge = f"MERGE (n:{NODE} {{uid: row.uid}}) SET n.key = row.key, n.projection = $projection"
        self._for_each(nodes, merge, projection=self._name)
        ends = f"MATCH (a:{NODE} {{uid: row.origin}}) MATCH (b:{NODE} {{uid: row.target}})"
        for kind, rows in self._edges(relations, generation).items():
            # CREATE, because MERGE at a hub is hundreds of times slower. Readers ignore a retried batch's doubles.
            self._for_each(rows, f"{ends} CREATE (a)-[r:`{kind}`]->(b) SET r = row.edge")
        self._mark([*earlier_stamps, stamp := secrets.token_hex(8)])
        return Published(generation, stamp, self._name)

    def _edges(self, assertions: Iterable[Assertion], generation: int) -> dict[str, list[object]]:
        by_type: dict[str, list[object]] = defaultdict(list)
        for assertion in assertions:
            if isinstance(assertion, RelationAssertion):
                fact = assertion.fact
                edge = {
                    "id": assertion.id,
                    "title": f"{fact.title} {fact.source}",
                    "added": generation,
                    "removed": _NEVER,
                    "audience": str(assertion.audience),
                    "from_audiences": list(map(str, assertion.from_audiences)),
                    "to_audiences": list(map(str, assertion.to_audiences)),
                    "from_class": assertion.from_class,
                    "to_class": assertion.to_class,
                }
                ends = {"origin": node_id(self._name, fact.origin), "target": node_id(self._name, fact.target)}
                by_type[fact.type].append({**ends, "edge": edge})
        return by_type

    def _mark(self, stamps: list[str]) -> None:
        text = f"MERGE (p:{_MARKER} {{id: $projection}}) SET p.stamps = $stamps"
        self._graph.write(text, projection=self._name, stamps=stamps)
