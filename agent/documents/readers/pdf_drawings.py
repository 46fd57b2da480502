"""The lines, shades and images that a PDF page draws."""

import ctypes
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import pypdfium2 as pdfium  # type: ignore[import-untyped]
import pypdfium2.raw as raw  # type: ignore[import-untyped]

from agent.documents.readers.layout.boxes import Box, add_strip, around
from agent.documents.readers.limits import MAX_OBJECTS_A_PAGE, MAX_PIXELS, within

_THIN = 3
_MAX_DEPTH = 11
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
    by_rotation = {
        0: (1, 0, 0, -1, -left, top),
        90: (0, 1, 1, 0, -bottom, -left),
        180: (-1, 0, 0, 1, right, -bottom),
        270: (0, -1, -1, 0, top, right),
    }
    return pdfium.PdfMatrix(*by_rotation[page.get_rotation()])


def read_drawings(page: Any) -> Drawings:
    found = Drawings()
    # By the form that an object is nested in.
    views = {None: view_matrix(page)}
    for count, each in enumerate(page.get_objects(max_depth=_MAX_DEPTH)):
        within(count, MAX_OBJECTS_A_PAGE, "objects on a page")
        view = views[each.container]
        if each.type == raw.FPDF_PAGEOBJ_FORM:
            views[each] = each.get_matrix().multiply(view)
        elif each.type == raw.FPDF_PAGEOBJ_PATH:
            _add_path(each.raw, each.get_matrix().multiply(view), found)
        elif each.type == raw.FPDF_PAGEOBJ_IMAGE:
            width, height = ctypes.c_uint(), ctypes.c_uint()
            raw.FPDFImageObj_GetImagePixelSize(each, width, height)
            within(width.value * height.value, MAX_PIXELS, "pixels in an image")
            add_strip(_shown_part(each, view), found.images)  # Printer drivers cut an image into strips.
            found.painted.append(found.images[-1])
        elif each.type == raw.FPDF_PAGEOBJ_SHADING:
            found.painted.append(Box(0, 0, *page.get_size()))
    return found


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
        frame = around([point for point, _ in shape])
        sides = [around([a, b]) for (a, _), (b, is_line) in pairwise(shape) if is_line]
        straight = [side for side in sides if min(side.width, side.height) < 1]
        if fill.value:
            found.painted.append(frame)
        if is_stroked.value:
            found.rules += straight
        if fill.value and alpha and min(frame.width, frame.height) <= _THIN:
            found.rules.append(frame)
        elif fill.value and alpha and len(straight) == len(sides) >= 3 and min(channels) < 250:
            left, top, right, bottom = frame.edges
            from_corners = (min(p.x - left, right - p.x) + min(p.y - top, bottom - p.y) for p, _ in shape)
            if len(sides) == len(shape) - 1 and max(from_corners) > 1:  # The outline of several shaded cells.
                found.rules += straight
                continue
            found.shades.append(frame)
            if max(channels) < 40 and alpha == 255 and len(shapes) == 1:
                found.bars.append(frame)


def _shown_part(image: Any, view: Any) -> Box:
    box, clip = Box(*image.get_matrix().multiply(view).on_rect(0, 0, 1, 1)), raw.FPDFPageObj_GetClipPath(image)
    for path in range(max(0, raw.FPDFClipPath_CountPaths(clip)) if clip else 0):
        count = min(raw.FPDFClipPath_CountPathSegments(clip, path), _MAX_SEGMENTS)
        if points := [_point(raw.FPDFClipPath_GetPathSegment(clip, path, at), view) for at in range(count)]:
            box = box.clipped(around(points))
    return box
