"""The lines, shades and images that a PDF page draws."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import pypdfium2 as pdfium  # type: ignore[import-untyped]
import pypdfium2.raw as raw  # type: ignore[import-untyped]

from agent.documents.readers.layout.boxes import Box, add_strip, around
from agent.documents.readers.limits import MAX_OBJECTS_A_PAGE, MAX_PIXELS, within

_THIN = 3
_MAX_NESTING = 10
_MAX_SEGMENTS = 5000


@dataclass
class Drawings:
    rules: list[Box] = field(default_factory=list)
    shades: list[Box] = field(default_factory=list)
    # Black bars, with which people believe they have removed text.
    bars: list[Box] = field(default_factory=list)
    images: list[Box] = field(default_factory=list)
    # All that is filled or pictured, from the bottom up.
    painted: list[Box] = field(default_factory=list)
    curves: int = 0


def view_matrix(page: Any) -> Any:
    """From the file's coordinates to those of the page as it is shown."""
    left, bottom, right, top = page.get_bbox()
    return pdfium.PdfMatrix(
        *{
            0: (1, 0, 0, -1, -left, top),
            90: (0, 1, 1, 0, -bottom, -left),
            180: (-1, 0, 0, 1, right, -bottom),
            270: (0, -1, -1, 0, top, right),
        }[page.get_rotation()]
    )


def read_drawings(page: Any) -> Drawings:
    found = Drawings()
    objects = (raw.FPDFPage_GetObject(page, at) for at in range(raw.FPDFPage_CountObjects(page)))
    for count, (each, kind, outer) in enumerate(_flattened(objects, view_matrix(page), 0)):
        within(count, MAX_OBJECTS_A_PAGE, "objects on a page")
        if kind == raw.FPDF_PAGEOBJ_PATH:
            _add_path(each, _matrix(each).multiply(outer), found)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            width, height = ctypes.c_uint(), ctypes.c_uint()
            raw.FPDFImageObj_GetImagePixelSize(each, width, height)
            within(width.value * height.value, MAX_PIXELS, "pixels in an image")
            # Printer drivers cut an image into strips.
            add_strip(_clipped(each, Box(*_matrix(each).multiply(outer).on_rect(0, 0, 1, 1)), outer), found.images)
            found.painted.append(found.images[-1])
        elif kind == raw.FPDF_PAGEOBJ_SHADING:
            found.painted.append(Box(0, 0, *page.get_size()))
    return found


def _flattened(objects: Iterator[Any], outer: Any, depth: int) -> Iterator[tuple[Any, int, Any]]:
    for each in objects:
        yield each, (kind := raw.FPDFPageObj_GetType(each)), outer
        if kind == raw.FPDF_PAGEOBJ_FORM and depth < _MAX_NESTING:
            inner = (raw.FPDFFormObj_GetObject(each, at) for at in range(raw.FPDFFormObj_CountObjects(each)))
            yield from _flattened(inner, _matrix(each).multiply(outer), depth + 1)


def _matrix(each: Any) -> Any:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(each, matrix)
    return pdfium.PdfMatrix.from_raw(matrix)


def _point(segment: Any, matrix: Any) -> Box:
    x, y = ctypes.c_float(), ctypes.c_float()
    raw.FPDFPathSegment_GetPoint(segment, x, y)
    return Box(*matrix.on_point(x.value, y.value) * 2)


def _add_path(path: Any, matrix: Any, found: Drawings) -> None:
    fill, is_stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, fill, is_stroked)
    colour = [ctypes.c_uint() for _ in "rgba"]
    raw.FPDFPageObj_GetFillColor(path, *colour)
    *channels, alpha = (each.value for each in colour)
    shapes: list[list[tuple[Box, bool]]] = []
    for at in range(min(raw.FPDFPath_CountSegments(path), _MAX_SEGMENTS)):
        segment = raw.FPDFPath_GetPathSegment(path, at)
        kind = raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_MOVETO or not shapes:
            shapes.append([])
        shapes[-1].append((_point(segment, matrix), kind == raw.FPDF_SEGMENT_LINETO))
        found.curves += kind == raw.FPDF_SEGMENT_BEZIERTO
    for shape in shapes:
        frame = Box(*around([point for point, _ in shape]))
        sides = [Box(*around([a, b])) for (a, _), (b, is_line) in pairwise(shape) if is_line]
        straight = [side for side in sides if min(side.width, side.height) < 1]
        if fill.value:
            found.painted.append(frame)
        if is_stroked.value:
            found.rules += straight
        if fill.value and alpha and min(frame.width, frame.height) <= _THIN:
            found.rules.append(frame)
        elif fill.value and alpha and len(straight) == len(sides) >= 3 and min(channels) < 250:
            corners = (
                min(p.x - frame.left, frame.right - p.x) + min(p.y - frame.top, frame.bottom - p.y) for p, _ in shape
            )
            if len(sides) == len(shape) - 1 and max(corners) > 1:  # The outline of several shaded cells.
                found.rules += straight
                continue
            found.shades.append(frame)
            if max(channels) < 40 and alpha == 255 and len(shapes) == 1:
                found.bars.append(frame)


def _clipped(image: Any, box: Box, outer: Any) -> Box:
    clip = raw.FPDFPageObj_GetClipPath(image)
    for path in range(max(0, raw.FPDFClipPath_CountPaths(clip)) if clip else 0):
        count = min(raw.FPDFClipPath_CountPathSegments(clip, path), _MAX_SEGMENTS)
        if points := [_point(raw.FPDFClipPath_GetPathSegment(clip, path, at), outer) for at in range(count)]:
            left, top, right, bottom = around(points)
            box = Box(max(box.left, left), max(box.top, top), min(box.right, right), min(box.bottom, bottom))
    return box
