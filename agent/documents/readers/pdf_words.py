"""The words of a PDF page, with their place and their type."""

import ctypes
import math
import re
import statistics
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Any

import pypdfium2.raw as raw  # type: ignore[import-untyped]

from agent.documents.readers.conventions import BULLET, in_font, raised
from agent.documents.readers.layout.boxes import Box, TextRun, around, in_rows
from agent.documents.readers.limits import MAX_OBJECTS_A_PAGE, within
from agent.documents.readers.pdf_drawings import Drawings, view_matrix
from agent.language.words import clean

_BOLD = re.compile(r"bold|black|heavy|demi|medi\b|CMBX|SFBX|-Bd", re.IGNORECASE)
_CODE = re.compile(r"mono(?!type)|courier|consol|CMTT|typewriter", re.IGNORECASE)
_NO_LETTER = re.compile("[\x00-\x1f\ue000-\uf8ff\ufffd]")
# PDFium's code for a hyphen at the end of a line.
_HYPHENS = {2: "-", 0xFFFE: "-", 0x2010: "-", 0x2011: "-"}
# Invisible text is the result of an earlier OCR. It counts as white does, except where a black bar covers the scan.
_INVISIBLE = (255,)


@dataclass(frozen=True)
class _TextStyle:
    font: str
    size: float
    # Quarter turns, clockwise. None if it is slanted, as a watermark is.
    turns: int | None
    colour: tuple[int, ...]


def read_words(page: Any, text_page: Any, drawings: Drawings) -> list[TextRun]:
    """Without what is struck through, blacked out, white on white, or off the page."""
    within(text_page.count_chars(), MAX_OBJECTS_A_PAGE, "characters on a page")
    sheet = Box(0, 0, *page.get_size())
    words: list[TextRun] = []
    is_open = False
    for span, is_spaced in _spans(page, text_page, drawings):
        last = words[-1] if words and is_open else None
        is_open = sheet.holds(span)
        if not is_open:
            continue
        if span.text.isdecimal() and last and _is_raised(span, last):
            last.text += raised(span.text, last.text)
            last.right = span.right
        elif last and not is_spaced and _adjoins(last, span):
            if last.text.isdecimal() and _is_raised(last, span):
                last.text, last.size = raised(last.text, "") + " ", span.size
            last.text += span.text
            last.left, last.top, last.right, last.bottom = around([last, span]).edges
        else:
            words.append(span)
    for own in _by_font(words):
        _mark_code_and_bullets(own)
    dropped = {*_struck(words, drawings.rules), *_overprinted(words)}
    return [word for word in words if word not in dropped]


def garbled(words: Sequence[TextRun]) -> list[TextRun]:
    """Those in a font that does not say which letters it draws."""
    found = []
    for own in _by_font(words):
        text = "".join(word.text for word in own)
        if len(_NO_LETTER.findall(text)) > max(20, len(text) / 6) and len(text) > 2 * len(own):
            found += own
    return found


def main_turns(page: Any, text_page: Any) -> int:
    """How most of the text is turned: a wide table may lie on its side."""
    count = text_page.count_chars()
    sample = (at for at in range(0, count, count // 40 + 1) if not raw.FPDFText_IsGenerated(text_page, at))
    return statistics.mode([_style_at(text_page, at, view_matrix(page)).turns or 0 for at in sample] or [0])


def _spans(page: Any, text_page: Any, drawings: Drawings) -> Iterator[tuple[TextRun, bool]]:
    """Characters of one style with no space between them, and whether a space comes before."""
    view, rectangle, handle, count = view_matrix(page), raw.FS_RECTF(), text_page.raw, text_page.count_chars()
    styles: dict[int | None, _TextStyle] = {}
    # Each character with its left, bottom, right and top. Plain tuples, since this is the inner loop of reading a PDF.
    span: list[tuple[str, float, float, float, float]] = []
    style, is_spaced = None, True
    for at in range(count + 1):
        code = raw.FPDFText_GetUnicode(handle, at) if at < count else 32
        character = _HYPHENS.get(code) or chr(min(code, 0x10FFFF))
        own, is_apart = style, character.isspace()
        if not is_apart:
            owner = ctypes.cast(raw.FPDFText_GetTextObject(handle, at), ctypes.c_void_p).value
            own = styles.get(owner) or styles.setdefault(owner, _style_at(handle, at, view))
            raw.FPDFText_GetLooseCharBox(handle, at, rectangle)
            left, bottom, top = rectangle.left, rectangle.bottom, rectangle.top
            is_apart = bool(span) and abs(left - span[-1][1]) + abs(bottom - span[-1][2]) > 1.6 * (top - bottom + 1)
        if span and style and (is_apart or own != style):
            characters, lefts, bottoms, rights, tops = zip(*span, strict=True)
            place = Box(*view.on_rect(min(lefts), min(bottoms), max(rights), max(tops)))
            if style.turns is not None and _is_visible(place, style.colour, drawings):
                yield _span(place, "".join(characters), style), is_spaced
            span, is_spaced = [], False
        if character.isspace():
            is_spaced = True
        else:
            style = own
            span.append((character, left, bottom, rectangle.right, top))


def _is_visible(place: Box, colour: tuple[int, ...], drawings: Drawings) -> bool:
    is_white, is_on_bar = min(colour) == 255, max(colour) < 60 and any(bar.holds(place) for bar in drawings.bars)
    if not (is_white or is_on_bar):
        return True
    ground = next((box for box in reversed(drawings.painted) if box.holds(place)), None)
    if colour == _INVISIBLE and ground in drawings.bars:
        return False
    return ground is not None if is_white else ground not in drawings.bars


def _style_at(text_page: Any, at: int, view: Any) -> _TextStyle:
    matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(256)
    raw.FPDFText_GetMatrix(text_page, at, matrix)
    raw.FPDFText_GetFontInfo(text_page, at, name, len(name), None)
    size = raw.FPDFText_GetFontSize(text_page, at)
    across, down = matrix.a * view.a + matrix.b * view.c, matrix.a * view.b + matrix.b * view.d
    quarters = math.atan2(down, across) / (math.pi / 2) + (2 if size < 0 else 0)
    colour = [ctypes.c_uint() for _ in "rgba"]
    raw.FPDFText_GetFillColor(text_page, at, *colour)
    mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(text_page, at))
    height = abs(size * (matrix.a * matrix.d - matrix.b * matrix.c)) / (math.hypot(matrix.a, matrix.b) or 1)
    turns = round(quarters) % 4 if abs(quarters - round(quarters)) < 0.12 else None
    shown = _INVISIBLE if mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE else tuple(each.value for each in colour[:3])
    return _TextStyle(name.value.decode("latin-1"), round(height, 1) or 1, turns, shown)


def _span(place: Box, text: str, style: _TextStyle) -> TextRun:
    text = in_font(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"), style.font)
    text = re.sub("[\ufb00-\ufb06]", lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
    if not style.turns and place.height > 1.5 * style.size:
        # A symbol font claims far more height than it uses.
        place.top, place.bottom = place.y - 0.6 * style.size, place.y + 0.6 * style.size
    is_bold = bool(_BOLD.search(style.font))
    return TextRun(*place.edges, text, style.size, is_bold, turns=style.turns or 0, font=style.font)


def _mark_code_and_bullets(words: list[TextRun]) -> None:
    """In the words of one font. It is for code by its name, or since all its letters are as wide."""
    widths = {word.text: round(word.width / len(word.text) / word.size, 2) for word in words if word.text.isalpha()}
    is_code = _CODE.search(words[0].font) or (len(widths) > 3 and max(widths.values()) - min(widths.values()) < 0.03)
    # A font that only ever draws one small letter draws a bullet for it.
    is_bullet = len(words) > 2 and len({w.text for w in words}) == 1 and re.fullmatch("[a-w]", clean(words[0].text))
    for word in words:
        word.is_code = bool(is_code)
        word.text = BULLET if is_bullet else word.text


def _by_font(words: Sequence[TextRun]) -> list[list[TextRun]]:
    return [list(own) for _, own in groupby(sorted(words, key=attrgetter("font")), attrgetter("font"))]


def _overprinted(words: Sequence[TextRun]) -> Iterator[TextRun]:
    """Some programs print a word twice, for bold type or a shadow."""
    for row in in_rows(words):
        last = row[0]
        for word in row[1:]:
            short, long = sorted((word, last), key=lambda each: len(each.text))
            is_repeated = long.holds(short) and set(short.text) <= set(long.text)
            last = long if is_repeated else word
            if is_repeated:
                yield short


def _adjoins(word: TextRun, following: TextRun) -> bool:
    is_level = word.turns or (abs(word.y - following.y) < word.size * 0.7 and following.x > word.left)
    return bool(is_level) and word.turns == following.turns and word.touches(following, word.size / 6)


def _is_raised(mark: TextRun, word: TextRun) -> bool:
    is_higher = word.top < mark.bottom < word.bottom - word.size / 4
    return mark.size < 0.87 * word.size and is_higher and mark.touches(word, word.size / 6)


def _struck(words: Sequence[TextRun], rules: Sequence[Box]) -> Iterator[TextRun]:
    """A line through the middle of words that ends where they do, as when tracked changes are printed."""
    across = [rule for rule in rules if rule.width > 2 * rule.height][:2000]
    for row in in_rows(words) if across else ():
        for left, right in ((r.left, r.right) for r in across if -0.1 < (r.y - row[0].y) / (row[0].height or 1) < 0.2):
            crossed = [word for word in row if left < word.x < right and not word.turns]
            if crossed and max(abs(crossed[0].left - left), abs(crossed[-1].right - right)) < crossed[0].size / 2:
                yield from crossed
