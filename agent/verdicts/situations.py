"""All the cases that a question leaves open, as bits of an integer, so that a rule is evaluated for all at once."""

import math
from collections.abc import Collection, Iterable, Sequence
from functools import reduce
from itertools import combinations, groupby
from operator import and_, or_

from agent.understanding.circumstances import Stated
from agent.understanding.terms import Terms
from agent.verdicts.axes import Axis, axes_of
from agent.verdicts.rules import Rule

MAX_OPEN_CONDITIONS = 20
# With the amounts and scopes. A set of so many cases takes 2 MB.
_MAX_CASES = 1 << 24


class TooManySituations(Exception):
    """To work out, or to put into words."""


class Situations:
    """One bit for each combination of the axes' cells."""

    def __init__(self, units: Sequence[Rule], stated: Stated, terms: Terms) -> None:
        self.terms, self.axes = terms, axes_of(units, stated, terms)
        self.open = [axis for axis in self.axes if len(axis.cells) > 1]
        size = math.prod(len(axis.cells) for axis in self.open)
        if sum(axis.kind == "condition" for axis in self.open) > MAX_OPEN_CONDITIONS or size > _MAX_CASES:
            raise TooManySituations
        self.all = (1 << size) - 1
        self.axis_of = {key: axis for axis in self.axes for key in axis.keys}
        # Of each open axis: how many bits lie between two cells, and the cases of its first cell.
        self._layout: dict[int, tuple[int, int]] = {}
        stride = 1
        for axis in self.open:
            first, length = (1 << stride) - 1, stride * len(axis.cells)
            while length < size:
                first, length = first | first << length, 2 * length
            self._layout[id(axis)] = stride, first & self.all
            stride *= len(axis.cells)
        self._where: dict[str, int] = {}
        self._within: dict[frozenset[str], int] = {}

    def where(self, key: str, holds: bool = True) -> int:
        """Of a condition or a scope."""
        if key not in self._where:
            axis = self.axis_of[key]
            self._where[key] = union(self.cell(axis, i) for i, cell in enumerate(axis.cells) if key in cell)
        return self._where[key] if holds else self.all ^ self._where[key]

    def where_all(self, conditions: Iterable[str]) -> int:
        return reduce(and_, map(self.where, conditions), self.all)

    def where_within(self, scopes: frozenset[str]) -> int:
        """One of each dimension that they name holds."""
        if scopes not in self._within:
            dimensions = self.terms.by_dimension(scopes).values()
            self._within[scopes] = reduce(and_, (union(map(self.where, keys)) for keys in dimensions), self.all)
        return self._within[scopes]

    def cell(self, axis: Axis, index: int) -> int:
        stride, first = self._layout.get(id(axis), (0, self.all))
        return first << (index * stride)

    def with_more_conditions(self, cases: int) -> int:
        """These cases, and each that differs from one of them only in that further plain conditions hold."""
        for stride, first in (self._layout[id(axis)] for axis in self.open if axis.kind == "condition"):
            cases |= (cases & first) << stride
        return cases

    def points_that_matter(self, results: Sequence[int], among: Collection[str]) -> list[str]:
        """The conditions and scopes that can move a case from one of these sets of cases to another."""
        return [key for axis in self.open for key in self._mattering(axis, results, among)]

    def by_weight(self, results: Sequence[int], points: Collection[str]) -> list[str]:
        """What to ask for: amounts, and then the point whose answer leaves the least doubt about the result."""
        sides = [*results, self.all ^ union(results)]

        def doubt(axis: Axis) -> float:
            cells = [self.cell(axis, i) for i in range(len(axis.cells))]
            counts = ((cell.bit_count(), (cell & side).bit_count()) for cell in cells for side in sides)
            return round(sum(-count * math.log2(count / size) for size, count in counts if count), 6)

        axes = [axis for axis in self.open if any(key in points for key in axis.keys)]
        amounts = [axis.name for axis in axes if axis.kind == "quantity"]
        others = sorted((axis for axis in axes if axis.kind != "quantity"), key=doubt)
        return [*amounts, *(key for axis in others for key in axis.keys if key in points)]

    def first(self, cases: int) -> dict[str, bool]:
        """What holds in the first of the cases, of the open conditions and scopes."""
        index, values = (cases & -cases).bit_length() - 1, dict[str, bool]()
        for axis in self.open:
            index, own = divmod(index, len(axis.cells))
            values |= {key: key in axis.cells[own] for key in axis.keys}
        return values

    def _mattering(self, axis: Axis, results: Sequence[int], among: Collection[str]) -> list[str]:
        """Each cell is compared with those most like it, as a site is with the rest of its country."""
        stride, first = self._layout[id(axis)]
        keys = [key for key in axis.keys if key in among]
        cells = {sum(1 << n for n, key in enumerate(keys) if key in cell): i for i, cell in enumerate(axis.cells)}
        kinds: dict[tuple[int, ...], int] = {}
        slices = ((held, tuple(each >> (i * stride) & first for each in results)) for held, i in cells.items())
        seen = {held: kinds.setdefault(own, len(kinds)) for held, own in slices}

        def distance(pair: tuple[int, int]) -> int:
            return (pair[0] ^ pair[1]).bit_count()

        linked, mattering = {held: held for held in cells}, 0
        for _, alike in groupby(sorted(combinations(cells, 2), key=distance), key=distance):
            for one, other in [(a, b) for a, b in alike if linked[a] != linked[b]]:
                mattering |= (one ^ other) * (seen[one] != seen[other])
                if (old := linked[other]) != (new := linked[one]):
                    linked = {held: new if group == old else group for held, group in linked.items()}
        return [key for n, key in enumerate(keys) if mattering >> n & 1]


def union(sets_of_cases: Iterable[int]) -> int:
    return reduce(or_, sets_of_cases, 0)
