"""Puts values into groups: by a key, or with their neighbours, as words into lines and cells into areas."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

_K = TypeVar("_K", bound=Hashable)
_V = TypeVar("_V")


def grouped(pairs: Iterable[tuple[_K, _V]]) -> dict[_K, list[_V]]:
    """The values of each key, all in the order given."""
    groups: dict[_K, list[_V]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


def first_of_each(items: Iterable[_V], key: Callable[[_V], _K]) -> list[_V]:
    return [alike[0] for alike in grouped((key(each), each) for each in items).values()]


def runs(items: Iterable[_V], goes_on: Callable[[list[_V], _V], object]) -> list[list[_V]]:
    """`goes_on` says whether an item belongs to the run before it."""
    found: list[list[_V]] = []
    for item in items:
        if not (found and goes_on(found[-1], item)):
            found.append([])
        found[-1].append(item)
    return found


def overlapping(ordered: Iterable[_V], extent: Callable[[_V], tuple[float, float]]) -> list[list[_V]]:
    """Cuts wherever nothing reaches across. `extent` gives an item's start and end along the axis of the order."""
    found: list[list[_V]] = []
    reach = 0.0
    for item in ordered:
        start, end = extent(item)
        if not found or start >= reach:
            found.append([])
        found[-1].append(item)
        reach = max(reach, end)
    return found
