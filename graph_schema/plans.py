"""Typed plans: all that a question can ask of the graph."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from operator import eq, ge, gt, le, lt
from typing import Any, Literal

from graph_schema.facts import Value
from graph_schema.ontology import Ontology

MAX_STEPS = 4

Operator = Literal["=", "<", "<=", ">", ">=", "most", "least"]
COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {"=": eq, "<": lt, "<=": le, ">": gt, ">=": ge}


class InvalidPlan(ValueError):
    pass


@dataclass(frozen=True)
class Step:
    relation: str
    forward: bool
    to_class: str


@dataclass(frozen=True)
class Route:
    """A way through the ontology, from one class to another."""

    from_class: str
    steps: tuple[Step, ...]

    @property
    def classes(self) -> tuple[str, ...]:
        return (self.from_class, *(step.to_class for step in self.steps))

    @property
    def end(self) -> str:
        return self.classes[-1]

    def reversed(self) -> "Route":
        back = (Step(s.relation, not s.forward, before) for s, before in zip(self.steps, self.classes, strict=False))
        return Route(self.end, tuple(back)[::-1])

    def between(self, first: str, last: str) -> "Route | None":
        """The stretch of this route, in either direction, that leads from one class to the other."""
        if first == last or not {first, last} <= set(self.classes):
            return None
        start, end = self.classes.index(first), self.classes.index(last)
        return Route(first, self.steps[start:end]) if start < end else self.reversed().between(first, last)

    def check(self, ontology: Ontology) -> None:
        if not 1 <= len(self.steps) <= MAX_STEPS:
            raise InvalidPlan(f"a route has 1 to {MAX_STEPS} steps, not {len(self.steps)}")
        for before, step in zip(self.classes, self.steps, strict=False):
            origin, target = (before, step.to_class) if step.forward else (step.to_class, before)
            if not ontology.allows(origin, step.relation, target):
                raise InvalidPlan(f"the ontology has no {origin} {step.relation} {target}")


@dataclass(frozen=True)
class RuleClosure:
    """All rules, exceptions, conditions and blocking states of an action, and the roles' ancestors. Never cut."""

    action: str
    roles: tuple[str, ...]
    kind: Literal["rule closure"] = field(default="rule closure", init=False)


@dataclass(frozen=True)
class Branch:
    """From any of the anchors to where the branches meet. Without steps, that is the anchors themselves."""

    anchors: tuple[str, ...]
    route: Route


@dataclass(frozen=True)
class Filter:
    entity_class: str
    property: str
    operator: Operator
    # None for "most" and "least".
    value: Value | None = None


@dataclass(frozen=True)
class Pattern:
    """The entities that all branches reach, or with no branch all of a class, and what `tail` leads to from them."""

    branches: tuple[Branch, ...]
    tail: Route
    # Each applies to the last entity of its class along the way.
    filters: tuple[Filter, ...] = ()
    # "paths" are those along any branch: then the branches have the same anchors, and need not meet.
    gives: Literal["entities", "count", "property", "evidence", "paths"] = "entities"
    property: str | None = None
    limit: int = 5000
    kind: Literal["pattern"] = field(default="pattern", init=False)

    def routes(self) -> list[Route]:
        return [*(branch.route for branch in self.branches), self.tail]

    def check(self, ontology: Ontology) -> None:
        for branch in self.branches or (Branch((), Route(self.tail.from_class, ())),):
            meets = branch.route.end == self.tail.from_class or self.gives == "paths"
            if not meets or self.tail.from_class not in ontology.classes:
                raise InvalidPlan("the branches must end in the class that the tail starts from")
            if steps := branch.route.steps + self.tail.steps:
                Route(branch.route.from_class, steps).check(ontology)
        passed = {name for route in self.routes() for name in route.classes}
        used = [(each.entity_class, each.property) for each in self.filters]
        for name, wanted in (*used, *([(self.tail.end, self.property)] if self.property else [])):
            if name not in passed or wanted not in ontology.classes[name].properties:
                raise InvalidPlan(f"the plan passes no {name} with the property {wanted}")


@dataclass(frozen=True)
class Neighbourhood:
    """The relations around the anchors, breadth first."""

    anchors: tuple[str, ...]
    hops: int = 2
    limit: int = 30
    # Without any, along all relations.
    along: tuple[str, ...] = ()
    kind: Literal["neighbourhood"] = field(default="neighbourhood", init=False)


Plan = RuleClosure | Pattern | Neighbourhood


def recorded(plan: Plan) -> dict[str, Any]:
    """As the audit trail holds it. There, the paths from some anchors are a kind of their own."""
    if isinstance(plan, Pattern) and plan.gives == "paths":
        routes = [asdict(branch.route) for branch in plan.branches]
        return {"anchors": plan.branches[0].anchors, "routes": routes, "limit": plan.limit, "kind": "path"}
    return asdict(plan)


def outline(plan: Plan) -> str:
    """On one line, for people who read traces."""
    if isinstance(plan, RuleClosure):
        return f"rule closure of {plan.action} for {', '.join(plan.roles)}"
    if isinstance(plan, Neighbourhood):
        return f"neighbourhood of {', '.join(plan.anchors)}"
    branches = ["|".join(each.anchors) + _steps(each.route) for each in plan.branches]
    if plan.gives == "paths":
        return " | ".join(branches)
    start = " & ".join(branches) or f"every {plan.tail.from_class}"
    tests = (f"{f.entity_class}.{f.property} {f.operator} {'' if f.value is None else f.value}" for f in plan.filters)
    where = f" where {' and '.join(map(str.strip, tests))}" if plan.filters else ""
    return f"{plan.property or plan.gives}: ({start}){_steps(plan.tail)}{where}"


def _steps(route: Route) -> str:
    return "".join((f" -{s.relation}-> " if s.forward else f" <-{s.relation}- ") + s.to_class for s in route.steps)
