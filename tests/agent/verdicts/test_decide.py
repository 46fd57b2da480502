"""The verdict rules against a brute-force reading of them, one case at a time."""

import itertools
import random
from collections import Counter
from dataclasses import replace
from functools import lru_cache

import pytest

from agent.understanding.circumstances import Stated
from agent.verdicts.decide import decide
from agent.verdicts.rules import Rule, RuleSet

ROLES, CONDITIONS, TYPES = list("rstuv"), list("abcd"), list("XYZ")


def random_rules(rng):
    def some(pool, most):
        return frozenset(rng.sample(pool, rng.randint(0, min(most, len(pool)))))

    units = []
    for number in range(rng.randint(1, 8)):
        is_rule = number == 0 or rng.random() < 0.45
        keys = [unit.key for unit in units]
        units.append(
            Rule(
                key=f"u{number}",
                effect=rng.choice(["permit", "forbid"]),
                is_rule=is_rule,
                roles=some(ROLES, 1) | ({rng.choice(ROLES)} if is_rule else set()),
                overrides=frozenset() if is_rule else some(keys, 1) | {rng.choice(keys)},
                conditions=some(CONDITIONS, 2),
                scopes=some(TYPES, 2) if rng.random() < 0.4 else frozenset(),
            )
        )
    return RuleSet(units, {role: some(ROLES, 2) for role in ROLES})


def distances(rules, role):
    return distances_among(tuple(rules.parents.items()), role)


@lru_cache
def distances_among(parents, role):
    distance = {role: 0}
    for _ in ROLES:
        for child in list(distance):
            for parent in dict(parents)[child]:
                distance[parent] = min(distance.get(parent, 99), distance[child] + 1)
    return distance


def result_in_one_case(rules, role, others, true, scope):
    def holds(unit):
        return unit.conditions <= true and (not unit.scopes or scope in unit.scopes)

    def against(unit, role):
        lineage = distances(rules, role).keys()
        return [e for e in rules.units if unit.key in e.overrides and holds(e) and (not e.roles or e.roles & lineage)]

    def effects(unit, role):
        return {effect for exception in against(unit, role) for effect in effects(exception, role)} or {unit.affirms}

    def objections(unit):
        """What the person's other roles make of a unit that the permission rests on."""
        for other in others:
            new = set(against(unit, other)) - set(against(unit, role))
            if any(False in effects(e, other) for e in new if unit.affirms or not e.affirms):
                yield "conflict" if True in effects(unit, other) else "no"
        for exception in against(unit, role):
            yield from objections(exception)

    result, distance = "none", distances(rules, role)
    for level in range(len(ROLES)):
        here = [u for u in rules.units if u.is_rule and any(distance.get(named) == level for named in u.roles)]
        found = {effect for rule in here if holds(rule) for effect in effects(rule, role)}
        if found == {True}:
            return min((each for rule in here if holds(rule) for each in objections(rule)), default="yes")
        if found:
            return "conflict" if len(found) == 2 else "no"
        if any(rule.affirms for rule in here):
            return "no"
        result = "yes" if here else result
    return result


def results_by_role(rules, roles, case):
    def is_ancestor(role, of):
        return role in distances(rules, of) and of not in distances(rules, role)

    kept = {role for role in roles if not any(is_ancestor(role, other) for other in roles)}
    return {role: result_in_one_case(rules, role, kept - {role}, *case) for role in kept}


def brute_force(rules, roles, stated):
    subsets = (frozenset(s) for n in range(len(CONDITIONS) + 1) for s in itertools.combinations(CONDITIONS, n))
    truths = [true for true in subsets if all((key in true) == value for key, value in stated.conditions.items())]
    types = [key for key, holds in stated.scopes.items() if holds] or [*(set(TYPES) - set(stated.scopes)), None]
    table = {}
    for case in itertools.product(truths, types):
        results = results_by_role(rules, roles, case).values()
        table[case] = next(result for result in ("yes", "conflict", "no", "none") if result in results)
    return table


def formula_gives_yes(formula, true, scope):
    def holds(term):
        fits = scope not in term.outside and all(scope in group for group in term.within)
        return fits and set(term.present) <= true and not set(term.absent) & true

    return (not formula.only_if or any(map(holds, formula.only_if))) and not any(map(holds, formula.unless))


def test_verdicts_conditions_and_wording_equal_brute_force():
    seen = Counter()
    for seed in range(2000):
        rng = random.Random(seed)
        rules, roles = random_rules(rng), rng.sample(ROLES, rng.choice([1, 1, 2]))
        stated = Stated(
            {key: rng.random() < 0.6 for key in CONDITIONS if rng.random() < 0.2},
            {rng.choice(TYPES): True} if rng.random() < 0.25 else {key: False for key in TYPES if rng.random() < 0.1},
        )
        table, decision = brute_force(rules, roles, stated), decide(rules, roles, stated)
        results = set(table.values())
        expected = "conflict" if "conflict" in results else "conditional" if len(results) > 1 else results.pop()
        assert decision.result == expected, seed
        seen[expected] += 1
        if expected == "conditional":
            matter = {
                key for (true, t), r in table.items() for key in CONDITIONS if table.get((true ^ {key}, t), r) != r
            }
            matter |= {t for (true, t), r in table.items() if table.get((true, None), r) != r}
            assert set(decision.open_points) == matter, seed
            assert all(formula_gives_yes(decision.formula, *case) == (r == "yes") for case, r in table.items()), seed
            assert {key for term in decision.formula.terms for key in term.keys} == matter, seed
    assert min(seen[result] for result in ("yes", "no", "conditional", "conflict", "none")) > 100


def several_roles(rng):
    """Mostly siblings under one general role, where one role's exception meets another's permission."""
    units = random_rules(rng).units
    units[0] = replace(
        units[0], roles=frozenset(rng.choice("rvvv")), effect="permit" if rng.random() < 0.8 else "forbid"
    )
    parents = {role: frozenset("v" if rng.random() < 0.8 else rng.choice(ROLES)) for role in ROLES}
    return RuleSet(units, parents), rng.sample(ROLES, rng.choice([2, 2, 3]))


def test_several_roles_equal_brute_force():
    seen = Counter()
    for seed in range(500):
        rules, roles = several_roles(random.Random(seed))
        table, decision = brute_force(rules, roles, Stated()), decide(rules, roles, Stated())
        results = set(table.values())
        assert decision.result == (
            "conflict" if "conflict" in results else "conditional" if len(results) > 1 else min(results)
        ), seed
        assert all(each.is_rule or each.overrides & {u.key for u in decision.units} for each in decision.units), seed
        if decision.verdict in ("yes", "conditional"):
            assert all(gives_yes(decision, case) == (result == "yes") for case, result in table.items()), seed
            by_role = [results_by_role(rules, roles, case) for case, result in table.items() if result == "yes"]
            disagree = any({"no", "conflict"} & set(each.values()) for each in by_role)
            always = {role for role in by_role[0] if all(each[role] == "yes" for each in by_role)}
            assert (decision.only_as is not None) == disagree, seed
            assert not disagree or set(decision.only_as) == always, seed
            seen["alone"] += disagree
        alone = [result_in_one_case(rules, role, [], *case) for case in table if table[case] == "no" for role in roles]
        seen["taken back"] += "yes" in alone
    assert min(seen["alone"], seen["taken back"]) > 20, seen


def test_a_stale_unit_or_inheritance_leaves_no_yes_that_it_would_take_back():
    handed_over = 0
    for seed in range(500):
        rng = random.Random(seed)
        rules, roles = several_roles(rng)
        victim, child = rng.choice(rules.units), rng.choice(roles)
        stale = [
            replace(rules, units=[replace(unit, flawed=unit is victim) for unit in rules.units]),
            replace(rules, stale_parents=frozenset([(child, min(rules.parents[child]))])),
        ][seed % 2]
        decision = decide(stale, roles, Stated())
        handed_over += decision.result == "doubtful"
        for case, result in brute_force(rules, roles, Stated()).items():
            assert result == "yes" or not gives_yes(decision, case), seed
    assert handed_over > 50


def gives_yes(decision, case):
    return decision.result == "yes" or bool(decision.formula and formula_gives_yes(decision.formula, *case))


def test_hiding_a_part_of_a_unit_never_turns_a_case_into_yes():
    handed_over = 0
    for seed in range(1500):
        rng = random.Random(seed)
        whole, role = random_rules(rng), rng.choice(ROLES)
        victim = rng.choice(whole.units)
        if not victim.conditions or any(victim.key in unit.overrides for unit in whole.units):
            continue
        hidden = Rule(
            **vars(victim)
            | {"conditions": victim.conditions - {min(victim.conditions)}, "missing": frozenset(["REQUIRES"])}
        )
        seen = decide(
            RuleSet([hidden if unit is victim else unit for unit in whole.units], whole.parents), [role], Stated()
        )
        handed_over += seen.result == "doubtful"
        for case, result in brute_force(whole, [role], Stated()).items():
            if gives_yes(seen, case):
                assert result == "yes", seed
    assert handed_over > 20


def rule(key, permits, **more):
    return Rule(key, "permit" if permits else "forbid", roles=frozenset("r"), **more)


def exception(key, permits, *targets):
    return Rule(key, "permit" if permits else "forbid", is_rule=False, overrides=frozenset(targets))


def test_a_forbidding_rule_that_does_not_hold_gives_yes_in_its_own_words():
    rules = RuleSet([rule("ban", False, conditions=frozenset("a"))], {})
    decision = decide(rules, ["r"], Stated({"a": False}))
    assert (decision.result, decision.unforbidden, [unit.key for unit in decision.units]) == ("yes", True, ["ban"])


def test_exceptions_that_override_each_other_in_a_circle_are_a_conflict():
    units = [rule("ban", False), exception("one", True, "ban", "two"), exception("two", False, "one")]
    assert decide(RuleSet(units, {}), ["r"], Stated()).result == "conflict"


def test_a_long_chain_of_exceptions_is_followed_to_its_end():
    chain = [exception(f"e{n}", n % 2 == 1, f"e{n - 1}") for n in range(1, 42)]
    decision = decide(RuleSet([rule("e0", False), *chain], {}), ["r"], Stated())
    assert (decision.result, len(decision.units)) == ("yes", 42)


@pytest.mark.parametrize(("count", "result"), [(20, "conditional"), (21, "too_complex")])
def test_beyond_twenty_open_conditions_there_is_no_verdict(count, result):
    rules = RuleSet([rule("may", True, conditions=frozenset(map(str, range(count))))], {})
    assert decide(rules, ["r"], Stated()).result == result


def pairs(count, start=0):
    return [frozenset((f"c{2 * n}", f"c{2 * n + 1}")) for n in range(start, start + count)]


@pytest.mark.parametrize(("ways", "bans"), [(10, 0), (0, 10), (5, 5)])
def test_many_alternatives_are_worded_as_the_rules_have_them(ways, bans):
    rules = [rule(f"r{n}", True, conditions=each) for n, each in enumerate(pairs(ways) or [frozenset()])]
    banning = exception("ban", False, *(each.key for each in rules))
    exceptions = [replace(banning, key=f"e{n}", conditions=each) for n, each in enumerate(pairs(bans, ways))]
    formula = decide(RuleSet(rules + exceptions, {}), ["r"], Stated()).formula
    assert {frozenset(term.present) for term in formula.only_if} == set(pairs(ways))
    assert {frozenset(term.present) for term in formula.unless} == set(pairs(bans, ways))


@pytest.mark.parametrize(
    ("further", "result"),
    [
        ([], "yes"),
        ([rule("ban", False, conditions=frozenset("x"))], "conflict"),
        ([exception("ban", False, "r0")], "too_complex"),
        ([exception("ban", False, "r1")], "conflict"),
    ],
)
def test_one_of_very_many_alternatives_is_enough_once_the_question_meets_it(further, result):
    ways = pairs(30)
    rules = [rule(f"r{n}", True, conditions=each) for n, each in enumerate(ways)]
    assert decide(RuleSet(rules + further, {}), ["r"], Stated(dict.fromkeys(ways[0], True))).result == result


def test_what_has_no_short_wording_gets_no_verdict():
    any_four = itertools.combinations("abcdefghij", 4)
    rules = [rule(f"r{n}", True, conditions=frozenset(each)) for n, each in enumerate(any_four)]
    assert decide(RuleSet(rules, {}), ["r"], Stated()).result == "too_complex"


def test_a_chain_too_deep_to_follow_gets_no_verdict():
    chain = [exception(f"e{n}", n % 2 == 1, f"e{n - 1}") for n in range(1, 1000)]
    assert decide(RuleSet([rule("e0", False), *chain], {}), ["r"], Stated()).result == "too_complex"
