"""The verdict for a subject of one or more roles, or why there is none."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from agent.verdicts.cases import Cases, Stated, TooManyCases
from agent.verdicts.formula import Formula, describe
from agent.verdicts.rules import RuleSet, Unit
from agent.verdicts.table import Table, Tabulation, applicable

# none: no rule applies. doubtful: it rests on a stale or incomplete unit. too_complex: too many open conditions.
Result = Literal["yes", "no", "conditional", "conflict", "none", "doubtful", "too_complex"]


@dataclass(frozen=True)
class Decision:
    result: Result
    # The roles that the result comes from.
    roles: tuple[str, ...] = ()
    # Each rule before its exceptions.
    units: tuple[Unit, ...] = ()
    ruled_out: tuple[Unit, ...] = ()
    # The conditions and insurance types that the result depends on.
    open_points: tuple[str, ...] = ()
    formula: Formula | None = None
    unforbidden: bool = False
    # The open points again, the most decisive first.
    by_weight: tuple[str, ...] = ()

    @property
    def verdict(self) -> Literal["yes", "no", "conditional"] | None:
        return self.result if self.result in ("yes", "no", "conditional") else None

    def is_like(self, other: "Decision") -> bool:
        """The same result in the same cases, whatever the grounds."""
        return (self.result, self.formula) == (other.result, other.formula)


def decide(rules: RuleSet, roles: Sequence[str], stated: Stated) -> Decision:
    lineage = {ancestor for role in roles for level in rules.levels(role, with_stale=True) for ancestor in level}
    units = applicable(rules.units, lineage)
    try:
        cases = Cases((c for u in units for c in u.conditions), (t for u in units for t in u.types), stated)
    except TooManyCases:
        return Decision("too_complex", tuple(roles))
    tables = {role: table for role in roles if (table := _trusted_table(rules, role, cases))}
    yes = no = conflict = 0
    for table in tables.values():
        yes, no, conflict = yes | table.yes, no | table.no, conflict | table.conflict

    if (yes != cases.all and len(tables) < len(set(roles))) or (yes and rules.may_bar(lineage)):
        return Decision("doubtful", tuple(roles))
    if conflict & ~yes:
        sides = {role: table for role, table in tables.items() if table.conflict & ~yes}
        return Decision("conflict", tuple(sides), _in_order(units, (table.in_conflict for table in sides.values())))
    if not yes | no:
        return Decision("none", tuple(roles))

    # One role that always may is the whole reason; else every role that has a say.
    grounds = dict([(role, table) for role, table in tables.items() if table.yes == cases.all][:1])
    grounds = grounds or {role: table for role, table in tables.items() if (table.yes if yes else table.no)}
    deciding = _in_order(units, (table.deciding for table in grounds.values()))
    if yes not in (0, cases.all):
        open_points = (*cases.conditions_that_matter(yes), *cases.types_that_matter(yes))
        formula, by_weight = describe(yes, cases), tuple(cases.by_weight(yes))
        return Decision("conditional", tuple(grounds), deciding, (), open_points, formula, by_weight=by_weight)
    ruled_out = _in_order(units, (table.ruled_out for table in grounds.values()))
    return Decision(
        "yes" if yes else "no",
        tuple(grounds),
        deciding,
        tuple(unit for unit in ruled_out if unit.permits != bool(yes) and unit not in deciding),
        unforbidden=all(table.unforbidden == cases.all for table in grounds.values()),
    )


def _trusted_table(rules: RuleSet, role: str, cases: Cases) -> Table | None:
    """The role's results from sound, whole units; None if a unit that is neither could change them."""
    levels = rules.levels(role, with_stale=True)
    whole = [unit for unit in rules.units if not unit.missing and not unit.flawed]
    table = Tabulation(whole, rules.levels(role), cases).run()

    if rules.stale_parents and Tabulation(whole, levels, cases).run().results != table.results:
        return None
    if flawed := [unit for unit in rules.units if unit.flawed]:
        # Its document may say anything now, so it is enough that it would have a say.
        with_flawed = Tabulation(whole + flawed, levels, cases).run()
        if any(unit.flawed for unit in with_flawed.deciding):
            return None
    if partial := [unit for unit in rules.units if unit.missing and not unit.flawed]:
        # These are not visible, but leaving them out must not turn a no into a yes.
        tabulation = Tabulation(whole + partial, levels, cases)
        for never_holding in ([], [unit for unit in partial if unit.permits]):
            if table.yes & ~tabulation.run(never_holding).yes:
                return None
    return table


def _in_order(units: Sequence[Unit], chosen: Iterable[set[Unit]]) -> tuple[Unit, ...]:
    wanted = set[Unit]().union(*chosen)
    return tuple(unit for unit in units if unit in wanted)
