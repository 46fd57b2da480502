"""Opposite effects that can hold together. The verdicts' own tables find them, so a question can run into each."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta

from agent.checking.findings import CheckFinding, listed
from agent.checking.stated_rules import StatedRule, StatedRules
from agent.understanding.circumstances import Stated
from agent.verdicts.rules import Rule, assemble
from agent.verdicts.situations import MAX_OPEN_CONDITIONS, Situations, TooManySituations
from agent.verdicts.table import Tabulation, applicable
from graph_schema import service_desk as desk

_Levels = tuple[frozenset[str], ...]


@dataclass
class _Clash:
    day: date
    # The conditions and the insurance type of its simplest case.
    case: Sequence[str]
    roles: set[str] = field(default_factory=set)


def find_conflicts(norms: StatedRules, in_cycles: Collection[str], today: date) -> Iterator[CheckFinding]:
    for action, rules in sorted(norms.rules_of.items()):
        closure = norms.closure(rules)
        if len({norm.effect for norm in closure}) == 1:
            continue
        by_unit = {(norm.key, norm.assertion.fact.source): norm for norm in closure}
        relations = [relation for norm in closure for relation in norm.relations]
        alike = _roles_by_levels(norms, closure)
        clashes: dict[tuple[StatedRule, ...], _Clash] = {}
        unchecked = set[str]()
        for day in _days(closure, today):
            units = [unit for unit in assemble(action, relations, norms.entities, day).units if not unit.missing]
            for levels, roles in alike.items():
                try:
                    sides, case = _clash(units, levels)
                except TooManySituations:
                    unchecked.update(roles)
                    continue
                if sides and not any(unit.key in in_cycles for unit in sides):
                    involved = tuple(by_unit[each] for each in sorted((unit.key, unit.source) for unit in sides))
                    clashes.setdefault(involved, _Clash(day, case)).roles.update(roles)
        for involved, clash in clashes.items():
            yield _finding(action, involved, clash, norms, today)
        if unchecked:
            yield CheckFinding(
                kind="conflict",
                message=f'"{norms.name(action)}" has more than {MAX_OPEN_CONDITIONS} conditions for '
                f"{listed(map(norms.name, unchecked))}, too many to rule out a conflict. "
                "Such questions are handed over.",
                remedy="Split the action, or merge conditions that always go together.",
                places=tuple(rule.place for rule in rules),
            )


def _days(closure: Sequence[StatedRule], today: date) -> list[date]:
    """Today, and each later day on which other norms are in force."""
    starts = {date.fromisoformat(norm.period[0]) for norm in closure if norm.period[0]}
    ends = {date.fromisoformat(norm.period[1]) + timedelta(1) for norm in closure if norm.period[1][:4] < "9999"}
    return sorted(day for day in {today, *starts, *ends} if day >= today)


def _roles_by_levels(norms: StatedRules, closure: Sequence[StatedRule]) -> dict[_Levels, list[str]]:
    """Roles that reach the same named roles in the same order get the same verdicts."""
    named = frozenset[str]().union(*(norm.targets(desk.APPLIES_TO) for norm in closure))
    alike = defaultdict(list)
    for role, levels in norms.levels.items():
        alike[tuple(named & level for level in levels if named & level)].append(role)
    return alike


def _clash(units: Sequence[Rule], levels: _Levels) -> tuple[set[Rule], list[str]]:
    units = applicable(units, set[str]().union(*levels))
    cases = Situations(units, Stated())
    table = Tabulation(units, [set(level) for level in levels], cases).run()
    if not table.conflict:
        return set(), []
    conditions, insurance = cases.first(table.conflict & cases.where_type([None]) or table.conflict)
    return table.in_conflict, [*(key for key, holds in conditions.items() if holds), *filter(None, [insurance])]


def _finding(
    action: str, involved: Sequence[StatedRule], clash: _Clash, norms: StatedRules, today: date
) -> CheckFinding:
    permitting, forbidding = (listed(n.key for n in involved if n.effect == effect) for effect in ("permit", "forbid"))
    case = f" in the case of {listed(map(norms.name, clash.case))}" if clash.case else ""
    since = f", from {clash.day.isoformat()}" if clash.day > today else ""
    return CheckFinding(
        kind="conflict",
        message=f'"{norms.name(action)}" is both permitted ({permitting}) and forbidden ({forbidding}) for '
        f"{listed(map(norms.name, clash.roles))}{case}{since}. Such questions are handed over.",
        remedy="Correct one of the documents, end the older rule with `valid_until`, or make the one that prevails "
        "an Exception that OVERRIDES the other.",
        places=tuple(norm.place for norm in involved),
    )
