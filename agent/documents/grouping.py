"""Cuts a sequence into groups of neighbours: words into lines, boxes into bands, cells into areas."""

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def runs(items: Iterable[T], goes_on: Callable[[list[T], T], object]) -> list[list[T]]:
    """`goes_on` says whether an item belongs to the run before it."""
    found: list[list[T]] = []
    for item in items:
        if not (found and goes_on(found[-1], item)):
            found.append([])
        found[-1].append(item)
    return found


def overlapping(ordered: Iterable[T], extent: Callable[[T], tuple[float, float]]) -> list[list[T]]:
    """Cuts wherever nothing reaches across. `extent` gives an item's start and end along the axis of the order."""
    found: list[list[T]] = []
    reach = 0.0
    for item in ordered:
        start, end = extent(item)
        if not found or start >= reach:
            found.append([])
        found[-1].append(item)
        reach = max(reach, end)
    return found
