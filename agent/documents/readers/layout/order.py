"""Puts a page's lines, tables and figures in reading order, column by column."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from agent.documents.readers.conventions import split_marker
from agent.documents.readers.layout.aligned_tables import GUTTER, aligned_table
from agent.documents.readers.layout.boxes import Box, Page, TextRun, around, gutters, in_rows, joined
from agent.documents.readers.layout.hyphens import Hyphenation

_MAX_DEPTH = 4
_PROSE_WORDS = 3.5


@dataclass(frozen=True)
class Placed:
    box: Box
    page: int
    # Where its column's text ends on the right.
    margin: float


def reading_order(boxes: Sequence[Box], page: Page, spelling: Hyphenation, depth: int = 0) -> Iterator[Placed]:
    margin = max((box.right for box in boxes if isinstance(box, TextRun)), default=0)
    for region in _regions(_bands(boxes)):
        inside = [box for band in region for box in band]
        strips = gutters(inside, GUTTER) if depth < _MAX_DEPTH else []
        lines = [box for box in inside if isinstance(box, TextRun)]
        is_text = len(lines) == len(inside)
        between_prose = [left for left, _ in strips if _divides_prose(lines, left, strips)]
        if not strips or (is_text and (len(in_rows(lines)) == 1 or all(line.is_code for line in lines))):
            yield from (Placed(box, page.number, margin) for box in _by_rows(inside))
        elif is_text and not between_prose and (table := aligned_table(lines, page, spelling)):
            yield Placed(table, page.number, margin)
        else:
            edges = [-1e9, *(between_prose or [max(strips, key=lambda strip: strip[1] - strip[0])[0]]), 1e9]
            for left, right in pairwise(edges):
                yield from reading_order([box for box in inside if left < box.x <= right], page, spelling, depth + 1)


def _by_rows(boxes: Sequence[Box]) -> list[Box]:
    lines = [joined(row) for row in in_rows(box for box in boxes if isinstance(box, TextRun))]
    return sorted([*lines, *(box for box in boxes if not isinstance(box, TextRun))], key=lambda box: box.top)


def _bands(boxes: Sequence[Box]) -> list[list[Box]]:
    """Cuts wherever the page can be cut straight across."""
    bands: list[list[Box]] = []
    end = 0.0
    for box in sorted(boxes, key=lambda each: each.top):
        overlap = min(box.height / 4, 4)
        if not bands or box.top + overlap >= end:
            bands.append([])
        bands[-1].append(box)
        end = max(end, box.bottom - overlap)
    return bands


def _regions(bands: list[list[Box]]) -> Iterator[list[list[Box]]]:
    """Runs of bands that share a gutter. Any other band stands alone."""
    done = at = 0
    while at < len(bands):
        if not (strips := gutters(bands[at], GUTTER)):
            at += 1
            continue
        first, last = at, at + 1
        while last < len(bands) and (narrowed := _narrowed(strips, bands[last])):
            if _is_break(bands[first:last], bands[last], strips, narrowed):
                break
            strips, last = narrowed, last + 1
        # The right column may begin above the left one.
        while first > done and all(box.left >= strips[0][1] - GUTTER for box in bands[first - 1]):
            if bands[first][0].top - max(box.bottom for box in bands[first - 1]) > 2 * bands[first - 1][0].height:
                break
            first -= 1
        yield from ([band] for band in bands[done:first])
        inside = [box for band in bands[first:last] for box in band if isinstance(box, TextRun)]
        if not any(_divides_prose(inside, left, strips) for left, _ in strips):
            # Short lines under a table are not its rows.
            while last > at + 1 and _is_after_table(bands[last - 2], bands[last - 1], strips):
                last -= 1
        yield bands[first:last]
        done = at = last
    yield from ([band] for band in bands[done:])


def _narrowed(strips: list[tuple[float, float]], band: list[Box]) -> list[tuple[float, float]]:
    for box in band:
        parts = [
            part for left, right in strips for part in ((left, min(right, box.left)), (max(left, box.right), right))
        ]
        strips = [(left, right) for left, right in parts if right - left >= GUTTER]
    return strips


def _is_break(
    region: list[list[Box]], band: list[Box], strips: list[tuple[float, float]], narrowed: list[tuple[float, float]]
) -> bool:
    """A line across several of a table's columns ends it, and so does a heading after a wide gap."""
    lines = [box for box in region[-1] if isinstance(box, TextRun)]
    first = band[0]
    if not (lines and isinstance(first, TextRun)) or len(band) > 1:
        return False
    gap = first.top - max(box.bottom for box in region[-1])
    is_heading = first.size > 1.1 * lines[0].size or first.is_bold
    if len(narrowed) >= len(strips) and not (gap > first.size and (is_heading or gap > 2 * first.size)):
        return False
    inside = [box for each in region for box in each if isinstance(box, TextRun)]
    is_in_columns = first.left > narrowed[0][0] or any(_divides_prose(inside, left, narrowed) for left, _ in narrowed)
    return not is_in_columns or (gap > 2 * first.size and first.left < narrowed[0][0] and len(region[-1]) > 1)


def _is_after_table(above: list[Box], band: list[Box], strips: list[tuple[float, float]]) -> bool:
    first = band[0]
    if not isinstance(first, TextRun) or any(box.left > strips[0][0] for box in band):
        return False
    return not (first.text[0].islower() and first.top - above[0].bottom < first.size / 2)


def _divides_prose(lines: Sequence[TextRun], edge: float, strips: Sequence[tuple[float, float]]) -> bool:
    """Whether prose or a list stands on each side of this gutter, or on one side and not level with the other."""
    edges = [-1e9, *(left for left, _ in strips), 1e9]
    at = edges.index(edge)
    left, right = ([line for line in lines if edges[n] < line.x <= edges[n + 1]] for n in (at - 1, at))
    if _is_prose(left) and _is_prose(right):
        return True
    return (_is_prose(left) or _is_prose(right)) and _level_share(left, right) < 0.6


def _is_prose(lines: Sequence[TextRun]) -> bool:
    if len(lines) < 3:
        return False
    if sum(bool(split_marker(line.text)[0]) for line in lines) > len(lines) / 2:
        return True
    frame = Box(*around(lines))
    full = [line for line in lines if line.right > frame.left + 0.75 * frame.width]
    # In cells, each line begins anew. In prose, many go on with a sentence.
    going_on = sum(line.text[0].islower() or line.text[-1] in ",-" or ". " in line.text for line in lines)
    words = sum(len(line.text.split()) for line in full)
    return len(full) >= len(lines) / 2 and words >= _PROSE_WORDS * len(full) and going_on >= len(lines) / 4


def _level_share(left: Sequence[TextRun], right: Sequence[TextRun]) -> float:
    """In a table, the cells of a row begin level. Gives the share that does so, of the side that is not prose."""
    prose, other = (left, right) if _is_prose(left) else (right, left)
    levels = {round(line.bottom) + slack for line in _beginnings(prose) for slack in (-2, -1, 0, 1, 2)}
    begun = [line for line in other if not line.text[0].islower()]
    return sum(round(line.bottom) in levels for line in begun) / len(begun) if begun else 0


def _beginnings(lines: Sequence[TextRun]) -> list[TextRun]:
    ordered = sorted(lines, key=lambda line: line.top)
    return ordered[:1] + [
        line
        for above, line in pairwise(ordered)
        if line.top - above.bottom > line.size / 2
        or ((above.text[-1] in ".:!?" or above.right < line.right - 5 * line.size) and not line.text[0].islower())
    ]
