"""Joins lines in reading order into headings, paragraphs and items."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import median_high

from agent.documents.outline import Block
from agent.documents.readers.conventions import BULLET, may_be_heading, paragraph, split_marker
from agent.documents.readers.layout.boxes import Figure, PageTable, Placed, TextRun
from agent.documents.readers.layout.furniture import LEADER
from agent.documents.readers.layout.lines import Hyphenation
from agent.documents.readers.layout.page_tables import LongTable
from agent.documents.readers.tables import read_table
from agent.language.words import clean

_SECTION_NUMBER = re.compile(r"\d+((?:\.\d+)*)\.? ")
_CLAUSE = re.compile(r"(\(\d+\w?\)|\[\d+\]) ")
_UNFINISHED = re.compile(r"(\w-|,| [a-z]{2,3})$")
_FOOTNOTE = re.compile(r"\[?(\d{1,3})\]? ")
_FOOTNOTE_REACH = 60
# Than the body's type.
_SMALLER, _LARGER, _LARGER_IN_BOX = 0.92, 1.12, 1.5


@dataclass(eq=False)
class _Paragraph:
    first: TextRun
    last: TextRun
    page: int
    # Where its last line stands.
    end: Placed
    marker: str
    text: str
    is_small: bool
    page_turns: list[int] = field(default_factory=list)
    is_footnote: bool = False


_Part = _Paragraph | LongTable | Block


class Paragraphs:
    """Tells a document's paragraphs and headings apart by its usual type size and line spacing."""

    def __init__(self, flow: Iterable[Placed], body_size: float, spelling: Hyphenation) -> None:
        self._body_size, self._spelling = body_size, spelling
        lines = [placed.box for placed in flow if isinstance(placed.box, TextRun) and placed.box.size == body_size]
        # From line to line where a sentence runs on, in multiples of the type size.
        steps = (below.y - above.y for above, below in pairwise(lines) if below.text[0].islower())
        self._leading = median_high([step / body_size for step in steps if 0 < step < 3 * body_size] or [1.25])

    def blocks(self, flow: Iterable[Placed]) -> Iterator[Block]:
        parts = _with_footnotes_placed(self._parts(flow))
        ranks = {part: rank for part in parts if isinstance(part, _Paragraph) and (rank := self._heading_rank(part))}
        levels = {rank: level for level, rank in enumerate(sorted(set(ranks.values()), reverse=True), start=1)}
        item: TextRun | None = None
        for part in parts:
            if isinstance(part, Block):
                yield part
            elif isinstance(part, LongTable):
                yield from read_table([replace(cell, text=_tidy(cell.text)) for cell in part.cells])
            elif text := _tidy(part.text):
                if part in ranks:
                    item, block = None, Block("heading", f"{part.marker} {text}".strip(), level=levels[ranks[part]])
                elif part.first.is_code:
                    block = Block("text", text, shown=text, bound=True)
                else:
                    in_item = item is not None and part.first.left > item.left + item.size / 2
                    block = paragraph(text, part.marker, part.first.is_boxed, bound=in_item or part.is_footnote)
                    item = part.first if part.marker else item if in_item else None
                yield replace(block, page=part.page, page_turns=tuple(part.page_turns))

    def _heading_rank(self, part: _Paragraph) -> tuple[float, int] | None:
        """Larger type ranks higher, and at one size a shorter number."""
        line, ratio = part.first, part.first.size / self._body_size
        is_larger = ratio >= (_LARGER_IN_BOX if line.is_boxed else _LARGER)
        stands_out = is_larger or (line.is_bold and part.last.is_bold and ratio >= 0.97 and not line.is_boxed)
        if not stands_out or part.marker == BULLET or line.is_code or not may_be_heading(part.text, is_larger):
            return None
        number = _SECTION_NUMBER.match(f"{part.marker} {part.text}".lstrip())
        return round(line.size * 2) / 2, -number[1].count(".") if number else 0 if is_larger else -9

    def _parts(self, flow: Iterable[Placed]) -> list[_Part]:
        parts: list[_Part] = []
        for placed in flow:
            box, page = placed.box, placed.page
            before = next((part for part in reversed(parts[-10:]) if not _is_small_print_before(part, placed)), None)
            if isinstance(box, Figure):
                parts.append(Block("text", "", pictures=(box.picture,), page=page))
            elif isinstance(box, PageTable) and isinstance(before, LongTable) and before.goes_on_in(box, page):
                before.extend(box, page, self._spelling)
            elif isinstance(box, PageTable):
                parts.append(LongTable(box, page))
            elif isinstance(box, TextRun) and isinstance(before, _Paragraph) and self._goes_on(before, box, page):
                before.page_turns += [len(before.text) - 1] * (page - before.end.page)
                before.text, before.last, before.end = self._spelling.join(before.text, box.text), box, placed
            elif isinstance(box, TextRun):
                marker, text = ("", box.text) if box.is_code else split_marker(re.sub("^o ", f"{BULLET} ", box.text))
                parts.append(_Paragraph(box, box, page, placed, marker, text, box.size < _SMALLER * self._body_size))
        return parts

    def _goes_on(self, before: _Paragraph, line: TextRun, page: int) -> bool:
        last = before.last
        if abs(line.size - last.size) > 0.1 * last.size or line.is_boxed != last.is_boxed or LEADER.search(last.text):
            return False
        is_elsewhere = page != before.end.page or line.y < last.y
        if not is_elsewhere and line.y - last.y > max(self._leading * 1.15, 1.45) * last.size:
            return False
        if last.is_code and line.is_code:
            return True
        is_finished = re.search(r"[.:;!?][\"'»”)]?(\[\d+\])?$", last.text[-8:]) is not None
        first_word = line.width * (len(line.text.split()[0]) + 2) / len(line.text)
        is_full = last.right + first_word > before.end.margin - 2 * last.size
        is_wrapped = is_full and not is_finished
        is_indented, shift = line.left > before.first.left + last.size / 2, abs(line.left - last.left)
        if line.size < _SMALLER * self._body_size and _FOOTNOTE.match(line.text) and not is_wrapped:
            return False
        if (marker := split_marker(line.text)[0]) or _CLAUSE.match(line.text):
            # Or a wrapped line begins with a date, or with a dash.
            may_be_text = line.text[0] in "–—(" or marker[:-1].isdigit()
            return may_be_text and is_wrapped and (is_indented or not before.marker) and shift < 2 and not last.is_bold
        if before.marker and is_indented and not is_elsewhere:
            return line.left > last.left - 2
        is_numbered = _SECTION_NUMBER.match(line.text)
        if line.is_code != last.is_code and not is_full:
            return False
        if line.is_bold != last.is_bold and (is_numbered or not is_wrapped):
            return False
        if not is_finished and (line.text[0].islower() or _UNFINISHED.search(last.text[-5:])):
            return True
        if is_finished and (before.marker or is_elsewhere or (shift > last.size / 2 and last is not before.first)):
            return False
        is_title = not is_elsewhere and line.size >= _LARGER * self._body_size and not is_numbered
        return is_full or is_title


def _tidy(text: str) -> str:
    return clean(re.sub("[\ue000-\uf8ff]", BULLET, LEADER.sub(" … ", text)))


def _is_small_print_before(part: _Part, placed: Placed) -> bool:
    """Whether it stands at the foot of an earlier page, and the top of this one continues what is above it."""
    if not (isinstance(part, _Paragraph) and part.is_small and part.end.page < placed.page):
        return False
    return not (isinstance(placed.box, TextRun) and abs(placed.box.size - part.last.size) < 0.3)


def _with_footnotes_placed(parts: list[_Part]) -> list[_Part]:
    """Each follows the text that refers to it, since it may hold an exception."""
    placed: list[_Part] = []
    for part in parts:
        at = len(placed)
        if isinstance(part, _Paragraph) and part.is_small and (number := _FOOTNOTE.match(part.text)):
            mark = f"[{number[1]}]"
            recent = range(at - 1, max(at - _FOOTNOTE_REACH, -1), -1)
            if (found := next((n for n in recent if _refers_to(placed[n], mark)), None)) is not None:
                part.text, part.is_footnote, at = f"{mark} {part.text[number.end() :]}", True, found + 1
                while at < len(placed) and getattr(placed[at], "is_footnote", False):
                    at += 1
        placed.insert(at, part)
    return placed


def _refers_to(part: _Part, mark: str) -> bool:
    return any(mark in cell.text for cell in part.cells) if isinstance(part, LongTable) else mark in part.text[1:]
