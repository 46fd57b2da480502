"""Finds the tables on a page, by their lines or by their columns, and joins those that run over pages."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, count, groupby, pairwise, product
from statistics import median

from agent.documents.readers.layout.boxes import Box, Page, PageTable, TextRun, around, gutters, in_rows
from agent.documents.readers.layout.lines import Hyphenation, cell_lines
from agent.documents.readers.tables import Cell, is_number
from agent.grouping import runs

_SLACK = 3
# More than these are a drawing.
_MAX_RULES = 600
GUTTER = 7
_COLUMN_SLACK = 12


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
    """A table that lines divide into cells. `words` are those within the lattice, whose outer lines may be missing."""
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


def aligned_table(lines: Sequence[TextRun], page: Page, spelling: Hyphenation) -> PageTable | None:
    """A table whose columns only line up, with lines between the rows or none at all."""
    levels = in_rows(lines)
    # A heading over several columns covers the gutters between them.
    beneath = gutters((line for level in levels[1:] for line in level), GUTTER) if len(levels) > 3 else []
    covered = [(a, b) for a, b in beneath if any(line.left < a and b < line.right for line in levels[0])]
    cuts = sorted(right - 1 for _, right in (*gutters(lines, GUTTER), *covered))
    frame = around(lines)
    wide = (rule for rule in page.rules if rule.width > 0.8 * frame.width and rule.left < frame.x < rule.right)
    rules = sorted(rule.y for rule in wide if frame.top < rule.y < frame.bottom)
    shades = [shade for shade in page.shades if shade.touches(frame, 0) and shade.height < frame.height]
    rows = _aligned_rows(levels, cuts, rules)
    if sum(len({bisect_right(cuts, line.left) for line in row}) > 1 for row in rows) < 2:
        return None
    cells = []
    for number, row in enumerate(rows):
        is_over_rule = number == 0 and len(rules) == 1 and row[0].y < rules[0] < rows[1][0].y
        column = 0
        while column <= len(cuts):
            own = cell_lines([line for line in row if bisect_right(cuts, line.left) == column])
            stands_out = is_over_rule or all(line.is_bold or any(s.holds(line) for s in shades) for line in own)
            width = max((bisect_right(cuts, line.right) - column + 1 for line in own), default=1)
            if any(column < bisect_right(cuts, line.left) < column + width for line in row):
                width = 1
            text = spelling.text_of(own)
            cells.append(Cell(text, number, column, columns=width, stands_out=stands_out, page=page.number))
            column += width
    return PageTable(*frame.edges, cells, [frame.left, *cuts])


def _aligned_rows(levels: list[list[TextRun]], cuts: list[float], rules: list[float]) -> list[list[TextRun]]:
    """Tells a cell's next line from the next row: by rules, else by spacing, else by how the line begins."""
    gaps = [below[0].top - above[0].bottom for above, below in pairwise(levels)]
    size = median(level[0].size for level in levels)
    keyed = sum(len(level) > 1 and level[0].left < cuts[0] for level in levels)
    is_ruled = len(rules) > 1 and len(rules) + 1 >= keyed / 2
    is_spaced = bool(gaps) and sum(gap > min(gaps) + size / 4 for gap in gaps) > 1 and min(gaps) < size / 2
    rows, headed = [list(levels[0])], {bisect_right(cuts, line.left) for line in levels[0]}
    for (above, below), gap in zip(pairwise(levels), gaps, strict=True):
        has_key = bool(cuts) and below[0].left < cuts[0]
        has_values = has_key and any(is_number(line.text) for line in below[1:])
        runs_on = not has_key or (below[0].text[0].islower() and not rows[-1][0].text[0].islower() and not has_values)
        is_subheading = len(rows) == 1 and not has_key and any(bisect_right(cuts, b.left) not in headed for b in below)
        if is_subheading or (has_values and any(line.left >= cuts[0] for line in rows[-1])):
            is_new = True
        elif (crosses_rule := bisect_right(rules, above[0].y) != bisect_right(rules, below[0].y)) or is_ruled:
            is_new = crosses_rule
        elif is_spaced:
            is_new = gap > min(gaps) + size / 4 or (not runs_on and len(below) > len(cuts))
        else:
            is_new = gap > size or not runs_on or any(is_number(line.text) for line in below)
        if is_new:
            rows.append([])
        rows[-1] += below
    return rows


class LongTable:
    """A table that may run over several pages."""

    def __init__(self, first: PageTable, page: int) -> None:
        self.cells = list(first.cells)
        self._first, self._last, self._page = first, first, page

    def goes_on_in(self, table: PageTable, page: int) -> bool:
        """For a table at the top of a page or column. One with another header is another table."""
        is_beside = page == self._page and table.left > self._last.x and table.top < self._last.top
        if not (is_beside or page == self._page + 1) or len(table.columns) != len(self._first.columns):
            return False
        if self._repeated_rows(table):
            return True
        offsets = [own - other for own, other in zip(self._first.columns, table.columns, strict=True)]
        filled = [cell for cell in table.cells if cell.text]
        has_header = all(cell.stands_out == (cell.row == 0) for cell in filled if cell.row < 2 and cell.column > 0)
        has_header &= not any(is_number(cell.text) for cell in filled if cell.row == 0)
        return max(offsets) - min(offsets) < _COLUMN_SLACK and not has_header

    def extend(self, table: PageTable, page: int, spelling: Hyphenation) -> None:
        first = self._repeated_rows(table)
        end = max(cell.row + cell.rows for cell in self.cells)
        opening = [cell for cell in table.cells if cell.row == first and cell.text]
        # If the page ended within a row, only its longer cells go on.
        is_partial = 0 < len(opening) != len(table.columns) and not any(is_number(cell.text) for cell in opening)
        if is_partial and (opening[0].text[0].islower() or (len(opening) == 1 and opening[0].column != 0)):
            for rest in opening:
                at = self._last_in(rest.column)
                self.cells[at] = replace(self.cells[at], text=spelling.join(self.cells[at].text, rest.text))
            first += 1
        for cell in (cell for cell in table.cells if cell.row + cell.rows > first):
            height = cell.row + cell.rows - max(cell.row, first)
            if cell.row <= first and cell.column == 0 and not cell.text:
                # A merged cell has its text on the page where it begins.
                at = self._last_in(0)
                self.cells[at] = replace(self.cells[at], rows=self.cells[at].rows + height)
            else:
                self.cells.append(replace(cell, row=end + max(cell.row - first, 0), rows=height))
        self._last, self._page = table, page

    def _repeated_rows(self, table: PageTable) -> int:
        return next(row for row in count() if not (texts := _texts(table, row)) or texts != _texts(self._first, row))

    def _last_in(self, column: int) -> int:
        places = ((at, self.cells[at]) for at in reversed(range(len(self.cells))))
        return next(at for at, cell in places if cell.column <= column < cell.column + cell.columns)


def _texts(table: PageTable, row: int) -> list[str]:
    return [cell.text for cell in table.cells if cell.row == row]
