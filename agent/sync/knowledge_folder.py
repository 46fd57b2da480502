"""The knowledge folder as a source: its documents, and with them the facts, the ontology and the people."""

import hashlib
from collections.abc import Callable, Mapping
from functools import cached_property
from urllib.parse import quote

from agent.errors import Refusal
from agent.knowledge.access import EVERYONE, Readers
from agent.knowledge.control_files import ControlFiles
from agent.knowledge.documents import Composed, Original
from agent.knowledge.groups import with_groups
from agent.knowledge.listing import ACCESS_FILE, DOCUMENTS, FEEDS, GROUPS_FILE, INVENTORY_FILE, PEOPLE_FILE, Listing
from agent.knowledge.pack_files import read_pack_files
from agent.knowledge.readers.formats import SUFFIXES, is_supported
from agent.knowledge.readers.linked_images import ImageResolver, folder_images
from agent.knowledge.report import BadFile, Report
from agent.stores.database import Database
from agent.stores.ledger import Ledger
from agent.stores.record import Record
from agent.sync.source import KNOWLEDGE_FOLDER, Control, Entry, Facts, Fetched, Scan, SourceDown


class Files:
    """The documents of a listing. A file's version is its digest, since times and sizes can miss a change."""

    def __init__(self, listing: Listing, readers: Callable[[str], Readers], url: str | None) -> None:
        self._listing, self._readers, self._url = listing, readers, url

    def scan(self, scan: Scan, prefix: str) -> None:
        for folder, reason in self._listing.gaps.items():
            scan.report.error(folder, f"{reason} (what it held stays)")
        scan.gaps = tuple(gap for gap in self._listing.gaps if gap.startswith(prefix))
        for path in self._listing.under(prefix):
            link = self._url and f"{self._url.rstrip('/')}/{quote(path.removeprefix(prefix))}"
            scan.add(Entry(id=path, readers=self._readers(path), url=link).model_copy(update=self._look_at(path)))

    def fetch(self, entry: Entry) -> Fetched:
        if entry.id in self._listing.files:
            original = self._original(entry.id, folder_images(self._listing, self._readers, entry.id))
            if original.digest == entry.version:
                return Fetched(original)
        # Its readers may have changed with it.
        raise BadFile("it changed while it was read; the next run takes it")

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
            version = self._original(path, watched).digest
        except BadFile as error:
            return {"fault": str(error)}
        # The stored text may have taken in an image that has since been restricted.
        return {"version": version, "hides_old_text": bool(barred)}

    def _original(self, path: str, images: ImageResolver) -> Original:
        return Original(path, self._listing.files[path](), images=images)


class KnowledgeFolder:
    name, max_age = KNOWLEDGE_FOLDER, None

    def __init__(self, list_files: Callable[[], Listing], database: Database, url: str | None = None) -> None:
        self._list_files, self._database, self._url = list_files, database, url
        self._composed: Mapping[str, Composed] = {}

    def scan(self, scan: Scan) -> None:
        listing, report, scan.doubts_emptiness = self._list(), scan.report, False
        if scan.memory == (fingerprint := _fingerprint(listing)) and not scan.is_thorough:
            scan.gaps = ("",)
            return
        files, readers = self._control_files(listing, report)
        ontology = files.ontology()
        pages = read_pack_files(listing, files, ontology, readers, report)
        self._composed = {page.source: page.document for page in pages}
        self._files = Files(listing, readers, self._url)
        self._files.scan(scan, DOCUMENTS)
        for path, composed in self._composed.items():
            scan.add(Entry(id=path, readers=readers(path), version=composed.digest))
        files.check_patterns(set(scan.entries))

        records = [*(fact for page in pages for fact in page.facts), *files.facts()]
        named = {record.source for record in records if record.source} - scan.entries.keys()
        absent = {path: readers(path) for path in sorted(named) if path.startswith((DOCUMENTS, FEEDS, INVENTORY_FILE))}
        groups = files.groups()
        people = {
            email: with_groups(person, (groups[name] for name in person.groups if name in groups))
            for email, person in files.people().items()
        }
        facts = Facts(ontology=ontology, records=records, absent=absent)
        scan.control, scan.memory = Control(listing.location, facts, people, groups, files.good), fingerprint

    def fetch(self, entry: Entry, validator: str) -> Fetched:
        return Fetched(self._composed[entry.id]) if entry.id in self._composed else self._files.fetch(entry)

    @cached_property
    def _files(self) -> Files:
        listing = self._list()
        return Files(listing, self._control_files(listing, Report())[1], self._url)

    def _list(self) -> Listing:
        try:
            return self._list_files()
        except Refusal as refusal:
            raise SourceDown(str(refusal)) from None

    def _control_files(self, listing: Listing, report: Report) -> tuple[ControlFiles, Callable[[str], Readers]]:
        with self._database.connection() as connection:
            files, ledger = ControlFiles(listing, Record(connection).source_files(), report), Ledger(connection)
            known = {path: ledger.readers(line.readers) for path, line in ledger.lines(self.name).items()}
        return files, files.readers(known)


def _fingerprint(listing: Listing) -> str:
    """Of all that decides who reads what."""
    parts: list[object] = [sorted(listing.files), sorted(listing.gaps)]
    for path in listing.files.keys() & {ACCESS_FILE, PEOPLE_FILE, GROUPS_FILE}:
        try:
            parts.append((path, listing.files[path]()))
        except BadFile as error:
            parts.append((path, str(error)))
    return hashlib.sha256("".join(sorted(map(ascii, parts))).encode()).hexdigest()
