"""Tables that lines divide into cells, and frames around text."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise, product

from agent.documents.grouping import runs
from agent.documents.readers.layout.boxes import Box, Page, PageTable, TextRun, around, gutters
from agent.documents.readers.layout.lines import Hyphenation, cell_lines
from agent.documents.readers.tables import Cell, is_number

_SLACK = 3
# More than these are a drawing.
_MAX_RULES = 600


def straightened(rules: Sequence[Box]) -> list[Box]:
    """A table's line is often drawn cell by cell."""
    across = _merged([rule for rule in rules if rule.width >= rule.height])
    down = _merged([_flipped(rule) for rule in rules if rule.width < rule.height])
    return [*across, *map(_flipped, down)] if len(across) + len(down) <= _MAX_RULES else []


def _flipped(box: Box) -> Box:
    return Box(box.top, box.left, box.bottom, box.right)


def _merged(rules: list[Box]) -> list[Box]:
    levels = _distinct((rule.y for rule in rules), _SLACK / 2)
    found: list[Box] = []
    for y, left, right in sorted((levels[bisect_right(levels, r.y) - 1], r.left, r.right) for r in rules):
        if found and found[-1].top == y and left <= found[-1].right + _SLACK:
            found[-1].right = max(found[-1].right, right)
        else:
            found.append(Box(left, y, right, y))
    return [rule for rule in found if rule.width > 2 * _SLACK]


def _distinct(positions: Iterable[float], slack: float = 2 * _SLACK) -> list[float]:
    return [run[0] for run in runs(sorted(positions), lambda run, position: position - run[0] <= slack)]


def lattices(rules: Sequence[Box]) -> list[list[Box]]:
    """The groups of three or more lines that meet, the largest first."""
    groups: list[list[Box]] = []
    for rule in rules:
        meeting = [group for group in groups if any(rule.touches(other, _SLACK) for other in group)]
        groups = [*(group for group in groups if group not in meeting), [rule, *(r for g in meeting for r in g)]]
    return sorted((group for group in groups if len(group) > 2), key=lambda group: -around(group).area)


def ruled_table(lattice: list[Box], words: list[TextRun], page: Page, spelling: Hyphenation) -> PageTable | None:
    """`words` are those within the lattice. Its outer lines may be missing."""
    frame, columns = around(lattice), [rule.x for rule in lattice if rule.height]
    if len(_distinct([frame.left, frame.right, *columns])) < 3 or _frames_the_page(lattice, frame, page):
        return None
    # Also the lines inside that meet no other, if they end at the table's columns as an underline does not.
    rules = [rule for rule in page.rules if frame.holds(rule) and (rule in lattice or _ends_at(rule, columns))]
    across, down = [rule for rule in rules if not rule.height], [rule for rule in rules if rule.height]
    xs = _distinct([frame.left, frame.right, *(rule.x for rule in down)])
    # A shaded cell may have no line of its own.
    shaded = (shade for shade in page.shades if frame.holds(shade) and _ends_at(shade, xs))
    across += (Box(shade.left, y, shade.right, y) for shade in shaded for y in (shade.top, shade.bottom))
    ys = _distinct([frame.top, frame.bottom, *(rule.y for rule in across)])
    if len(ys) < 2 or len(xs) * len(ys) > 20 * _MAX_RULES:
        return None
    grid = _grid(xs, ys, [*across, *down], words)
    held = {cell: list[TextRun]() for cell in sorted(grid.values(), key=lambda cell: (cell.row, cell.column))}
    for word in words:
        row, column = (min(max(bisect_right(at, v) - 1, 0), len(at) - 2) for at, v in ((ys, word.y), (xs, word.x)))
        held[grid[row, column]].append(word)
    if len({cell.column for cell, inside in held.items() if inside}) < 2:
        return None
    lines = {cell: cell_lines(inside) for cell, inside in held.items()}
    return PageTable(*frame.edges, list(_filled(lines, page, spelling)), xs[:-1])


def _frames_the_page(lattice: list[Box], frame: Box, page: Page) -> bool:
    """A form's frame may hold the page's text, under a heading of several fields."""
    levels = _distinct([frame.top, frame.bottom, *(rule.y for rule in lattice if not rule.height)], _SLACK)
    top, bottom = max(pairwise(levels), key=lambda pair: pair[1] - pair[0], default=(0, 0))
    walls = (rule for rule in lattice if frame.left + _SLACK < rule.x < frame.right - _SLACK)
    return bottom - top > page.height / 3 and not any(rule.top < (top + bottom) / 2 < rule.bottom for rule in walls)


def _ends_at(box: Box, columns: list[float]) -> bool:
    return all(any(abs(end - x) < _SLACK for x in columns) for end in (box.left, box.right))


def _grid(xs: list[float], ys: list[float], rules: list[Box], words: list[TextRun]) -> dict[tuple[int, int], Cell]:
    """By row and column, the cell that covers each field. The cells are still empty."""
    across = [[rule for rule in rules if not rule.height and 0 <= rule.y - y <= 2 * _SLACK] for y in ys]
    down = [[rule for rule in rules if rule.height and 0 <= rule.x - x <= 2 * _SLACK] for x in xs]
    grid: dict[tuple[int, int], Cell] = {}
    for row, (top, end) in enumerate(pairwise(ys)):
        walls = {at for at in range(1, len(xs) - 1) if any(r.top < (top + end) / 2 < r.bottom for r in down[at])}
        # A row without lines is one cell, unless its words stand apart in the columns.
        unruled = [] if walls else [word for word in words if top < word.y < end]
        if any(left - 1 < x < right + 1 for left, right in gutters(unruled, 3 * _SLACK) for x in xs):
            walls = {at for at, x in enumerate(xs) if not any(word.left < x < word.right for word in unruled)}
        for column in (at for at in range(len(xs) - 1) if (row, at) not in grid):
            right, bottom, x = column + 1, row + 1, (xs[column] + xs[column + 1]) / 2
            while right < len(xs) - 1 and (row, right) not in grid and right not in walls:
                right += 1
            while bottom < len(ys) - 1 and not any(rule.left < x < rule.right for rule in across[bottom]):
                bottom += 1
            fields = product(range(row, bottom), range(column, right))
            grid |= dict.fromkeys(fields, Cell("", row, column, bottom - row, right - column))
    return grid


def _filled(lines: dict[Cell, list[TextRun]], page: Page, spelling: Hyphenation) -> Iterator[Cell]:
    """The cells with their text. Rows with no line between them show as numbers that stand one above the other."""
    stacks = {row: _stack([lines[cell] for cell in cells]) for row, cells in groupby(lines, lambda cell: cell.row)}
    heights = (len(stacks.get(row, ())) or 1 for row in range(max(cell.row + cell.rows for cell in lines)))
    starts = list(accumulate(heights, initial=0))
    for cell, own in lines.items():
        top, end, stack = starts[cell.row], starts[cell.row + cell.rows], stacks[cell.row]
        stands_out = bool(own) and (all(line.is_bold for line in own) or any(s.holds(own[0]) for s in page.shades))
        is_stacked = cell.rows == 1 and any(abs(line.y - each.y) < _SLACK for line in own for each in stack)
        cuts, height = ([each.top for each in stack[1:]], 1) if is_stacked else ([], end - top)
        for at in range(len(cuts) + 1):
            text = spelling.text_of(line for line in own if bisect_right(cuts, line.y) == at)
            yield replace(cell, text=text, row=top + at, rows=height, stands_out=stands_out, page=page.number)


def _stack(cells: list[list[TextRun]]) -> list[TextRun]:
    """The lines that each begin a row. A wrapped cell has no like count in the first column or in two others."""
    for lines in sorted(cells, key=len, reverse=True):
        if len(lines) > 1 and all(is_number(line.text) and line.text[-1] not in "-–/,;" for line in lines):
            level = [other for other in cells if all(any(abs(a.y - b.y) < _SLACK for b in other) for a in lines)]
            if len(level) > 2 or (len(level) == 2 and (len(lines) > 2 or len(cells[0]) == len(lines))):
                return lines
    return []
