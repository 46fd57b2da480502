"""XLSX: each visible sheet is a section, with values as displayed. Hidden cells, comments and formulas stay out."""

import io
import posixpath
import re
import warnings
import zipfile
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.packaging.relationship import get_dependents
from openpyxl.utils.cell import range_boundaries

from agent.documents.outline import Block, Outline, Picture
from agent.documents.readers.cell_formats import displayed
from agent.documents.readers.conventions import in_font, raised
from agent.documents.readers.grids import read_grid
from agent.documents.readers.limits import MAX_CELLS, within
from agent.documents.readers.office import A, R, crop_of, modified, open_archive, parse_xml, plain_text
from agent.documents.readers.tables import Cell
from agent.language.grammar import detect_language
from agent.language.words import clean

# It warns of each feature that it would lose on saving, which is never done here.
warnings.filterwarnings("ignore", module="openpyxl")

_CELL = re.compile(rb"<(?:\w+:)?c[ >]")
_RANGE = re.compile(rb"""<(?:\w+:)?(?:mergeCell|hyperlink)\s[^<>]*?ref=["']([A-Z]+\d+:[A-Z]+\d+)""")
_UNCALCULATED = re.compile(rb'<c (?![^<>]*t="str")[^<>]*><f[^<>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_LANGUAGE_SAMPLE = 500


def read_workbook(data: bytes) -> Outline:
    archive = open_archive(data)
    uncalculated = _check_cells(archive)
    workbook = openpyxl.load_workbook(io.BytesIO(data), data_only=True, keep_links=False, rich_text=True)
    shown = {sheet: dict(_shown_cells(sheet)) for sheet in workbook.worksheets if sheet.sheet_state == "visible"}
    sample = (source.value for cells in shown.values() for source in islice(cells, _LANGUAGE_SAMPLE))
    language = detect_language(" ".join(value for value in sample if isinstance(value, str)))
    blocks: list[Block] = []
    for sheet, places in shown.items():
        within(len(places), MAX_CELLS, "cells")
        cells = [replace(place, text=text) for source, place in places.items() if (text := _text(source, language))]
        name, own = clean(sheet.title), [*read_grid(cells), *_drawings(archive, sheet)]
        blocks += (replace(block, sheet=name) for block in (Block("heading", name, level=1), *own) if own)
    warning = f"{uncalculated} of its formulas have no value yet and read as empty; open it in Excel and save it"
    return Outline("", tuple(blocks), modified(archive), (warning,) if uncalculated else ())


def _check_cells(archive: zipfile.ZipFile) -> int:
    """Before loading, which makes an object of each cell of a range. Gives the number of formulas without value."""
    count = uncalculated = 0
    for name in (name for name in archive.namelist() if name.endswith(".xml") and "calcChain" not in name):
        markup = archive.read(name)
        if b"sheetData" in markup:
            count += sum(1 for _ in _CELL.finditer(markup))
            for written in _RANGE.findall(markup):
                left, top, right, bottom = (int(side or 0) for side in range_boundaries(written.decode()))
                count += abs((right - left + 1) * (bottom - top + 1))
            # Cells that have only a format count here too.
            within(count, 2 * MAX_CELLS, "filled, formatted or merged cells")
            uncalculated += len(_UNCALCULATED.findall(markup))
    return uncalculated


def _hidden(sheet: Any) -> tuple[set[int], set[int]]:
    """Rows and columns. A row that a filter hides for now is still content."""
    columns = (range(each.min, min(each.max, 2**14) + 1) for each in sheet.column_dimensions.values() if each.hidden)
    filters = (sheet.auto_filter, *(table.autoFilter for table in sheet.tables.values()))
    filtered = [range_boundaries(each.ref) for each in filters if each and each.filterColumn]
    rows = {row for row, each in sheet.row_dimensions.items() if each.hidden}
    rows -= {row for row in rows for _, top, _, bottom in filtered if (top or 0) < row <= (bottom or row)}
    return rows, set[int]().union(*columns)


def _shown_cells(sheet: Any) -> Iterator[tuple[Any, Cell]]:
    """Each with its place. Hidden rows and columns leave no gap, which would read as a table's end."""
    hidden_rows, hidden_columns = _hidden(sheet)
    rows, columns = sorted(hidden_rows), sorted(hidden_columns)
    merged = {(area.min_row, area.min_col): area.size for area in sheet.merged_cells.ranges}
    # `iter_rows` would create every cell up to the farthest one.
    for place, cell in sorted(sheet._cells.items()):
        if cell.value is not None and cell.row not in hidden_rows and cell.column not in hidden_columns:
            size = merged.get(place, {"rows": 1, "columns": 1})
            stands_out = bool(cell.font.b) or getattr(cell.fill, "fill_type", None) == "solid"
            row, height = _without(rows, cell.row, size["rows"])
            column, width = _without(columns, cell.column, size["columns"])
            yield cell, Cell("", row, column, height, width, stands_out=stands_out)


def _without(hidden: list[int], start: int, length: int) -> tuple[int, int]:
    before = bisect_left(hidden, start)
    return start - before, length - (bisect_left(hidden, start + length) - before)


def _text(cell: Any, language: str) -> str:
    if not isinstance(cell.value, CellRichText):
        text = "" if cell.font.strike else displayed(cell.value, cell.number_format, language)
        return clean(in_font(text, cell.font.name or ""))
    text = ""
    for run in cell.value:
        font = run.font if isinstance(run, TextBlock) else cell.font
        if not font.strike:
            text += raised(str(run), text) if font.vertAlign == "superscript" else str(run)
    return clean(text)


def _drawings(archive: zipfile.ZipFile, sheet: Any) -> Iterator[Block]:
    """Text boxes and pictures. openpyxl loads no text box, and forgets a picture's crop."""
    for drawing in (each.target for each in sheet._rels if each.Type.endswith("/drawing")):
        links = posixpath.join(posixpath.dirname(drawing), "_rels", f"{posixpath.basename(drawing)}.rels")
        paths = {each.Id: each.target for each in get_dependents(archive, links)} if links in archive.namelist() else {}
        for shape in parse_xml(archive.read(drawing)).iter("{*}sp", "{*}pic"):
            if any(each.get("hidden") == "1" for each in shape.iter("{*}cNvPr")):
                continue
            if text := plain_text(shape):
                yield Block("warning", text)
            for blip in shape.iter(f"{A}blip"):
                data = archive.read(path) if (path := paths.get(blip.get(f"{R}embed", ""))) else b""
                yield Block("text", "", pictures=(Picture(data, crop=crop_of(blip)),))
