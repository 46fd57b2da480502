"""Opposite effects, or two values, that can hold together.

The verdicts' own tables find them, so a question can run into each.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date

from agent.checking.findings import CheckFinding, finding, listed
from agent.checking.rule_groups import RuleGroup, rule_groups
from agent.checking.stated_rules import StatedRule, StatedRules
from agent.grouping import grouped
from agent.stores import survey
from agent.stores.snapshot import Snapshot
from agent.understanding.circumstances import Stated
from agent.verdicts.situations import MAX_OPEN_CONDITIONS, Situations, TooManySituations, union
from agent.verdicts.table import DecisionTable, Tabulation, overlap
from agent.verdicts.tiers import amounts_text

_EFFECTS = {"permit": "permitted", "forbid": "forbidden", "require": "required", "waive": "waived"}
_REMEDY = (
    "Correct one of the documents, end the older rule with `valid_until`, or make the one that prevails "
    "an Exception that OVERRIDES the other."
)
_REMEDY_FOR_ROLES = "Add a role that INHERITS from both and has its own value, or take one role from the person."


@dataclass
class _Conflict:
    group: RuleGroup
    # The conditions and scopes of its simplest case.
    case: Sequence[str]
    is_between_roles: bool
    subjects: set[str] = field(default_factory=set)


def find_conflicts(
    rules: StatedRules, snapshot: Snapshot, in_cycles: Collection[str], today: date
) -> Iterator[CheckFinding]:
    conflicts: dict[tuple[str, tuple[StatedRule, ...]], _Conflict] = {}
    unchecked: dict[str, set[str]] = {}
    held_together = _held_together(rules, snapshot)
    for group in (each for each in rule_groups(rules, today) if len({unit.outcome for unit in each.units}) > 1):
        subjects: dict[tuple[str, ...], list[str]]
        subjects = {(roles[0],): list(map(rules.name, roles)) for roles in group.alike.values()}
        for roles in held_together if group.kind == "how_much" else ():
            subjects[roles] = [f"someone who is {listed(map(rules.name, roles))} at once"]
        for roles, names in subjects.items():
            try:
                sides, case = _sides_and_case(group, roles, rules)
            except TooManySituations:
                unchecked.setdefault(group.about, set()).update(names)
                continue
            if sides and not any(rule.key in in_cycles for rule in sides):
                conflict = conflicts.setdefault((group.about, sides), _Conflict(group, case, len(roles) > 1))
                conflict.subjects.update(names)
    for (_, sides), conflict in conflicts.items():
        yield _finding(sides, conflict, rules, today)
    for about, concerned in unchecked.items():
        yield finding(
            "conflict",
            f'"{rules.name(about)}" has more than {MAX_OPEN_CONDITIONS} conditions, or too many cases, for '
            f"{listed(concerned)}, too many to rule out a conflict. Such questions are handed over.",
            "Split the action, or merge conditions that always go together.",
            *(rule.fact for rule in rules.by_action[about]),
        )


def _held_together(rules: StatedRules, snapshot: Snapshot) -> list[tuple[str, ...]]:
    """The visible roles of each person who has several, without those that are another's ancestor."""
    found = set()
    for held in {frozenset(person.roles) for person in survey.people_and_groups(snapshot)[0]}:
        known = held & rules.ancestry.keys()
        found.add(tuple(sorted(known.difference(*(level for role in known for level in rules.ancestry[role][1:])))))
    return sorted(roles for roles in found if len(roles) > 1)


def _sides_and_case(
    group: RuleGroup, roles: Sequence[str], rules: StatedRules
) -> tuple[tuple[StatedRule, ...], list[str]]:
    """For several roles, only where each has a value of its own."""
    units = group.reaching({each for role in roles for level in rules.ancestry[role] for each in level})

    def tabulated(cases: Situations) -> list[DecisionTable]:
        tabulations = (Tabulation(units, rules.ancestry[role], cases) for role in roles)
        return [each.run(gives_values=group.kind == "how_much") for each in tabulations]

    tables = tabulated(cases := Situations(units, Stated(), rules.terms))
    by_value = grouped(each for table in tables for each in table.values.items())
    if not (clashes := overlap(map(union, by_value.values())) if len(roles) > 1 else tables[0].conflict):
        return (), []
    first, sides = cases.first(clashes), tables[0].in_conflict
    scopes = {key: first.pop(key) for key in list(first) if cases.axis_of[key].kind == "dimension"}
    if len(roles) > 1:
        there = tabulated(Situations(units, Stated(first, scopes), rules.terms))
        sides = {unit for table in there for unit in table.deciding}
    conditions = [key for key, holds in first.items() if holds and any(key in unit.conditions for unit in sides)]
    case = [*conditions, *rules.terms.narrowest(key for key, holds in scopes.items() if holds)]
    return tuple(unit for unit in units if unit in sides), case


def _finding(sides: Sequence[StatedRule], conflict: _Conflict, rules: StatedRules, today: date) -> CheckFinding:
    group = conflict.group

    def said(rule: StatedRule) -> str:
        unit = rules.terms.units.get(group.about, "")
        return _EFFECTS[rule.effect] if rule.value is None else amounts_text([rule.value], unit)

    effects = grouped((said(rule), rule.key) for rule in sorted(sides, key=lambda r: (not r.affirms, r.value or 0)))
    both = " and ".join(f"{effect} ({listed(keys)})" for effect, keys in effects.items())
    when = f" in the case of {listed(map(rules.name, conflict.case))}" if conflict.case else ""
    return finding(
        "conflict",
        f'"{rules.name(group.about)}" is both {both} for {listed(conflict.subjects)}{when}{group.since(today)}. '
        "Such questions are handed over.",
        _REMEDY_FOR_ROLES if conflict.is_between_roles else _REMEDY,
        *(rule.fact for rule in sides),
    )
