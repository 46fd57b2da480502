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
class Scope:
    """One generation of one projection, as one viewer may see it."""

    projection: str
    generation: int
    audiences: tuple[int, ...]


@dataclass(frozen=True)
class Query:
    """Each row has `edges`: the ids of the assertions along one path."""

    summary: str
    text: str
    parameters: dict[str, object]


def node_id(projection: str, key: str) -> str:
    return f"{projection}:{key}"


def compile_route(
    route: Route, anchors: Iterable[str], limit: int, ontology: Ontology, scope: Scope, ends: Iterable[str] = ()
) -> Query:
    """With `ends`, only the paths that lead to one of them."""
    route.check(ontology)
    pattern, tests = "", []
    for index, step in enumerate(route.steps):
        edge = f"r{index}"
        pattern += f"{_arrow(edge, [step.relation], step.forward)}(n{index + 1}:{NODE})"
        tests += [_visible(edge), f"{edge}.{'to' if step.forward else 'from'}_class = $class{index}"]
    steps = range(len(route.steps))
    wanted = {"ends": dict.fromkeys(sorted(ends), True)} if ends else {}
    tests += [f"$ends[n{len(steps)}.key] = true"] if wanted else []
    returned = f"[{', '.join(f'r{i}.id' for i in steps)}] AS edges"
    order = ", ".join(f"r{i}.title" for i in steps)
    return Query(
        f"MATCH {' '.join(step.relation for step in route.steps)}",
        _match(pattern, tests) + f"RETURN {returned} ORDER BY {order} LIMIT $limit",
        _parameters(anchors, scope) | {f"class{i}": route.steps[i].to_class for i in steps} | {"limit": limit} | wanted,
    )


def compile_hop(
    keys: Iterable[str],
    relations: Sequence[str],
    forward: bool | None,
    ontology: Ontology,
    scope: Scope,
    limit: int | None = None,
) -> Query:
    """One hop from the keys; `forward=None` goes both ways. Only a closure, which must be whole, has no limit."""
    if not relations or not set(relations) <= ontology.relations.keys():
        raise InvalidPlan(f"not relations of the ontology: {list(relations)}")
    text = _match(f"{_arrow('r0', relations, forward)}(n1:{NODE})", [_visible("r0")]) + "RETURN [r0.id] AS edges"
    parameters = _parameters(keys, scope)
    if limit is not None:
        text += " ORDER BY r0.title LIMIT $limit"
        parameters["limit"] = limit
    return Query(f"MATCH {'|'.join(relations)}", text, parameters)


def _arrow(edge: str, relations: Sequence[str], forward: bool | None) -> str:
    types = "|".join(f"`{relation}`" for relation in relations)
    return f"{'<' if forward is False else ''}-[{edge}:{types}]-{'>' if forward else ''}"


def _match(pattern: str, tests: Sequence[str]) -> str:
    return f"UNWIND $anchors AS anchor MATCH (n0:{NODE} {{uid: anchor}}){pattern} WHERE {' AND '.join(tests)} "


def _visible(edge: str) -> str:
    return (
        f"{edge}.added <= $generation AND {edge}.removed > $generation AND $readable[{edge}.audience] = true"
        f" AND any(a IN {edge}.from_audiences WHERE $readable[a] = true)"
        f" AND any(a IN {edge}.to_audiences WHERE $readable[a] = true)"
    )


def _parameters(keys: Iterable[str], scope: Scope) -> dict[str, object]:
    return {
        "anchors": [node_id(scope.projection, key) for key in sorted(set(keys))],
        "generation": scope.generation,
        # A map, because `IN $list` is slow on the embedded engine.
        "readable": {str(audience): True for audience in scope.audiences},
    }
