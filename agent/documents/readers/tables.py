"""A table of any format, read into rows that each carry their column headings."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from agent.documents.outline import Block
from agent.documents.readers.limits import MAX_CELLS, MAX_COLUMNS, within

_NUMBER = re.compile(r"\W{0,3}([A-Z]{3} |Fr\. )?\d[\d\W]*( ?[^\W\d]{1,10}\.?)?")
_YEAR = re.compile(r"(19|20)\d\d")
_MAX_HEADER_ROWS = 4
_HEADING_CHARACTERS = 200
_LABEL_WORDS = 8


@dataclass(frozen=True, eq=False)
class Cell:
    text: str
    row: int
    column: int
    rows: int = 1
    columns: int = 1
    # The file says that it is a heading.
    is_heading: bool = False
    # Bold or shaded.
    stands_out: bool = False
    # What it was read from. Their hyperlinks, ids and images go to its row.
    blocks: Sequence[Block] = ()
    page: int | None = None


class _Row:
    def __init__(self, number: int, cells: dict[int, Cell]) -> None:
        """`cells` are by column, with those that reach into the row from above or from the left."""
        self.number, self.cells = number, dict(sorted(cells.items()))
        self.own = [cell for cell in dict.fromkeys(self.cells.values()) if cell.row == number]
        self.filled = [cell for cell in dict.fromkeys(self.cells.values()) if cell.text]
        self.stands_out = all(cell.stands_out for cell in self.filled)

    @property
    def has_values(self) -> bool:
        return any(is_number(cell.text) and not _YEAR.fullmatch(cell.text) for cell in self.own)

    def block(self, block: Block) -> Block:
        parts = [part for cell in self.own for part in cell.blocks]
        return replace(
            block,
            hyperlinks=tuple(link for part in parts for link in part.hyperlinks),
            ids=tuple(each for part in parts for each in part.ids),
            pictures=tuple(picture for part in parts for picture in part.pictures),
            page=self.own[0].page,
        )


def is_number(text: str) -> bool:
    """Also a date, or an amount with its unit."""
    return len(text) < 40 and _NUMBER.fullmatch(text) is not None


def read_table(cells: Sequence[Cell], expects_header: bool = False) -> Iterator[Block]:
    """Where the file marks no headings they are inferred; `expects_header` settles the doubtful cases."""
    rows = _rows(cells)
    width = len({column for row in rows for column in row.cells})
    within(width, MAX_COLUMNS, "columns in a table")
    if len(rows) > 2:
        rows[0] = _widened(rows[0], rows[1])
    is_marked = any(cell.is_heading for cell in cells)
    # A banner is one cell across the table: its title, the name of a group of rows, or a note.
    banners = {row.number for row in rows if len(row.own) == 1 and row.own[0].text and row.own[0].columns >= width > 1}
    unbannered = [row for row in rows if row.number not in banners]
    header = (_marked_header(rows) if is_marked else _inferred_header(unbannered, expects_header)) - banners
    used = {column for row in unbannered if row.number not in header for column, cell in row.cells.items() if cell.text}
    headings: dict[int, list[str]] = {}
    group, was_header = "", False
    for at, row in enumerate(rows):
        text = " | ".join(cell.text for cell in row.own)
        if row.number in banners:
            is_label = len(text.split()) <= _LABEL_WORDS and text[-1] != "." and text[0].isalnum()
            is_label = is_label and at + 1 < len(rows)
            group = text.rstrip(":") if is_label else group
            yield row.block(Block("text", text, bound=not is_label))
        elif row.number in header:
            headings, group = headings if was_header else {}, ""
            for column, cell in row.cells.items():
                if cell.text and cell.text[:_HEADING_CHARACTERS] not in headings.setdefault(column, []):
                    headings[column].append(cell.text[:_HEADING_CHARACTERS])
            # A header is shown only in the rows. If it was inferred wrongly, words over an empty column would be lost.
            is_shown = is_marked or all(cell.column in used for cell in row.filled)
            yield row.block(Block("header", text) if is_shown else Block("row", text, shown=text))
        else:
            shown = "; ".join(_values(row, headings)).replace(":; ", ": ")
            yield row.block(Block("row", text if shown else "", shown=f"{group} › {shown}" if group else shown))
        was_header = row.number in header


def _rows(cells: Iterable[Cell]) -> list[_Row]:
    grid: dict[int, dict[int, Cell]] = {}
    area = characters = 0
    for cell in cells:
        area += cell.rows * cell.columns
        characters += len(cell.text) * (cell.rows * cell.columns - 1)
        within(area, MAX_CELLS, "cells")
        within(characters, MAX_CELLS * 10, "characters that merged cells repeat")
        for row in range(cell.row, cell.row + cell.rows):
            grid.setdefault(row, {}).update(dict.fromkeys(range(cell.column, cell.column + cell.columns), cell))
    rows = (_Row(number, grid[number]) for number in sorted(grid))
    return [row for row in rows if any(cell.text or any(b.pictures for b in cell.blocks) for cell in row.own)]


def _widened(top: _Row, second: _Row) -> _Row:
    """A heading over several columns is often just written above the first, and not merged."""
    named = {cell.column for cell in top.filled}
    parts = {cell.column for cell in second.own if cell.text}
    if not (parts and named and min(named) < min(parts) and min(parts) in named) or second.has_values:
        return top
    cells = dict(top.cells)
    for cell in (cell for cell in top.filled if cell.columns == 1 and cell.column in parts):
        end = next(column for column in count(cell.column + 1) if column in named or column not in parts)
        cells |= dict.fromkeys(range(cell.column, end), replace(cell, columns=end - cell.column))
    return _Row(top.number, cells)


def _values(row: _Row, headings: dict[int, list[str]]) -> Iterator[str]:
    """A merged cell stands under each of its columns' headings, and once where these are the same."""
    named = dict.fromkeys((" › ".join(headings.get(column, ())), cell) for column, cell in row.cells.items())
    return (f"{heading.rstrip(':')}: {cell.text}" if heading else cell.text for heading, cell in named if cell.text)


def _marked_header(rows: Sequence[_Row]) -> set[int]:
    marked = [row for row in rows if len(row.cells) > 1 and all(c.is_heading or not c.text for c in row.own)]
    if len(marked) == len(rows):
        return set()
    # Below the top, a row's own heading beside empty cells is no header.
    top = next(row.number for row in rows if row not in marked[:_MAX_HEADER_ROWS])
    numbers = {row.number for row in marked if row.number < top or sum(bool(cell.text) for cell in row.own) > 1}
    below = [row for row in rows if row.number >= min(numbers)] if numbers else []
    return numbers | {row.number for row in below[: _depth(below)]}


def _inferred_header(rows: Sequence[_Row], expects_header: bool) -> set[int]:
    """Taken for a header, a row of data would put wrong names on all the others. So doubt means none."""
    if len(rows) < 2 or not (first := rows[0].filled):
        return set()
    if len(first) == 1 and len(rows[0].cells) > 1 and first[0].column == min(rows[0].cells):
        return set()
    header, body = {row.number for row in rows[: _depth(rows)]}, rows[1:]
    stand_out = [cell.stands_out for cell in first]
    marked = [row.stands_out for row in body[:_MAX_HEADER_ROWS]]
    is_striped = marked[:2] == [False, True] and any(is_number(cell.text) for cell in first)
    if all(stand_out) and not all(marked) and not is_striped:
        return header
    if any(stand_out) and not all(stand_out) and stand_out == [cell.stands_out for cell in body[0].filled]:
        return set()
    beneath = {cell: [row.cells[cell.column].text for row in body if cell.column in row.cells] for cell in first}
    for cell, texts in beneath.items():
        is_year = _YEAR.fullmatch(cell.text) and not any(map(_YEAR.fullmatch, texts))
        is_value = (is_number(cell.text) and not is_year) or (cell.text in texts and cell.rows == 1)
        if is_value or cell.text.endswith(":") or len(cell.text.split()) > 2 * _LABEL_WORDS:
            return set()
    heads_numbers = any(any(texts) and all(map(is_number, filter(None, texts))) for texts in beneath.values())
    return header if expects_header or heads_numbers or len(rows[0].cells) > 2 else set()


def _depth(rows: Sequence[_Row]) -> int:
    """A header goes on while the next row divides one of its merged cells. A row of data must be left."""
    depth = min(1, len(rows))
    while depth < min(_MAX_HEADER_ROWS, len(rows) - 1):
        above, row = rows[depth - 1], rows[depth]
        wide = (cell for cell in above.filled if cell.columns > 1)
        divides = any(sum(c.column in range(w.column, w.column + w.columns) for c in row.filled) > 1 for w in wide)
        corner, above_corner = row.cells.get(min(above.cells)), above.cells[min(above.cells)]
        has_own_key = corner in row.own and corner in row.filled and (depth > 1 or bool(above_corner.text))
        is_data = has_own_key or row.has_values
        # Where the body is shaded too, or striped, a row's shade says nothing.
        body = rows[depth + 1 :]
        is_body_plain = sum(each.stands_out for each in body) < max(1, len(body) // 2)
        is_data = is_data and not all(cell.is_heading or (cell.stands_out and is_body_plain) for cell in row.filled)
        if (is_data or not divides) and not _completes(above, row, body[0]):
            break
        depth += 1
    return depth


def _completes(above: _Row, row: _Row, beneath: _Row) -> bool:
    """Whether the row names a column of numbers that the row above leaves unnamed."""
    named = {column for column, cell in above.cells.items() if cell.text}
    numbers = {cell.column for cell in beneath.filled if is_number(cell.text)}
    is_words = not any(is_number(cell.text) for cell in row.filled)
    return is_words and any(cell.column in numbers - named for cell in row.filled)
