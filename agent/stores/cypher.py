"""Compiles the parts of a plan to parameterised, read-only Cypher.

Only names that the ontology knows are written into the text; keys and audiences are parameters.
An edge carries the audience of its source and the audiences of both its ends, so one test covers all three.
Hops are fixed, because variable-length patterns give wrong results on the embedded engine.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from graph_schema.ontology import Ontology
from graph_schema.plans import InvalidPlan, Route

NODE = "ProvisoEntity"


@dataclass(frozen=True)
class Query:
    """Each row has `edges`: the ids of the assertions along one path."""

    summary: str
    text: str
    parameters: dict[str, object]


@dataclass(frozen=True)
class GraphView:
    """Writes the queries for one generation of one projection, as one viewer may see it."""

    ontology: Ontology
    projection: str
    generation: int
    audiences: tuple[int, ...]

    def along(self, route: Route, anchors: Iterable[str], limit: int, ends: Sequence[str] = ()) -> Query:
        """With `ends`, only the paths that lead to one of them."""
        route.check(self.ontology)
        pattern, tests, parameters = "", [], self._parameters(anchors, limit)
        for n, step in enumerate(route.steps):
            pattern += _arrow(n, [step.relation], step.forward)
            tests += [_visible(f"r{n}"), f"r{n}.{'to' if step.forward else 'from'}_class = $class{n}"]
            parameters[f"class{n}"] = step.to_class
        if ends:
            tests.append(f"$ends[n{len(route.steps)}.key] = true")
            parameters["ends"] = dict.fromkeys(sorted(ends), True)
        text = _statement(pattern, tests, len(route.steps), limit)
        return Query(f"MATCH {' '.join(step.relation for step in route.steps)}", text, parameters)

    def hop(self, keys: Iterable[str], relations: Sequence[str], forward: bool | None, limit: int | None) -> Query:
        """One hop from the keys; `forward=None` goes both ways. Only a closure, which must be whole, has no limit."""
        if not relations or not set(relations) <= self.ontology.relations.keys():
            raise InvalidPlan(f"not relations of the ontology: {list(relations)}")
        text = _statement(_arrow(0, relations, forward), [_visible("r0")], 1, limit)
        return Query(f"MATCH {'|'.join(relations)}", text, self._parameters(keys, limit))

    def _parameters(self, keys: Iterable[str], limit: int | None) -> dict[str, object]:
        return {
            "anchors": [node_id(self.projection, key) for key in sorted(set(keys))],
            "generation": self.generation,
            # A map, because `IN $list` is slow on the embedded engine.
            "readable": {str(audience): True for audience in self.audiences},
            **({} if limit is None else {"limit": limit}),
        }


def node_id(projection: str, key: str) -> str:
    return f"{projection}:{key}"


def _arrow(n: int, relations: Sequence[str], forward: bool | None) -> str:
    types = "|".join(f"`{relation}`" for relation in relations)
    return f"{'<' if forward is False else ''}-[r{n}:{types}]-{'>' if forward else ''}(n{n + 1}:{NODE})"


def _statement(pattern: str, tests: Sequence[str], hops: int, limit: int | None) -> str:
    ids, titles = (", ".join(f"r{n}.{name}" for n in range(hops)) for name in ("id", "title"))
    found = f"UNWIND $anchors AS anchor MATCH (n0:{NODE} {{uid: anchor}}){pattern} WHERE {' AND '.join(tests)}"
    return f"{found} RETURN [{ids}] AS edges" + ("" if limit is None else f" ORDER BY {titles} LIMIT $limit")


def _visible(edge: str) -> str:
    return (
        f"{edge}.added <= $generation AND {edge}.removed > $generation AND $readable[{edge}.audience] = true"
        f" AND any(a IN {edge}.from_audiences WHERE $readable[a] = true)"
        f" AND any(a IN {edge}.to_audiences WHERE $readable[a] = true)"
    )
