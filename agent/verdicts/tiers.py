"""The amounts for which a rule holds, and amounts and results in an admin's words."""

from collections.abc import Iterable

from agent.domain.amounts import Interval
from agent.grouping import grouped
from agent.understanding.terms import Terms
from agent.verdicts.decide import Decision
from agent.verdicts.rules import Rule, RuleSet
from graph_schema.service_desk import UNITS


def tiers_of(unit: Rule, terms: Terms) -> dict[str, Interval]:
    """By quantity."""
    bounds = grouped(terms.bounds[key] for key in sorted(unit.conditions) if key in terms.bounds)
    return {quantity: intersection(own) for quantity, own in bounds.items()}


def intersection(intervals: Iterable[Interval]) -> Interval:
    ends = [(value, name) for each in intervals for name, value in each if value is not None]
    # Of two ends at one value, the one that leaves it out is the narrower.
    lower = sorted(end for end in ends if end[1] in ("at_least", "more_than"))
    upper = sorted((end for end in ends if end not in lower), key=lambda end: (end[0], end[1] == "at_most"))
    return Interval.among({name: value for value, name in (*lower[-1:], *upper[:1])})


def amounts_text(values: Iterable[float], unit: str) -> str:
    numbers = " / ".join(f"{value:,.6f}".rstrip("0").removesuffix(".") for value in values)
    if unit not in UNITS:
        return f"{unit} {numbers}".strip()
    return numbers if unit == "count" else f"{numbers} {unit.removesuffix('s') if numbers == '1' else unit}"


def interval_text(interval: Interval, unit: str) -> str:
    if interval.exact is not None:
        return f"exactly {amounts_text([interval.exact], unit)}"
    ends = (f"{name.replace('_', ' ')} {amounts_text([value], unit)}" for name, value in interval if value is not None)
    return " and ".join(ends)


def result_text(decision: Decision, rules: RuleSet, about: str) -> str:
    """`about` is the action or the quantity. A bare yes would make a duty look like a permission."""
    if decision.values:
        return amounts_text(decision.values, rules.terms.units.get(about, ""))
    if decision.result == "too_complex" and decision.by_weight:
        return "asks back"
    words = {"yes": "required", "no": "not required"} if rules.kind == "must" else {}
    return words.get(decision.result, decision.result)
