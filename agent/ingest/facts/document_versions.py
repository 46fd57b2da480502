"""The documents as they are stored, and as a publication is about to leave them. Facts are checked against both."""

from collections.abc import Mapping
from functools import cache

from agent.documents.document import DocumentChanges
from agent.documents.surroundings import Sections
from agent.domain.readers import CHECKED, EVERYONE, NOBODY, Readers, all_of
from agent.stores.ledger import Ledger, LedgerLine
from agent.stores.record import Deleted, KnowledgeStore
from agent.stores.survey import is_fed


class DocumentVersions:
    """Use before anything is written."""

    def __init__(
        self,
        record: KnowledgeStore,
        changes: DocumentChanges,
        lines: Mapping[str, LedgerLine],
        audiences: Mapping[str, int],
        absent: Mapping[str, Readers],
    ) -> None:
        """`lines` is the ledger as it is published, `audiences` are the coming ones, and `absent` is as in `Facts`."""
        self.record, self.audiences, self._changes, self._absent = record, audiences, changes, absent
        self._ledger, self._stored_text = Ledger(record.connection), cache(record.folded_text)
        self._ledger.audience(EVERYONE)  # Every asker belongs to it, even if no document does.
        written, digests = changes.written, record.document_digests() if changes.written or changes.deleted else {}

        added = {document.digest: key for key, document in written.items() if key not in digests}
        # Of those that have moved unchanged.
        self.new_ids = {key: added[digests[key]] for key in changes.moved if digests[key] in added}
        stamps = {key: lines[key].text.version.partition("|")[0] for key in written.keys() & digests if not is_fed(key)}
        # Those whose bytes a new reader has read, those with a new text, and those that no source has any more.
        self.read_again = {key for key, stamp in stamps.items() if written[key].is_read_again(stamp, digests[key])}
        self.edited, self.removed = stamps.keys() - self.read_again, {key for key in changes.deleted if not is_fed(key)}

        readers = record.document_readers() if changes.deleted else {}
        self.newly_deleted = {key: Deleted(self._known(readers[key]), key in changes.moved) for key in changes.deleted}
        ever_deleted = record.deleted_documents() | self.newly_deleted
        self._gone = {key: each for key, each in ever_deleted.items() if key not in audiences}
        # By their authors, now or earlier.
        self.deleted = {key for key, each in self._gone.items() if not each.is_moved}

    def audience(self, source: str | None) -> int:
        """Of a document, of a path where there is none, and for None of shared vocabulary."""
        if found := self.audiences.get(source or "") or (self._gone[source].audience if source in self._gone else None):
            return found
        # Where nobody knows the readers, as of a source that is not synced yet, everyone's verdict waits.
        readers = self._absent.get(source or "", EVERYONE)
        return self._ledger.audience(EVERYONE if readers == NOBODY else readers)

    def new_text(self, document: str) -> str | None:
        """Folded. None for a document that could not be read."""
        written = self._changes.written.get(document)
        return written.folded_text if written else self._stored_text(document)

    def new_sections(self, document: str) -> Sections | None:
        if written := self._changes.written.get(document):
            return Sections(written.passages, written.front_matter)
        return None if document in self._changes.deleted else self.record.sections(document)

    def _known(self, readers: Readers) -> int | None:
        """Their audience if it is in the terms of people.csv, since a source forgets the groups that it stops using."""
        own = tuple(each for each in readers if not (each and each[0].startswith(CHECKED)))
        is_known = all(any("/" not in name.partition(":")[0] for name in each) for each in own)
        return self._ledger.audience(all_of(own)) if is_known else None
