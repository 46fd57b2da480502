"""Typed plans: all that a question can ask of the graph."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from itertools import pairwise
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

    def turns(self) -> list[int]:
        """The places where it goes back along the relation by which it has come."""
        pairs = enumerate(pairwise(self.steps), 1)
        return [n for n, (one, other) in pairs if one.relation == other.relation and one.forward != other.forward]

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
    """A test of a property. Fields without a `repr` came later than the ids that conversations hold."""

    entity_class: str
    property: str
    operator: Operator
    # None for "most" and "least", with `than`, and where any value will do.
    value: Value | None = None
    # It leads to the entity whose own value is the bound.
    than: Branch | None = field(default=None, repr=False)
    # In place of a property: the step to the entities whose names are the numbers.
    via: Step | None = field(default=None, repr=False)
    # It keeps those for which the facts do not say so.
    is_negated: bool = field(default=False, repr=False)
    # It applies to the first entity of its class along the way, and not to the last.
    is_inner: bool = field(default=False, repr=False)

    def is_plain(self) -> bool:
        """Whether it compares a property with a given value."""
        return self.value is not None and not (self.via or self.is_negated)


@dataclass(frozen=True)
class Tally:
    """A test of how many entities a route leads to. "Has no ..." is a tally of 0."""

    route: Route
    # If there are any, only these count. Without steps, a tally of 0 thus leaves them out.
    among: tuple[str, ...] = ()
    operator: Operator = "="
    value: int | None = 0
    is_inner: bool = False

    @property
    def entity_class(self) -> str:
        return self.route.from_class

    @property
    def is_negated(self) -> bool:
        return (self.operator, self.value) == ("=", 0)


Test = Filter | Tally


@dataclass(frozen=True)
class Pattern:
    """The entities that all branches reach, or with no branch all of a class, and what `tail` leads to from them."""

    branches: tuple[Branch, ...]
    tail: Route
    # Each applies to one entity along the way: by default, to the last of its class.
    filters: tuple[Test, ...] = ()
    # "paths" are those along any branch: then the branches have the same anchors, and need not meet.
    gives: Literal["entities", "count", "property", "evidence", "paths"] = "entities"
    property: str | None = None
    limit: int = 5000
    # Whether a path may go straight back the way it came. Ann is her editor's author, but not her own colleague.
    may_return: bool = field(default=False, repr=False)
    kind: Literal["pattern"] = field(default="pattern", init=False)

    def routes(self) -> list[Route]:
        return [*(branch.route for branch in self.branches), self.tail]

    def tested_keys(self) -> list[str]:
        """The entities that the filters name."""
        named = (
            each.among if isinstance(each, Tally) else each.than.anchors if each.than else () for each in self.filters
        )
        return [key for keys in named for key in keys]

    def up_to(self, test: Test) -> "Pattern | None":
        """The part that ends in the entities which the test applies to. None if the whole does, or no part."""
        only = self.branches[0] if len(self.branches) == 1 and not self.tail.steps else None
        route = only.route if only else self.tail
        places = [n for n, name in enumerate(route.classes) if name == test.entity_class and (n or not only)]
        if not places or (place := places[0 if test.is_inner else -1]) == len(route.steps):
            return None
        start = Route(route.from_class, route.steps[:place])
        branches = (replace(only, route=start),) if only else self.branches
        part = Pattern(branches, Route(start.end, ()) if only else start, limit=self.limit, may_return=self.may_return)
        later = route.classes[place + 1 :]
        kept = (each for each in self.filters if each.is_inner or each.entity_class not in later)
        passed = {name for each in part.routes() for name in each.classes}
        return replace(part, filters=tuple(each for each in kept if each.entity_class in passed))

    def check(self, ontology: Ontology) -> None:
        for branch in self.branches or (Branch((), Route(self.tail.from_class, ())),):
            meets = branch.route.end == self.tail.from_class or self.gives == "paths"
            if not meets or self.tail.from_class not in ontology.classes:
                raise InvalidPlan("the branches must end in the class that the tail starts from")
            if steps := branch.route.steps + self.tail.steps:
                Route(branch.route.from_class, steps).check(ontology)
        passed = {name for route in self.routes() for name in route.classes}
        used = [(self.tail.end, self.property)] if self.property else []
        for test in self.filters:
            if isinstance(test, Filter) and not test.via:
                used.append((test.entity_class, test.property))
            elif test.entity_class not in passed:
                raise InvalidPlan(f"the plan passes no {test.entity_class}")
        for name, wanted in used:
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
    branches = list(map(_branch, plan.branches))
    if plan.gives == "paths":
        return " | ".join(branches)
    start = " & ".join(branches) or f"every {plan.tail.from_class}"
    where = f" where {' and '.join(map(_test, plan.filters))}" if plan.filters else ""
    return f"{plan.property or plan.gives}: ({start}){_steps(plan.tail)}{where}"


def goes_beyond_values(test: Test) -> bool:
    """Whether it takes more than a class, a property, an operator and a value to state it."""
    return isinstance(test, Tally) or test != Filter(test.entity_class, test.property, test.operator, test.value)


def _test(test: Test) -> str:
    owner, bound = "first " * test.is_inner + test.entity_class, "" if test.value is None else test.value
    if isinstance(test, Tally):
        among = f" in {'|'.join(test.among)}" if test.among else ""
        return f"count({owner}{_steps(test.route)}{among}) {test.operator} {bound}".strip()
    measure = _steps(Route(owner, (test.via,))) if test.via else f".{test.property}"
    bound = _branch(test.than) if test.than else bound
    return f"{'not ' * test.is_negated}{owner}{measure} {test.operator} {bound}".strip()


def _branch(branch: Branch) -> str:
    return "|".join(branch.anchors) + _steps(branch.route)


def _steps(route: Route) -> str:
    return "".join((f" -{s.relation}-> " if s.forward else f" <-{s.relation}- ") + s.to_class for s in route.steps)
