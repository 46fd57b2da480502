"""The cells of a table's row, each with its column's heading."""

import re
from itertools import groupby
from typing import NamedTuple

from agent.documents.passages import Passage, Piece

TICKS, CROSSES = frozenset("✓✔☑✅●"), frozenset("✗✘❌🚫⛔")


class RowCell(NamedTuple):
    heading: str
    text: str


def tables_of(passage: Passage) -> list[range]:
    """The places of each run of rows."""
    runs = groupby(range(len(passage.pieces)), key=lambda at: passage.pieces[at].kind == "row")
    return [range(places[0], places[-1] + 1) for is_table, run in runs if is_table and (places := list(run))]


def cells_of(row: Piece) -> list[RowCell]:
    """A row is shown as "heading: cell; heading: cell". Its own text tells a cell's ";" from one between cells."""
    own = [each for each in row.text.split(" | ") if each.strip()]
    cells, rest = [], row.shown
    while rest:
        ends = [m for text in own if (m := re.match(rf"(?:([^;]*?)(?:: | › ))?({re.escape(text)})(?:; |$)", rest))]
        # A cell that reaches into the row from above is not in its text.
        found = min(ends, key=re.Match.end, default=None) or re.match(r"(?:([^;]*?): )?(.*?)(?:; |$)", rest, re.DOTALL)
        if found is None:
            break
        cells.append(RowCell((found[1] or "").rpartition(" › ")[2], found[2]))
        rest = rest[found.end() :]
    return cells
