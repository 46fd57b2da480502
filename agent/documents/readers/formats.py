"""The formats of documents: how each is recognised, and what reads it."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath
from pkgutil import resolve_name
from typing import Literal

from agent.documents.listing import decode
from agent.documents.outline import Outline
from agent.documents.readers.limits import MAX_CHARACTERS, MAX_DOCUMENT_BYTES, MAX_TEXT_BYTES, within, within_size
from agent.documents.report import BadFile
from agent.errors import Refusal

# The body of a Confluence page in storage format. Atlassian names no media type for it.
CONFLUENCE_STORAGE = "application/x-confluence-storage"
_OFFICE = "application/vnd.openxmlformats-officedocument"


@dataclass(frozen=True)
class Format:
    name: str
    # A page is text that can refer to images elsewhere.
    kind: Literal["binary", "text", "page"]
    # Imported when it is needed: the readers' libraries take a second to load, and a question needs none of them.
    reader: str
    suffixes: list[str]
    media_types: list[str]


_FORMATS = (
    Format("pdf", "binary", "pdf:read_pdf", [".pdf"], ["application/pdf"]),
    Format("docx", "binary", "word:read_word", [".docx"], [f"{_OFFICE}.wordprocessingml.document"]),
    Format("pptx", "binary", "slides:read_slides", [".pptx"], [f"{_OFFICE}.presentationml.presentation"]),
    Format("xlsx", "binary", "workbook:read_workbook", [".xlsx"], [f"{_OFFICE}.spreadsheetml.sheet"]),
    Format("csv", "text", "grids:read_csv_document", [".csv"], ["text/csv"]),
    Format("html", "page", "web_page:read_web_page", [".html", ".htm"], ["text/html", "application/xhtml+xml"]),
    Format("confluence", "page", "confluence:read_confluence", [], [CONFLUENCE_STORAGE]),
    Format("markdown", "page", "markdown:read_markdown", [".md", ".markdown"], ["text/markdown"]),
    Format("text", "text", "plain_text:read_plain_text", [".txt"], ["text/plain"]),
    Format("image", "binary", "images:read_image_file", [".png", ".jpg", ".jpeg"], ["image/png", "image/jpeg"]),
)
_BY_MEDIA_TYPE = {media_type: each for each in _FORMATS for media_type in each.media_types}
SUFFIXES = {suffix: each for each in _FORMATS for suffix in each.suffixes}


def is_supported(form: str) -> bool:
    """`form` is a file name or a media type."""
    return _find(form) is not None


def format_of(form: str) -> Format:
    if (found := _find(form)) is None:
        raise BadFile(f"its type is not supported; the supported types are {', '.join(SUFFIXES)}")
    return found


# A scan asks twice for each file.
@lru_cache(maxsize=8)
def _find(form: str) -> Format | None:
    media_type = form.partition(";")[0].strip().lower()
    return _BY_MEDIA_TYPE.get(media_type) or SUFFIXES.get(PurePosixPath(form).suffix.lower())


def read_outline(data: bytes, file_format: Format) -> Outline:
    is_binary = file_format.kind == "binary"
    within_size(len(data), MAX_DOCUMENT_BYTES if is_binary else MAX_TEXT_BYTES)
    try:
        content = data if is_binary else decode(data)
        if not (content if is_binary else content.strip()):
            # More often a failed save than a wish to drop the document.
            raise BadFile("it is empty; to drop the document, delete the file")
        outline: Outline = resolve_name(f"{__package__}.{file_format.reader}")(content)
    except (BadFile, ImportError, Refusal):  # A missing library or a wrong setting is not the file's fault.
        raise
    except Exception as error:  # A damaged file can make a parser raise anything, and the other files must go on.
        if isinstance(error, RecursionError) or "Excessive depth" in str(error):
            raise BadFile("its markup is nested too deeply") from None
        cause = f"{type(error).__name__}: {error}"[:200]
        raise BadFile(f"it is damaged, or not {file_format.name.upper()} ({cause})") from error
    within(sum(len(block.shown or block.text) for block in outline.blocks), MAX_CHARACTERS, "characters")
    return outline
