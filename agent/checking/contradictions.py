"""The errors: circles in a hierarchy such as INHERITS, and opposite effects that can hold together.

The verdicts' own tables find the conflicts, so a question can run into each.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import MAXYEAR, date, timedelta
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from agent.checking.findings import CheckFinding, finding, listed
from agent.checking.stated_rules import REVIEWED, StatedRule, StatedRules
from agent.domain.assertions import order
from agent.stores.snapshot import Snapshot
from agent.understanding.circumstances import Stated
from agent.understanding.terms import Terms
from agent.verdicts.rules import Rule
from agent.verdicts.situations import MAX_OPEN_CONDITIONS, Situations, TooManySituations
from agent.verdicts.table import Tabulation, applicable
from graph_schema.facts import Relation

# Each takes a pass over the relation's edges.
_MOST_CYCLES_OF_A_TYPE = 20

_Levels = tuple[frozenset[str], ...]


@dataclass
class _Conflict:
    day: date
    # The conditions and the insurance type of its simplest case.
    case: Sequence[str]
    roles: set[str] = field(default_factory=set)


def find_contradictions(rules: StatedRules, snapshot: Snapshot, today: date) -> Iterator[CheckFinding]:
    in_cycles = set[str]()
    for cycle in _cycles(snapshot):
        in_cycles.update(relation.origin for relation in cycle)
        keys = " → ".join([cycle[0].origin, *(relation.target for relation in cycle)])
        message = f"{cycle[0].type} runs in a circle: {keys}."
        yield finding("cycle", message, "Remove the relation that points the wrong way.", *cycle)
    for action in sorted(rules.by_action):
        yield from _conflicts(action, rules, in_cycles, today)


def _cycles(snapshot: Snapshot) -> Iterator[list[Relation]]:
    """No two have a relation in common."""
    for kind in (name for name, relation in snapshot.ontology.relations.items() if relation.acyclic):
        leaving: dict[str, dict[str, Relation]] = defaultdict(dict)
        for relation in sorted(snapshot.relations_of_type([kind]).values(), key=order):
            if relation.flaw in REVIEWED:
                leaving[relation.fact.origin].setdefault(relation.fact.target, relation.fact)
        for _ in range(_MOST_CYCLES_OF_A_TYPE):
            try:
                TopologicalSorter(leaving).prepare()
                break
            except CycleError as error:
                yield [leaving[origin].pop(target) for origin, target in pairwise(reversed(error.args[1]))]


def _conflicts(action: str, rules: StatedRules, in_cycles: Collection[str], today: date) -> Iterator[CheckFinding]:
    closure = sorted(rules.closure(rules.by_action[action]), key=lambda rule: (rule.key, rule.source))
    if len({rule.affirms for rule in closure}) == 1:
        return
    alike, unchecked = _roles_by_levels(rules, closure), set[str]()
    conflicts: dict[tuple[StatedRule, ...], _Conflict] = {}
    # Today, and each later day on which other rules are in force.
    days = {today, *(r.start for r in closure), *(r.end + timedelta(1) for r in closure if r.end.year < MAXYEAR)}
    for day in sorted(day for day in days if day >= today):
        in_force = [rule for rule in closure if rule.start <= day <= rule.end]
        for levels, roles in alike.items():
            try:
                sides, case = _sides_and_case(in_force, levels)
            except TooManySituations:
                unchecked.update(roles)
                continue
            if sides and not any(rule.key in in_cycles for rule in sides):
                involved = tuple(rule for rule in in_force if rule in sides)
                conflicts.setdefault(involved, _Conflict(day, case)).roles.update(roles)
    for involved, conflict in conflicts.items():
        permitting, forbidding = (listed(r.key for r in involved if r.affirms == permits) for permits in (True, False))
        when = f" in the case of {listed(map(rules.name, conflict.case))}" if conflict.case else ""
        since = f", from {conflict.day.isoformat()}" if conflict.day > today else ""
        yield finding(
            "conflict",
            f'"{rules.name(action)}" is both permitted ({permitting}) and forbidden ({forbidding}) for '
            f"{listed(map(rules.name, conflict.roles))}{when}{since}. Such questions are handed over.",
            "Correct one of the documents, end the older rule with `valid_until`, or make the one that prevails "
            "an Exception that OVERRIDES the other.",
            *(rule.fact for rule in involved),
        )
    if unchecked:
        yield finding(
            "conflict",
            f'"{rules.name(action)}" has more than {MAX_OPEN_CONDITIONS} conditions for '
            f"{listed(map(rules.name, unchecked))}, too many to rule out a conflict. Such questions are handed over.",
            "Split the action, or merge conditions that always go together.",
            *(rule.fact for rule in rules.by_action[action]),
        )


def _roles_by_levels(rules: StatedRules, closure: Sequence[StatedRule]) -> dict[_Levels, list[str]]:
    """Roles that reach the same named roles in the same order get the same verdicts."""
    named, alike = frozenset(role for rule in closure for role in rule.roles), defaultdict(list)
    for role, levels in rules.ancestry.items():
        alike[tuple(named & level for level in levels if named & level)].append(role)
    return alike


def _sides_and_case(rules: Sequence[Rule], levels: _Levels) -> tuple[set[Rule], list[str]]:
    rules = applicable(rules, set[str]().union(*levels))
    cases = Situations(rules, Stated(), Terms())
    table = Tabulation(rules, [set(level) for level in levels], cases).run()
    if not table.conflict:
        return set(), []
    return table.in_conflict, [key for key, holds in cases.first(table.conflict).items() if holds]
