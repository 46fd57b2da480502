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
from agent.documents.readers import limits, ocr
from agent.documents.readers.conventions import read_date
from agent.documents.readers.images import image_settings
from agent.documents.readers.layout.boxes import Box, Figure, Page, TextRun, around
from agent.documents.readers.layout.pages import read_pages
from agent.documents.readers.limits import within
from agent.documents.readers.pdf_drawings import read_drawings
from agent.documents.readers.pdf_words import garbled, main_turns, read_words
from agent.documents.report import BadFile
from agent.language.words import words

# PDFium must not be entered by two threads at once, even for different files.
_pdfium = threading.Lock()
_PIXELS_A_POINT, _MAX_SIDE = 2.5, 2400
_FIGURE_SHORT_SIDE, _FIGURE_LONG_SIDE = 14, 40  # at least
# A scan may carry a stamp or a page number as text.
_STAMP_CHARACTERS = 200
# Letters that were turned into outlines.
_OUTLINED_CURVES = 1000
_COVER_WORDS = 80
_STREAM = re.compile(rb"(?<!end)stream\r?\n(?=x)")


def read_pdf(data: bytes) -> Outline:
    with _pdfium, closing(_open(data)) as document:
        within(len(document), limits.MAX_PAGES, "pages")
        _check_streams(data)
        date = read_date(document.get_metadata_value("ModDate") or document.get_metadata_value("CreationDate"))
        stated_title = document.get_metadata_value("Title")
        pages: list[Page] = []
        characters = images = 0
        for at in range(len(document)):
            with closing(document[at]) as source:
                pages.append(_page(source, at + 1))
            within(characters := characters + _characters(pages[-1].words), limits.MAX_CHARACTERS, "characters")
            within(images := images + len(pages[-1].figures), limits.MAX_IMAGES, "images")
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
            limits.within_size(total, limits.MAX_UNPACKED_BYTES, "unpacked, it")


def _page(source: Any, number: int) -> Page:
    with closing(source.get_textpage()) as text_page:
        source.set_rotation((source.get_rotation() - 90 * main_turns(source, text_page)) % 360)
        drawings = read_drawings(source)
        page = Page(number, source.get_width(), source.get_height(), read_words(source, text_page, drawings))
    whole = Box(0, 0, page.width, page.height)
    illegible = dict.fromkeys(garbled(page.words))
    page.words = [word for word in page.words if word not in illegible]
    characters, is_covered = _characters(page.words), any(image.area > 0.7 * whole.area for image in drawings.images)
    is_scan = (is_covered and characters < _STAMP_CHARACTERS) or (not characters and drawings.curves > _OUTLINED_CURVES)
    if is_scan or len(illegible) > len(page.words):
        if image_settings().has_ocr:
            return ocr.read_page(_render(source, whole), number)
        return replace(page, figures=[_figure(source, whole)])
    page.rules, page.shades = drawings.rules, drawings.shades[:2000]
    for image in (*drawings.images[: limits.MAX_IMAGES + 1], *([around(list(illegible))] if illegible else [])):
        box = image.clipped(whole)
        if min(box.width, box.height) >= _FIGURE_SHORT_SIDE and max(box.width, box.height) >= _FIGURE_LONG_SIDE:
            over = [word for word in page.words if box.holds(word)]
            is_background = _characters(over) >= _STAMP_CHARACTERS or sum(word.area for word in over) > box.area / 10
            page.figures += [] if is_background else [_figure(source, box)]
    return page


def _characters(runs: list[TextRun]) -> int:
    return sum(len(run.text) for run in runs)


def _figure(source: Any, box: Box) -> Figure:
    data = io.BytesIO()
    if image_settings().reads_images:
        _render(source, box).save(data, "JPEG", quality=92, subsampling=0)
    return Figure(*box.edges, Picture(data.getvalue()))


def _render(source: Any, box: Box) -> Image:
    """As the page shows it, with whatever covers a part of it."""
    scale = min(_PIXELS_A_POINT, _MAX_SIDE / max(box.width, box.height))
    crop = box.left, source.get_height() - box.bottom, source.get_width() - box.right, box.top
    with closing(source.render(scale=scale, crop=crop, draw_annots=False)) as bitmap:
        image: Image = bitmap.to_pil().convert("RGB")
    return image
