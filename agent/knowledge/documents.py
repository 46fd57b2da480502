"""Reads one document, of any supported format, into passages and windows."""

import datetime
import hashlib
from dataclasses import dataclass, replace
from functools import cached_property

from agent.knowledge.chunking import cut_passages, cut_windows
from agent.knowledge.listing import decode
from agent.knowledge.markup import Outline, read_html, read_markdown
from agent.knowledge.passages import Passage, Window
from agent.knowledge.quotes import fold_markup
from agent.knowledge.readers.formats import format_of
from agent.knowledge.readers.linked_images import ImageResolver, no_images
from agent.knowledge.report import BadFile, Report
from agent.language.grammar import detect_language

# Raise this when reading or chunking changes, so that stored documents are read again.
_READER_VERSION = 4


def reader_stamp() -> str:
    """Changes when the same bytes would be read differently. A source that skips by its own versions adds this."""
    return str(_READER_VERSION)


@dataclass(frozen=True)
class Original:
    """A document as its source has it."""

    id: str
    data: bytes
    # A file name or a media type, where the id is neither.
    form: str = ""
    # The source's own title, which goes before any in the document.
    title: str = ""
    images: ImageResolver = no_images

    @cached_property
    def digest(self) -> str:
        """Of all that the reading depends on. If images are read, it fetches those that a page refers to."""
        return _digest(self.title.encode(), self.data)


@dataclass(frozen=True)
class Document:
    id: str
    digest: str
    title: str
    language: str
    folded_text: str
    passages: list[Passage]
    windows: list[Window]
    # From the front matter or the file's metadata.
    date: datetime.date | None = None
    unread_images: int = 0

    def tell(self, report: Report) -> None:
        """Adds what the document's owner should know of its reading."""
        report.unread_images += self.unread_images
        if not self.passages and not self.unread_images:
            report.warn(self.id, "it holds markup but no text")


@dataclass(frozen=True)
class Composed:
    """A document that a reader wrote from structured data."""

    outline: Outline
    language: str
    # A section that can be cited, but gets no windows.
    unsearched: str

    @property
    def digest(self) -> str:
        return _digest(self.outline.text.encode())


def read_document(original: Original) -> Document:
    """Raises BadFile."""
    kind = format_of(original.form or original.id)
    if not (text := decode(original.data)).strip():
        # More often a failed save than a wish to drop the document.
        raise BadFile("it is empty; to drop the document, delete the file")
    outline = read_markdown(text) if kind == "markdown" else read_html(text)
    outline = replace(outline, title=original.title or outline.title)
    return _document(original.id, original.digest, outline, detect_language(outline.text))


def read_composed(path: str, composed: Composed) -> Document:
    return _document(path, composed.digest, composed.outline, composed.language, composed.unsearched)


def _document(path: str, digest: str, outline: Outline, language: str, unsearched: str | None = None) -> Document:
    passages = cut_passages(path, outline, language)
    windows = [window for passage in passages if passage.section != unsearched for window in cut_windows(passage)]
    return Document(
        path,
        digest,
        passages[0].title if passages else "",
        language,
        fold_markup(outline.text),
        passages,
        windows,
    )


def _digest(*parts: bytes) -> str:
    hashes = (hashlib.sha256(part).digest() for part in (reader_stamp().encode(), *parts))
    return hashlib.sha256(b"".join(hashes)).hexdigest()
