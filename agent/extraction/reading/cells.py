"""A stored table row, taken apart into its cells again."""

import re
from typing import NamedTuple

from agent.documents.passages import Piece


class HeadedCell(NamedTuple):
    heading: str
    text: str


def cells_of(row: Piece) -> list[HeadedCell]:
    """A row is shown as "heading: cell; heading: cell". Its own text tells a cell's ";" from one between cells."""
    own = [each for each in row.text.split(" | ") if each.strip()]
    cells, rest = [], row.shown
    while rest:
        ends = [m for text in own if (m := re.match(rf"(?:([^;]*?)(?:: | › ))?({re.escape(text)})(?:; |$)", rest))]
        # A cell that reaches into the row from above is not in its text.
        found = min(ends, key=re.Match.end, default=None) or re.match(r"(?:([^;]*?): )?(.*?)(?:; |$)", rest, re.DOTALL)
        if found is None:
            break
        cells.append(HeadedCell((found[1] or "").rpartition(" › ")[2], found[2]))
        rest = rest[found.end() :]
    return cells
