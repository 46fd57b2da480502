"""Versions, in a partial order: where a scheme is unknown there is no answer rather than a guess.

PEP 440 and SemVer libraries do not fit: they refuse 1.1.1k, and read 1.0.2a as older than 1.0.2.
"""

import re
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal, Self

Stage = Literal["pre", "final", "letter", "update", "unknown"]

_SHAPE = re.compile(r"v?(\d{1,18}(?:\.\d{1,18})*)(?!\d)([a-z0-9_.+~* -]*)", re.ASCII)
# What a spreadsheet makes of 2.4.49.
_DATE = re.compile(r"(?=0|\d\d\.0)\d\d\.\d\d\.(?:19|20)?\d\d")
_EARLY = {"alpha": 1, "a": 1, "beta": 2, "b": 2, "milestone": 3, "m": 3, "rc": 4, "cr": 4}
_UPDATES = {"p": "p", "patch": "p", "sp": "sp", "u": "u", "update": "u"}
_FINAL = ("", "final", "ga", "release")
_YEAR = 1000


@dataclass(frozen=True)
class Version:
    numbers: tuple[int, ...]
    stage: Stage
    # Ranks can be compared only within one series: sp2 is neither before nor after p1.
    series: str = ""
    rank: tuple[int, ...] = ()

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = _SHAPE.fullmatch(text.strip().lower())
        if found is None or _DATE.fullmatch(found[0]):
            return None
        numbers, suffix = tuple(map(int, found[1].split("."))), found[2]
        parts = re.findall(r"[a-z]+|\d+|[+~*]", suffix)
        word = parts[0] if parts else ""
        count = tuple(int(part) for part in parts[1:] if part.isdigit() and len(part) < 19)
        is_plain = len(count) == len(parts[1:])
        if word in _FINAL and len(parts) <= 1:
            return cls(numbers, "final")
        if word in _EARLY and is_plain and (count or len(word) > 1):
            return cls(numbers, "pre", rank=(_EARLY[word], *count))
        if word in _UPDATES and is_plain and count:
            return cls(numbers, "update", _UPDATES[word], count)
        if len(numbers) == 1 or re.search(r" |\+$|[-+~]\d+\.\d", suffix):
            return None  # It may be no single release at all, as with 2024-01-05, 2.3+ and 2.3-2.5.
        if re.fullmatch("z?[a-z]", suffix):
            return cls(numbers, "letter", rank=tuple(map(ord, suffix)))
        return cls(numbers, "unknown")

    def starts(self, other: "Version") -> bool:
        """Whether this may name the series that the other belongs to, as 2.4 does for 2.4.49."""
        size = len(self.numbers)
        return self.stage == "final" and other.numbers[:size] == self.numbers and any(other.numbers[size:])


def compare(one: str, other: str) -> int | None:
    """-1, 0 or 1 as the first is older, the same or newer; None if that cannot be told."""
    if _spelling(one) == _spelling(other):
        return 0
    first, second = Version.read(one), Version.read(other)
    if first is None or second is None or (first.numbers[0] >= _YEAR) != (second.numbers[0] >= _YEAR):
        return None
    # An unknown suffix may go on with the number, as in 2.4.x and 2.4_49.
    known = min((len(each.numbers) for each in (first, second) if each.stage == "unknown"), default=None)
    if order := _order(first.numbers[:known], second.numbers[:known]):
        return order
    if known is not None:
        return None
    if (first.stage, first.series) == (second.stage, second.series):
        return _order(first.rank, second.rank)
    heights = [{"pre": -1, "final": 0}.get(each.stage, 1) for each in (first, second)]
    return _order(heights[:1], heights[1:]) or None


def _spelling(text: str) -> list[str]:
    return re.findall(r"\d+|[^\W\d_]+|[^\w\s-]", re.sub(r"\.(?=\D)|(?<=\D)\.", " ", text.lower()))


def _order(one: tuple[int, ...] | list[int], other: tuple[int, ...] | list[int]) -> int:
    return next((1 if a > b else -1 for a, b in zip_longest(one, other, fillvalue=0) if a != b), 0)
