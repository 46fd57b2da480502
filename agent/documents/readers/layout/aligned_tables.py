"""Tables whose columns only line up, with lines between the rows or none at all."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from agent.documents.readers.layout.boxes import Page, PageTable, TextRun, around, gutters, in_rows
from agent.documents.readers.layout.lines import Hyphenation, cell_lines
from agent.documents.readers.tables import Cell, is_number

GUTTER = 7


def aligned_table(lines: Sequence[TextRun], page: Page, spelling: Hyphenation) -> PageTable | None:
    levels = in_rows(lines)
    # A heading over several columns covers the gutters between them.
    beneath = gutters((line for level in levels[1:] for line in level), GUTTER) if len(levels) > 3 else []
    covered = [(a, b) for a, b in beneath if any(line.left < a and b < line.right for line in levels[0])]
    cuts = sorted(right - 1 for _, right in (*gutters(lines, GUTTER), *covered))
    frame = around(lines)
    wide = (rule for rule in page.rules if rule.width > 0.8 * frame.width and rule.left < frame.x < rule.right)
    rules = sorted(rule.y for rule in wide if frame.top < rule.y < frame.bottom)
    shades = [shade for shade in page.shades if shade.touches(frame, 0) and shade.height < frame.height]
    rows = _rows(levels, cuts, rules)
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


def _rows(levels: list[list[TextRun]], cuts: list[float], rules: list[float]) -> list[list[TextRun]]:
    """Tells a cell's next line from the next row: by rules, else by spacing, else by how the line begins."""
    gaps = [below[0].top - above[0].bottom for above, below in pairwise(levels)]
    size = median(level[0].size for level in levels)
    keyed = sum(len(level) > 1 and level[0].left < cuts[0] for level in levels)
    is_ruled = len(rules) > 1 and len(rules) + 1 >= keyed / 2
    is_spaced = bool(gaps) and sum(gap > min(gaps) + size / 4 for gap in gaps) > 1 and min(gaps) < size / 2
    rows, headed = [list(levels[0])], {bisect_right(cuts, line.left) for line in levels[0]}
    for (above, below), gap in zip(pairwise(levels), gaps, strict=True):
        crosses_rule = bisect_right(rules, above[0].y) != bisect_right(rules, below[0].y)
        has_key = bool(cuts) and below[0].left < cuts[0]
        has_values = has_key and any(is_number(line.text) for line in below[1:])
        runs_on = not has_key or (below[0].text[0].islower() and not rows[-1][0].text[0].islower() and not has_values)
        if crosses_rule or (has_values and any(line.left >= cuts[0] for line in rows[-1])):
            is_new = True
        elif len(rows) == 1 and not has_key and any(bisect_right(cuts, line.left) not in headed for line in below):
            is_new = True  # The headings beneath one that spans them.
        elif is_ruled:
            is_new = False
        elif is_spaced:
            is_new = gap > min(gaps) + size / 4 or (not runs_on and len(below) > len(cuts))
        else:
            is_new = gap > size or not runs_on or any(is_number(line.text) for line in below)
        if is_new:
            rows.append([])
        rows[-1] += below
    return rows
