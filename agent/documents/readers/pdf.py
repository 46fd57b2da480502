"""PDF: text where a page has it, OCR where it is a scan, and each image where it stands."""

import io
import re
import threading
import zlib
from contextlib import closing
from dataclasses import replace
from typing import Any

import pypdfium2 as pdfium  # type: ignore[import-untyped]
import pypdfium2.raw as raw  # type: ignore[import-untyped]
from PIL.Image import Image

from agent.documents.outline import Block, Outline, Picture
from agent.documents.readers import ocr
from agent.documents.readers.conventions import read_date
from agent.documents.readers.images import image_settings
from agent.documents.readers.layout.boxes import Box, Figure, Page, around
from agent.documents.readers.layout.pages import read_pages
from agent.documents.readers.limits import (
    MAX_CHARACTERS,
    MAX_IMAGES,
    MAX_PAGES,
    MAX_UNPACKED_BYTES,
    within,
    within_size,
)
from agent.documents.readers.pdf_drawings import Drawings, read_drawings
from agent.documents.readers.pdf_words import garbled, main_turns, read_words
from agent.documents.report import BadFile
from agent.language.words import words

# PDFium must not be entered by two threads at once, even for different files.
_pdfium = threading.Lock()
_PIXELS_A_POINT, _MAX_SIDE = 2.5, 2400
_SMALLEST_FIGURE = 14, 40
# A scan may carry a stamp or a page number as text.
_STAMP_CHARACTERS = 200
# Letters that were turned into outlines.
_OUTLINED_CURVES = 1000
_COVER_WORDS = 80
_STREAM = re.compile(rb"(?<!end)stream\r?\n(?=x)")


def read_pdf(data: bytes) -> Outline:
    with _pdfium, closing(_open(data)) as document:
        within(len(document), MAX_PAGES, "pages")
        _check_streams(data)
        date = read_date(document.get_metadata_value("ModDate") or document.get_metadata_value("CreationDate"))
        stated_title = document.get_metadata_value("Title")
        pages: list[Page] = []
        characters = images = 0
        for at in range(len(document)):
            with closing(document[at]) as source:
                pages.append(_page(source, at + 1))
            within(characters := characters + sum(len(w.text) for w in pages[-1].words), MAX_CHARACTERS, "characters")
            within(images := images + len(pages[-1].figures), MAX_IMAGES, "images")
    return replace(_titled(list(read_pages(pages)), stated_title, len(pages)), date=date)


def _titled(blocks: list[Block], stated_title: str, pages: int) -> Outline:
    """The title is a heading of the first page: the one that the metadata names, a cover's, or the highest of all."""
    first_page = [block for block in blocks if block.page == 1]
    opening = [block for block in first_page if block.level]
    is_cover = pages > 3 and sum(len(block.text.split()) for block in first_page) < _COVER_WORDS
    title = next((block for block in opening if words(block.text) == words(stated_title)), None)
    if title is None and is_cover:
        # A single word in larger type is more often the publisher's name.
        title = min(opening, key=lambda block: (" " not in block.text, block.level), default=None)
    if title is None and len({block.text for block in blocks if block.level == 1}) == 1:
        title = next((block for block in opening if block.level == 1), None)
    if title is None:
        return Outline("", tuple(blocks))
    plain = [block for block in (opening if is_cover else opening[: opening.index(title)]) if block is not title]
    return Outline(title.text, tuple(replace(b, kind="text", level=0) if b in plain else b for b in blocks))


def _open(data: bytes) -> Any:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise BadFile("it is encrypted; save it without a password or a protecting label") from None
        raise


def _check_streams(data: bytes) -> None:
    """PDFium would unpack a page's content whole, however large. Images are limited by their pixels."""
    total, view = 0, memoryview(data)
    for stream in _STREAM.finditer(data):
        if b"/Image" in data[max(0, stream.start() - 500) : stream.start()].rpartition(b" obj")[2]:
            continue
        inflater, at = zlib.decompressobj(), stream.end()
        while not inflater.eof and at < len(data):
            try:
                total += len(inflater.decompress(view[at : (at := at + 2**14)]))
            except zlib.error:
                break  # Whether it is damaged is for PDFium to say.
            within_size(total, MAX_UNPACKED_BYTES, "unpacked, it")


def _page(source: Any, number: int) -> Page:
    with closing(source.get_textpage()) as text_page:
        source.set_rotation((source.get_rotation() - 90 * main_turns(source, text_page)) % 360)
        drawings = read_drawings(source)
        page = Page(number, source.get_width(), source.get_height(), read_words(source, text_page, drawings))
    whole = Box(0, 0, page.width, page.height)
    illegible = dict.fromkeys(garbled(page.words))
    page.words = [word for word in page.words if word not in illegible]
    if len(illegible) > len(page.words) or _is_scan(sum(len(word.text) for word in page.words), drawings, whole):
        if image_settings().has_ocr:
            return ocr.read_page(_render(source, whole, whole), number)
        page.figures = [_figure(source, whole, whole)]
        return page
    page.rules, page.shades = drawings.rules, drawings.shades[:2000]
    for image in (*drawings.images[: MAX_IMAGES + 1], *([Box(*around(list(illegible)))] if illegible else [])):
        box = Box(max(image.left, 0), max(image.top, 0), min(image.right, page.width), min(image.bottom, page.height))
        shorter, longer = sorted((box.width, box.height))
        if shorter >= _SMALLEST_FIGURE[0] and longer >= _SMALLEST_FIGURE[1] and not _is_background(box, page):
            page.figures.append(_figure(source, box, whole))
    return page


def _is_scan(characters: int, drawings: Drawings, whole: Box) -> bool:
    is_covered = any(image.area > 0.7 * whole.area for image in drawings.images)
    return (is_covered and characters < _STAMP_CHARACTERS) or (not characters and drawings.curves > _OUTLINED_CURVES)


def _is_background(image: Box, page: Page) -> bool:
    over = [word for word in page.words if image.holds(word)]
    return sum(len(word.text) for word in over) >= _STAMP_CHARACTERS or sum(w.area for w in over) > image.area / 10


def _figure(source: Any, box: Box, whole: Box) -> Figure:
    data = io.BytesIO()
    if image_settings().reads_images:
        _render(source, box, whole).save(data, "JPEG", quality=92, subsampling=0)
    return Figure(box.left, box.top, box.right, box.bottom, Picture(data.getvalue()))


def _render(source: Any, box: Box, whole: Box) -> Image:
    """As the page shows it, with whatever covers a part of it."""
    scale = min(_PIXELS_A_POINT, _MAX_SIDE / max(box.width, box.height))
    crop = box.left, whole.bottom - box.bottom, whole.right - box.right, box.top
    with closing(source.render(scale=scale, crop=crop, draw_annots=False)) as bitmap:
        image: Image = bitmap.to_pil().convert("RGB")
    return image
