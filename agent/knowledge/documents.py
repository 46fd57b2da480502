"""Reads the documents of a source, and finds what has changed."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from agent.knowledge.chunking import cut_passages, cut_windows
from agent.knowledge.listing import DOCUMENTS, Listing
from agent.knowledge.markup import Outline, read_html, read_markdown
from agent.knowledge.passages import Passage, Window
from agent.knowledge.quotes import fold_markup
from agent.knowledge.report import BadFile, Report
from agent.language.grammar import detect_language

# Raise this when reading or chunking changes, so that stored documents are read again.
_READER_VERSION = 3
_READERS: dict[str, Callable[[str], Outline]] = {
    ".md": read_markdown,
    ".markdown": read_markdown,
    ".html": read_html,
    ".htm": read_html,
}


@dataclass(frozen=True)
class Document:
    id: str
    digest: str
    title: str
    language: str
    folded_text: str
    passages: list[Passage]
    windows: list[Window]


@dataclass(frozen=True)
class Composed:
    """A document that a reader wrote from structured data."""

    outline: Outline
    language: str
    # A section that can be cited, but gets no windows.
    unsearched: str


@dataclass
class DocumentChanges:
    written: dict[str, Document] = field(default_factory=dict)
    deleted: set[str] = field(default_factory=set)
    # Deleted here, but with the same text under a new path. Their facts are not to be dropped in silence.
    moved: set[str] = field(default_factory=set)
    # In the source, but with no version that could be read.
    unread: set[str] = field(default_factory=set)


def read_document(path: str, text: str) -> Document:
    if not text.strip():
        # More often a failed save than a wish to drop the document.
        raise BadFile("it is empty; to drop the document, delete the file")
    outline = _READERS[PurePosixPath(path).suffix.lower()](text)
    return _document(path, _digest(text), outline, detect_language(outline.text))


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


def find_changes(
    listing: Listing,
    composed: Mapping[str, Composed],
    stored: Mapping[str, str],
    report: Report,
    progress: Callable[[int, int], None],
) -> DocumentChanges:
    """`stored` holds the digest of each stored document."""
    paths = listing.under(DOCUMENTS)
    gone = stored.keys() - composed.keys() - set(paths)
    changes = DocumentChanges(deleted={p for p in gone if not (p.startswith(DOCUMENTS) and listing.in_gap(p))})
    for path, each in composed.items():
        if (digest := _digest(each.outline.text)) != stored.get(path):
            changes.written[path] = _document(path, digest, each.outline, each.language, each.unsearched)
    for done, path in enumerate(paths, start=1):
        if PurePosixPath(path).suffix.lower() not in _READERS:
            report.warn(path, f"skipped; the supported types are {', '.join(_READERS)}")
        else:
            try:
                text = listing.text(path)
                if _digest(text) != stored.get(path):
                    changes.written[path] = read_document(path, text)
                    if not changes.written[path].passages:
                        report.warn(path, "it holds markup but no text")
            except BadFile as error:
                report.bad_file(path, error, has_previous=path in stored)
        progress(done, len(paths))
    added = {document.digest for document in changes.written.values() if document.id not in stored}
    changes.moved = {path for path in changes.deleted if stored[path] in added}
    changes.unread = set(paths) - stored.keys() - changes.written.keys()
    report.changed = len(changes.written.keys() & stored.keys())
    report.added = len(changes.written) - report.changed
    report.deleted = len(changes.deleted)
    report.unchanged = len(stored) - report.changed - report.deleted
    return changes


def _digest(text: str) -> str:
    return hashlib.sha256(f"{_READER_VERSION}:{text}".encode()).hexdigest()
