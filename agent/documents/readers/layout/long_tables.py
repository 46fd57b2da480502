"""A table that runs over several pages."""

from dataclasses import replace
from itertools import count

from agent.documents.readers.layout.boxes import PageTable
from agent.documents.readers.layout.lines import Hyphenation
from agent.documents.readers.tables import Cell, is_number

_COLUMN_SLACK = 12


class LongTable:
    def __init__(self, first: PageTable, page: int) -> None:
        self.cells = list(first.cells)
        self._first, self._last, self._page = first, first, page

    def goes_on_in(self, table: PageTable, page: int) -> bool:
        """For a table at the top of a page or column. One with another header is another table."""
        is_beside = page == self._page and table.left > self._last.x and table.top < self._last.top
        if not (is_beside or page == self._page + 1) or len(table.columns) != len(self._first.columns):
            return False
        if self._repeated_rows(table):
            return True
        offsets = [own - other for own, other in zip(self._first.columns, table.columns, strict=True)]
        filled = [cell for cell in table.cells if cell.text]
        has_header = all(cell.stands_out == (cell.row == 0) for cell in filled if cell.row < 2 and cell.column > 0)
        has_header &= not any(is_number(cell.text) for cell in filled if cell.row == 0)
        return max(offsets) - min(offsets) < _COLUMN_SLACK and not has_header

    def extend(self, table: PageTable, page: int, spelling: Hyphenation) -> None:
        first = self._repeated_rows(table)
        end = max(cell.row + cell.rows for cell in self.cells)
        opening = [cell for cell in table.cells if cell.row == first and cell.text]
        if _is_rest_of_row(opening, len(table.columns)):
            for rest in opening:
                at = self._last_in(rest.column)
                self.cells[at] = replace(self.cells[at], text=spelling.join(self.cells[at].text, rest.text))
            first += 1
        for cell in (cell for cell in table.cells if cell.row + cell.rows > first):
            height = cell.row + cell.rows - max(cell.row, first)
            if cell.row <= first and cell.column == 0 and not cell.text:
                # A merged cell has its text on the page where it begins.
                at = self._last_in(0)
                self.cells[at] = replace(self.cells[at], rows=self.cells[at].rows + height)
            else:
                self.cells.append(replace(cell, row=end + max(cell.row - first, 0), rows=height))
        self._last, self._page = table, page

    def _repeated_rows(self, table: PageTable) -> int:
        return next(row for row in count() if not (texts := _texts(table, row)) or texts != _texts(self._first, row))

    def _last_in(self, column: int) -> int:
        places = ((at, self.cells[at]) for at in reversed(range(len(self.cells))))
        return next(at for at, cell in places if cell.column <= column < cell.column + cell.columns)


def _texts(table: PageTable, row: int) -> list[str]:
    return [cell.text for cell in table.cells if cell.row == row]


def _is_rest_of_row(filled: list[Cell], width: int) -> bool:
    """The page ended within a row: only its longer cells go on."""
    if not filled or len(filled) == width or any(is_number(cell.text) for cell in filled):
        return False
    return filled[0].text[0].islower() if filled[0].column == 0 else len(filled) == 1 or filled[0].text[0].islower()
