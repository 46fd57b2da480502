"""Text recognition, with the `ocr` extra. The models come inside its package, so nothing is downloaded."""

import math
import re
import threading
from functools import cache
from importlib.util import find_spec
from statistics import fmean, median
from typing import Any, NamedTuple

from PIL import ImageOps
from PIL.Image import Image

from agent.documents.readers.layout.boxes import Page, TextRun, in_rows
from agent.documents.readers.layout.lines import Hyphenation
from agent.language.words import clean

_engine_in_use = threading.Lock()
# Below this score a line is more often a pattern in a photograph than text.
_SURE = 0.8
# The engine shrinks what is larger, so a long screenshot is read in strips.
_STRIP, _OVERLAP, _WIDEST = 2000, 100, 3000
_BODY_SIZE, _LARGER_SIZE = 10, 13
_UPRIGHT = 0.95
_LATIN = re.compile("[0-9A-Za-zÀ-ÿ]")


@cache
def is_installed() -> bool:
    return all(find_spec(name) for name in ("rapidocr", "onnxruntime"))


def read_page(image: Image, number: int) -> Page:
    lines, (width, height), *_ = _upright(image)
    # A short line's box is mostly margin.
    weighted = [line for line in lines for _ in range(len(line.text) ** 2 // 10 + 1)]
    usual_height = median(line.size for line in weighted) if lines else 0
    usual_width = median(line.width / len(line.text) for line in weighted) if lines else 0
    # Whatever its resolution, the page is scaled to the usual type size, at which a letter is half as wide as high.
    pixels_a_point = 2 * usual_width / _BODY_SIZE or 1
    for at, line in enumerate(lines):
        # Each measure varies with a line's letters, so only both together count as larger type.
        is_larger = line.size > 1.1 * usual_height and line.width / len(line.text) > 1.2 * usual_width
        size = _LARGER_SIZE if is_larger and len(line.text) > 5 else _BODY_SIZE
        left, y, right = (each / pixels_a_point for each in (line.left, line.y, line.right))
        lines[at] = TextRun(left, y - 0.55 * size, right, y + 0.55 * size, line.text, size)
    return Page(number, width / pixels_a_point, height / pixels_a_point, lines)


def read_screenshot(image: Image) -> list[str]:
    """Row by row, so that a field stays with its label. A text that wraps is kept whole."""
    lines = _upright(image).lines
    paragraphs: list[list[TextRun]] = []
    for line in (line for row in in_rows(lines) for line in row):
        if above := next((each for each in reversed(paragraphs[-10:]) if _wraps(each[-1], line)), None):
            above.append(line)
        else:
            paragraphs.append([line])
    spelling = Hyphenation(line.text for line in lines)
    texts = {each[0]: spelling.text_of(each) for each in paragraphs}
    return [" | ".join(texts[first] for first in row).replace(": | ", ": ") for row in in_rows(texts)]


def _wraps(above: TextRun, line: TextRun) -> bool:
    is_aligned = min(abs(line.left - above.left), abs(line.x - above.x)) < above.size
    is_beneath = is_aligned and 0 < line.y - above.y < 1.6 * above.size
    is_open = above.text[-1] not in ".:!?" and (line.text[0].islower() or len(above.text.split()) > 4)
    return is_beneath and is_open and len(above.text.split()) > 1 and ": " not in line.text[:25]


class _Recognition(NamedTuple):
    lines: list[TextRun]
    size: tuple[int, int]
    # The lines' mean score, by their length.
    certainty: float
    is_on_side: bool


def _upright(image: Image) -> _Recognition:
    """A scan may lie on its side or its head, where a 6 reads as a sure 9 and only the words read badly."""
    reading = _read(image)
    if reading.is_on_side:
        # The engine turns such lines by a quarter itself, which was right if it could read them.
        image = image.rotate(90 if reading.certainty >= _UPRIGHT else 270, expand=True)
        reading = _read(image)
    if reading.certainty < _UPRIGHT and (turned := _read(image.rotate(180))).certainty > reading.certainty + 0.03:
        return turned
    return reading


def _read(image: Image) -> _Recognition:
    if image.width > _WIDEST:
        image = image.resize((_WIDEST, max(1, image.height * _WIDEST // image.width)))
    step = _STRIP - 2 * _OVERLAP if image.height > max(_STRIP, 1.6 * image.width) else image.height
    found: list[tuple[list[complex], str, float]] = []
    for start in range(0, image.height, step):
        top = max(0, start - _OVERLAP)
        strip = image.crop((0, top, image.width, min(image.height, start + step + _OVERLAP)))
        # The engine enlarges the shorter side to 736 pixels, which would make a thin image huge.
        strip = ImageOps.expand(strip, (0, 0, *(max(0, max(strip.size) // 3 - side) for side in strip.size)), "white")
        with _engine_in_use:
            result = _engine()(strip)
        for box, text, score in zip(result.boxes, result.txts, result.scores, strict=True) if result.txts else ():
            corners = [complex(x, y + top) for x, y in box]
            if start <= sum(corners).imag / 4 < start + step:
                found.append((corners, clean(text), score))
    sides = [(corners[1] - corners[0], corners[3] - corners[0]) for corners, _, _ in found]
    slants = [math.atan2(along.imag, along.real) for along, down in sides if abs(along) > 5 * abs(down)]
    straighten = complex(math.cos(median(slants)), -math.sin(median(slants))) if slants else 1
    lines = []
    for corners, text, score in found:
        if score >= _SURE and len(_LATIN.findall(text)) > (len(found) < 4):
            xs, ys = zip(*(((c * straighten).real, (c * straighten).imag) for c in corners), strict=True)
            lines.append(TextRun(min(xs), min(ys), max(xs), max(ys), text, abs(corners[3] - corners[0])))
    tall = sum(abs(down) for along, down in sides if abs(down) > 3 * abs(along))
    wide = sum(abs(along) for along, down in sides if abs(along) > 3 * abs(down))
    lengths = [max(map(abs, both)) for both in sides]
    certainty = fmean([score for _, _, score in found], lengths) if found else 1
    return _Recognition(lines, image.size, certainty, tall > 3 * wide)


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    # Its classifier of upside-down lines also turns some that are not.
    return RapidOCR(params={"Global.log_level": "error", "Global.use_cls": False, "Global.text_score": 0})
