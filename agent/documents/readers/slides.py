"""PPTX: each slide that is shown is a section, with its notes at the end."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import Any

import pptx
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.shapes.group import GroupShape

from agent.documents.outline import Block, Outline, Picture
from agent.documents.readers import office
from agent.documents.readers.conventions import BULLET, INNER_BULLET, counted, paragraph, split_marker
from agent.documents.readers.limits import MAX_PAGES, within
from agent.documents.readers.office import DIAGRAM, A, Element, R, line_text, plain_text
from agent.documents.readers.tables import Cell, read_table
from agent.grouping import overlapping
from agent.language.words import clean

_TITLES = (PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE, PP_PLACEHOLDER.VERTICAL_TITLE)
_RUNNING = (PP_PLACEHOLDER.DATE, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.HEADER, PP_PLACEHOLDER.SLIDE_NUMBER)
_BULLETED = (PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.OBJECT)
_NUMBER_STYLES = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}


def read_slides(data: bytes) -> Outline:
    archive = office.open_archive(data)
    deck = pptx.Presentation(io.BytesIO(data))
    within(len(deck.slides), MAX_PAGES, "slides")
    blocks: list[Block] = []
    title = ""
    for number, slide in enumerate(deck.slides, start=1):
        if slide.element.get("show") in ("0", "false"):
            continue
        shapes = [shape for shape in slide.shapes if _is_shown(shape) and _is_on_slide(shape, deck)]
        titles = [shape for shape in shapes if _role(shape) in _TITLES]
        heading = " ".join(plain_text(shape.element) for shape in titles)
        if not blocks and any(_role(shape) == PP_PLACEHOLDER.CENTER_TITLE for shape in titles):
            title = heading
        own = [Block("heading", heading, level=1), *_shapes(shape for shape in shapes if shape not in titles)]
        if slide.has_notes_slide and (notes := slide.notes_slide.notes_placeholder) is not None:
            # Notes often hold the condition that the slide leaves out.
            own += (replace(block, bound=True) for block in _paragraphs(notes.element, is_bulleted=False))
        blocks += (replace(block, slide=number) for block in own)
    return Outline(title, tuple(blocks), office.modified(archive))


def _role(shape: Any) -> PP_PLACEHOLDER | None:
    return shape.placeholder_format.type if shape.is_placeholder else None


def _is_shown(shape: Any) -> bool:
    properties = shape.element.find("*/{*}cNvPr")
    return (properties is None or properties.get("hidden") not in ("1", "true")) and _role(shape) not in _RUNNING


def _is_on_slide(shape: Any, deck: Any) -> bool:
    if None in (shape.left, shape.top, shape.width, shape.height, deck.slide_width):
        return True
    return bool(-shape.width <= shape.left < deck.slide_width and -shape.height <= shape.top < deck.slide_height)


def _shapes(shapes: Iterable[Any]) -> Iterator[Block]:
    for shape in _in_reading_order(list(shapes)):
        if isinstance(shape, GroupShape):
            yield from _shapes(filter(_is_shown, shape.shapes))
        elif getattr(shape, "has_table", False):
            yield from read_table(list(_cells(shape.table)))
        elif getattr(shape, "has_chart", False):
            # Its title only: the file holds more exact values than the slide shows.
            if shape.chart.has_title and shape.chart.chart_title.has_text_frame:
                yield Block("text", clean(shape.chart.chart_title.text_frame.text))
        else:
            yield from _paragraphs(shape.element, is_bulleted=_role(shape) in _BULLETED)
            for diagram in shape.element.iter(f"{DIAGRAM}relIds"):
                yield from office.read_diagram(shape.part.related_part(diagram.get(f"{R}dm")).blob)
            for blip in shape.element.iter(f"{A}blip"):
                image = shape.part.related_part(blip.get(f"{R}embed")).blob if blip.get(f"{R}embed") else b""
                yield Block("text", "", pictures=(Picture(image, crop=office.crop_of(blip)),))


def _in_reading_order(shapes: list[Any]) -> list[Any]:
    """Columns are read one after the other, if each has a caption of its own above it. Else by rows."""
    columns, rows = _overlapping(shapes, "left", "width"), _overlapping(shapes, "top", "height")
    if len(columns) > 1 and (len(rows) == 1 or (len(rows) == 2 and len(rows[0]) == len(columns))):
        return [shape for column in columns for shape in _in_reading_order(column)]
    if len(rows) > 1:
        return [shape for row in rows for shape in _in_reading_order(row)]
    return rows[0] if rows else []


def _overlapping(shapes: list[Any], start: str, size: str) -> list[list[Any]]:
    def extent(shape: Any) -> tuple[float, float]:
        begin, length = getattr(shape, start) or 0, getattr(shape, size) or 0
        return begin + length / 10, begin + length * 0.9  # A frame is often a little larger than its text.

    return overlapping(sorted(shapes, key=lambda shape: getattr(shape, start) or 0), extent)


def _paragraphs(holder: Element, is_bulleted: bool) -> Iterator[Block]:
    counters: dict[int, int] = {}
    for element in holder.iter(f"{A}p"):
        if not (text := line_text(element)):
            continue
        level = int(next((each.get("lvl", "0") for each in element.iterchildren(f"{A}pPr")), "0"))
        numbering = element.find(f"{A}pPr/{A}buAutoNum")
        counters = {n: count for n, count in counters.items() if n < level or (n == level and numbering is not None)}
        marker, rest = split_marker(text)
        if numbering is not None:
            counters[level] = counters.get(level, int(numbering.get("startAt", "1")) - 1) + 1
            scheme = numbering.get("type", "")
            number = counted(counters[level], _NUMBER_STYLES.get(scheme[:7], "1"))
            marker, rest = number + (")" if "Paren" in scheme else "."), text
        elif not marker and element.find(f"{A}pPr/{A}buNone") is None:
            has_bullet = is_bulleted or element.find(f"{A}pPr/{A}buChar") is not None
            marker = (INNER_BULLET if level else BULLET) if has_bullet else ""
        yield paragraph(rest, marker)


def _cells(table: Any) -> Iterator[Cell]:
    for row, column in product(range(len(table.rows)), range(len(table.columns))):
        if not (cell := table.cell(row, column)).is_spanned:
            is_heading = row == 0 and table.first_row
            yield Cell(plain_text(cell._tc), row, column, cell.span_height, cell.span_width, is_heading)
