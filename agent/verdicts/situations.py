"""All the cases that a question leaves open, as bits of an integer, so that a rule is evaluated for all at once."""

import math
from collections.abc import Iterable, Sequence

from agent.understanding.circumstances import Stated
from agent.verdicts.rules import Rule

MAX_OPEN_CONDITIONS = 20
# With the insurance types. A set of so many cases takes 2 MB.
_MAX_CASES = 1 << 24


class TooManySituations(Exception):
    """To work out, or to put into words."""


class Situations:
    """One bit for each combination of the open conditions and one insurance type. None is any type not named."""

    def __init__(self, units: Sequence[Rule], stated: Stated) -> None:
        self.stated = stated
        self.conditions = sorted({key for unit in units for key in unit.conditions} - stated.conditions.keys())
        types = sorted({key for unit in units for key in unit.types} - stated.not_insurance)
        self.types: list[str | None] = [stated.insurance] if stated.insurance else [*types, None]
        self._per_type = 1 << len(self.conditions)
        size = self._per_type * len(self.types)
        if len(self.conditions) > MAX_OPEN_CONDITIONS or size > _MAX_CASES:
            raise TooManySituations
        self.all = (1 << size) - 1
        self._true = {key: self._alternating(1 << i, size) for i, key in enumerate(self.conditions)}

    def where(self, condition: str, value: bool = True) -> int:
        if condition in self._true:
            return self._true[condition] if value else self.all ^ self._true[condition]
        return self.all if self.stated.conditions[condition] == value else 0

    def where_type(self, types: Iterable[str | None]) -> int:
        block, wanted = (1 << self._per_type) - 1, set(types)
        return sum(block << (i * self._per_type) for i, each in enumerate(self.types) if each in wanted)

    def either_way(self, cases: int, condition: str) -> int:
        """These cases, whether the open condition holds or not."""
        distance, true = 1 << self.conditions.index(condition), cases & self.where(condition)
        return cases | true >> distance | (cases ^ true) << distance

    def with_more_conditions(self, cases: int) -> int:
        """These cases, and each that differs from one of them only in that further conditions hold."""
        for i, key in enumerate(self.conditions):
            cases |= (cases & self.where(key, False)) << (1 << i)
        return cases

    def conditions_that_matter(self, cases: int) -> list[str]:
        return [key for key in self.conditions if self.either_way(cases, key) != cases]

    def types_that_matter(self, cases: int) -> list[str]:
        """Those under which the result differs from that under a type that no rule names."""
        blocks = [(cases >> (i * self._per_type)) & ((1 << self._per_type) - 1) for i in range(len(self.types))]
        return [key for key, block in zip(self.types, blocks, strict=True) if key and block != blocks[-1]]

    def by_weight(self, cases: int) -> list[str]:
        """The points that matter, first the one whose answer leaves the least doubt about the result."""

        def doubt(parts: Iterable[int]) -> float:
            counts = ((part.bit_count(), (part & side).bit_count()) for part in parts for side in (cases, ~cases))
            return round(sum(-count * math.log2(count / size) for size, count in counts if count), 6)

        doubts = {key: doubt([self.where(key), self.where(key, False)]) for key in self.conditions_that_matter(cases)}
        doubts |= dict.fromkeys(self.types_that_matter(cases), doubt(self.where_type([each]) for each in self.types))
        return sorted(doubts, key=doubts.__getitem__)

    def first(self, cases: int) -> tuple[dict[str, bool], str | None]:
        index = (cases & -cases).bit_length() - 1
        values = {key: bool(index >> i & 1) for i, key in enumerate(self.conditions)}
        return values, self.types[index // self._per_type]

    def _alternating(self, run: int, size: int) -> int:
        pattern, length = ((1 << run) - 1) << run, 2 * run
        while length < size:
            pattern, length = pattern | pattern << length, 2 * length
        return pattern & self.all
