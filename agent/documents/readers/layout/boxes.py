"""The things on a page, and their geometry."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple, TypeVar

from agent.documents.outline import Picture
from agent.documents.readers.tables import Cell
from agent.grouping import runs


@dataclass(eq=False, slots=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def edges(self) -> tuple[float, float, float, float]:
        return self.left, self.top, self.right, self.bottom

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def holds(self, other: "Box") -> bool:
        return self.left <= other.x <= self.right and self.top <= other.y <= self.bottom

    def clipped(self, by: "Box") -> "Box":
        left, top, right, bottom = by.edges
        return Box(max(self.left, left), max(self.top, top), min(self.right, right), min(self.bottom, bottom))

    def touches(self, other: "Box", slack: float) -> bool:
        apart = (self.left - other.right, other.left - self.right, self.top - other.bottom, other.top - self.bottom)
        return max(apart) <= slack


@dataclass(eq=False, slots=True)
class TextRun(Box):
    """A word, or words in a line."""

    text: str
    size: float
    is_bold: bool = False
    is_code: bool = False
    # Quarter turns, clockwise.
    turns: int = 0
    is_boxed: bool = False
    font: str = ""


@dataclass(eq=False, slots=True)
class Figure(Box):
    picture: Picture


@dataclass(eq=False, slots=True)
class PageTable(Box):
    cells: list[Cell]
    # Where its columns begin.
    columns: list[float]


@dataclass(eq=False)
class Page:
    number: int
    width: float
    height: float
    words: list[TextRun] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    # Straight lines, and shaded rectangles.
    rules: list[Box] = field(default_factory=list)
    shades: list[Box] = field(default_factory=list)


class Placed(NamedTuple):
    box: Box
    page: int
    # Where its column's text ends on the right.
    margin: float


class Strip(NamedTuple):
    left: float
    right: float


B = TypeVar("B", bound=Box)


def around(boxes: Sequence[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*(box.edges for box in boxes), strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def add_strip(box: Box, areas: list[Box]) -> None:
    """To the last area, if it lengthens that."""
    last = areas[-1] if areas else None
    lengthens = last and last.touches(box, 0.5) and abs(last.left - box.left) + abs(last.right - box.right) < 1
    areas.append(around([areas.pop(), box]) if lengthens else box)


def in_rows(boxes: Iterable[B]) -> list[list[B]]:
    """Those that stand level with each other, from left to right."""
    ordered = sorted(boxes, key=lambda box: box.y)
    rows = runs(ordered, lambda row, box: box.y - row[0].y <= min(box.height, row[0].height) / 2)
    return [sorted(row, key=lambda box: box.left) for row in rows]


def gutters(boxes: Iterable[Box], least: float) -> list[Strip]:
    """The empty strips that run down between the boxes."""
    ordered = sorted(boxes, key=lambda box: box.left)
    reached = accumulate((box.right for box in ordered), max)
    return [Strip(end, box.left) for end, box in zip(reached, ordered[1:], strict=False) if box.left - end >= least]
