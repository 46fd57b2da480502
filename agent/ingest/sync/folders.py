"""Folders as sources: their files as documents and, in the knowledge folder, also facts, ontology and people."""

import shlex
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import Any
from urllib.parse import quote

from pydantic import BaseModel

from agent.documents.document import Composed, Original
from agent.documents.listing import ACCESS_FILE, DOCUMENTS, DOCUMENTS_FILE, FEEDS, INVENTORY_FILE, Listing, name_of
from agent.documents.readers.formats import SUFFIXES, is_supported
from agent.documents.report import BadFile, IngestReport
from agent.domain.readers import EVERYONE, NOBODY, Readers, all_of, within
from agent.domain.sources import KNOWLEDGE_FOLDER, Control, Facts, Fetched, Progress, Scan, SourceDown, SourceEntry
from agent.domain.standing import DocumentsFile
from agent.errors import Refusal
from agent.ingest.control_files import ControlFiles, access_fingerprint
from agent.ingest.facts.batches import Batches
from agent.ingest.facts.fact_files import with_new_names
from agent.ingest.ontology_gate import admit
from agent.ingest.permissions.folder_access import FolderAccess
from agent.ingest.permissions.moves import AccessHistory, AccessMemory
from agent.ingest.profile_files import profile_units
from agent.ingest.sync.run import SyncOptions, sync
from agent.ingest.sync.scanning import DELETION_FLAG, MANY_DOCUMENTS, doubtful_loss, readable_entries
from agent.runtime import Runtime
from agent.stores.database import Connection, Database
from agent.stores.fact_records import FactRecords
from agent.stores.ledger import Ledger, LedgerLine
from agent.stores.record import KnowledgeStore
from agent.vulnerabilities.pack_files import read_pack_files


def ingest(listing: Listing, runtime: Runtime, progress: Progress, allows_deletions: bool = False) -> IngestReport:
    """Makes the stored knowledge match a knowledge folder. It leaves the other sources as they are."""
    folder = KnowledgeFolder(lambda: listing, runtime.database)
    return sync([folder], runtime, progress, SyncOptions(allows_deletions=allows_deletions))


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
            scan.add(SourceEntry(id=self._id(path), readers=self._readers(path), url=link, **self._look_at(path)))

    def fetch(self, entry: SourceEntry) -> Fetched:
        if (path := DOCUMENTS + entry.id.removeprefix(self._prefix)) in self._listing.files:
            original = self.original(path, barred=set())
            if original.digest == entry.version:
                return Fetched(original)
        # Its readers may have changed with it.
        raise BadFile("it changed while it was read; the next run takes it")

    def original(self, path: str, barred: set[str]) -> Original:
        """It takes in only images that all its readers may see. Reading it adds the others to `barred`."""

        def may_take(image: str) -> bool:
            if not within(self._readers(path), self._readers(image)):
                barred.add(image)
            return image not in barred

        images = partial(self._listing.image, path, may_take=may_take)
        return Original(self._id(path), self._listing.files[path](), images=images)

    def _id(self, path: str) -> str:
        return self._prefix + path.removeprefix(DOCUMENTS) if path.startswith(DOCUMENTS) else path

    def _look_at(self, path: str) -> dict[str, Any]:
        if not is_supported(path):
            return {"fault": f"skipped; the supported types are {', '.join(SUFFIXES)}", "is_error": False}
        barred: set[str] = set()
        try:
            version = self.original(path, barred).digest
        except BadFile as error:
            return {"fault": str(error)}
        # The stored text may have taken in an image that has since been restricted.
        return {"version": version, "hides_old_text": bool(barred)}


class _Memory(BaseModel):
    fingerprint: str = ""
    access: AccessMemory = AccessMemory()


class KnowledgeFolder:
    name, max_age = KNOWLEDGE_FOLDER, None

    def __init__(self, list_files: Callable[[], Listing], database: Database, url: str | None = None) -> None:
        self._list_files, self._database, self._url = list_files, database, url
        self._composed: Mapping[str, Composed] = {}

    def scan(self, scan: Scan) -> None:
        listing = self._list()
        # Release 0.1.0 kept the fingerprint alone.
        memory = _Memory.model_validate_json(scan.memory) if scan.memory.startswith("{") else _Memory()
        if memory.fingerprint == (fingerprint := access_fingerprint(listing)) and not scan.is_thorough:
            scan.gaps = ("",)
            return
        with self._database.connection() as connection:
            self._scan(scan, listing, memory, fingerprint, connection)

    def _scan(self, scan: Scan, listing: Listing, memory: _Memory, fingerprint: str, connection: Connection) -> None:
        record, ledger = KnowledgeStore(connection), Ledger(connection)
        report, slips = scan.report, IngestReport()
        files, ontology = admit(listing, record, report)
        # Read once: a publication may delete a document meanwhile, and each digest must have its readers.
        lines = ledger.lines(self.name)
        before = ledger.known_readers(lines)
        digests = {key: digest for key, digest in record.document_digests().items() if key in lines}
        history = AccessHistory(record.folder(), before, digests, record.folded_text, memory.access)
        pack_files = read_pack_files(listing, files, ontology, report)
        access = FolderAccess(listing, slips, pack_files.documents, history, scan.pulse)
        readers = access.readers
        pages = pack_files.pages(readers, report)
        self._composed = {page.source: page.document for page in pages}
        self._files = FolderDocuments(self.name, listing, readers, self._url)
        self._files.scan(scan)
        for path, composed in self._composed.items():
            scan.add(SourceEntry(id=path, readers=readers(path), version=composed.digest))

        is_other = not access.is_same_folder and _is_other_folder(scan, lines, listing, history, files)
        loss = doubtful_loss(scan, lines) if scan.doubts_loss and not is_other else None
        scan.doubts_loss = False
        if loss:
            command = f"proviso ingest {shlex.quote(listing.location)} {DELETION_FLAG}"
            report.error(self.name, f"{loss} (nothing is deleted or added); if that is meant, run `{command}`")
            _only_revoke(scan, listing, record, before, readers)
            scan.memory = _Memory(access=memory.access).model_dump_json()
            return
        report.errors += slips.errors
        report.warnings += slips.warnings

        batcher = Batches(FactRecords(connection).summaries(), ontology)
        batches = [*(batcher.of_records(page.source, page.facts) for page in pages), *files.fact_batches(batcher)]
        named = {source for each in batches for source in each.summary.sources} - scan.entries.keys()
        absent = {path: readers(path) for path in sorted(named) if path.startswith((DOCUMENTS, FEEDS, INVENTORY_FILE))}
        # Another folder has not lost the documents.yaml of the one before it.
        documents = DocumentsFile() if is_other and DOCUMENTS_FILE not in listing.files else files.documents()
        facts = Facts(ontology=ontology, absent=absent, documents=documents)
        units = {column: unit for each in batches for column, unit in each.summary.units.items()}
        files.keep_profile_fields(units)
        people, groups = files.people_and_groups(units, record.people())
        scan.control = Control(listing.location, facts, batches, people, groups, files.good)
        # Without the fingerprint, so that each refresh reports a slip anew.
        scan.memory = _Memory(fingerprint="" if slips.errors else fingerprint, access=access.memory).model_dump_json()

    def fetch(self, entry: SourceEntry, validator: str) -> Fetched:
        return Fetched(self._composed[entry.id]) if entry.id in self._composed else self._files.fetch(entry)

    @cached_property
    def _files(self) -> FolderDocuments:
        """For a process that helps with a sync, and takes the readers from its scan."""
        with self._database.connection() as connection:
            ledger = Ledger(connection)
            readers = ledger.known_readers(ledger.lines(self.name))
        return FolderDocuments(self.name, self._list(), lambda path: readers.get(path, NOBODY), self._url)

    def _list(self) -> Listing:
        try:
            return self._list_files()
        except Refusal as refusal:
            raise SourceDown(str(refusal)) from None


def _only_revoke(
    scan: Scan, listing: Listing, record: KnowledgeStore, known: Collection[str], readers: Callable[[str], Readers]
) -> None:
    """Leaves texts and facts as they are, and applies whatever the folder takes away from a reader."""
    arrivals = {name_of(key): readers(key) for key in scan.entries if key not in known}
    for key in known:
        moved = EVERYONE if key in scan.entries else arrivals.get(name_of(key), EVERYONE)
        scan.narrowed[key] = all_of(moved, readers(key) if ACCESS_FILE in listing.files else EVERYONE)
    scan.entries, scan.is_complete = {}, False
    last_good = dict(record.source_files())
    fallback = {path: partial(str.encode, text) for path, text in last_good.items()}
    files = ControlFiles(replace(listing, files={**fallback, **listing.files}), last_good, scan.report)
    facts = record.facts()
    written = [each for *_, each in FactRecords(record.connection).read()]
    units = profile_units(with_new_names(written, facts.ontology, IngestReport()))
    people, groups = files.people_and_groups(units, record.people())
    scan.control = Control(record.folder() or listing.location, facts, None, people, groups, last_good | files.good)


def _is_other_folder(
    scan: Scan, lines: Mapping[str, LedgerLine], listing: Listing, history: AccessHistory, files: ControlFiles
) -> bool:
    """Most of its documents are new. At the same path it has other files too: a lost mount leaves the same or none."""
    listed = readable_entries(scan)
    known = [key for key in listed if key in lines and lines[key].text.version.endswith(listed[key].version)]
    beside = {path for path in listing.files if not path.startswith(DOCUMENTS)}
    before = {*files.last_good, *([ACCESS_FILE] if history.memory.text else [])}
    has_shrunk = len(history.digests) >= max(MANY_DOCUMENTS, 2 * len(listing.under(DOCUMENTS)))
    is_elsewhere = history.location != listing.location
    return 2 * len(known) < len(listed) and (is_elsewhere or not (has_shrunk or beside in (set(), before)))
