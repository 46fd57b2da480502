"""The sets of rules that a question can meet: on one action or quantity, of one kind, on one day, for alike roles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import get_args

from agent.checking.stated_rules import StatedRule, StatedRules
from agent.verdicts.table import applicable
from graph_schema.service_desk import RuleKind


@dataclass(frozen=True)
class RuleGroup:
    # The action or the quantity.
    about: str
    kind: RuleKind
    day: date
    # The rules and exceptions in force.
    units: Sequence[StatedRule]
    # By the named roles that they reach, level by level: the roles, which all get the same verdicts.
    alike: dict[tuple[frozenset[str], ...], list[str]]

    def reaching(self, roles: set[str]) -> list[StatedRule]:
        """`roles` must hold their ancestors."""
        reached = set(applicable(self.units, roles))
        return [unit for unit in self.units if unit in reached]

    def since(self, today: date) -> str:
        return f", from {self.day.isoformat()}" if self.day > today else ""


def rule_groups(rules: StatedRules, today: date) -> Iterator[RuleGroup]:
    """Today's, and then those of each later day on which other rules are in force."""
    for about in sorted(rules.by_action):
        closure = sorted(rules.closure(rules.by_action[about]), key=lambda rule: rule.identity)
        for kind in get_args(RuleKind):
            units = [unit for unit in closure if unit.is_of(kind) and unit.is_to_come(today)]
            named, alike = frozenset(role for unit in units for role in unit.roles), defaultdict(list)
            for role, levels in rules.ancestry.items() if units else ():
                alike[tuple(named & level for level in levels if named & level)].append(role)
            ends = (unit.end + timedelta(1) for unit in units if unit.end < date.max)
            for day in sorted({*(max(unit.start, today) for unit in units), *ends}):
                yield RuleGroup(about, kind, day, [unit for unit in units if unit.start <= day <= unit.end], alike)
