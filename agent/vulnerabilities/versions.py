"""Whether a pinned version is among those that a vulnerability affects.

Versions are in a partial order: where a scheme is unknown there is no answer rather than a guess.
PEP 440 and SemVer libraries do not fit: they refuse 1.1.1k, and read 1.0.2a as older than 1.0.2.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from typing import Literal, NamedTuple, Self

Stage = Literal["pre", "final", "letter", "update", "unknown"]

_SHAPE = re.compile(r"v?(\d{1,18}(?:\.\d{1,18})*)(?!\d)([a-z0-9_.+~* -]*)", re.ASCII)
# What a spreadsheet makes of 2.4.49.
_DATE = re.compile(r"(?=0|\d\d\.0)\d\d\.\d\d\.(?:19|20)?\d\d")
_EARLY = {"alpha": 1, "a": 1, "beta": 2, "b": 2, "milestone": 3, "m": 3, "rc": 4, "cr": 4}
_UPDATES = {"p": "p", "patch": "p", "sp": "sp", "u": "u", "update": "u"}
_FINAL = ("", "final", "ga", "release")
_YEAR = 1000

Precision = Literal["version-exact", "version-range", "product-level"]
EXACT: Precision = "version-exact"
RANGE: Precision = "version-range"
PRODUCT_LEVEL: Precision = "product-level"

# As in a CPE name.
ANY, NOT_APPLICABLE = "*", "-"

_CONDITIONAL, _UPDATE = "conditional", "update="
_BOUND = re.compile(r"([<>]=?)(.+)")
_WITHIN = {">=": (0, 1), ">": (1,), "<=": (-1, 0), "<": (-1,)}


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


def _order(one: Sequence[int], other: Sequence[int]) -> int:
    return next((1 if a > b else -1 for a, b in zip_longest(one, other, fillvalue=0) if a != b), 0)


@dataclass(frozen=True)
class Affected:
    """One of the alternatives in AFFECTS' `versions`: `2.4.49 | 2.0 update=beta9 | >=2.4.0 <2.12.2 conditional | *`."""

    version: str = ANY
    update: str = ANY
    # Each is an operator and a version.
    bounds: tuple[tuple[str, str], ...] = ()
    # It holds only on some platform, in some edition or beside another product, which no inventory row says.
    is_conditional: bool = False

    @classmethod
    def read(cls, text: str) -> Self:
        terms = text.split()
        bounds = tuple((found[1], found[2]) for found in map(_BOUND.fullmatch, terms) if found)
        update = next((term.removeprefix(_UPDATE) for term in terms if term.startswith(_UPDATE)), ANY)
        rest = [term for term in terms if not (_BOUND.fullmatch(term) or term.startswith(_UPDATE))]
        version = " ".join(term for term in rest if term != _CONDITIONAL)
        return cls(version or ANY, update, bounds, _CONDITIONAL in rest)

    def __str__(self) -> str:
        terms = [] if self.bounds and self.version == ANY else [self.version]
        terms += [operator + version for operator, version in self.bounds]
        terms += [_UPDATE + self.update] * (self.update != ANY) + [_CONDITIONAL] * self.is_conditional
        return " ".join(re.sub(r"[\s|]", "_", term) for term in terms)

    def precision(self, pinned: str) -> Precision | None:
        """None only if the pinned version is surely not among these."""
        if not any(map(str.isalnum, pinned)):
            return PRODUCT_LEVEL
        if self.bounds:
            tests = [_is_within(pinned, operator, bound) for operator, bound in self.bounds]
            return None if False in tests else PRODUCT_LEVEL if None in tests else RANGE
        if self.version in (ANY, NOT_APPLICABLE):
            return PRODUCT_LEVEL
        is_same = self._is_same(pinned)
        return PRODUCT_LEVEL if is_same is None else EXACT if is_same else None

    def _is_same(self, pinned: str) -> bool | None:
        named = self.version if self.update in (ANY, NOT_APPLICABLE) else f"{self.version}-{self.update}"
        order, own, theirs = compare(pinned, named), Version.read(pinned), Version.read(named)
        if not order or own is None or theirs is None:
            return True if order == 0 else None
        if own.starts(theirs) or theirs.starts(own):
            return None
        if self.update == ANY and own.stage in ("pre", "update") and _is_of_release(own, named):
            return True
        # An inventory often leaves the service pack out.
        return None if theirs.stage == "update" and _is_of_release(theirs, pinned) else False


class VersionMatch(NamedTuple):
    pinned: str
    precision: Precision
    is_conditional: bool


def write_versions(alternatives: Iterable[Affected]) -> str:
    return " | ".join(dict.fromkeys(map(str, alternatives)))


def read_versions(versions: str) -> list[Affected]:
    return [Affected.read(text) for text in versions.split("|")]


@lru_cache(maxsize=4096)
def matches(pinned: str, versions: str) -> Sequence[VersionMatch]:
    """The surest match of each pinned version that has one, the surest first. Both arguments list with `|`."""
    alternatives = read_versions(versions)
    best = []
    for version in dict.fromkeys(part.strip() for part in pinned.split("|")):
        found = (VersionMatch(version, p, a.is_conditional) for a in alternatives if (p := a.precision(version)))
        best += sorted(found, key=_doubt)[:1]
    return sorted(best, key=_doubt)


def _doubt(match: VersionMatch) -> tuple[bool, bool, bool]:
    return match.precision == PRODUCT_LEVEL, match.is_conditional, match.precision != EXACT


def _is_within(pinned: str, operator: str, bound: str) -> bool | None:
    order = compare(pinned, bound)
    if order is None:
        return None
    if order in _WITHIN[operator]:
        return True
    own, limit = Version.read(pinned), Version.read(bound)
    if own is None or limit is None:
        return False
    if operator == "<=" and own.stage == "update" and _is_of_release(own, bound):
        return True  # To NVD, 8.2p1 is version 8.2.
    may_be_series = limit.starts(own) if operator == "<=" else operator != "<" and own.starts(limit)
    return None if may_be_series else False


def _is_of_release(version: Version, release: str) -> bool:
    return compare(".".join(map(str, version.numbers)), release) == 0
