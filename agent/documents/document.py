"""Reads one document, of any supported format, into passages and windows."""

import datetime
import hashlib
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePosixPath

from agent.documents.chunking import cut_passages, cut_windows
from agent.documents.outline import Outline
from agent.documents.passages import Passage, Window
from agent.documents.quotes import fold_markup
from agent.documents.readers.formats import SUFFIXES, format_of, read_outline
from agent.documents.readers.images import ImageResolver, image_settings, read_images
from agent.documents.report import BadFile, IngestReport
from agent.language.grammar import detect_language
from agent.language.words import clean

# Raise this when reading or chunking changes, so that stored documents are read again.
_READER_VERSION = 12
# A zero byte means UTF-16, in which the others would not be found.
_SIGNS_OF_IMAGES = (b"![", b"<img", b"<ac:image", b"data-imageurl", b"\x00")
_IMAGE_SUFFIX = re.compile(rb"\.(png|jpe?g|gif|svg|webp)")


def reader_stamp() -> str:
    """Changes when the same bytes would be read differently. A source that skips by its own versions adds this."""
    settings = image_settings()
    return f"{_READER_VERSION} {settings.has_ocr} {settings.vision_model}"


@dataclass(frozen=True)
class Original:
    """A document as its source has it."""

    id: str
    data: bytes
    # A file name or a media type, where the id is neither.
    form: str = ""
    # The source's own title, which goes before any in the document.
    title: str = ""
    images: ImageResolver = lambda reference: None

    @cached_property
    def digest(self) -> str:
        """Of all that the reading depends on."""
        return _digest(reader_stamp(), self.hashes)

    @cached_property
    def hashes(self) -> tuple[str, ...]:
        """Of its title and its bytes. If images are read, also of those that a page refers to, which it fetches."""
        # So that a page is read again when its image changes, or when its readers may no longer see it.
        images = (self.images(reference) or b"" for reference in dict.fromkeys(self._image_references()))
        return tuple(map(_hash, (self.title.encode(), self.data, *images)))

    def _image_references(self) -> list[str]:
        with suppress(BadFile):  # Reading the page will say so.
            file_format = format_of(self.form or self.id)
            if file_format.kind == "page" and _may_refer_to_images(self.data) and image_settings().reads_images:
                return [each.reference for each in read_outline(self.data, file_format).pictures if each.is_linked]
        return []


@dataclass(frozen=True)
class Composed:
    """A document that a reader wrote from structured data."""

    outline: Outline
    language: str
    # A section that can be cited, but gets no windows.
    unsearched: str

    @property
    def digest(self) -> str:
        return _digest(str(_READER_VERSION), [_hash(self.outline.text.encode())])


@dataclass(frozen=True)
class Document:
    """A document as it is stored."""

    id: str
    digest: str
    language: str
    folded_text: str
    front_matter: str
    passages: list[Passage]
    windows: list[Window]
    # From the front matter or the file's metadata.
    date: datetime.date | None = None
    unread_images: int = 0
    warnings: tuple[str, ...] = ()
    # As in `Original`.
    hashes: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return self.passages[0].title if self.passages else ""

    def is_read_again(self, stamp: str, digest: str) -> bool:
        """Whether the same bytes gave that digest with that reader, which may have left the images out."""
        return digest in (_digest(stamp, self.hashes), _digest(stamp, self.hashes[:2]))

    def tell(self, report: IngestReport) -> None:
        """Adds what the document's owner should know of its reading."""
        report.unread_images += self.unread_images
        for warning in self.warnings:
            report.warn(self.id, warning)


@dataclass
class DocumentChanges:
    """How the stored documents are to change."""

    written: dict[str, Document] = field(default_factory=dict)
    deleted: set[str] = field(default_factory=set)
    # Deleted with their whole source, and so not by their author. Their facts are not to be dropped in silence.
    moved: set[str] = field(default_factory=set)


def read_document(original: Original) -> Document:
    """Raises BadFile."""
    # Taken first: were an image to change meanwhile, the next run would read the page again.
    digest, file_format = original.digest, format_of(original.form or original.id)
    outline, unread_images = read_images(read_outline(original.data, file_format), original.images)
    title = clean(original.title) or outline.title or ("" if file_format.kind == "page" else _file_name(original))
    language = detect_language(outline.text or " ".join(block.text for block in outline.blocks))
    document = _document(original.id, digest, replace(outline, title=title), language)
    warnings = outline.warnings
    if not document.passages and not unread_images and file_format.name != "image":
        warnings += ("it holds markup but no text",)
    return replace(document, date=outline.date, unread_images=unread_images, warnings=warnings, hashes=original.hashes)


def _file_name(original: Original) -> str:
    """A file's own title property is too often that of its template."""
    paths = (PurePosixPath(name) for name in (original.form, original.id))
    return next((clean(path.stem.replace("_", " ")) for path in paths if path.suffix.lower() in SUFFIXES), "")


def read_composed(path: str, composed: Composed) -> Document:
    return _document(path, composed.digest, composed.outline, composed.language, composed.unsearched)


def _document(path: str, digest: str, outline: Outline, language: str, unsearched: str | None = None) -> Document:
    passages = cut_passages(path, outline, language)
    windows = [window for passage in passages if passage.section != unsearched for window in cut_windows(passage)]
    return Document(path, digest, language, fold_markup(outline.text), outline.front_matter, passages, windows)


def _may_refer_to_images(data: bytes) -> bool:
    """One pattern for all would take ten times as long, and a scan asks for every page."""
    data = data.lower()
    return any(map(data.__contains__, _SIGNS_OF_IMAGES)) or bool(_IMAGE_SUFFIX.search(data))


def _digest(reader: str, hashes: Sequence[str]) -> str:
    return _hash(bytes.fromhex("".join((_hash(reader.encode()), *hashes))))


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
