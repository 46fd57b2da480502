"""A plan as a model writes it, and the checks that make a typed plan of it. No model writes Cypher."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from agent.language.numbers import numbers
from agent.language.words import words
from agent.models.chat.client import Shape
from agent.understanding.case import Case
from agent.understanding.lexicon import Lexicon
from graph_schema import service_desk as desk
from graph_schema.plans import COMPARISONS, MAX_STEPS, Branch, Filter, InvalidPlan, Operator, Pattern, Route, Step


class ProposedStep(Shape):
    relation: str = Field(max_length=64)
    forward: bool
    to_class: str = Field(max_length=64)


class ProposedBranch(Shape):
    key: str = Field(max_length=300)
    steps: list[ProposedStep] = Field(max_length=MAX_STEPS)


class ProposedFilter(Shape):
    entity_class: str = Field(max_length=64)
    property: str = Field(max_length=64)
    operator: Operator
    value: str | None = Field(max_length=64)


class ProposedPlan(Shape):
    branches: list[ProposedBranch] = Field(max_length=3)
    start_class: str | None = Field(max_length=64)
    then: list[ProposedStep] = Field(max_length=MAX_STEPS)
    filters: list[ProposedFilter] = Field(max_length=3)
    gives: Literal["entities", "count", "property"]
    property: str | None = Field(max_length=64)


def stored_plan(text: str) -> ProposedPlan:
    """From a conversation's memory, where it can have fields that a reply may not."""
    return ProposedPlan.model_validate_json(text, extra="ignore")


def checked_pattern(plan: ProposedPlan, case: Case, lexicon: Lexicon) -> Pattern:
    """Raises InvalidPlan."""
    keys = [branch.key for branch in plan.branches]
    _check_anchors(keys, case, lexicon)
    if (plan.gives == "property") != bool(plan.property):
        raise InvalidPlan("a property goes with gives=property")
    branches = tuple(Branch((each.key,), _route(lexicon.type(each.key), each.steps)) for each in plan.branches)
    start = branches[0].route.classes[-1] if branches else plan.start_class or ""
    filters = tuple(_filter(each, case, lexicon) for each in plan.filters)
    pattern = Pattern(branches, _route(start, plan.then), filters, plan.gives, plan.property or None)
    pattern.check(lexicon.ontology)
    if branches and not plan.property and not any(route.steps for route in pattern.routes()):
        raise InvalidPlan("the plan leads nowhere")
    if lexicon.has_rules and any(name in desk.RULE_CLASSES for route in pattern.routes() for name in route.classes):
        raise InvalidPlan("a rule's relations mislead without its verdict")
    return pattern


def _check_anchors(keys: list[str], case: Case, lexicon: Lexicon) -> None:
    if unknown := [key for key in keys if not lexicon.knows(key)]:
        raise InvalidPlan(f"{unknown[0]} is not known")
    if case.unknown_codes:
        raise InvalidPlan("no entity may stand in for an unknown identifier")
    identified = {anchor.key for anchor in case.anchors if anchor.method == "identifier"}
    if left_out := identified - set(keys):
        raise InvalidPlan(f"the plan leaves out {min(left_out)}")
    named = {anchor.key for anchor in case.anchors if anchor.method != "semantic"}
    if guessed := [key for key in keys if key not in named and lexicon.ontology.classes[lexicon.type(key)].identifier]:
        raise InvalidPlan(f"the question does not name {guessed[0]}")


def _route(start: str, steps: Iterable[ProposedStep]) -> Route:
    return Route(start, tuple(Step(each.relation, each.forward, each.to_class) for each in steps))


def _filter(test: ProposedFilter, case: Case, lexicon: Lexicon) -> Filter:
    owner = lexicon.ontology.classes.get(test.entity_class)
    if owner is None or test.property not in owner.properties:
        raise InvalidPlan(f"the ontology has no {test.entity_class}.{test.property}")
    if test.operator not in COMPARISONS:
        return Filter(test.entity_class, test.property, test.operator)
    try:
        value = owner.properties[test.property].read(test.value)
    except ValueError as error:
        raise InvalidPlan(f"{test.property} {error}") from None
    question = case.question
    if isinstance(value, int | float) and not isinstance(value, bool):
        is_said = any(each.values == (value,) for each in numbers(question.text, question.language))
    else:
        is_said = set([word for word in words(test.value or "") if word.isdigit()][:1]) <= set(question.words)
    if not is_said:
        raise InvalidPlan(f"the question does not say {test.value}")
    return Filter(test.entity_class, test.property, test.operator, value)
