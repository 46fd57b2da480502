"""One role's result in every open case: the verdict rules, applied."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

from agent.grouping import grouped
from agent.verdicts.rules import Effect, Rule
from agent.verdicts.situations import Situations, union
from graph_schema.service_desk import APPLIES_TO, LIMITED_TO

# A role, then its ancestors by distance.
Levels = Sequence[set[str]]
# The cases that end in each effect. Two effects in one case are a conflict.
Effects = Mapping[Effect, int]


@dataclass
class DecisionTable:
    """Sets of cases. A case in which no rule applies is in none of them."""

    yes: int = 0
    no: int = 0
    values: dict[float, int] = field(default_factory=dict)
    conflict: int = 0
    # The `yes` cases in which no rule holds and none but forbidding ones apply.
    unforbidden: int = 0
    # The rules that decide, and the exceptions that hold against them, in any case.
    deciding: set[Rule] = field(default_factory=set)
    in_conflict: set[Rule] = field(default_factory=set)
    # Would have a say, but for what the question states.
    ruled_out: set[Rule] = field(default_factory=set)

    @property
    def results(self) -> tuple[int, int, dict[float, int], int]:
        return self.yes, self.no, self.values, self.conflict

    def add(self, effects: Effects, within: int) -> int:
        """Returns the new cases of conflict."""
        conflict = overlap(effects.values()) & within
        for effect, cases in effects.items():
            if not (cases := cases & within & ~conflict):
                continue
            if effect == "yes":
                self.yes |= cases
            elif effect == "no":
                self.no |= cases
            else:
                self.values[effect] = self.values.get(effect, 0) | cases
        self.conflict |= conflict
        return conflict


def overlap(sets_of_cases: Iterable[int]) -> int:
    """The cases that are in more than one."""
    once = twice = 0
    for cases in sets_of_cases:
        once, twice = once | cases, twice | once & cases
    return twice


def applicable(units: Iterable[Rule], lineage: set[str]) -> list[Rule]:
    """The rules that name one of the roles, and all exceptions that can be reached from them."""
    named = [unit for unit in units if _concerns(unit, lineage)]
    reached = [unit for unit in named if unit.is_rule]
    seen, exceptions = set(reached), grouped((key, unit) for unit in named for key in unit.overrides)
    for target in reached:
        new = [unit for unit in exceptions.get(target.key, ()) if unit not in seen]
        seen.update(new)
        reached += new
    return reached


class Tabulation:
    """`others` holds the levels of each further role of the same person."""

    def __init__(self, units: Sequence[Rule], levels: Levels, cases: Situations, others: Iterable[Levels] = ()) -> None:
        self._levels, self._cases = levels, cases
        lineage = set[str]().union(*levels)
        self._units = [unit for unit in units if _concerns(unit, lineage)]
        self._others = [Tabulation(units, each, cases) for each in others]
        self._exceptions = defaultdict(list, grouped((key, unit) for unit in self._units for key in unit.overrides))
        self._effects: dict[Rule, Effects] = {}
        self._never: frozenset[Rule] = frozenset()

    def run(self, never_holding: Iterable[Rule] = (), gives_values: bool = False) -> DecisionTable:
        """Where no rule holds, there is no value. There is a verdict, as long as one applies."""
        never = frozenset(never_holding)
        for each in (self, *self._others):
            each._never, each._effects = never, {}
        table, undecided = DecisionTable(), self._cases.all
        holding: list[tuple[Rule, int]] = []
        rules = [unit for unit in self._units if unit.is_rule and self._exists(unit)]
        for level in self._levels:
            here = [rule for rule in rules if _names(rule, level)]
            effects = self._together(here)
            holding += self._trace(here, undecided, table.deciding, table.ruled_out).items()
            self._trace(here, table.add(effects, undecided), table.in_conflict, set())
            undecided &= ~union(effects.values())
            if not gives_values:
                unmet = self._left_to([rule for rule in here if rule.affirms], undecided, table)
                table.no, undecided = table.no | unmet, undecided & ~unmet
        if not gives_values:
            table.unforbidden = self._left_to(rules, undecided, table)
            table.yes |= table.unforbidden
            self._bind_to_other_roles(table, holding)
        table.ruled_out -= table.deciding
        return table

    def _left_to(self, rules: Sequence[Rule], undecided: int, table: DecisionTable) -> int:
        """The undecided cases in which one of the rules exists, and so decides by not holding."""
        existing = {rule: cases for rule in rules if (cases := undecided & self._exists(rule))}
        table.deciding.update(existing)
        return union(existing.values())

    def _bind_to_other_roles(self, table: DecisionTable, holding: Sequence[tuple[Rule, int]]) -> None:
        """Takes a permission back where an exception to what grants it forbids one of the person's other roles."""
        barred = disputed = 0
        for (unit, cases), other in product(holding, self._others):
            if not (granted := cases & table.yes):
                continue
            theirs = other._exceptions[unit.key]
            # To be let off a prohibition in another role, and not in the end, takes nothing from this one.
            new = [e for e in theirs if e not in self._exceptions[unit.key] and (unit.affirms or not e.affirms)]
            forbidden = granted & other._together(new).get("no", 0)
            contested = forbidden & other._together(theirs).get("yes", 0)
            barred, disputed = barred | forbidden, disputed | contested
            other._trace(new, granted, table.deciding, table.ruled_out)
            other._trace(theirs, contested, table.in_conflict, set())
        table.in_conflict.update(unit for unit, cases in holding if cases & disputed)
        table.yes &= ~barred
        table.no |= barred & ~disputed
        table.conflict |= disputed

    def _exists(self, unit: Rule) -> int:
        return self._cases.where_within(unit.document_scopes)

    def _holds(self, unit: Rule) -> int:
        """For a unit with parts missing: where it might hold."""
        if unit in self._never:
            return 0
        scopes = frozenset[str]() if LIMITED_TO in unit.missing else unit.scopes
        return self._exists(unit) & self._cases.where_within(scopes) & self._cases.where_all(unit.conditions)

    def _together(self, units: Iterable[Rule]) -> Effects:
        effects: dict[Effect, int] = {}
        for unit in units:
            for effect, cases in self._effect(unit).items():
                effects[effect] = effects.get(effect, 0) | cases
        return effects

    def _effect(self, unit: Rule) -> Effects:
        if unit not in self._effects:
            holds = self._holds(unit)
            # Met again further down, the unit overrides itself in a circle, which has no result but a conflict.
            self._effects[unit] = {"yes": holds, "no": holds}
            replacing = self._together(self._exceptions[unit.key]) if holds else {}
            effects = {effect: holds & cases for effect, cases in replacing.items()}
            own = holds & ~union(effects.values())
            self._effects[unit] = effects | {unit.outcome: effects.get(unit.outcome, 0) | own}
        return self._effects[unit]

    def _trace(self, rules: Iterable[Rule], within: int, holding: set[Rule], ruled_out: set[Rule]) -> dict[Rule, int]:
        """Returns the cases in which each unit holds, as do those that it overrides."""
        reached: dict[Rule, int] = defaultdict(int)
        pending = [(rule, within) for rule in rules if within]
        while pending:
            unit, cases = pending.pop()
            if not (holds := cases & self._holds(unit)):
                ruled_out.update([unit] if self._exists(unit) else [])
            elif holds & ~reached[unit]:
                reached[unit] |= holds
                holding.add(unit)
                pending += [(exception, holds) for exception in self._exceptions[unit.key]]
        return reached


def _concerns(unit: Rule, lineage: set[str]) -> bool:
    return _names(unit, lineage) or not (unit.is_rule or unit.roles)


def _names(unit: Rule, roles: set[str]) -> bool:
    return bool(unit.roles & roles) or APPLIES_TO in unit.missing
