"""Amounts that fall between two tiers, or into two."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import combinations, pairwise, product
from typing import Literal, NamedTuple

from agent.checking.findings import CheckFinding, finding, listed
from agent.checking.rule_groups import RuleGroup, rule_groups
from agent.checking.stated_rules import StatedRule, StatedRules
from agent.domain.amounts import Interval
from agent.grouping import grouped
from agent.understanding.circumstances import Stated
from agent.understanding.terms import Terms
from agent.verdicts.axes import WHOLE_UNITS, axes_of, samples
from agent.verdicts.tiers import intersection, interval_text, tiers_of

_WORDING = {
    "gap": ("leave a gap", "Correct the bounds so that they meet, or add the tier that is missing."),
    "overlap": ("overlap", "Correct the bounds. As it is, either tier's conditions are enough for such an amount."),
}


class _Fault(NamedTuple):
    kind: Literal["gap", "overlap"]
    quantity: str
    amounts: Interval
    tiers: tuple[StatedRule, StatedRule]


def find_tier_faults(rules: StatedRules, today: date) -> Iterator[CheckFinding]:
    terms, reported = rules.terms, set[_Fault]()
    for group in rule_groups(rules, today):
        for siblings in dict.fromkeys(_siblings(group, terms)):
            for units, scopes in _by_scope(siblings, terms).items():
                for fault in (each for each in _faults(units, rules) if each not in reported):
                    reported.add(fault)
                    (verb, remedy), unit = _WORDING[fault.kind], terms.units[fault.quantity]
                    where = f", for {listed(map(rules.name, scopes))}" if scopes else ""
                    message = (
                        f'{" and ".join(each.key for each in fault.tiers)} on "{rules.name(group.about)}" {verb} where '
                        f'"{rules.name(fault.quantity)}" is {interval_text(fault.amounts, unit)}'
                    )
                    facts = (each.fact for each in fault.tiers)
                    yield finding(fault.kind, f"{message}{where}{group.since(today)}.", remedy, *facts)


def _siblings(group: RuleGroup, terms: Terms) -> Iterator[tuple[StatedRule, ...]]:
    """Those that are weighed together, where they have tiers: one level's rules, or one target's exceptions."""
    for levels in group.alike:
        units = group.reaching(set[str]().union(*levels))
        rules = ([unit for unit in units if unit.is_rule and unit.roles & level] for level in levels)
        exceptions = grouped((key, unit) for unit in units for key in unit.overrides).values()
        for own in (*rules, *exceptions):
            if sum(not unit.conditions.isdisjoint(terms.bounds) for unit in own) > 1:
                yield tuple(own)


def _by_scope(units: Sequence[StatedRule], terms: Terms) -> dict[tuple[StatedRule, ...], frozenset[str]]:
    """Each set of them that holds in some scopes, with the widest such scopes."""
    axes = axes_of([replace(unit, conditions=frozenset()) for unit in units], Stated(), terms)
    limits = {
        u: [keys for own in (u.scopes, u.document_scopes) for keys in terms.by_dimension(own).values()] for u in units
    }
    found: dict[tuple[StatedRule, ...], frozenset[str]] = {}
    for held in sorted((frozenset[str]().union(*cells) for cells in product(*(axis.cells for axis in axes))), key=len):
        found.setdefault(tuple(u for u in units if all(map(held.intersection, limits[u]))), terms.narrowest(held))
    return found


def _faults(units: Sequence[StatedRule], rules: StatedRules) -> Iterator[_Fault]:
    terms = rules.terms
    tiered = grouped((name, (unit, tier)) for unit in units for name, tier in tiers_of(unit, terms).items())
    for quantity, own in sorted(tiered.items()):
        tiers = dict(own)
        values = list(samples(tiers.values(), terms.units[quantity] in WHOLE_UNITS))
        # Of each tier: the positions of the values in it.
        spans = {unit: span for unit in tiers if (span := [n for n, each in enumerate(values) if each in tiers[unit]])}
        # A rule without conditions takes what the tiers leave, and between two prohibitions lies what is allowed.
        if all(unit.conditions for unit in units):
            ends, starts = ({span[end]: unit for unit, span in spans.items()} for end in (-1, 0))
            for low, high in pairwise(sorted({n for span in spans.values() for n in span})):
                if high > low + 1 and (ends[low].affirms or starts[high].affirms):
                    yield _Fault(
                        "gap", quantity, _between(tiers[ends[low]], tiers[starts[high]]), (ends[low], starts[high])
                    )
        # Where other effects overlap, that is a conflict or does no harm.
        permitting = sorted((unit for unit in spans if unit.effect == "permit"), key=spans.__getitem__)
        for one, other in combinations(permitting, 2):
            # Tiers with one start are meant to overlap: "up to 500 freely, up to 5,000 with an approval".
            if spans[one][0] < spans[other][0] <= spans[one][-1]:
                shared = intersection([tiers[one], tiers[other]])
                if _compete(one, other, shared, terms) and rules.coincide(one, other):
                    yield _Fault("overlap", quantity, shared, (one, other))


def _compete(one: StatedRule, other: StatedRule, shared: Interval, terms: Terms) -> bool:
    """A further condition, such as an emergency, is another way to the permission, unless the tiers merely touch."""
    differing = (one.conditions ^ other.conditions).difference(terms.bounds)
    differ_in_approvals = not terms.has_approvals or all(map(terms.approvals, differing))
    return bool(differing) and (differ_in_approvals or shared.exact is not None)


def _between(below: Interval, above: Interval) -> Interval:
    return Interval(
        more_than=below.at_most, at_least=below.less_than, less_than=above.at_least, at_most=above.more_than
    )
