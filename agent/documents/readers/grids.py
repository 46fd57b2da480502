"""A sheet's cells, divided into the tables and the lines of text that it holds. CSV is one such sheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice

from agent.documents.csv_files import csv_rows
from agent.documents.outline import Block, Outline
from agent.documents.readers.conventions import may_be_heading, paragraph, split_marker
from agent.documents.readers.limits import MAX_CELLS, within
from agent.documents.readers.tables import Cell, is_number, read_table
from agent.grouping import overlapping, runs

_SEPARATORS = ";\t,|"
_SAMPLE_ROWS = 50


def read_csv_document(text: str) -> Outline:
    if hint := re.match(r'"?sep=(.)"?[,;]*\r?\n', text, re.IGNORECASE):
        text = text[hint.end() :]
    separator = hint[1] if hint else max(_SEPARATORS, key=lambda each: _regularity(text, each))
    cells: list[Cell] = []
    for number, (_, row) in enumerate(csv_rows(text, separator)):
        cells += (Cell(each, number, column) for column, each in enumerate(row) if each)
        within(len(cells), MAX_CELLS, "cells")
    return Outline("", tuple(read_grid(cells)))


def _regularity(text: str, separator: str) -> int:
    """How many of the first rows have one and the same number of fields. `csv.Sniffer` fails on a title row."""
    rows = csv.reader(io.StringIO(text[:100_000], newline=None), delimiter=separator, skipinitialspace=True)
    widths = Counter(len(row) for row in islice(rows, _SAMPLE_ROWS) if len(row) > 1)
    return max(widths.values(), default=0)


def read_grid(cells: Sequence[Cell]) -> Iterator[Block]:
    """`cells` are those that hold something, row by row."""
    table: list[Cell] = []
    for area in _areas(cells):
        if table and _continues(table, area):
            table += area
            continue
        yield from read_table(table, expects_header=True)
        rows = _by_row(area)
        # Up to the first row of several cells, each is a title or a note.
        first = next((at for at, row in enumerate(rows) if len(row) > 1), len(rows))
        above = rows[first - 1][0]
        if 0 < first < len(rows) and above.columns > 1 and above.column > rows[first][0].column:
            first -= 1  # A heading over some of the columns.
        for cell, *_ in rows[:first]:
            marker, text = split_marker(cell.text)
            is_heading = cell.stands_out and may_be_heading(cell.text)
            yield Block("heading", cell.text, level=2) if is_heading else paragraph(text, marker)
        table = [cell for row in rows[first:] for cell in row]
    yield from read_table(table, expects_header=True)


def _by_row(cells: Sequence[Cell]) -> list[list[Cell]]:
    ordered = sorted(cells, key=lambda cell: (cell.row, cell.column))
    return [list(row) for _, row in groupby(ordered, lambda cell: cell.row)]


def _areas(cells: Sequence[Cell]) -> Iterator[list[Cell]]:
    """Cuts along empty rows, and along empty columns that have a table on each side."""
    by_row = sorted(cells, key=lambda cell: (cell.row, cell.rows))
    for band in overlapping(by_row, lambda cell: (cell.row, cell.row + cell.rows + 1)):
        band.sort(key=lambda cell: (cell.column, cell.columns))
        strips = overlapping(band, lambda cell: (cell.column, cell.column + cell.columns + 1))
        parts = [list(chain(*run)) for run in runs(strips, lambda run, strip: not _are_two_tables(run[-1], strip))]
        yield from parts if len(parts) == 1 else chain(*map(_areas, parts))


def _are_two_tables(left: list[Cell], right: list[Cell]) -> bool:
    """Otherwise the empty column is only a spacer."""
    one, other = _by_row(left), _by_row(right)
    if min(len(one), len(other), max(map(len, one)), max(map(len, other))) < 2:
        return False
    ends_differ = (one[0][0].row, one[-1][0].row) != (other[0][0].row, other[-1][0].row)
    return ends_differ or one[0][0].text == other[0][0].text or not any(is_number(row[0].text) for row in other)


def _continues(table: list[Cell], area: list[Cell]) -> bool:
    """After an empty row: whether these are more rows under the same headings."""
    head, rows = _by_row(table[:1000]), _by_row(area)
    first = next((row for row in rows if len(row) > 1), None)
    if first is None or rows[0][0].row <= table[-1].row:
        return False
    columns = {cell.column for row in head for cell in row}
    if first[0].column != min(columns) or not {cell.column for cell in area} <= columns:
        return False
    if all(cell.stands_out for cell in first) or first[0].text == head[0][0].text:
        return False
    own = {cell.column for cell in first if is_number(cell.text)}
    if len(head) == 1:
        return len(head[0]) == len(columns) >= len(first) and (len(columns) > 2 or bool(own))
    numeric = {cell.column for cell in head[-1] if is_number(cell.text)}
    heads_numbers = not own and any(is_number(cell.text) for cell in rows[-1])
    return own == numeric & {cell.column for cell in first} and not heads_numbers and (len(rows[0]) > 1 or bool(own))
