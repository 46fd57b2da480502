"""Hands a document's bytes to the reader of its format."""

from collections.abc import Callable

from agent.documents.listing import decode
from agent.documents.outline import Block, Outline, Picture
from agent.documents.readers.confluence import read_confluence
from agent.documents.readers.grids import read_csv_document
from agent.documents.readers.images import open_image
from agent.documents.readers.limits import MAX_CHARACTERS, MAX_DOCUMENT_BYTES, MAX_TEXT_BYTES, within, within_size
from agent.documents.readers.markdown import read_markdown
from agent.documents.readers.plain_text import read_plain_text
from agent.documents.readers.settings import ImageSettings
from agent.documents.readers.web_page import read_web_page
from agent.documents.report import BadFile

PAGE_FORMATS = ("markdown", "html", "confluence")
_TEXT_READERS: dict[str, Callable[[str], Outline]] = {
    "markdown": read_markdown,
    "html": read_web_page,
    "confluence": read_confluence,
    "text": read_plain_text,
    "csv": read_csv_document,
}
# More often a failed save than a wish to drop the document.
_EMPTY = "it is empty; to drop the document, delete the file"


def read_outline(data: bytes, file_format: str, settings: ImageSettings) -> Outline:
    within_size(len(data), MAX_TEXT_BYTES if file_format in _TEXT_READERS else MAX_DOCUMENT_BYTES)
    if not data:
        raise BadFile(_EMPTY)
    try:
        if file_format not in _TEXT_READERS:
            outline = _read_binary(data, file_format, settings)
        elif (text := decode(data)).strip():
            outline = _TEXT_READERS[file_format](text)
        else:
            raise BadFile(_EMPTY)
    except (BadFile, ImportError):
        raise
    except Exception as error:  # A damaged file can make a parser raise anything, and the other files must go on.
        if isinstance(error, RecursionError) or "Excessive depth" in str(error):
            raise BadFile("its markup is nested too deeply") from None
        cause = f"{type(error).__name__}: {error}"[:200]
        raise BadFile(f"it is damaged, or not {file_format.upper()} ({cause})") from error
    within(sum(len(block.shown or block.text) for block in outline.blocks), MAX_CHARACTERS, "characters")
    return outline


def _read_binary(data: bytes, file_format: str, settings: ImageSettings) -> Outline:
    # Imported late: these libraries take a second to load, and a question needs none of them.
    if file_format == "pdf":
        from agent.documents.readers.pdf import read_pdf

        return read_pdf(data, settings)
    if file_format == "docx":
        from agent.documents.readers.word import read_word

        return read_word(data)
    if file_format == "pptx":
        from agent.documents.readers.slides import read_slides

        return read_slides(data)
    if file_format == "xlsx":
        from agent.documents.readers.workbook import read_workbook

        return read_workbook(data)
    open_image(data)
    return Outline("", (Block("text", "", pictures=(Picture(data),)),))
