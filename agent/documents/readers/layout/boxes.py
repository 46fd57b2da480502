"""The things on a page, and their geometry."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from agent.documents.outline import Picture
from agent.documents.readers.conventions import MARKER
from agent.documents.readers.tables import Cell

# In multiples of the type size.
_WORD_GAP, _MARKER_GAP = 1.1, 4


@dataclass(eq=False, slots=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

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


@dataclass
class Page:
    number: int
    width: float
    height: float
    words: list[TextRun] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    # Straight lines, and shaded rectangles.
    rules: list[Box] = field(default_factory=list)
    shades: list[Box] = field(default_factory=list)


B = TypeVar("B", bound=Box)


def around(boxes: Sequence[Box]) -> tuple[float, float, float, float]:
    return (
        min(b.left for b in boxes),
        min(b.top for b in boxes),
        max(b.right for b in boxes),
        max(b.bottom for b in boxes),
    )


def add_strip(box: Box, areas: list[Box]) -> None:
    """To the last area, if it lengthens that."""
    last = areas[-1] if areas else None
    if last and last.touches(box, 0.5) and abs(last.left - box.left) + abs(last.right - box.right) < 1:
        areas[-1] = Box(*around([last, box]))
    else:
        areas.append(box)


def joined(spans: Sequence[TextRun]) -> TextRun:
    longest = max(spans, key=lambda span: len(span.text))
    lettered = [span for span in spans if any(map(str.isalnum, span.text))] or spans
    is_bold, is_code = all(span.is_bold for span in lettered), all(span.is_code for span in lettered)
    text = " ".join(span.text for span in spans)
    return TextRun(*around(spans), text, longest.size, is_bold, is_code, is_boxed=longest.is_boxed)


def in_rows(boxes: Iterable[B]) -> list[list[B]]:
    """Those that stand level with each other, from left to right."""
    rows: list[list[B]] = []
    for box in sorted(boxes, key=lambda each: each.y):
        if rows and box.y - rows[-1][0].y <= min(box.height, rows[-1][0].height) / 2:
            rows[-1].append(box)
        else:
            rows.append([box])
    return [sorted(row, key=lambda each: each.left) for row in rows]


def in_lines(words: Iterable[TextRun]) -> list[TextRun]:
    """A wide gap ends a line, since another column or cell may follow."""
    # The file's own order first: the lines of two columns need not be level.
    runs = [joined(run) for run in _runs(words, _WORD_GAP)]
    return [joined(run) for row in in_rows(runs) for run in _runs(row, _WORD_GAP / 2)]


def _runs(spans: Iterable[TextRun], gap: float) -> list[list[TextRun]]:
    runs: list[list[TextRun]] = []
    for span in spans:
        last = runs[-1][-1] if runs else None
        if last and abs(span.y - last.y) < span.size / 2 and span.left > last.left:
            is_marker = len(runs[-1]) == 1 and MARKER.fullmatch(last.text) and last.text not in "-–—"
            if span.left - last.right <= (_MARKER_GAP if is_marker else gap) * max(span.size, last.size):
                runs[-1].append(span)
                continue
        runs.append([span])
    return runs


def gutters(boxes: Iterable[Box], least: float) -> list[tuple[float, float]]:
    """The empty strips that run down between the boxes."""
    found, end = [], None
    for box in sorted(boxes, key=lambda each: each.left):
        if end is not None and box.left - end >= least:
            found.append((end, box.left))
        end = box.right if end is None else max(end, box.right)
    return found


def distinct(positions: Iterable[float], slack: float) -> list[float]:
    found: list[float] = []
    for position in sorted(positions):
        if not found or position - found[-1] > slack:
            found.append(position)
    return found
