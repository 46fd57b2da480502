"""Tables of contents. A price list has the same rows of dots, so the dots alone do not tell."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from agent.documents.readers.layout.boxes import TextRun
from agent.documents.readers.layout.order import Placed
from agent.language.words import words

LEADER = re.compile(r" ?(?:\. ?){5,}")
_PAGE_AFTER_LEADER = re.compile(r"(?:\. ?){5}\s*(?:(\d{1,4})|[ivx]+)$")
_TITLE_WORDS = 4


def without_contents(flow: Sequence[Placed]) -> list[Placed]:
    """A page's entries go if their numbers rise and one of them names a line elsewhere. Their title goes with them."""
    lines = {at: placed.box for at, placed in enumerate(flow) if isinstance(placed.box, TextRun)}
    entries: dict[int, dict[int, int]] = defaultdict(dict)
    for at, line in lines.items():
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
            if (title := lines.get(first - 1)) and flow[first - 1].page == page and _heads(title, lines[first]):
                dropped.add(first - 1)
    return [placed for at, placed in enumerate(flow) if at not in dropped]


def _name(text: str) -> tuple[str, ...]:
    """Without a section's number, which may stand apart from its heading."""
    return tuple(word for word in words(text) if word[0].isalpha())


def _heads(title: TextRun, entry: TextRun) -> bool:
    return title.size > entry.size and len(title.text.split()) <= _TITLE_WORDS
