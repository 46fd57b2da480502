"""Finds which documents of a source have changed, and reads those."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from agent.knowledge.access import Readers
from agent.knowledge.documents import Composed, Document, Original, read_composed, read_document
from agent.knowledge.listing import DOCUMENTS, Listing
from agent.knowledge.readers.formats import SUFFIXES, is_supported
from agent.knowledge.readers.linked_images import folder_images
from agent.knowledge.report import BadFile, Report


@dataclass
class DocumentChanges:
    written: dict[str, Document] = field(default_factory=dict)
    deleted: set[str] = field(default_factory=set)
    # Deleted here, but with the same text under a new path. Their facts are not to be dropped in silence.
    moved: set[str] = field(default_factory=set)
    # In the source, but with no version that could be read.
    unread: set[str] = field(default_factory=set)


def find_changes(
    listing: Listing,
    composed: Mapping[str, Composed],
    stored: Mapping[str, str],
    readers: Callable[[str], Readers],
    report: Report,
    progress: Callable[[int, int], None],
) -> DocumentChanges:
    """`stored` holds the digest of each stored document."""
    paths = listing.under(DOCUMENTS)
    gone = stored.keys() - composed.keys() - set(paths)
    changes = DocumentChanges(deleted={p for p in gone if not (p.startswith(DOCUMENTS) and listing.in_gap(p))})
    for path, each in composed.items():
        if each.digest != stored.get(path):
            changes.written[path] = read_composed(path, each)
    for done, path in enumerate(paths, start=1):
        if not is_supported(path):
            report.warn(path, f"skipped; the supported types are {', '.join(SUFFIXES)}")
        else:
            try:
                original = Original(path, listing.files[path](), images=folder_images(listing, readers, path))
                if original.digest != stored.get(path):
                    changes.written[path] = read_document(original)
                    changes.written[path].tell(report)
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
