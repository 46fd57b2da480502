"""The versions that a vulnerability affects, as AFFECTS holds them, and whether a pinned version is among them.

`versions` lists alternatives: `2.4.49 | 2.0 update=beta9 | >=2.4.0 <2.12.2 conditional | *`.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Self

from graph_schema.versions import Version, compare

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
class Affected:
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


@dataclass(frozen=True)
class VersionMatch:
    pinned: str
    precision: Precision
    is_conditional: bool


def write_versions(alternatives: Iterable[Affected]) -> str:
    return " | ".join(dict.fromkeys(map(str, alternatives)))


def read_versions(versions: str) -> list[Affected]:
    return [Affected.read(text) for text in versions.split("|")]


def matches(pinned: str, versions: str) -> list[VersionMatch]:
    """The surest match of each pinned version that has one, the surest first. Both arguments list with `|`."""
    alternatives = read_versions(versions)
    best = []
    for version in dict.fromkeys(part.strip() for part in pinned.split("|")):
        found = [
            VersionMatch(version, p, each.is_conditional) for each in alternatives if (p := each.precision(version))
        ]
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
