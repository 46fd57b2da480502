"""What pages hold beside their content: running headers and footers, logos, and tables of contents."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from agent.documents.readers.layout.boxes import Box, Figure, Page, PageTable, Placed, TextRun, around, in_rows
from agent.documents.readers.layout.lines import joined
from agent.language.words import words

LEADER = re.compile(r" ?(?:\. ?){5,}")
_PAGE_AFTER_LEADER = re.compile(r"(?:\. ?){5}\s*(?:(\d{1,4})|[ivx]+)$")
_TITLE_WORDS = 4
_MARGIN = 0.16
_PAGE_NUMBER = re.compile(
    r"\W*((page|seite|pagina|pag\.|[sp]\.) ?)?(\d{1,4}|[ivx]{1,6})( ?(of|von|sur|de|di|/) ?\d{1,4})?\W*", re.IGNORECASE
)


@dataclass(eq=False)
class _MarginRow:
    page: int
    # From the top, or negative from the bottom.
    level: float
    text: str
    boxes: list[Box]
    # It may be the page's number, with or without a title beside it.
    is_numbered: bool
    is_small: bool

    def comes_back(self, alike: list["_MarginRow"]) -> int:
        """How often. Its numbers must stay or count with the pages: "Limit 500" and "Limit 300" are content."""
        own = [int(number[:9]) for number in re.findall(r"\d+", self.text)]
        count = 0
        for other in sorted(alike, key=lambda each: abs(each.page - self.page))[:20]:
            steps = {int(number[:9]) - mine for number, mine in zip(re.findall(r"\d+", other.text), own, strict=True)}
            # Pages may have been left out.
            is_page_number = self.is_numbered and self.is_small and len(self.text.split()) > 4 and len(steps - {0}) == 1
            count += abs(other.level - self.level) < 6 and (steps <= {0, other.page - self.page} or is_page_number)
        return count


def running_boxes(pages: Mapping[Page, list[Box]], body_size: float) -> Iterator[Box]:
    """Headers, footers and logos, which are known by coming back in the same place."""
    rows = [row for page, boxes in pages.items() for row in _margin_rows(page, boxes, body_size)]
    alike: dict[tuple[str, bool], list[_MarginRow]] = defaultdict(list)
    for row in rows:
        alike[re.sub(r"\d+", "0", row.text), row.level > 0].append(row)
    least = max(2, min(4, len(pages) // 3))
    repeated = {row for group in alike.values() for row in group if row.comes_back(group) >= least}
    # A chapter's name changes, but stands where the others do.
    levels = [row.level for row in repeated if row.text]
    for row in rows:
        is_in_place = row.is_numbered and sum(abs(level - row.level) < 3 for level in levels) >= least
        is_lone_head = len(pages) == 1 and row.is_numbered and row.is_small and row.level > 0 and len(row.boxes) > 1
        if row in repeated or is_in_place or is_lone_head or (_PAGE_NUMBER.fullmatch(row.text) and len(row.boxes) == 1):
            yield from row.boxes
    logos: dict[tuple[int, ...], list[Box]] = defaultdict(list)
    for page in pages:
        for figure in page.figures:
            if min(figure.bottom, page.height - figure.top) < _MARGIN * page.height:
                logos[tuple(map(round, figure.edges))].append(figure)
    yield from (figure for figures in logos.values() if len(figures) >= max(2, len(pages) / 3) for figure in figures)


def _margin_rows(page: Page, boxes: list[Box], body_size: float) -> Iterator[_MarginRow]:
    """The rows in each margin that a gap sets off from the body."""
    rows = in_rows(box for box in boxes if not isinstance(box, Figure))
    for is_top, ordered in ((True, rows), (False, rows[::-1])):
        waiting = []
        for at, row in enumerate(ordered[:4]):
            frame, lines = around(row), [box for box in row if isinstance(box, TextRun)]
            size = joined(lines).size if lines else body_size
            is_numbered_heading = len(lines) == 1 and size > 1.1 * body_size and re.search(r"\d", lines[0].text)
            if is_numbered_heading or (frame.bottom if is_top else page.height - frame.top) > _MARGIN * page.height:
                break
            texts = [line.text for line in lines] + [c.text for t in row if isinstance(t, PageTable) for c in t.cells]
            ends = (texts[0], texts[-1], texts[0].split()[0], texts[-1].split()[-1]) if lines == row else ()
            is_numbered = any(map(_PAGE_NUMBER.fullmatch, ends)) and size <= body_size
            level = frame.y if is_top else frame.y - page.height
            waiting.append(_MarginRow(page.number, level, " ".join(texts), row, is_numbered, size < 0.95 * body_size))
            inner = around(ordered[at + 1]) if at + 1 < len(ordered) else None
            if inner is None or max(inner.top - frame.bottom, frame.top - inner.bottom) > body_size:
                yield from waiting
                waiting = []


def without_contents(flow: Sequence[Placed]) -> list[Placed]:
    """A page's entries go, with their title, if their numbers rise and one of them names a line elsewhere."""
    lines = {at: placed.box for at, placed in enumerate(flow) if isinstance(placed.box, TextRun)}
    entries: dict[int, dict[int, int]] = defaultdict(dict)
    for at, line in lines.items():
        # A price list has the same rows of dots, so these alone do not tell.
        if found := _PAGE_AFTER_LEADER.search(line.text[-40:]):
            entries[flow[at].page][at] = int(found[1] or 0)
    named = {_name(line.text) for line in lines.values() if not LEADER.search(line.text)} if entries else set()
    dropped: set[int] = set()
    for page, numbers in entries.items():
        # A list of figures may follow, and begin again.
        rise = sum(after < before for before, after in pairwise(numbers.values())) <= len(numbers) / 8
        if rise and any((name := _name(LEADER.split(lines[at].text)[0])) and name in named for at in numbers):
            dropped |= numbers.keys()
            first = min(numbers)
            title = lines.get(first - 1) if flow[first - 1].page == page else None
            if title and title.size > lines[first].size and len(title.text.split()) <= _TITLE_WORDS:
                dropped.add(first - 1)
    return [placed for at, placed in enumerate(flow) if at not in dropped]


def _name(text: str) -> tuple[str, ...]:
    """Without a section's number, which may stand apart from its heading."""
    return tuple(word for word in words(text) if word[0].isalpha())
