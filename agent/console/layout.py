"""Puts a document's lines back into headings, paragraphs, lists and tables."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from agent.documents.lines import DocumentLine
from agent.documents.passages import Piece
from agent.documents.readers.conventions import BULLET, INNER_BULLET, split_marker

# A column's heading, and how many cells of the row before it have the same.
_Column = tuple[str, int]


@dataclass(frozen=True)
class ShownText:
    """A line, or a part of one. Only `marked` is highlighted."""

    number: int
    line: DocumentLine
    before: str
    marked: str = ""
    after: str = ""
    # The page, slide or sheet that begins here.
    place: str = ""


@dataclass(frozen=True)
class ShownItem:
    marker: str
    # Its own text, then that of each item of a list inside it.
    levels: list[list[ShownText]]


@dataclass(frozen=True)
class ShownRow:
    text: ShownText
    # Empty if the row cannot be told apart into cells.
    cells: dict[_Column, str]


@dataclass
class ShownBlock:
    kind: Literal["heading", "text", "warning", "item", "row"]
    texts: list[ShownText] = field(default_factory=list)
    items: list[ShownItem] = field(default_factory=list)
    rows: list[ShownRow] = field(default_factory=list)
    columns: list[_Column] = field(default_factory=list)


def lay_out(lines: Sequence[DocumentLine], numbers: range, spans: Mapping[int, tuple[int, int]]) -> list[ShownBlock]:
    blocks: list[ShownBlock] = []
    place = group = ""
    for number in numbers:
        line, span = lines[number], spans.get(number, (0, 0))
        begins = "" if place == (place := place_name(line.piece)) else place
        is_own_block = line.kind == "heading" or (line.kind in ("text", "warning") and line.piece.opens_paragraph)
        if not blocks or blocks[-1].kind != line.kind or is_own_block:
            blocks.append(ShownBlock(line.kind))
        if line.kind == "item":
            _add_item(blocks[-1], number, line, span, begins)
        elif line.kind == "row":
            row = ShownRow(_cut(number, line, span, 0, len(line.shown), begins), _cells(line, group))
            named, known = ({name for name, _ in each if name} for each in (row.cells, blocks[-1].columns))
            if named and blocks[-1].rows and named.isdisjoint(known):
                blocks.append(ShownBlock("row"))
            _add_row(blocks[-1], row)
        else:
            blocks[-1].texts.append(_cut(number, line, span, 0, len(line.shown), begins))
            group = line.text.rstrip(":")
    return blocks


def place_name(piece: Piece) -> str:
    places = {"Page": piece.page, "Slide": piece.slide, "Sheet": piece.sheet}
    return next((f"{unit} {which}" for unit, which in places.items() if which), "")


def _cut(number: int, line: DocumentLine, span: tuple[int, int], start: int, end: int, place: str) -> ShownText:
    first, last = (min(max(at, start), end) for at in span)
    return ShownText(number, line, line.shown[start:first], line.shown[first:last], line.shown[last:end], place)


def _add_item(block: ShownBlock, number: int, line: DocumentLine, span: tuple[int, int], place: str) -> None:
    first, _, rest = line.shown.partition(" ")
    has_marker = first != INNER_BULLET and (rest == line.text or split_marker(line.shown)[0])
    # A long item is stored in parts, and only the first has its marker.
    if has_marker or not block.items:
        block.items.append(ShownItem(first if has_marker and first != BULLET else "", [[]]))
    levels, start = block.items[-1].levels, len(first) + 1 if has_marker else 0
    inner = [found.span() for found in re.finditer(f"(?:^| ){INNER_BULLET} ", line.shown)]
    for at, ((_, begin), (end, _)) in enumerate(pairwise([(0, start), *inner, (len(line.shown), 0)])):
        if at:
            levels.append([])
        levels[-1].append(_cut(number, line, span, begin, max(begin, end), "" if at else place))


def _add_row(block: ShownBlock, row: ShownRow) -> None:
    at = 0
    for column in row.cells:
        if column not in block.columns:
            block.columns.insert(at, column)
        at = block.columns.index(column) + 1
    block.rows.append(row)


def _cells(line: DocumentLine, group: str) -> dict[_Column, str]:
    """A row is stored twice: as its own cells, and with each cell that it has, merged ones too, after its heading."""
    own, shown = re.split(r"(?<= )\|(?= )", f" {line.text} "), line.shown.removeprefix(f"{group} › ")
    if not shown or (len(own) == 1 and ": " not in shown):
        return {}
    own = [cell.strip() for cell in own]
    if shown in (line.text, "; ".join(filter(None, own)).replace(":; ", ": ")):
        return {("", at): cell for at, cell in enumerate(own)} if len(own) > 1 else {}
    cells: dict[_Column, str] = {}
    at = 0
    for cell in filter(None, own):
        ending = " " if cell.endswith(":") else "; "
        if not (found := re.compile(f"(?:^|(?<=[:;] )){re.escape(cell)}(?:{ending}|$)").search(shown, at)):
            return {}
        *merged, heading = shown[at : found.start()].split("; ")
        for name, value in (*_merged(merged), (heading.removesuffix(": "), cell)):
            cells[name, sum(known == name for known, _ in cells)] = value
        at = found.end()
    for name, value in _merged(shown[at:].split("; ")):
        cells[name, sum(known == name for known, _ in cells)] = value
    return cells


def _merged(parts: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The cells that reach into a row from above or from the left."""
    for part in filter(None, parts):
        heading, colon, value = part.partition(": ")
        yield (heading, value) if colon else ("", part)
