"""Running headers and footers, which are known by coming back in the same place."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agent.documents.readers.layout.boxes import Box, Figure, Page, PageTable, TextRun, around, in_rows, joined

_MARGIN = 0.16
_PAGE_NUMBER = re.compile(
    r"\W*((page|seite|pagina|pag\.|[sp]\.) ?)?(\d{1,4}|[ivx]{1,6})( ?(of|von|sur|de|di|/) ?\d{1,4})?\W*", re.IGNORECASE
)


@dataclass(eq=False)
class _Row:
    page: int
    # From the top, or negative from the bottom.
    level: float
    text: str
    boxes: list[Box]
    # It may be the page's number, with or without a title beside it.
    is_numbered: bool
    is_small: bool

    @property
    def shape(self) -> str:
        return re.sub(r"\d+", "0", self.text)


def running(pages: Sequence[tuple[Page, list[Box]]], body_size: float) -> set[Box]:
    rows = [row for page, boxes in pages for row in _outer_rows(page, boxes, body_size)]
    alike: dict[tuple[str, bool], list[_Row]] = defaultdict(list)
    for row in rows:
        alike[row.shape, row.level > 0].append(row)
    least = max(2, min(4, len(pages) // 3))
    found = {row for group in alike.values() for row in group if _comes_back(row, group, least)}
    # A chapter's name changes, but stands where the others do.
    levels = [row.level for row in found if row.text]
    for row in rows:
        is_at_home = row.is_numbered and sum(abs(level - row.level) < 3 for level in levels) >= least
        is_lone_head = len(pages) == 1 and row.is_numbered and row.is_small and row.level > 0 and len(row.boxes) > 1
        if is_at_home or is_lone_head or (_PAGE_NUMBER.fullmatch(row.text) and len(row.boxes) == 1):
            found.add(row)
    return {box for row in found for box in row.boxes} | set(_logos(pages))


def _comes_back(row: _Row, group: list[_Row], least: int) -> bool:
    """Its numbers must stay or count with the pages: "Limit 500" and "Limit 300" are content."""
    own = [int(number[:9]) for number in re.findall(r"\d+", row.text)]
    count = 0
    for other in sorted(group, key=lambda each: abs(each.page - row.page))[:20]:
        steps = {int(number[:9]) - mine for number, mine in zip(re.findall(r"\d+", other.text), own, strict=True)}
        # Pages may have been left out.
        is_page_number = row.is_numbered and row.is_small and len(row.text.split()) > 4 and len(steps - {0}) == 1
        count += abs(other.level - row.level) < 6 and (steps <= {0, other.page - row.page} or is_page_number)
    return count >= least


def _outer_rows(page: Page, boxes: list[Box], body_size: float) -> Iterator[_Row]:
    """The rows in each margin that a gap sets off from the body."""
    rows = in_rows(box for box in boxes if not isinstance(box, Figure))
    for is_top, ordered in ((True, rows), (False, rows[::-1])):
        waiting = []
        for at, row in enumerate(ordered[:4]):
            frame = Box(*around(row))
            if (frame.bottom if is_top else page.height - frame.top) > _MARGIN * page.height:
                break
            lines = [box for box in row if isinstance(box, TextRun)]
            if lines and joined(lines).size > 1.1 * body_size and len(lines) == 1 and re.search(r"\d", lines[0].text):
                break  # A numbered heading.
            texts = [line.text for line in lines] + [c.text for t in row if isinstance(t, PageTable) for c in t.cells]
            ends = (texts[0], texts[-1], texts[0].split()[0], texts[-1].split()[-1]) if lines == row else ()
            size = joined(lines).size if lines else body_size
            is_numbered = any(map(_PAGE_NUMBER.fullmatch, ends)) and size <= body_size
            level = frame.y if is_top else frame.y - page.height
            waiting.append(_Row(page.number, level, " ".join(texts), row, is_numbered, size < 0.95 * body_size))
            inner = Box(*around(ordered[at + 1])) if at + 1 < len(ordered) else None
            if inner is None or max(inner.top - frame.bottom, frame.top - inner.bottom) > body_size:
                yield from waiting
                waiting = []


def _logos(pages: Sequence[tuple[Page, list[Box]]]) -> Iterator[Box]:
    places: dict[tuple[int, ...], list[Box]] = defaultdict(list)
    for page, _ in pages:
        for figure in page.figures:
            if min(figure.bottom, page.height - figure.top) < _MARGIN * page.height:
                places[tuple(map(round, around([figure])))].append(figure)
    return (figure for figures in places.values() if len(figures) >= max(2, len(pages) / 3) for figure in figures)
