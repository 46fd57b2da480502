"""The knowledge folder as a source: its documents, and with them the facts, the ontology and the people."""

import hashlib
from collections.abc import Callable, Mapping
from functools import cached_property

from agent.errors import Refusal
from agent.knowledge.access import Readers
from agent.knowledge.control_files import ControlFiles
from agent.knowledge.documents import Composed
from agent.knowledge.folder_access import FolderAccess
from agent.knowledge.groups import with_groups
from agent.knowledge.listing import ACCESS_FILE, DOCUMENTS, FEEDS, GROUPS_FILE, INVENTORY_FILE, PEOPLE_FILE, Listing
from agent.knowledge.old_names import with_new_names
from agent.knowledge.ontology_gate import admit
from agent.knowledge.pack_files import read_pack_files
from agent.knowledge.report import BadFile, Report
from agent.stores.database import Database
from agent.stores.ledger import Ledger
from agent.stores.record import Record
from agent.sync.files import Files
from agent.sync.source import KNOWLEDGE_FOLDER, Control, Entry, Facts, Fetched, Scan, SourceDown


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
        with self._database.connection() as connection:
            admitted = admit(listing, connection, report)
            files = ControlFiles(admitted.listing, Record(connection).source_files(), report)
        access = FolderAccess(listing, report)
        readers = self._readers(access)
        ontology = admitted.with_history(files.ontology())
        pages = read_pack_files(listing, files, ontology, readers, report)
        self._composed = {page.source: page.document for page in pages}
        self._files = Files(self.name, listing, readers, self._url)
        self._files.scan(scan)
        for path, composed in self._composed.items():
            scan.add(Entry(id=path, readers=readers(path), version=composed.digest))
        access.check_patterns(set(scan.entries))

        stated = [*(fact for page in pages for fact in page.facts), *files.facts()]
        records = with_new_names(stated, ontology, report)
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
        return Files(self.name, listing, self._readers(FolderAccess(listing, Report())), self._url)

    def _list(self) -> Listing:
        try:
            return self._list_files()
        except Refusal as refusal:
            raise SourceDown(str(refusal)) from None

    def _readers(self, access: FolderAccess) -> Callable[[str], Readers]:
        with self._database.connection() as connection:
            ledger = Ledger(connection)
            known = {path: ledger.readers(line.readers) for path, line in ledger.lines(self.name).items()}
        return access.readers(known)


def _fingerprint(listing: Listing) -> str:
    """Of all that decides who reads what."""
    parts: list[object] = [sorted(listing.files), sorted(listing.gaps)]
    for path in listing.files.keys() & {ACCESS_FILE, PEOPLE_FILE, GROUPS_FILE}:
        try:
            parts.append((path, listing.files[path]()))
        except BadFile as error:
            parts.append((path, str(error)))
    return hashlib.sha256("".join(sorted(map(ascii, parts))).encode()).hexdigest()
