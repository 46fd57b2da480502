"""Joins lines in reading order into headings, paragraphs and items."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from agent.documents.outline import Block
from agent.documents.readers.conventions import BULLET, may_be_heading, paragraph, split_marker
from agent.documents.readers.layout.boxes import Figure, PageTable, TextRun
from agent.documents.readers.layout.contents import LEADER
from agent.documents.readers.layout.hyphens import Hyphenation
from agent.documents.readers.layout.long_tables import LongTable
from agent.documents.readers.layout.order import Placed
from agent.documents.readers.tables import read_table
from agent.language.words import clean

_SECTION_NUMBER = re.compile(r"\d+((?:\.\d+)*)\.? ")
_CLAUSE = re.compile(r"(\(\d+\w?\)|\[\d+\]) ")
_UNFINISHED = re.compile(r"(\w-|,| [a-z]{2,3})$")
_FOOTNOTE = re.compile(r"\[?(\d{1,3})\]? ")
_FOOTNOTE_REACH = 60
# Than the body's type.
_SMALLER, _LARGER, _LARGER_IN_BOX = 0.92, 1.12, 1.5


@dataclass
class _Paragraph:
    first: TextRun
    last: Placed
    line: TextRun
    page: int
    marker: str
    text: str
    page_turns: list[int] = field(default_factory=list)
    is_footnote: bool = False


_Unit = _Paragraph | LongTable | Block


@dataclass(frozen=True)
class Typography:
    body_size: float
    # The usual distance from line to line, in multiples of the type size.
    leading: float
    spelling: Hyphenation


def read_flow(flow: Iterable[Placed], typography: Typography) -> Iterator[Block]:
    units = _with_footnotes_placed(_units(flow, typography), typography)
    ranks = {id(u): rank for u in units if isinstance(u, _Paragraph) and (rank := _heading_rank(u, typography))}
    levels = {rank: level for level, rank in enumerate(sorted(set(ranks.values()), reverse=True), start=1)}
    item: TextRun | None = None
    for unit in units:
        if isinstance(unit, Block):
            yield unit
        elif isinstance(unit, LongTable):
            yield from read_table([replace(cell, text=_tidy(cell.text)) for cell in unit.cells])
        elif text := _tidy(unit.text):
            if id(unit) in ranks:
                item = None
                block = Block("heading", f"{unit.marker} {text}".strip(), level=levels[ranks[id(unit)]])
            elif unit.first.is_code:
                block = Block("text", text, shown=text, bound=True)
            else:
                is_in_item = item is not None and unit.first.left > item.left + item.size / 2
                block = replace(paragraph(text, unit.marker, unit.first.is_boxed), bound=is_in_item or unit.is_footnote)
                item = unit.first if unit.marker else item if is_in_item else None
            yield replace(block, page=unit.page, page_turns=tuple(unit.page_turns))


def _tidy(text: str) -> str:
    return clean(re.sub("[\ue000-\uf8ff]", BULLET, LEADER.sub(" … ", text)))


def _heading_rank(unit: _Paragraph, typography: Typography) -> tuple[float, int] | None:
    """Larger type ranks higher, and at one size a shorter number."""
    line, ratio = unit.first, unit.first.size / typography.body_size
    is_larger = ratio >= (_LARGER_IN_BOX if line.is_boxed else _LARGER)
    is_bold = line.is_bold and unit.line.is_bold and ratio >= 0.97 and not line.is_boxed
    if not (is_larger or is_bold) or unit.marker == BULLET or line.is_code or not may_be_heading(unit.text, is_larger):
        return None
    number = _SECTION_NUMBER.match(f"{unit.marker} {unit.text}".lstrip())
    return round(line.size * 2) / 2, -number[1].count(".") if number else 0 if is_larger else -9


def _units(flow: Iterable[Placed], typography: Typography) -> list[_Unit]:
    units: list[_Unit] = []
    for placed in flow:
        box = placed.box
        if isinstance(box, Figure):
            units.append(Block("text", "", pictures=(box.picture,), page=placed.page))
        elif isinstance(box, PageTable):
            before = _before_footnotes(units, placed, typography)
            if isinstance(before, LongTable) and before.goes_on_in(box, placed.page):
                before.extend(box, placed.page, typography.spelling)
            else:
                units.append(LongTable(box, placed.page))
        elif isinstance(box, TextRun):
            before = _before_footnotes(units, placed, typography)
            if isinstance(before, _Paragraph) and _goes_on(before, placed, box, typography):
                before.page_turns += [len(before.text) - 1] * (placed.page - before.last.page)
                before.text, before.last, before.line = typography.spelling.join(before.text, box.text), placed, box
            else:
                marker, text = ("", box.text) if box.is_code else split_marker(re.sub("^o ", f"{BULLET} ", box.text))
                units.append(_Paragraph(box, placed, box, placed.page, marker, text))
    return units


def _with_footnotes_placed(units: list[_Unit], typography: Typography) -> list[_Unit]:
    """Each follows the text that refers to it, since it may hold an exception."""
    placed: list[_Unit] = []
    for unit in units:
        at = len(placed)
        is_small = isinstance(unit, _Paragraph) and unit.first.size < _SMALLER * typography.body_size
        if isinstance(unit, _Paragraph) and is_small and (number := _FOOTNOTE.match(unit.text)):
            mark = f"[{number[1]}]"
            recent = range(at - 1, max(at - _FOOTNOTE_REACH, -1), -1)
            if (found := next((n for n in recent if _refers_to(placed[n], mark)), None)) is not None:
                unit.text, unit.is_footnote, at = f"{mark} {unit.text[number.end() :]}", True, found + 1
                while at < len(placed) and getattr(placed[at], "is_footnote", False):
                    at += 1
        placed.insert(at, unit)
    return placed


def _refers_to(unit: _Unit, mark: str) -> bool:
    if isinstance(unit, LongTable):
        return any(mark in cell.text for cell in unit.cells)
    return mark in unit.text[1:]


def _before_footnotes(units: list[_Unit], placed: Placed, typography: Typography) -> _Unit | None:
    """What the top of a page may continue: small print at the foot of the page before does not count."""
    for unit in reversed(units[-10:]):
        is_small = isinstance(unit, _Paragraph) and unit.first.size < _SMALLER * typography.body_size
        if not (isinstance(unit, _Paragraph) and is_small and unit.last.page < placed.page):
            return unit
        if isinstance(placed.box, TextRun) and abs(placed.box.size - unit.line.size) < 0.3:
            return unit
    return None


def _goes_on(before: _Paragraph, placed: Placed, line: TextRun, typography: Typography) -> bool:
    last = before.line
    if abs(line.size - last.size) > 0.1 * last.size or line.is_boxed != last.is_boxed or LEADER.search(last.text):
        return False
    is_elsewhere = placed.page != before.last.page or line.y < last.y
    if not is_elsewhere and line.y - last.y > max(typography.leading * 1.15, 1.45) * last.size:
        return False
    if last.is_code and line.is_code:
        return True
    is_finished = re.search(r"[.:;!?][\"'»”)]?(\[\d+\])?$", last.text[-8:]) is not None
    first_word = line.width * (len(line.text.split()[0]) + 2) / len(line.text)
    is_full = last.right + first_word > before.last.margin - 2 * last.size
    if line.size < _SMALLER * typography.body_size and _FOOTNOTE.match(line.text) and (is_finished or not is_full):
        return False
    marker = split_marker(line.text)[0]
    if marker or _CLAUSE.match(line.text):
        # Or a wrapped line begins with a date, or with a dash.
        is_in_text = not before.marker or line.left > before.first.left + last.size / 2
        may_be_text = line.text[0] in "–—(" or marker[:-1].isdigit()
        return (
            may_be_text
            and is_full
            and is_in_text
            and not is_finished
            and abs(line.left - last.left) < 2
            and not last.is_bold
        )
    if before.marker and not is_elsewhere and line.left > before.first.left + last.size / 2:
        return line.left > last.left - 2
    if line.is_code != last.is_code and not is_full:
        return False
    if line.is_bold != last.is_bold and (is_finished or not is_full or _SECTION_NUMBER.match(line.text)):
        return False
    if not is_finished and (line.text[0].islower() or _UNFINISHED.search(last.text[-5:])):
        return True
    if is_finished and (is_elsewhere or (abs(line.left - last.left) > last.size / 2 and last is not before.first)):
        return False
    if before.marker and is_finished:
        return False
    is_title = not is_elsewhere and line.size >= _LARGER * typography.body_size and not _SECTION_NUMBER.match(line.text)
    return is_full or is_title
