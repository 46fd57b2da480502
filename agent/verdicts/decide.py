"""The verdict for a subject of one or more roles, or why there is none."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import and_, or_
from typing import Literal

from agent.domain.role_hierarchy import lineage
from agent.understanding.circumstances import Stated
from agent.verdicts.formula import Formula, describe
from agent.verdicts.rules import Rule, RuleSet
from agent.verdicts.situations import Situations, TooManySituations
from agent.verdicts.table import DecisionTable, Tabulation, applicable

# none: no rule applies. doubtful: it rests on a stale or incomplete unit. too_complex: too many cases to tell.
Result = Literal["yes", "no", "conditional", "conflict", "none", "doubtful", "too_complex"]


@dataclass(frozen=True)
class Decision:
    result: Result
    # The roles that were weighed.
    roles: tuple[str, ...] = ()
    # Each rule before its exceptions.
    units: tuple[Rule, ...] = ()
    ruled_out: tuple[Rule, ...] = ()
    # The conditions and insurance types that the result depends on.
    open_points: tuple[str, ...] = ()
    formula: Formula | None = None
    unforbidden: bool = False
    # The open points again, the most decisive first.
    by_weight: tuple[str, ...] = ()
    # Where a person's roles disagree: those in which the verdict holds. Empty if that differs from case to case.
    only_as: tuple[str, ...] | None = None

    @property
    def verdict(self) -> Literal["yes", "no", "conditional"] | None:
        return self.result if self.result in ("yes", "no", "conditional") else None

    def is_like(self, other: "Decision") -> bool:
        """The same result in the same cases, whatever the grounds."""
        return (self.result, self.formula) == (other.result, other.formula)


def decide(rules: RuleSet, roles: Sequence[str], stated: Stated) -> Decision:
    try:
        cases = Situations(_in_reach(rules, roles), stated)
        first, *others = (_decide(rules, each, cases) for each in _subjects(rules, roles))
    except (TooManySituations, RecursionError):
        fewer = _without_spare_permissions(rules, stated)
        return Decision("too_complex", tuple(roles)) if fewer == rules else decide(fewer, roles, stated)
    return first if all(map(first.is_like, others)) else Decision("doubtful", tuple(roles))


def takes_back(whole: RuleSet, part: RuleSet, roles: Sequence[str], stated: Stated, more: Sequence[str] = ()) -> bool:
    """Whether some case has a yes by a part of the rules, and no sure yes by the whole and with `more` roles."""

    def permitted(rules: RuleSet, roles: Sequence[str]) -> int:
        tables = (_trusted_tables(rules, each, cases).values() for each in _subjects(rules, roles))
        return reduce(and_, (_union(table.yes for table in each) for each in tables))

    try:
        cases = Situations([unit for rules in (whole, part) for unit in _in_reach(rules, [*roles, *more])], stated)
        return bool(permitted(part, roles) & ~permitted(whole, [*roles, *more]))
    except (TooManySituations, RecursionError):
        return True


def _without_spare_permissions(rules: RuleSet, stated: Stated) -> RuleSet:
    """Once the question meets one permitting rule, the other ways to the same permission change nothing."""
    overridden = {key for unit in rules.units for key in unit.overrides}
    plain = {u for u in rules.units if u.is_rule and u.permits and not (u.flawed or u.missing or u.key in overridden)}
    met = {unit for unit in plain if not unit.types and all(map(stated.conditions.get, unit.conditions))}
    spare = {unit for unit in plain - met if any(unit.roles <= each.roles for each in met)}
    return replace(rules, units=[unit for unit in rules.units if unit not in spare]) if spare else rules


def _in_reach(rules: RuleSet, roles: Iterable[str]) -> list[Rule]:
    return applicable(rules.units, lineage(roles, rules.parents))


def _subjects(rules: RuleSet, roles: Sequence[str]) -> list[tuple[str, ...]]:
    """The roles without those that are another's ancestor. Twice, if stale inheritance makes a difference to that."""

    def narrowest(with_stale: bool) -> tuple[str, ...]:
        above = {role: set[str]().union(*rules.levels(role, with_stale)) for role in roles}
        return tuple(role for role in above if not any(above[role] < each for each in above.values()))

    return list(dict.fromkeys([narrowest(False), narrowest(True)]))


def _decide(rules: RuleSet, roles: tuple[str, ...], cases: Situations) -> Decision:
    units, tables = _in_reach(rules, roles), _trusted_tables(rules, roles, cases)
    yes, no = _union(table.yes for table in tables.values()), _union(table.no for table in tables.values())
    conflict = _union(table.conflict for table in tables.values())

    if yes != cases.all and len(tables) < len(roles):
        return Decision("doubtful", roles)
    if conflict & ~yes:
        sides = {role: table for role, table in tables.items() if table.conflict & ~yes}
        return Decision("conflict", tuple(sides), _in_order(units, (table.in_conflict for table in sides.values())))
    if not yes | no:
        return Decision("none", roles)

    # One role that always may is the whole reason; else every role that has a say.
    grounds = dict([(role, table) for role, table in tables.items() if table.yes == cases.all][:1])
    grounds = grounds or {role: table for role, table in tables.items() if (table.yes if yes else table.no)}
    deciding = _in_order(units, (table.deciding for table in grounds.values()))
    is_split = bool(yes & (no | conflict)) or len(tables) < len(roles)
    alone = tuple(role for role, table in tables.items() if table.yes == yes) if is_split else None
    if yes not in (0, cases.all):
        points = (*cases.conditions_that_matter(yes), *cases.types_that_matter(yes))
        formula, by_weight = describe(yes, cases), tuple(cases.by_weight(yes))
        return Decision("conditional", roles, deciding, (), points, formula, by_weight=by_weight, only_as=alone)
    ruled_out = _in_order(units, (table.ruled_out for table in grounds.values()))
    opposed = tuple(unit for unit in ruled_out if unit.permits != bool(yes) and unit not in deciding)
    unforbidden = all(table.unforbidden == cases.all for table in grounds.values())
    return Decision("yes" if yes else "no", roles, deciding, opposed, unforbidden=unforbidden, only_as=alone)


def _trusted_tables(rules: RuleSet, roles: Sequence[str], cases: Situations) -> dict[str, DecisionTable]:
    return {role: table for role in roles if (table := _trusted_table(rules, role, roles, cases))}


def _trusted_table(rules: RuleSet, role: str, roles: Sequence[str], cases: Situations) -> DecisionTable | None:
    """The role's results from sound, whole units; None if a unit that is neither could change them."""

    def tabulated(units: Sequence[Rule], with_stale: bool = True) -> Tabulation:
        others = [rules.levels(each, with_stale) for each in roles if each != role]
        return Tabulation(units, rules.levels(role, with_stale), cases, others)

    whole = [unit for unit in rules.units if not unit.missing and not unit.flawed]
    table = tabulated(whole, with_stale=False).run()

    if table.yes and rules.may_bar(roles):
        return None
    if rules.stale_parents and tabulated(whole).run().results != table.results:
        return None
    # A flawed unit's document may say anything now, so it is enough that it would have a say.
    flawed = [unit for unit in rules.units if unit.flawed]
    if flawed and any(unit.flawed for unit in tabulated(whole + flawed).run().deciding):
        return None
    if partial := [unit for unit in rules.units if unit.missing and not unit.flawed]:
        # These are not visible, but leaving them out must not turn a no into a yes.
        tabulation = tabulated(whole + partial)
        for never_holding in ([], [unit for unit in partial if unit.permits]):
            if table.yes & ~tabulation.run(never_holding).yes:
                return None
    return table


def _union(sets_of_cases: Iterable[int]) -> int:
    return reduce(or_, sets_of_cases, 0)


def _in_order(units: Sequence[Rule], chosen: Iterable[set[Rule]]) -> tuple[Rule, ...]:
    wanted = set[Rule]().union(*chosen)
    return tuple(unit for unit in units if unit in wanted)
