"""Adds what the asker's profile knows to what their question states."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from agent.domain.amounts import Interval
from agent.domain.people import Person
from agent.understanding.case import Permission
from agent.understanding.terms import Terms


def with_profile(permission: Permission, person: Person, terms: Terms, today: date) -> Permission:
    """A question about others gets no profile: the asker's is not theirs, and theirs is private."""
    if permission.is_about_others or permission.asks_who:
        return permission
    stated, values = permission.stated, dict(person.profile)
    said = stated.inside
    denied = terms.within(stated.scopes.keys() - said)
    left_open = {terms.dimensions[key] for key in stated.unsettled if key in terms.dimensions}
    # What is added to a "how much?" may be a site that the graph lacks. Each value then comes with its case.
    is_elsewhere = permission.kind == "how_much" and bool(permission.unweighed)
    own = (key for key in person.scopes if not (key in denied or terms.dimension(key) in left_open or is_elsewhere))
    scopes = terms.scopes_of(own, said).difference(said)
    # A bound that the asker has settled speaks of another amount than the profile's.
    bounded = (terms.bounds[key].quantity for key in stated.conditions if key in terms.bounds)
    spoken_of = {*stated.amounts, *stated.unsettled, *bounded}
    amounts = {
        key: Interval.exactly(value)
        for key, column in terms.columns.items()
        if key not in spoken_of and column in values
        if (value := _value(values[column], terms.units[key], permission.day or today)) is not None
    }
    known = replace(stated, scopes=dict.fromkeys(sorted(scopes), True) | {**stated.scopes})
    known = replace(known, amounts=amounts | {**stated.amounts})
    return replace(permission, stated=known, from_profile=frozenset([*scopes, *amounts]))


def crosses_a_bound(
    permission: Permission, person: Person, terms: Terms, conditions: Iterable[str], days: Iterable[date]
) -> bool:
    """Whether what the profile counts from a date meets other conditions on one of the days than on another."""
    bounds = [terms.bounds[key] for key in conditions if key in terms.bounds]
    amounts = (with_profile(replace(permission, day=day), person, terms, day).stated.amounts for day in days)
    values = ({key: each.exact for key, each in own.items()} for own in amounts)
    met = {
        tuple((value := own.get(key)) is not None and value in interval for key, interval in bounds) for own in values
    }
    return len(met) > 1


def _value(written: str, unit: str, day: date) -> float | None:
    """The number, or the whole units from the date to the day."""
    if written[1:].count("-") != 2:
        return float(written)
    start = date.fromisoformat(written)
    days, months = (day - start).days, 12 * (day.year - start.year) + day.month - start.month - (day.day < start.day)
    counts = {"years": months // 12, "months": months, "weeks": days // 7, "days": days}
    return counts.get(unit) if days >= 0 else None
