"""The files of a folder as a source's documents."""

from collections.abc import Callable
from urllib.parse import quote

from agent.documents.document import Original
from agent.documents.listing import DOCUMENTS, Listing
from agent.documents.readers.formats import SUFFIXES, is_supported
from agent.documents.report import BadFile
from agent.domain.readers import EVERYONE, Readers
from agent.domain.sources import Fetched, Scan, SourceEntry
from agent.ingest.linked_images import folder_images


class FolderDocuments:
    """Those under `docs/` in a listing. A file's version is its digest, since times and sizes can miss a change."""

    def __init__(self, source: str, listing: Listing, readers: Callable[[str], Readers], url: str | None) -> None:
        self._prefix, self._listing, self._readers, self._url = f"{source}/", listing, readers, url

    def scan(self, scan: Scan) -> None:
        for folder, reason in self._listing.gaps.items():
            scan.report.error(self._id(folder), f"{reason} (what it held stays)")
        scan.gaps = tuple(self._id(gap) for gap in self._listing.gaps if gap.startswith(DOCUMENTS))
        for path in self._listing.under(DOCUMENTS):
            link = self._url and f"{self._url.rstrip('/')}/{quote(path.removeprefix(DOCUMENTS))}"
            entry = SourceEntry(id=self._id(path), readers=self._readers(path), url=link)
            scan.add(entry.model_copy(update=self._look_at(path)))

    def fetch(self, entry: SourceEntry) -> Fetched:
        if (path := DOCUMENTS + entry.id.removeprefix(self._prefix)) in self._listing.files:
            images = folder_images(self._listing, self._readers, path)
            original = Original(entry.id, self._listing.files[path](), images=images)
            if original.digest == entry.version:
                return Fetched(original)
        # Its readers may have changed with it.
        raise BadFile("it changed while it was read; the next run takes it")

    def _id(self, path: str) -> str:
        return self._prefix + path.removeprefix(DOCUMENTS) if path.startswith(DOCUMENTS) else path

    def _look_at(self, path: str) -> dict[str, object]:
        if not is_supported(path):
            return {"fault": f"skipped; the supported types are {', '.join(SUFFIXES)}", "is_error": False}
        permitted, barred = folder_images(self._listing, self._readers, path), []
        existing = folder_images(self._listing, lambda _: EVERYONE, path)

        def watched(reference: str) -> bytes | None:
            if (data := permitted(reference)) is None and existing(reference) is not None:
                barred.append(reference)
            return data

        try:
            version = Original(self._id(path), self._listing.files[path](), images=watched).digest
        except BadFile as error:
            return {"fault": str(error)}
        # The stored text may have taken in an image that has since been restricted.
        return {"version": version, "hides_old_text": bool(barred)}
