"""From pages of placed words to blocks: their lines, tables and figures, in reading order, column by column."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from agent.documents.outline import Block
from agent.documents.readers.conventions import split_marker
from agent.documents.readers.layout.boxes import Box, Page, Placed, Strip, TextRun, add_strip, around, gutters, in_rows
from agent.documents.readers.layout.furniture import running_boxes, without_contents
from agent.documents.readers.layout.lines import Hyphenation, in_lines, joined
from agent.documents.readers.layout.page_tables import GUTTER, aligned_table, lattices, ruled_table, straightened
from agent.documents.readers.layout.paragraphs import Paragraphs
from agent.grouping import overlapping, runs

_MAX_DEPTH = 4
_PROSE_WORDS = 3.5

# What lies between two places where the page can be cut straight across.
_Band = list[Box]


def read_pages(pages: Sequence[Page]) -> Iterator[Block]:
    words = [word for page in pages for word in page.words]
    spelling = Hyphenation(word.text for word in words)
    is_typewritten = sum(word.is_code for word in words) > len(words) / 2
    sizes: Counter[float] = Counter()
    for word in words:
        word.is_code &= not is_typewritten
        sizes[word.size] += len(word.text)
    body_size = max(sizes, key=sizes.__getitem__, default=10)
    contents = {page: _contents(page, spelling, body_size) for page in pages}
    dropped = set(running_boxes(contents, body_size))
    flow: list[Placed] = []
    for page, boxes in contents.items():
        flow += _reading_order([box for box in boxes if box not in dropped], page, spelling)
    return Paragraphs(flow, body_size, spelling).blocks(without_contents(flow))


def _contents(page: Page, spelling: Hyphenation, body_size: float) -> list[Box]:
    """Its tables, figures and lines. A line in a frame or on a shade is marked as boxed."""
    page.rules = straightened(page.rules)
    words, found, frames = page.words, list[Box](page.figures), list[Box]()
    for shade in page.shades:
        add_strip(shade, frames)  # Word shades a paragraph line by line.
    for lattice in lattices(page.rules):
        frame = around(lattice)
        inside = [word for word in words if frame.holds(word)]
        is_large = frame.height > page.height / 3
        is_decoration = is_large and len(lattice) < 7 and any(word.size > 1.2 * body_size for word in inside)
        if not is_decoration and (table := ruled_table(lattice, inside, page, spelling)):
            found.append(table)
            words = [word for word in words if not frame.holds(word)]
        else:
            frames.append(frame)
    lines = in_lines(word for word in words if not word.turns)
    boxes = [frame for frame in frames if frame.width > page.width / 4 and frame.height < page.height / 2]
    for line in lines:
        # A bar behind one line in bold or large type is a heading's.
        least = 2.5 * line.size if line.is_bold or line.size > body_size else 0
        line.is_boxed = any(box.holds(line) and box.height > least for box in boxes)
    if turned := [word for word in words if word.turns]:
        # Labels and stamps along the edge. Where they stand they would cut through the lines.
        label = joined(turned)
        label.top, label.bottom = page.height * 2, page.height * 2 + label.size
        lines.append(label)
    page.words = []
    return [*found, *lines]


def _reading_order(boxes: Sequence[Box], page: Page, spelling: Hyphenation, depth: int = 0) -> Iterator[Placed]:
    margin = max((line.right for line in _lines(boxes)), default=0)
    for inside in _regions(overlapping(sorted(boxes, key=lambda box: box.top), _core)):
        strips = gutters(inside, GUTTER) if depth < _MAX_DEPTH else []
        lines, others = _lines(inside), [box for box in inside if not isinstance(box, TextRun)]
        between_prose = _between_prose(lines, strips)
        if not strips or (not others and (len(in_rows(lines)) == 1 or all(line.is_code for line in lines))):
            rows = sorted([*map(joined, in_rows(lines)), *others], key=lambda box: box.top)
            yield from (Placed(box, page.number, margin) for box in rows)
        elif not (others or between_prose) and (table := aligned_table(lines, page, spelling)):
            yield Placed(table, page.number, margin)
        else:
            cuts = between_prose or [max(strips, key=lambda strip: strip.right - strip.left).left]
            for left, right in pairwise([-1e9, *cuts, 1e9]):
                yield from _reading_order([box for box in inside if left < box.x <= right], page, spelling, depth + 1)


def _lines(*bands: Sequence[Box]) -> list[TextRun]:
    return [box for band in bands for box in band if isinstance(box, TextRun)]


def _core(box: Box) -> tuple[float, float]:
    """Its top and bottom, without what may overlap the next line."""
    overlap = min(box.height / 4, 4)
    return box.top + overlap, box.bottom - overlap


def _regions(bands: list[_Band]) -> Iterator[list[Box]]:
    """The boxes of each run of bands that share a gutter. Any other band stands alone."""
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
        while first > done and all(box.left >= strips[0].right - GUTTER for box in bands[first - 1]):
            if bands[first][0].top - around(bands[first - 1]).bottom > 2 * bands[first - 1][0].height:
                break
            first -= 1
        yield from bands[done:first]
        if not _between_prose(_lines(*bands[first:last]), strips):
            # Short lines under a table are not its rows.
            while last > at + 1 and _is_after_table(bands[last - 2], bands[last - 1], strips):
                last -= 1
        yield [box for band in bands[first:last] for box in band]
        done = at = last
    yield from bands[done:]


def _narrowed(strips: list[Strip], band: _Band) -> list[Strip]:
    for box in band:
        parts = (part for a, b in strips for part in (Strip(a, min(b, box.left)), Strip(max(a, box.right), b)))
        strips = [part for part in parts if part.right - part.left >= GUTTER]
    return strips


def _is_break(region: list[_Band], band: _Band, strips: list[Strip], narrowed: list[Strip]) -> bool:
    """A line across several of a table's columns ends it, and so does a heading after a wide gap."""
    lines, first = _lines(region[-1]), band[0]
    if not (lines and isinstance(first, TextRun)) or len(band) > 1:
        return False
    gap = first.top - around(region[-1]).bottom
    is_heading = first.size > 1.1 * lines[0].size or first.is_bold
    if len(narrowed) >= len(strips) and not (gap > first.size and (is_heading or gap > 2 * first.size)):
        return False
    is_in_columns = first.left > narrowed[0].left or _between_prose(_lines(*region), narrowed)
    return not is_in_columns or (gap > 2 * first.size and first.left < narrowed[0].left and len(region[-1]) > 1)


def _is_after_table(above: _Band, band: _Band, strips: list[Strip]) -> bool:
    first = band[0]
    if not isinstance(first, TextRun) or any(box.left > strips[0].left for box in band):
        return False
    return not (first.text[0].islower() and first.top - above[0].bottom < first.size / 2)


def _between_prose(lines: list[TextRun], strips: list[Strip]) -> list[float]:
    """The left edges of the gutters with prose on each side, or on one side and not level with the other."""
    edges = [strip.left for strip in strips]
    columns = [[line for line in lines if left < line.x <= right] for left, right in pairwise([-1e9, *edges, 1e9])]
    found = []
    for edge, (left, right) in zip(edges, pairwise(columns), strict=True):
        prose, other = (left, right) if _is_prose(left) else (right, left)
        if _is_prose(prose) and (_is_prose(other) or _level_share(prose, other) < 0.6):
            found.append(edge)
    return found


def _is_prose(lines: list[TextRun]) -> bool:
    """A list counts as prose."""
    if len(lines) < 3:
        return False
    if sum(bool(split_marker(line.text)[0]) for line in lines) > len(lines) / 2:
        return True
    frame = around(lines)
    full = [line for line in lines if line.right > frame.left + 0.75 * frame.width]
    # In cells, each line begins anew. In prose, many go on with a sentence.
    going_on = sum(line.text[0].islower() or line.text[-1] in ",-" or ". " in line.text for line in lines)
    words = sum(len(line.text.split()) for line in full)
    return len(full) >= len(lines) / 2 and words >= _PROSE_WORDS * len(full) and going_on >= len(lines) / 4


def _level_share(prose: list[TextRun], other: list[TextRun]) -> float:
    """The share of the other side that begins level with a paragraph of the prose, as the cells of a row do."""
    paragraphs = runs(sorted(prose, key=lambda line: line.top), lambda run, line: not _begins_anew(run[-1], line))
    levels = {round(lines[0].bottom) + slack for lines in paragraphs for slack in (-2, -1, 0, 1, 2)}
    begun = [line for line in other if not line.text[0].islower()]
    return sum(round(line.bottom) in levels for line in begun) / len(begun) if begun else 0


def _begins_anew(above: TextRun, line: TextRun) -> bool:
    has_ended = above.text[-1] in ".:!?" or above.right < line.right - 5 * line.size
    return line.top - above.bottom > line.size / 2 or (has_ended and not line.text[0].islower())
