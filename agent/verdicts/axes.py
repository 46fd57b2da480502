"""The ways in which a case can be open: a condition, the amount of a quantity, and the scope in a dimension."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from agent.domain.amounts import Interval
from agent.grouping import grouped
from agent.understanding.circumstances import Stated
from agent.understanding.terms import Terms
from agent.verdicts.rules import Rule

# Rules count these in whole numbers, so "up to 9 years" and "from 10 years" leave no gap.
WHOLE_UNITS = ("years", "months", "weeks", "days", "count")


@dataclass(frozen=True)
class Axis:
    kind: Literal["condition", "quantity", "dimension"]
    name: str
    # The conditions or scopes that the rules name on it.
    keys: Sequence[str]
    # Each way that the case can still be, by those keys that hold in it. A quantity's are in ascending order.
    cells: Sequence[frozenset[str]]
    # Whether the place of one of its possible scopes is in doubt.
    is_doubtful: bool = False


def axes_of(units: Sequence[Rule], stated: Stated, terms: Terms) -> list[Axis]:
    conditions = sorted({key for unit in units for key in unit.conditions})
    measured = grouped((terms.bounds[key].quantity, key) for key in conditions if key in terms.bounds)
    scopes = terms.by_dimension({key for unit in units for key in unit.scopes | unit.document_scopes})
    return [
        *(_condition(key, stated) for key in conditions if key not in terms.bounds),
        *(_quantity(name, keys, stated, terms) for name, keys in sorted(measured.items())),
        *(_dimension(name, keys, stated, terms) for name, keys in sorted(scopes.items())),
    ]


def samples(intervals: Iterable[Interval], is_whole: bool) -> Iterator[float]:
    """In ascending order: each end of an interval, and one value in each stretch beside these. None below zero."""
    ends = sorted({end for each in intervals for end in each.ends})
    if not ends or ends[0] > 0:
        ends.insert(0, 0.0)
    elif ends[0] < 0:
        yield ends[0] - 1
    for low, high in pairwise([*ends, ends[-1] + 2]):
        yield low
        if (between := math.floor(low) + 1 if is_whole else (low + high) / 2) < high:
            yield between


def _condition(key: str, stated: Stated) -> Axis:
    values = [stated.conditions[key]] if key in stated.conditions else [False, True]
    return Axis("condition", key, [key], [frozenset([key] * holds) for holds in values])


def _quantity(name: str, keys: Sequence[str], stated: Stated, terms: Terms) -> Axis:
    said = {key: holds for key, holds in stated.conditions.items() if key in terms.bounds}
    said = {key: holds for key, holds in said.items() if terms.bounds[key].quantity == name}
    bounds, amount = {key: terms.bounds[key].interval for key in (*keys, *said)}, stated.amounts.get(name, Interval())

    def values(is_whole: bool) -> list[float]:
        return [value for value in samples([*bounds.values(), amount], is_whole) if value in amount]

    possible = values(terms.units.get(name) in WHOLE_UNITS) or values(False)
    # Statements that no amount meets settle nothing.
    fitting = [each for each in possible if all((each in bounds[key]) == holds for key, holds in said.items())]
    cells = (frozenset(key for key in keys if each in bounds[key]) for each in fitting or possible)
    return Axis("quantity", name, keys, list(dict.fromkeys(cells)))


def _dimension(name: str, keys: Sequence[str], stated: Stated, terms: Terms) -> Axis:
    """A case may also be in a scope that the graph lacks, or in a wider scope and none of its known parts."""
    said = {key: holds for key, holds in stated.scopes.items() if terms.dimension(key) == name}
    inside = terms.narrowest(key for key, holds in said.items() if holds)
    known = terms.within(inside) if inside else {*keys, *(key for key, own in terms.dimensions.items() if own == name)}
    possible = known - terms.within(key for key, holds in said.items() if not holds)
    possible = known if inside and not possible else possible
    cells = [terms.containing(key).intersection(keys) for key in possible] + [frozenset()] * (not inside)
    is_doubtful = any(terms.in_doubt & terms.containing(key) for key in possible)
    return Axis("dimension", name, keys, sorted(set(cells), key=sorted), is_doubtful)
