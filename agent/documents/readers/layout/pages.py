"""From pages of placed words to blocks."""

from collections import Counter
from collections.abc import Iterator, Sequence

from agent.documents.outline import Block
from agent.documents.readers.layout.boxes import Box, Page, Placed, add_strip, around
from agent.documents.readers.layout.furniture import running_boxes, without_contents
from agent.documents.readers.layout.lines import Hyphenation, in_lines, joined
from agent.documents.readers.layout.order import reading_order
from agent.documents.readers.layout.paragraphs import Paragraphs
from agent.documents.readers.layout.ruled_tables import lattices, ruled_table, straightened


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
        flow += reading_order([box for box in boxes if box not in dropped], page, spelling)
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
