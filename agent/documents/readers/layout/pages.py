"""From pages of placed words to blocks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from agent.documents.outline import Block
from agent.documents.readers.layout.boxes import Box, Page, TextRun, add_strip, around, in_lines, joined
from agent.documents.readers.layout.contents import without_contents
from agent.documents.readers.layout.hyphens import Hyphenation
from agent.documents.readers.layout.order import Placed, reading_order
from agent.documents.readers.layout.paragraphs import Typography, read_flow
from agent.documents.readers.layout.ruled_tables import lattices, ruled_table, straightened
from agent.documents.readers.layout.running import running


def read_pages(pages: Sequence[Page]) -> Iterator[Block]:
    spelling = Hyphenation(word.text for page in pages for word in page.words)
    words = [word for page in pages for word in page.words]
    is_typewritten = sum(word.is_code for word in words) > len(words) / 2
    sizes: Counter[float] = Counter()
    for word in words:
        word.is_code &= not is_typewritten
        sizes[word.size] += len(word.text)
    body_size = sizes.most_common(1)[0][0] if sizes else 10
    contents = [(page, _contents(page, spelling, body_size)) for page in pages]
    dropped = running(contents, body_size)
    flow: list[Placed] = []
    for page, boxes in contents:
        flow += reading_order([box for box in boxes if box not in dropped], page, spelling)
    return read_flow(without_contents(flow), Typography(body_size, _leading(flow, body_size), spelling))


def _contents(page: Page, spelling: Hyphenation, body_size: float) -> list[Box]:
    """Its tables, figures and lines. A line in a frame or on a shade is marked as boxed."""
    page.rules = straightened(page.rules)
    words, frames = page.words, _united(page.shades)
    found: list[Box] = list(page.figures)
    largest_first = sorted(
        (each for each in lattices(page.rules) if len(each) > 2), key=lambda e: -Box(*around(e)).area
    )
    for lattice in largest_first:
        frame = Box(*around(lattice))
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


def _united(shades: Sequence[Box]) -> list[Box]:
    """Word shades a paragraph line by line."""
    united: list[Box] = []
    for shade in shades:
        add_strip(shade, united)
    return united


def _leading(flow: Sequence[Placed], body_size: float) -> float:
    """Measured where a sentence runs on into the next line."""
    lines = [placed.box for placed in flow if isinstance(placed.box, TextRun) and placed.box.size == body_size]
    steps = sorted(
        (b.y - a.y) / body_size for a, b in pairwise(lines) if b.text[0].islower() and 0 < b.y - a.y < 3 * body_size
    )
    return steps[len(steps) // 2] if steps else 1.25
