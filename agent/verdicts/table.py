"""One role's result in every open case: the verdict rules, applied."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product

from agent.grouping import grouped
from agent.verdicts.rules import Rule
from agent.verdicts.situations import Situations
from graph_schema.service_desk import APPLIES_TO, LIMITED_TO

# A role, then its ancestors by distance.
Levels = Sequence[set[str]]


@dataclass
class DecisionTable:
    """Sets of cases. With no applicable rule, all three are empty."""

    yes: int = 0
    no: int = 0
    conflict: int = 0
    # The `yes` cases in which no rule holds and none but forbidding ones apply.
    unforbidden: int = 0
    # The rules that decide, and the exceptions that hold against them, in any case.
    deciding: set[Rule] = field(default_factory=set)
    in_conflict: set[Rule] = field(default_factory=set)
    # Would have a say, but for what the question states.
    ruled_out: set[Rule] = field(default_factory=set)

    @property
    def results(self) -> tuple[int, int, int]:
        return self.yes, self.no, self.conflict


def applicable(units: Iterable[Rule], lineage: set[str]) -> list[Rule]:
    """The rules that name one of the roles, and all exceptions that can be reached from them."""
    named = [unit for unit in units if _concerns(unit, lineage)]
    reached = [unit for unit in named if unit.is_rule]
    seen = set(reached)
    for target in reached:
        for unit in named:
            if target.key in unit.overrides and unit not in seen:
                seen.add(unit)
                reached.append(unit)
    return reached


class Tabulation:
    """`others` holds the levels of each further role of the same person."""

    def __init__(self, units: Sequence[Rule], levels: Levels, cases: Situations, others: Iterable[Levels] = ()) -> None:
        self._levels, self._cases = levels, cases
        lineage = set[str]().union(*levels)
        self._units = [unit for unit in units if _concerns(unit, lineage)]
        self._others = [Tabulation(units, each, cases) for each in others]
        self._exceptions = defaultdict(list, grouped((key, unit) for unit in self._units for key in unit.overrides))
        self._effects: dict[Rule, tuple[int, int]] = {}
        self._never: frozenset[Rule] = frozenset()

    def run(self, never_holding: Iterable[Rule] = ()) -> DecisionTable:
        never = frozenset(never_holding)
        for each in (self, *self._others):
            each._never, each._effects = never, {}
        table, undecided = DecisionTable(), self._cases.all
        holding: list[tuple[Rule, int]] = []
        rules = [unit for unit in self._units if unit.is_rule]
        for level in self._levels:
            here = [rule for rule in rules if _names(rule, level)]
            permitted, forbidden = self._together(here)
            table.yes |= undecided & permitted & ~forbidden
            table.no |= undecided & forbidden & ~permitted
            table.conflict |= undecided & permitted & forbidden
            holding += self._trace(here, undecided, table.deciding, table.ruled_out).items()
            self._trace(here, undecided & permitted & forbidden, table.in_conflict, set())
            undecided &= ~(permitted | forbidden)
            if undecided and (unmet := [rule for rule in here if rule.permits]):
                table.no |= undecided
                table.deciding.update(unmet)
                undecided = 0
        if rules and undecided:
            table.yes |= undecided
            table.unforbidden = undecided
            table.deciding.update(rules)
        self._bind_to_other_roles(table, holding)
        table.ruled_out -= table.deciding
        return table

    def _bind_to_other_roles(self, table: DecisionTable, holding: Sequence[tuple[Rule, int]]) -> None:
        """Takes a permission back where an exception to what grants it forbids one of the person's other roles."""
        barred = disputed = 0
        for (unit, cases), other in product(holding, self._others):
            if not (granted := cases & table.yes):
                continue
            theirs = other._exceptions[unit.key]
            # To be let off a prohibition in another role, and not in the end, takes nothing from this one.
            new = [e for e in theirs if e not in self._exceptions[unit.key] and (unit.permits or not e.permits)]
            forbidden = granted & other._together(new)[1]
            contested = forbidden & other._together(theirs)[0]
            barred, disputed = barred | forbidden, disputed | contested
            other._trace(new, granted, table.deciding, table.ruled_out)
            other._trace(theirs, contested, table.in_conflict, set())
        table.in_conflict.update(unit for unit, cases in holding if cases & disputed)
        table.yes &= ~barred
        table.no |= barred & ~disputed
        table.conflict |= disputed

    def _holds(self, unit: Rule) -> int:
        """For a unit with parts missing: where it might hold."""
        if unit in self._never:
            return 0
        cases = self._cases
        holds = cases.where_type(unit.types) if unit.types and LIMITED_TO not in unit.missing else cases.all
        for condition in unit.conditions:
            holds &= cases.where(condition)
        return holds

    def _together(self, units: Iterable[Rule]) -> tuple[int, int]:
        """The cases in which one of the units ends in permitting, and in forbidding. Both at once is a conflict."""
        permitted = forbidden = 0
        for unit in units:
            permits, forbids = self._effect(unit)
            permitted, forbidden = permitted | permits, forbidden | forbids
        return permitted, forbidden

    def _effect(self, unit: Rule) -> tuple[int, int]:
        if unit not in self._effects:
            holds = self._holds(unit)
            # Met again further down, the unit overrides itself in a circle, which has no result but a conflict.
            self._effects[unit] = (holds, holds)
            permitted, forbidden = self._together(self._exceptions[unit.key])
            own = holds & ~(permitted | forbidden)
            self._effects[unit] = (
                holds & permitted | (own if unit.permits else 0),
                holds & forbidden | (0 if unit.permits else own),
            )
        return self._effects[unit]

    def _trace(self, rules: Iterable[Rule], within: int, holding: set[Rule], ruled_out: set[Rule]) -> dict[Rule, int]:
        """Returns the cases in which each unit holds, as do those that it overrides."""
        reached: dict[Rule, int] = defaultdict(int)
        pending = [(rule, within) for rule in rules if within]
        while pending:
            unit, cases = pending.pop()
            if not (holds := cases & self._holds(unit)):
                ruled_out.add(unit)
            elif holds & ~reached[unit]:
                reached[unit] |= holds
                holding.add(unit)
                pending += [(exception, holds) for exception in self._exceptions[unit.key]]
        return reached


def _concerns(unit: Rule, lineage: set[str]) -> bool:
    return _names(unit, lineage) or not (unit.is_rule or unit.roles)


def _names(unit: Rule, roles: set[str]) -> bool:
    return bool(unit.roles & roles) or APPLIES_TO in unit.missing
