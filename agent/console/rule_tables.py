"""The rules on an action or a quantity as decision tables: a row for each rule, with its exceptions below it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from agent.grouping import grouped
from agent.language.words import fold
from agent.understanding.lexicon import Lexicon
from agent.verdicts.rules import Rule, RuleSet
from agent.verdicts.tiers import amounts_text, interval_text, tiers_of
from graph_schema.service_desk import RuleKind

# Names by key.
Names = dict[str, str]


class RuleRow(NamedTuple):
    unit: Rule
    name: str
    quote: str
    # For an exception.
    overrides: Names
    roles: Names
    # By quantity, and by dimension. A case is in one scope of each group.
    amounts: dict[str, str]
    scopes: dict[str, list[Names]]
    conditions: Names
    approvers: list[Names]
    result: str


class RuleTable(NamedTuple):
    kind: RuleKind
    quantities: Names
    dimensions: list[str]
    rows: list[RuleRow]


def named(keys: Iterable[str], lexicon: Lexicon) -> Names:
    """In the order of the names."""
    names = {key: lexicon.names(key)[0] for key in keys if lexicon.knows(key)}
    return dict(sorted(names.items(), key=lambda each: fold(each[1])))


def rule_table(about: str, rules: RuleSet, lexicon: Lexicon) -> RuleTable:
    """Without what the viewer cannot read whole, and what a reviewer has rejected."""

    def is_shown(unit: Rule) -> bool:
        stated = (each for each in lexicon.entities[unit.key] if (each.fact.source or "") == unit.source)
        is_named = all(map(lexicon.knows, unit.roles | unit.conditions | unit.scopes | unit.document_scopes))
        return is_named and not unit.missing and any(each.flaw in (None, "stale") for each in stated)

    def place(unit: Rule) -> tuple[object, ...]:
        tiers = sorted(tiers_of(unit, rules.terms).items())
        starts = [(name, -1 if t.at_least is None and t.more_than is None else t.ends[0], t.ends) for name, t in tiers]
        # The general roles first, and each tier after the one below it.
        depth = min((len(rules.levels(role)) for role in unit.roles), default=0)
        return depth, sorted(unit.roles), sorted(unit.scopes | unit.document_scopes), starts[:1], unit.key

    units = sorted(filter(is_shown, rules.units), key=place)
    rows = [_row(unit, about, rules, lexicon) for unit in _each_before_its_exceptions(units)]
    quantities = named((key for row in rows for key in row.amounts), lexicon)
    return RuleTable(rules.kind, quantities, sorted({name for row in rows for name in row.scopes}), rows)


def _each_before_its_exceptions(units: Sequence[Rule]) -> Iterator[Rule]:
    """An exception to several stands below the last of them."""
    exceptions = grouped((key, unit) for unit in units for key in unit.overrides)
    pending, seen = [unit for unit in units if unit.is_rule], list[Rule]()
    while pending:
        if (unit := pending.pop(0)) in seen:
            continue
        seen.append(unit)
        yield unit
        waiting = {each.key for each in pending if each not in seen}
        pending[:0] = (each for each in exceptions.get(unit.key, ()) if waiting.isdisjoint(each.overrides))


def _row(unit: Rule, about: str, rules: RuleSet, lexicon: Lexicon) -> RuleRow:
    terms, stated = rules.terms, lexicon.stated_in(unit.key, unit.source)
    plain = sorted(unit.conditions.difference(terms.bounds))
    approvers = {key: named((each.target for each in terms.approvals(key)), lexicon) for key in plain}
    limits = (
        each for own in dict.fromkeys((unit.scopes, unit.document_scopes)) for each in terms.by_dimension(own).items()
    )
    return RuleRow(
        unit,
        stated.name,
        stated.quote or "",
        named(unit.overrides, lexicon),
        named(unit.roles, lexicon),
        {key: interval_text(tier, terms.units[key]) for key, tier in tiers_of(unit, terms).items()},
        grouped((dimension, named(keys, lexicon)) for dimension, keys in limits),
        named((key for key in plain if not approvers[key]), lexicon),
        list(filter(None, approvers.values())),
        unit.effect if unit.value is None else amounts_text([unit.value], terms.units.get(about, "")),
    )
