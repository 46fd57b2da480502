"""A document's tables, put together again from the rows of its passages."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from agent.documents.passages import Passage, Window
from agent.language.grammar import any_language
from agent.language.numbers import numbers
from agent.language.sets import SetWords
from agent.language.words import words

# The column that holds the name of a group of rows.
GROUP = ""
_NEXT_CELL = re.compile(r"; (?=[^;:]+: )")
_UNIT = re.compile(r"(?:[^\W\d]+\.?|[€$£%°/ ]|(?<=m)[23])*")
_NO_CENTS = re.compile(r"[.,][-–—]+")
_EMPTY = re.compile(r'[-–—"〃]*')
_THOUSANDS_MARK = re.compile(r"(?<![\d.,'’])[1-9]\d{0,2}([.,])\d{3}(?!\d)")
_DECIMAL_MARK = re.compile(r"(?:(?<!\d)0|\d(?=[.,](?:\d\d?|\d{4,})(?!\d)))([.,])(?=\d)")
# Beside whole numbers of this size, the point of "1.250" parts the thousands.
_LARGE = 100


@dataclass(frozen=True, eq=False)
class TableRow:
    window: Window
    # By column heading. Empty if the row cannot be read.
    cells: dict[str, str]

    @property
    def label(self) -> list[str]:
        """The words of its first cell."""
        return words(next((text for heading, text in self.cells.items() if heading != GROUP), ""))

    @property
    def may_be_total(self) -> bool:
        known, label = SetWords.load(), self.label
        return not known.totals.isdisjoint([*label[:1], *(each for each in label[1:] if each.startswith("total"))])


@dataclass(frozen=True)
class Numbers:
    """A column in which every cell that is filled is one number, all with the same unit."""

    values: dict[TableRow, float]
    unit: str


@dataclass(eq=False)
class Table:
    all_rows: list[TableRow] = field(default_factory=list)

    @cached_property
    def rows(self) -> list[TableRow]:
        """Without totals: "Total", and "Total North" where the table has a North. "Total Foods" may be a name."""
        known, others = SetWords.load(), [row for row in self.all_rows if not row.may_be_total]
        texts = {text for row in others for cell in row.cells.items() for text in cell}
        plain = {*words(" ".join([*texts, self.passage.heading])), *known.totals, *known.beside_totals}
        plain |= known.everywhere | any_language().function_words
        return [row for row in self.all_rows if not (row.may_be_total and plain.issuperset(row.label))]

    @property
    def is_plain(self) -> bool:
        """Whether each row can be read and is one thing, rather than a sum or the rest of the row above."""
        everyone, first = SetWords.load().everywhere, next((each for each in self.columns if each != GROUP), None)
        return bool(self.rows) and all(
            first in row.cells and not row.may_be_total and everyone.isdisjoint(row.label[:1]) for row in self.rows
        )

    def is_blank(self, row: TableRow, column: str) -> bool:
        return _EMPTY.fullmatch(row.cells.get(column, "")) is not None

    @property
    def passage(self) -> Passage:
        return self.all_rows[0].window.passage

    @cached_property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(heading for row in self.rows for heading in row.cells))

    @cached_property
    def numeric(self) -> dict[str, Numbers]:
        return {heading: found for heading in self.columns if (found := self._numbers(heading))}

    @property
    def notes(self) -> list[Window]:
        """The words before and after it that it must not be read without."""
        wide = (row.window.widened() for row in self.all_rows)
        pieces = (Window(each.passage, n, n) for each in wide for n in range(each.first, each.last + 1))
        return [each for each in dict.fromkeys(pieces) if each.pieces[0].kind != "row"]

    def _numbers(self, heading: str) -> Numbers | None:
        readings, units = dict[TableRow, tuple[float, ...]](), set[str]()
        for row in self.rows:
            if _EMPTY.fullmatch(text := _NO_CENTS.sub("", row.cells.get(heading, ""))):
                continue
            number = next(iter(numbers(text, None)), None) if any(map(str.isdigit, text)) else None
            if not (number and number.values and _UNIT.fullmatch(unit := text[: number.start] + text[number.end :])):
                return None
            readings[row] = number.values
            units.add(unit.strip())
        # Beside "0.5", the point of "1.250" may be a decimal one too.
        cells = " ".join(row.cells[heading] for row in readings)
        if set(_THOUSANDS_MARK.findall(cells)) & set(_DECIMAL_MARK.findall(cells)):
            return None
        plain = [each[0] for each in readings.values() if len(each) == 1]
        is_whole = all(map(float.is_integer, plain)) and max(plain, default=0) >= _LARGE
        if len(units) != 1 or not (is_whole or len(plain) == len(readings)):
            return None
        return Numbers({row: each[0] for row, each in readings.items()}, units.pop())


def tables_in(passages: Iterable[Passage]) -> list[Table]:
    """`passages` are in their documents' order. Any text between rows parts two tables, unless it names a group."""
    tables: list[Table] = []
    for row, goes_on in _rows(passages):
        last = tables[-1].all_rows[-1] if tables else None
        is_other = last and row.cells and last.cells and not (row.cells.keys() & last.cells.keys()) - {GROUP}
        if not goes_on or is_other:
            tables.append(Table())
        tables[-1].all_rows.append(row)
    return tables


def _rows(passages: Iterable[Passage]) -> Iterator[tuple[TableRow, bool]]:
    """Each with whether it follows a row."""
    place, between, group = None, list[str](), ""
    for passage in passages:
        for n, piece in enumerate(passage.pieces):
            if piece.kind != "row":
                between.append(piece.text.rstrip(":"))
                continue
            if between:
                group = between.pop() if piece.shown.startswith(f"{between[-1]} › ") else ""
            goes_on = place == (passage.document, passage.section) and not between
            is_grouped = bool(group) and piece.shown.startswith(f"{group} › ")
            cells = _cells(piece.shown.removeprefix(f"{group} › ") if is_grouped else piece.shown)
            # A row that was too long for one piece goes on in the next.
            cells = {} if goes_on and piece.bound else cells
            yield TableRow(Window(passage, n, n), cells | {GROUP: group} if cells and is_grouped else cells), goes_on
            place, between = (passage.document, passage.section), []


def _cells(shown: str) -> dict[str, str]:
    parts = [each.partition(": ") for each in _NEXT_CELL.split(shown)]
    cells = {heading: text for heading, _, text in parts if text}
    return cells if len(cells) == len(parts) else {}
