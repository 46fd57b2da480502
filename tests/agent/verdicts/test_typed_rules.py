"""Random rules with amounts and scopes, against the verdict rules applied to one case at a time."""

import random
from collections import Counter
from itertools import product
from operator import ge, gt, le, lt

import pytest

from agent.domain.amounts import Interval
from agent.understanding.circumstances import Stated
from agent.understanding.terms import Bound, Terms
from agent.verdicts.decide import decide, takes_back
from agent.verdicts.rules import Rule, RuleSet

SEEDS = range(500)
EFFECTS = {"may": ("permit", "forbid"), "must": ("require", "waive"), "how_much": ("set",)}
MEANING = {"permit": "yes", "require": "yes", "forbid": "no", "waive": "no"}
ROLES = {"staff": (), "clerk": ("staff",), "buyer": ("staff",), "chief": ("clerk",), "deputy": ("chief", "buyer")}
# Each scope with what it is part of. A case can also be in none that is known.
TREES = {
    "site": {"ch": None, "bern": "ch", "lab": "bern", "basel": "ch", "de": None, "berlin": "de"},
    "contract": {"permanent": None, "part-time": "permanent", "agency": None},
}
DIMENSION = {scope: name for name, tree in TREES.items() for scope in tree}
# Bounds lie at 1 to 4, so these values take in every stretch.
VALUES = {"price": [n / 2 for n in range(10)], "years": list(range(6))}
COMPARISONS = {"at_least": ge, "more_than": gt, "at_most": le, "less_than": lt}


def random_interval(rng, quantity):
    while True:
        ends = {rng.choice(pair): rng.randint(1, 4) for pair in (("at_least", "more_than"), ("at_most", "less_than"))}
        interval = Interval(**dict(rng.sample(sorted(ends.items()), rng.randint(1, 2))))
        if any(meets(value, interval) for value in VALUES[quantity]):
            return interval


def random_question(rng, kind):
    quantities, dimensions = (rng.sample(sorted(each), rng.choice((0, 1, 1, 2))) for each in (VALUES, TREES))
    bounds = {f"{name}{n}": Bound(name, random_interval(rng, name)) for name in quantities for n in range(3)}
    plain, scopes = ["signed", "urgent"], [scope for name in dimensions for scope in TREES[name]]

    def some(keys, *counts):
        return frozenset(rng.sample(list(keys), min(len(keys), rng.choice(counts))))

    units = []
    for n in range(rng.randint(1, 7)):
        is_rule = not units or rng.random() < 0.5
        unit = Rule(
            f"unit{n}",
            rng.choice(EFFECTS[kind]),
            is_rule=is_rule,
            value=float(rng.randint(1, 3)) if kind == "how_much" else None,
            roles=some([*ROLES, "staff", "staff"], 1, 1, 2) if is_rule else some(ROLES, 0, 0, 1),
            overrides=frozenset() if is_rule else some([each.key for each in units], 1, 1, 2),
            conditions=some([*plain, *bounds], 0, 1, 1, 2),
            scopes=some(scopes, 0, 0, 1, 2, 3),
            document_scopes=some(scopes, 0, 0, 0, 0, 1, 2),
        )
        units.append(unit)
    parts = {scope: frozenset([wider]) for tree in TREES.values() for scope, wider in tree.items() if wider}
    terms = Terms(DIMENSION, parts, bounds, {"price": "CHF", "years": "years"})
    rules = RuleSet(units, {role: frozenset(own) for role, own in ROLES.items()}, kind=kind, terms=terms)
    stated = Stated(
        {key: rng.random() < 0.5 for key in sorted(some([*plain, *bounds], 0, 0, 1))},
        {key: rng.random() < 0.7 for name in dimensions for key in some(TREES[name], 0, 0, 1)},
        {
            name: rng.choice([Interval.exactly(rng.choice(VALUES[name])), random_interval(rng, name)])
            for name in quantities
            if rng.random() < 0.4
        },
    )
    return rules, sorted(some(ROLES, 1, 1, 2, 3)), stated


def meets(value, interval):
    return all(COMPARISONS[name](value, end) for name, end in interval.model_dump(exclude_none=True).items())


def around(scope):
    return {scope} | around(TREES[DIMENSION[scope]][scope]) if scope else set()


def cases_of(rules, stated):
    """Each case that the question leaves open, as the conditions and scopes that hold in it."""
    bounds = rules.terms.bounds
    choices = [[set(), {"signed"}], [set(), {"urgent"}]]
    choices += ([around(scope) for scope in (None, *tree)] for tree in TREES.values())
    for name, values in VALUES.items():
        possible = (value for value in values if meets(value, stated.amounts.get(name, Interval())))
        own = {key: bound.interval for key, bound in bounds.items() if bound.quantity == name}
        choices.append({frozenset(key for key in own if meets(value, own[key])) for value in possible})
    said = {**stated.conditions, **stated.scopes}
    named = {key for unit in rules.units for key in unit.conditions | unit.scopes | unit.document_scopes}
    cases = (frozenset().union(*each) for each in product(*choices))
    return {case & named for case in cases if all((key in case) == holds for key, holds in said.items())}


def levels(role):
    found = [{role}]
    while above := {parent for each in found[-1] for parent in ROLES[each]}.difference(*found):
        found.append(above)
    return found


def lineage(role):
    return set().union(*levels(role))


def is_within(scopes, case):
    return all(any(other in case for other in scopes if DIMENSION[other] == DIMENSION[key]) for key in scopes)


def holds(unit, case):
    return unit.conditions <= case and is_within(unit.scopes, case) and is_within(unit.document_scopes, case)


def exceptions(unit, role, units, case):
    own = (each for each in units if unit.key in each.overrides and (not each.roles or each.roles & lineage(role)))
    return [each for each in own if holds(each, case)]


def effects(holding, role, units, case):
    """Verdict rule 4."""
    replaced = {unit: effects(exceptions(unit, role, units, case), role, units, case) for unit in holding}
    return {effect for unit, own in replaced.items() for effect in own or [MEANING.get(unit.effect, unit.value)]}


def for_role(role, rules, case):
    """Verdict rules 2, 3, 5, 7 and 10: the result, and the rules that hold where it is decided."""
    applying = [u for u in rules.units if u.is_rule and u.roles & lineage(role) and is_within(u.document_scopes, case)]
    for level in levels(role):
        here = [rule for rule in applying if rule.roles & level]
        if holding := [rule for rule in here if holds(rule, case)]:
            found = effects(holding, role, rules.units, case)
            return found.pop() if len(found) == 1 else "conflict", holding
        if any(MEANING.get(rule.effect) == "yes" for rule in here):
            return "no", []
    return "yes" if applying and rules.kind != "how_much" else "none", []


def barred(granting, role, other, units, case):
    """What the exceptions that only the other role has make of the permitting units: nothing, a no, or a conflict."""
    found = set()
    for unit in granting:
        own, theirs = (exceptions(unit, each, units, case) for each in (role, other))
        new = [each for each in theirs if each not in own and "yes" in (MEANING[unit.effect], opposite(each))]
        if "no" in effects(new, other, units, case):
            found.add("no" if effects(theirs, other, units, case) == {"no"} else "conflict")
        found |= barred(own, role, other, units, case)
    return found


def opposite(unit):
    return "no" if MEANING[unit.effect] == "yes" else "yes"


def result_of(rules, roles, case):
    """Verdict rule 1."""
    roles = [role for role in roles if not any(role in lineage(other) for other in roles if other != role)]
    results = set()
    for role in roles:
        result, holding = for_role(role, rules, case)
        if result == "yes":
            bars = {bar for other in roles for bar in barred(holding, role, other, rules.units, case)}
            result = min(bars, default="yes")
        results.add(result)
    if rules.kind == "how_much" and len(values := results - {"none"}) == 1:
        return values.pop()
    if rules.kind == "how_much":
        return "conflict" if values else "none"
    return next(each for each in ("yes", "conflict", "no", "none") if each in results)


def overall(results):
    """Verdict rule 6. Where only some cases have a rule, there is no verdict before the scope is known."""
    if "conflict" in results:
        return "conflict"
    if len(results) == 1:
        return each if isinstance(each := next(iter(results)), str) else "value"
    return "too_complex" if "none" in results and results & {"yes", "no"} else "conditional"


def formula_holds(formula, case):
    def term_holds(term):
        is_inside = all(case.intersection(group) for group in term.within)
        return is_inside and case.issuperset(term.present) and case.isdisjoint((*term.absent, *term.outside))

    return (not formula.only_if or any(map(term_holds, formula.only_if))) and not any(map(term_holds, formula.unless))


def check_open_points(points, results, terms):
    def axis(key):
        return terms.bounds[key].quantity if key in terms.bounds else DIMENSION.get(key, key)

    def changes_result(key):
        """Two cases that differ in it, and in nothing on another quantity or dimension."""
        alike = {}
        for case, result in results.items():
            rest = frozenset(each for each in case if axis(each) != axis(key))
            alike.setdefault(rest, set()).add((key in case, result))
        return any(a != b and one != other for own in alike.values() for (a, one), (b, other) in product(own, own))

    assert [key for key in points if not changes_result(key)] == []
    by_points = {(case.intersection(points), result) for case, result in results.items()}
    assert len(by_points) == len(dict(by_points)), "Something that is not listed changes the result."


@pytest.mark.parametrize("kind", EFFECTS)
def test_results_open_points_and_formulas(kind):
    seen = Counter()
    for seed in SEEDS:
        rules, roles, stated = random_question(random.Random(f"{kind} {seed}"), kind)
        if not (results := {case: result_of(rules, roles, case) for case in cases_of(rules, stated)}):
            continue  # The question contradicts itself.
        decision, found = decide(rules, roles, stated), set(results.values())
        assert decision.result == overall(found), seed
        assert decision.values.keys() == (found - {"yes", "no", "none"} if decision.answers else set()), seed
        if decision.result == "conditional":
            check_open_points(decision.open_points, results, rules.terms)
            for wanted, formula in (decision.values or {"yes": decision.formula}).items():
                assert all(formula_holds(formula, case) == (results[case] == wanted) for case in results), seed
        else:
            assert decision.open_points == (), seed
        seen[decision.result] += 1
    settled = ["value"] if kind == "how_much" else ["yes", "no", "too_complex"]
    assert all(seen[result] >= 10 for result in (*settled, "conditional", "conflict", "none")), seen


def test_a_hidden_unit_takes_a_yes_back_only_where_some_case_loses_it():
    seen = Counter()
    for seed in SEEDS:
        rng = random.Random(seed)
        whole, roles, stated = random_question(rng, "may")
        part = RuleSet([unit for unit in whole.units if rng.random() < 0.7], whole.parents, terms=whole.terms)
        if cases := cases_of(whole, stated):
            loses = any(result_of(part, roles, case) == "yes" != result_of(whole, roles, case) for case in cases)
            assert takes_back(whole, part, roles, stated) == loses, seed
            seen[loses] += 1
    assert min(seen[True], seen[False]) > 50
