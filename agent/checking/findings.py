"""What the checks report."""

from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel, computed_field

from graph_schema.facts import Entity, Fact

Kind = Literal[
    "conflict",
    "cycle",
    "gap",
    "overlap",
    "versions",
    "restricted_exception",
    "unlinked_exception",
    "orphan",
    "duplicate",
]

# In the order of the report.
NOUNS: dict[Kind, tuple[str, str]] = {
    "conflict": ("conflict", "conflicts"),
    "cycle": ("cycle", "cycles"),
    "gap": ("gap between tiers", "gaps between tiers"),
    "overlap": ("overlap of tiers", "overlaps of tiers"),
    "versions": ("pair of versions", "pairs of versions"),
    "restricted_exception": ("restricted exception", "restricted exceptions"),
    "unlinked_exception": ("unlinked exception", "unlinked exceptions"),
    "orphan": ("orphan", "orphans"),
    "duplicate": ("duplicate", "duplicates"),
}
NOTHING_FOUND = "nothing found"
_NAMED = 5


class FindingLocation(BaseModel, frozen=True):
    """A fact, or without a key a passage."""

    key: str | None = None
    type: str | None = None
    name: str | None = None
    # None for shared vocabulary.
    document: str | None = None
    section: str | None = None
    quote: str | None = None


class CheckFinding(BaseModel, frozen=True):
    kind: Kind
    message: str
    remedy: str
    places: tuple[FindingLocation, ...]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def level(self) -> Literal["error", "warning"]:
        """An error is surely a mistake. A warning can be what its author meant."""
        return "error" if self.kind in ("conflict", "cycle") else "warning"


class Checkup(BaseModel, frozen=True):
    generation: int
    # Of every kind. `findings` may hold only the first of a kind.
    counts: dict[Kind, int]
    findings: tuple[CheckFinding, ...]

    @property
    def has_errors(self) -> bool:
        return any(each.level == "error" for each in self.findings)

    @property
    def summary(self) -> str:
        found = [f"{count} {NOUNS[kind][count != 1]}" for kind, count in self.counts.items() if count]
        return ", ".join(found) or NOTHING_FOUND


def finding(kind: Kind, message: str, remedy: str, *places: Fact | FindingLocation) -> CheckFinding:
    return CheckFinding(kind=kind, message=message, remedy=remedy, places=tuple(map(_location, places)))


def _location(place: Fact | FindingLocation) -> FindingLocation:
    if isinstance(place, FindingLocation):
        return place
    name = place.name if isinstance(place, Entity) else None
    return FindingLocation(key=place.title, type=place.type, name=name, document=place.source, quote=place.quote)


def listed(names: Iterable[str]) -> str:
    """The first few, for a sentence."""
    every = sorted(set(names))
    shown = [*every[:_NAMED], f"{len(every) - _NAMED} more"] if len(every) > _NAMED + 1 else every
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))
