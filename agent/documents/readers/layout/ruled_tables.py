"""Tables that lines divide into cells, and frames around text."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise, product

from agent.documents.readers.layout.boxes import (
    Box,
    Page,
    PageTable,
    TextRun,
    around,
    distinct,
    gutters,
    in_rows,
    joined,
)
from agent.documents.readers.layout.hyphens import Hyphenation
from agent.documents.readers.tables import Cell, is_number

_SLACK = 3
# More than these are a drawing.
_MAX_RULES = 600


def straightened(rules: Sequence[Box]) -> list[Box]:
    """A table's line is often drawn cell by cell."""
    across = _merged([rule for rule in rules if rule.width >= rule.height])
    down = _merged([_flipped(rule) for rule in rules if rule.width < rule.height])
    found = [*across, *map(_flipped, down)]
    return found if len(found) <= _MAX_RULES else []


def _flipped(box: Box) -> Box:
    return Box(box.top, box.left, box.bottom, box.right)


def _merged(rules: list[Box]) -> list[Box]:
    levels = distinct((rule.y for rule in rules), _SLACK / 2)
    found: list[Box] = []
    for y, left, right in sorted((levels[bisect_right(levels, r.y) - 1], r.left, r.right) for r in rules):
        if found and found[-1].top == y and left <= found[-1].right + _SLACK:
            found[-1].right = max(found[-1].right, right)
        else:
            found.append(Box(left, y, right, y))
    return [rule for rule in found if rule.width > 2 * _SLACK]


def lattices(rules: Sequence[Box]) -> list[list[Box]]:
    """The groups of lines that meet."""
    groups: list[list[Box]] = []
    for rule in rules:
        meeting = [group for group in groups if any(rule.touches(other, _SLACK) for other in group)]
        groups = [*(group for group in groups if group not in meeting), [rule, *(r for g in meeting for r in g)]]
    return groups


def ruled_table(
    lattice: Sequence[Box], words: Sequence[TextRun], page: Page, spelling: Hyphenation
) -> PageTable | None:
    """`words` are those within the lattice. Its outer lines may be missing."""
    frame = Box(*around(lattice))
    if len(distinct([frame.left, frame.right, *(rule.x for rule in lattice if rule.height)], 2 * _SLACK)) < 3:
        return None
    if _frames_the_page(lattice, page):
        return None
    # Also the lines inside that meet no other.
    rules = [rule for rule in page.rules if frame.holds(rule) and (rule in lattice or _is_wall(rule, lattice))]
    across, down = [rule for rule in rules if not rule.height], [rule for rule in rules if rule.height]
    xs = distinct([frame.left, frame.right, *(rule.x for rule in down)], 2 * _SLACK)
    # A shaded cell may have no line of its own.
    shaded = (
        s
        for s in page.shades
        if frame.holds(s) and all(min(abs(x - side) for x in xs) < _SLACK for side in (s.left, s.right))
    )
    across += (Box(shade.left, y, shade.right, y) for shade in shaded for y in (shade.top, shade.bottom))
    ys = distinct([frame.top, frame.bottom, *(rule.y for rule in across)], 2 * _SLACK)
    if len(ys) < 2 or len(xs) * len(ys) > 20 * _MAX_RULES:
        return None
    owners = _owners(xs, ys, [*across, *down], words)
    held: dict[tuple[int, int, int, int], list[TextRun]] = defaultdict(list)
    for word in words:
        row, column = (min(max(bisect_right(at, v) - 1, 0), len(at) - 2) for at, v in ((ys, word.y), (xs, word.x)))
        held[owners[row, column]].append(word)
    if len({place[1] for place in held}) < 2:
        return None
    lines = {}
    for (row, column, rows, columns), inside in sorted(held.items()):
        own = cell_lines(inside)
        stands_out = all(line.is_bold for line in own) or any(shade.holds(own[0]) for shade in page.shades)
        lines[Cell(cell_text(own, spelling), row, column, rows, columns, stands_out=stands_out, page=page.number)] = own
    empty = (Cell("", *place, page=page.number) for place in set(owners.values()) - held.keys())
    cells = _with_stacked_rows(lines | {cell: [] for cell in empty}, spelling)
    return PageTable(frame.left, frame.top, frame.right, frame.bottom, cells, xs[:-1])


def _frames_the_page(lattice: Sequence[Box], page: Page) -> bool:
    """A form's frame may hold the page's text, under a heading of several fields."""
    frame = Box(*around(lattice))
    levels = distinct([frame.top, frame.bottom, *(rule.y for rule in lattice if not rule.height)], _SLACK)
    top, bottom = max(pairwise(levels), key=lambda pair: pair[1] - pair[0], default=(0, 0))
    walls = (rule for rule in lattice if frame.left + _SLACK < rule.x < frame.right - _SLACK)
    return bottom - top > page.height / 3 and not any(rule.top < (top + bottom) / 2 < rule.bottom for rule in walls)


def _is_wall(rule: Box, lattice: Sequence[Box]) -> bool:
    """Whether it ends at the table's columns, as an underline does not."""
    columns = [each.x for each in lattice if each.height]
    return all(any(abs(end - x) < _SLACK for x in columns) for end in (rule.left, rule.right))


def _owners(
    xs: list[float], ys: list[float], lattice: Sequence[Box], words: Sequence[TextRun]
) -> dict[tuple[int, int], tuple[int, int, int, int]]:
    """For each field of the grid, its cell: row, column, and how many of each it spans."""
    across = [[rule for rule in lattice if not rule.height and 0 <= rule.y - y <= 2 * _SLACK] for y in ys]
    down = [[rule for rule in lattice if rule.height and 0 <= rule.x - x <= 2 * _SLACK] for x in xs]
    owners: dict[tuple[int, int], tuple[int, int, int, int]] = {}
    for row, (top, end) in enumerate(pairwise(ys)):
        walls = {at for at in range(1, len(xs) - 1) if any(r.top < (top + end) / 2 < r.bottom for r in down[at])}
        walls = walls or _unruled_walls(xs, [word for word in words if top < word.y < end])
        for column in (at for at in range(len(xs) - 1) if (row, at) not in owners):
            right, bottom, x = column + 1, row + 1, (xs[column] + xs[column + 1]) / 2
            while right < len(xs) - 1 and (row, right) not in owners and right not in walls:
                right += 1
            while bottom < len(ys) - 1 and not any(rule.left < x < rule.right for rule in across[bottom]):
                bottom += 1
            fields = product(range(row, bottom), range(column, right))
            owners |= dict.fromkeys(fields, (row, column, bottom - row, right - column))
    return owners


def _unruled_walls(xs: list[float], words: list[TextRun]) -> set[int]:
    """A row without lines is one cell, unless its words stand apart in the columns."""
    strips = gutters(words, 3 * _SLACK)
    if not any(left - 1 < x < right + 1 for left, right in strips for x in xs):
        return set()
    return {at for at, x in enumerate(xs) if not any(word.left < x < word.right for word in words)}


def cell_lines(words: Sequence[TextRun]) -> list[TextRun]:
    if any(word.turns for word in words):
        return [joined(words)]
    return [joined(row) for row in in_rows(words)]


def cell_text(lines: Sequence[TextRun], spelling: Hyphenation) -> str:
    return reduce(spelling.join, (line.text for line in lines), "")


def _with_stacked_rows(lines: dict[Cell, list[TextRun]], spelling: Hyphenation) -> list[Cell]:
    """Rows with no line between them show as numbers that stand one above the other in a cell."""
    by_row: dict[int, list[Cell]] = defaultdict(list)
    for cell in sorted(lines, key=lambda each: (each.row, each.column)):
        by_row[cell.row].append(cell)
    stacks = {row: _stack([lines[cell] for cell in cells]) for row, cells in by_row.items()}

    def start(row: int) -> int:
        return row + sum(len(stack) - 1 for above, stack in stacks.items() if above < row and stack)

    starts = {row: start(row) for row in range(max(cell.row + cell.rows for cell in lines) + 1)}
    cells: list[Cell] = []
    for row, own in by_row.items():
        for cell in own:
            placed = replace(cell, row=starts[row], rows=starts[row + cell.rows] - starts[row])
            cells += _unstacked(placed, lines[cell], stacks[row] if cell.rows == 1 else [], spelling)
    return cells


def _stack(cells: list[list[TextRun]]) -> list[TextRun]:
    """The lines that each begin a row. A wrapped cell has no like count in the first column or in two others."""
    for lines in sorted(cells, key=len, reverse=True):
        if len(lines) > 1 and all(is_number(line.text) and line.text[-1] not in "-–/,;" for line in lines):
            level = [other for other in cells if all(any(abs(a.y - b.y) < _SLACK for b in other) for a in lines)]
            if len(level) > 2 or (len(level) == 2 and (len(lines) > 2 or len(cells[0]) == len(lines))):
                return lines
    return []


def _unstacked(cell: Cell, lines: list[TextRun], stack: list[TextRun], spelling: Hyphenation) -> Iterator[Cell]:
    is_level = any(abs(line.y - each.y) < _SLACK for line in lines for each in stack)
    if not is_level:
        yield cell
        return
    tops = [each.top for each in stack[1:]]
    for at in range(len(stack)):
        own = [line for line in lines if bisect_right(tops, line.y) == at]
        yield replace(cell, text=cell_text(own, spelling), row=cell.row + at, rows=1)
