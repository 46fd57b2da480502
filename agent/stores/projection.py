"""Writes relations to the graph, generation by generation.

A projection is one copy of the record's relations. Its marker node lists the stamps of the generations that it holds
whole, so an empty, half-written or foreign graph is never mistaken for "no rule".
"""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from agent.domain.assertions import Assertion, RelationAssertion
from agent.grouping import grouped
from agent.stores.cypher import NODE, node_id
from agent.stores.database import MIGRATIONS, Connection
from agent.stores.graph import Graph

_MARKER = "ProvisoProjection"
_NEVER = 2**31 - 1
_BATCH = 2000


@dataclass(frozen=True)
class Published:
    generation: int
    stamp: str
    projection: str


class _Edge(NamedTuple):
    id: str
    type: str
    origin: str
    target: str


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

    def advance(
        self, published: Published, old: Mapping[str, Assertion], new: Mapping[str, Assertion], connection: Connection
    ) -> Published:
        """Writes the next generation, with the new in place of the old, beside the one that questions go on reading.

        Call in the transaction that publishes it.
        """
        now, generation = published.generation, published.generation + 1
        retired = [_Edge(**row) for row in connection.execute("DELETE FROM retired_edges RETURNING *")]
        is_tidy = self._ends_with(published.stamp)
        self._mark([published.stamp], is_whole=False)
        if is_tidy:
            self._at_edges(retired, "AND r.removed <= $now DELETE r", now=now)
            ends = sorted({node_id(self._name, key) for each in retired for key in (each.origin, each.target)})
            self._for_each(ends, f"MATCH (n:{NODE} {{uid: row}}) WHERE NOT (n)--() DELETE n")
        else:
            # Nobody knows what an interrupted ingest has written, so all edges are looked at.
            self._repeat("-[r]->() WHERE r.removed <= $now OR r.added > $now WITH r LIMIT $batch DELETE r", now=now)
            self._repeat("-[r]->() WHERE r.removed < $never WITH r LIMIT $batch SET r.removed = $never", never=_NEVER)
            self._repeat(" WHERE NOT (n)--() WITH n LIMIT $batch DELETE n")
        gone = ((key, each.fact) for key, each in old.items() if key not in new and isinstance(each, RelationAssertion))
        retired = [_Edge(key, fact.type, fact.origin, fact.target) for key, fact in gone]
        self._at_edges(retired, "SET r.removed = $generation", generation=generation)
        with connection.cursor().copy("COPY retired_edges (id, type, origin, target) FROM STDIN") as copy:
            for edge in retired:
                copy.write_row(edge)
        return self._add((each for key, each in new.items() if key not in old), generation, published.stamp)

    def drop(self) -> None:
        self._graph.write(f"MATCH (p:{_MARKER} {{id: $projection}}) DELETE p", projection=self._name)
        self._repeat("-[r]->() WITH r LIMIT $batch DELETE r")
        self._repeat(" WITH n LIMIT $batch DELETE n")

    def _ends_with(self, stamp: str) -> bool:
        """Whether nothing has been written since that generation."""
        # As a write, since a replica may be behind.
        text = f"MATCH (p:{_MARKER} {{id: $projection}}) RETURN p.latest AS latest"
        return any(row["latest"] == stamp for row in self._graph.write(text, projection=self._name))

    def _at_edges(self, edges: Sequence[_Edge], rest: str, **parameters: object) -> None:
        """Each origin's edges are gone through once for a batch, however many of them are meant."""
        for kind, own in grouped((each.type, each) for each in edges).items():
            own.sort(key=lambda each: each.origin)
            text = f"MATCH (n:{NODE} {{uid: row}})-[r:`{kind}`]->() WHERE $ids[r.id] = true {rest}"
            for batch in (own[start : start + _BATCH] for start in range(0, len(own), _BATCH)):
                origins = sorted({node_id(self._name, each.origin) for each in batch})
                self._for_each(origins, text, ids={each.id: True for each in batch}, **parameters)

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
        self._mark([*earlier_stamps, stamp := secrets.token_hex(8)], is_whole=True)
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

    def _mark(self, stamps: list[str], is_whole: bool) -> None:
        text = f"MERGE (p:{_MARKER} {{id: $projection}}) SET p.stamps = $stamps, p.latest = $latest"
        self._graph.write(text, projection=self._name, stamps=stamps, latest=stamps[-1] if is_whole else "")
