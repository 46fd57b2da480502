"""The verdict or the value for a subject of one or more roles, or why there is none."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import and_
from typing import Literal

from agent.domain.role_hierarchy import lineage
from agent.understanding.case import Permission
from agent.understanding.circumstances import Stated
from agent.verdicts.axes import axes_of
from agent.verdicts.formula import Describer, Formula
from agent.verdicts.rules import Rule, RuleSet
from agent.verdicts.situations import Situations, TooManySituations, union
from agent.verdicts.table import DecisionTable, Tabulation, applicable, overlap
from graph_schema.service_desk import RuleKind

# value: one amount in every case. none: no rule applies. doubtful: it rests on a stale or incomplete unit.
# too_complex: too many cases to tell, or some without a rule. The amount or scope in `by_weight` may resolve that.
Result = Literal["yes", "no", "value", "conditional", "conflict", "none", "doubtful", "too_complex"]

# With more alternatives than these, it is kinder to ask for the amount or the scope first.
_MOST_TIERS = 12


@dataclass(frozen=True)
class Decision:
    result: Result
    # The roles that were weighed.
    roles: tuple[str, ...] = ()
    # Each rule before its exceptions.
    units: tuple[Rule, ...] = ()
    ruled_out: tuple[Rule, ...] = ()
    # The conditions and scopes that the result depends on.
    open_points: tuple[str, ...] = ()
    formula: Formula | None = None
    unforbidden: bool = False
    # What to ask for, the most decisive first: the open points, with a quantity in place of its bounds.
    by_weight: tuple[str, ...] = ()
    # Where a person's roles disagree: those in which the verdict holds. Empty if that differs from case to case.
    only_as: tuple[str, ...] | None = None
    # For "how much?": each value with its cases, or the one value with None.
    values: Mapping[float, Formula | None] = field(default_factory=dict)

    @property
    def verdict(self) -> Literal["yes", "no", "conditional"] | None:
        return self.result if self.result in ("yes", "no", "conditional") else None

    @property
    def all_units(self) -> tuple[Rule, ...]:
        return (*self.units, *self.ruled_out)

    @property
    def answers(self) -> bool:
        return self.verdict is not None or self.result == "value"

    def verdict_on(self, permission: Permission) -> Literal["yes", "no", "conditional"] | None:
        """After "do I need approval?", a yes would say the opposite of what it means."""
        return None if permission.asks == "approval" else self.verdict

    def stance(self, kind: RuleKind) -> str:
        """The result as a permission: yes if it leaves the asker free, no if it binds them, else conditional."""
        swapped = {"yes": "no", "no": "yes"} if kind == "must" else {"value": "conditional"}
        return swapped.get(self.result, self.result)

    def is_like(self, other: "Decision") -> bool:
        """The same result in the same cases, whatever the grounds."""
        return (self.result, self.formula, self.values) == (other.result, other.formula, other.values)


def decide(rules: RuleSet, roles: Sequence[str], stated: Stated) -> Decision:
    try:
        cases = Situations(in_reach(rules, roles), stated, rules.terms)
        first, *others = (_decide(rules, each, cases) for each in _subjects(rules, roles))
    except (TooManySituations, RecursionError):
        if (fewer := _without_spare_units(rules, roles, stated)) != rules:
            return decide(fewer, roles, stated)
        return Decision("too_complex", tuple(roles), by_weight=_amounts_and_scopes(rules, roles, stated))
    return first if all(map(first.is_like, others)) else Decision("doubtful", tuple(roles))


def takes_back(whole: RuleSet, part: RuleSet, roles: Sequence[str], stated: Stated, more: Sequence[str] = ()) -> bool:
    """Whether some case has a yes by a part of the rules, and no sure yes by the whole and with `more` roles."""

    def permitted(rules: RuleSet, roles: Sequence[str]) -> int:
        tables = (_trusted_tables(rules, each, cases).values() for each in _subjects(rules, roles))
        return reduce(and_, (union(table.yes for table in each) for each in tables))

    try:
        units = [unit for rules in (whole, part) for unit in in_reach(rules, [*roles, *more])]
        cases = Situations(units, stated, whole.terms)
        return bool(permitted(part, roles) & ~permitted(whole, [*roles, *more]))
    except (TooManySituations, RecursionError):
        fewer = [_without_spare_units(rules, [*roles, *more], stated) for rules in (whole, part)]
        return fewer == [whole, part] or takes_back(fewer[0], fewer[1], roles, stated, more)


def in_reach(rules: RuleSet, roles: Iterable[str]) -> list[Rule]:
    return applicable(rules.units, lineage(roles, rules.parents))


def _without_spare_units(rules: RuleSet, roles: Sequence[str], stated: Stated) -> RuleSet:
    """Without the open conditions that cannot change anything."""
    units = in_reach(rules, roles)
    settled = [axis for axis in axes_of(units, stated, rules.terms) if len(axis.cells) == 1]
    held = {key for axis in settled for key in axis.cells[0]}
    unmet = {key for axis in settled for key in axis.keys} - held

    def cannot_hold(unit: Rule) -> bool:
        limits = [*rules.terms.by_dimension(unit.scopes).values(), *([key] for key in unit.conditions)]
        limits += rules.terms.by_dimension(unit.document_scopes).values()
        return not unit.missing and any(map(unmet.issuperset, limits))

    # Once the question meets one permitting rule, the other ways to the same permission are spare.
    overridden = {key for unit in rules.units for key in unit.overrides}
    plain = {
        u for u in units if u.is_rule and u.outcome == "yes" and not (u.flawed or u.missing or u.key in overridden)
    }
    met = {unit for unit in plain if not (unit.scopes or unit.document_scopes) and unit.conditions <= held}
    spare = {unit for unit in plain - met if any(unit.roles <= each.roles for each in met)}
    idle = {unit: replace(unit, conditions=unit.conditions & unmet) for unit in filter(cannot_hold, units)}
    return replace(rules, units=[idle.get(unit, unit) for unit in rules.units if unit not in spare])


def _amounts_and_scopes(rules: RuleSet, roles: Sequence[str], stated: Stated) -> tuple[str, ...]:
    axes = [axis for axis in axes_of(in_reach(rules, roles), stated, rules.terms) if len(axis.cells) > 1]
    scopes = (axis for axis in axes if axis.kind == "dimension")
    open_scopes = (key for axis in scopes for key in axis.keys if len({key in cell for cell in axis.cells}) > 1)
    return (*open_scopes, *(axis.name for axis in axes if axis.kind == "quantity"))


def _subjects(rules: RuleSet, roles: Sequence[str]) -> list[tuple[str, ...]]:
    """The roles without those that are another's ancestor. Twice, if stale inheritance makes a difference to that."""

    def narrowest(with_stale: bool) -> tuple[str, ...]:
        above = {role: set[str]().union(*rules.levels(role, with_stale)) for role in roles}
        return tuple(role for role in above if not any(above[role] < each for each in above.values()))

    return list(dict.fromkeys([narrowest(False), narrowest(True)]))


def _decide(rules: RuleSet, roles: tuple[str, ...], cases: Situations) -> Decision:
    if any(axis.is_doubtful for axis in cases.axes):
        return Decision("doubtful", roles)
    units, tables = in_reach(rules, roles), _trusted_tables(rules, roles, cases)
    yes, no = union(table.yes for table in tables.values()), union(table.no for table in tables.values())
    conflict = union(table.conflict for table in tables.values())

    if yes != cases.all and len(tables) < len(roles):
        return Decision("doubtful", roles)
    if conflict & ~yes:
        sides = {role: table for role, table in tables.items() if table.conflict & ~yes}
        return Decision("conflict", tuple(sides), _in_order(units, (table.in_conflict for table in sides.values())))
    if rules.kind == "how_much":
        return _values(roles, units, tables, cases)
    if not yes | no:
        return Decision("none", roles)
    if yes | no != cases.all:
        # Another site's document is silent on this one, and that is no "no".
        raise TooManySituations

    # One role that always may is the whole reason; else every role that has a say.
    grounds = dict([(role, table) for role, table in tables.items() if table.yes == cases.all][:1])
    grounds = grounds or {role: table for role, table in tables.items() if (table.yes if yes else table.no)}
    deciding = _in_order(units, (table.deciding for table in grounds.values()))
    is_split = bool(yes & (no | conflict)) or len(tables) < len(roles)
    alone = tuple(role for role, table in tables.items() if table.yes == yes) if is_split else None
    if yes not in (0, cases.all):
        possible = tuple(u for u in deciding if cases.where_all(u.conditions) & cases.where_within(u.scopes))
        decision, (formula,) = _conditional([yes], units, tables, cases)
        return replace(decision, roles=roles, units=possible, formula=formula, only_as=alone)
    ruled_out = _in_order(units, (table.ruled_out for table in grounds.values()))
    opposed = tuple(unit for unit in ruled_out if unit.affirms != bool(yes) and unit not in deciding)
    unforbidden = all(table.unforbidden == cases.all for table in grounds.values())
    opposed, deciding = _of_this_tier(opposed, cases), _of_this_tier(deciding, cases) or deciding
    return Decision("yes" if yes else "no", roles, deciding, opposed, unforbidden=unforbidden, only_as=alone)


def _values(
    roles: tuple[str, ...], units: Sequence[Rule], tables: Mapping[str, DecisionTable], cases: Situations
) -> Decision:
    amounts = sorted({value for table in tables.values() for value in table.values})
    results = [union(table.values.get(value, 0) for table in tables.values()) for value in amounts]
    deciding = _in_order(units, (table.deciding for table in tables.values()))
    if overlap(results):
        return Decision("conflict", roles, deciding)
    if not results:
        return Decision("none", roles)
    if results == [cases.all]:
        return Decision("value", roles, deciding, values={amounts[0]: None})
    decision, formulas = _conditional(results, units, tables, cases)
    return replace(decision, roles=roles, units=deciding, values=dict(zip(amounts, formulas, strict=True)))


def _conditional(
    results: Sequence[int], units: Sequence[Rule], tables: Mapping[str, DecisionTable], cases: Situations
) -> tuple[Decision, list[Formula]]:
    """With a formula for each of the sets of cases."""
    most = _MOST_TIERS if any(axis.kind != "condition" for axis in cases.open) else None
    if most and len(results) > most:
        raise TooManySituations
    deciding = _in_order(units, (table.deciding for table in tables.values()))
    keys = {key for unit in deciding for key in unit.conditions | unit.scopes | unit.document_scopes}
    points = cases.points_that_matter(results, keys)
    formulas = list(map(Describer(cases, keys, points).formula, results))
    is_typed = any(cases.axis_of[key].kind != "condition" for key in points)
    if most and is_typed and sum(len(each.terms) for each in formulas) > 2 * most:
        raise TooManySituations
    return Decision(
        "conditional", open_points=tuple(points), by_weight=tuple(cases.by_weight(results, points))
    ), formulas


def _of_this_tier(units: Sequence[Rule], cases: Situations) -> tuple[Rule, ...]:
    """Without the rules for other amounts. An exception that the amount rules out is still worth knowing."""
    bounds = cases.terms.bounds.keys()
    return tuple(unit for unit in units if not unit.is_rule or cases.where_all(unit.conditions & bounds))


def _trusted_tables(rules: RuleSet, roles: Sequence[str], cases: Situations) -> dict[str, DecisionTable]:
    return {role: table for role in roles if (table := _trusted_table(rules, role, roles, cases))}


def _trusted_table(rules: RuleSet, role: str, roles: Sequence[str], cases: Situations) -> DecisionTable | None:
    """The role's results from sound, whole units; None if a unit that is neither could change them."""

    def tabulated(units: Sequence[Rule], with_stale: bool = True, never_holding: Sequence[Rule] = ()) -> DecisionTable:
        others = [rules.levels(each, with_stale) for each in roles if each != role]
        tabulation = Tabulation(units, rules.levels(role, with_stale), cases, others)
        return tabulation.run(never_holding, gives_values=rules.kind == "how_much")

    whole = [unit for unit in rules.units if not unit.missing and not unit.flawed]
    table = tabulated(whole, with_stale=False)

    # What a lost restriction could take away: a permission, the freedom from a duty, or any value.
    if {"may": table.yes, "must": table.no, "how_much": table.values}[rules.kind] and rules.may_bar(roles):
        return None
    if rules.stale_parents and tabulated(whole).results != table.results:
        return None
    # A flawed unit's document may say anything now, so it is enough that it would have a say.
    flawed = [unit for unit in rules.units if unit.flawed]
    if flawed and any(unit.flawed for unit in tabulated(whole + flawed).deciding):
        return None
    if partial := [unit for unit in rules.units if unit.missing and not unit.flawed]:
        # These are not visible, but leaving them out must not turn a no into a yes, nor change a duty or a value.
        for never_holding in ([], [unit for unit in partial if unit.affirms]):
            other = tabulated(whole + partial, never_holding=never_holding)
            if table.yes & ~other.yes if rules.kind == "may" else table.results != other.results:
                return None
    return table


def _in_order(units: Sequence[Rule], chosen: Iterable[set[Rule]]) -> tuple[Rule, ...]:
    wanted = set[Rule]().union(*chosen)
    return tuple(unit for unit in units if unit in wanted)
