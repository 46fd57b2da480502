"""Works out a generation's facts from the files, the decisions and the documents as they are about to be."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from agent.documents.document import DocumentChanges
from agent.documents.report import IngestReport
from agent.documents.surroundings import Sections
from agent.domain.assertions import Assertion, EntityAssertion
from agent.domain.readers import CHECKED, EVERYONE, NOBODY, all_of
from agent.domain.sources import Facts
from agent.domain.written_facts import FactRecord
from agent.ingest.facts.fact_check import FactCheck, Sources
from agent.ingest.facts.restrictions import with_lost, with_stand_ins
from agent.ingest.facts.staleness import FactHistory, Staleness, Versions
from agent.ingest.facts.standing import standing
from agent.stores.baselines import all_baselines
from agent.stores.decisions import ReviewDecision
from agent.stores.ledger import Ledger, LedgerLine
from agent.stores.record import Deleted, Generation, KnowledgeStore
from agent.stores.survey import is_fed
from graph_schema import service_desk as desk
from graph_schema.ontology import Ontology


@dataclass(frozen=True)
class NextGeneration:
    """Call before anything is written, since it compares with the stored documents."""

    record: KnowledgeStore
    ledger: Ledger
    # The ledger and the assertions as they are published.
    lines: Mapping[str, LedgerLine]
    stored: Mapping[str, Assertion]
    changes: DocumentChanges
    audiences: Mapping[str, int]
    report: IngestReport

    @cached_property
    def new_ids(self) -> dict[str, str]:
        """Of the documents that have moved unchanged."""
        added = {document.digest: key for key, document in self.changes.written.items() if key not in self._digests}
        return {key: added[self._digests[key]] for key in self.changes.moved if self._digests[key] in added}

    def of(self, facts: Facts, decisions: Sequence[ReviewDecision]) -> Generation:
        self.ledger.audience(EVERYONE)  # Every asker belongs to it, even if no document does.
        if not (ontology := facts.ontology):
            return Generation(desk.default_ontology(), self.changes, self.audiences, {}, self._deleted, {})
        sources, has_rules = self._sources(facts), desk.has_rules(ontology)
        filed = [each for each in facts.records if not each.stands_in]
        reviewed = standing(filed, decisions, sources.present, ontology, self.report)
        records = (
            with_lost(reviewed.records, reviewed.lost, sources.deleted, self.report) if has_rules else reviewed.records
        )
        unread = [each for each in facts.records if each.stands_in]
        withdrawn = {*reviewed.withdrawn, *(fact.title for each in decisions for fact in each.tombstones)}
        records = with_stand_ins(records, unread, withdrawn, self.report)
        entities = (each for each in self.stored.values() if isinstance(each, EntityAssertion))
        check = FactCheck(ontology, sources, (each.fact for each in entities if each.flaw != "marker"), self.report)
        staleness = Staleness(
            self._history(facts.records, decisions, ontology), self._versions(), has_rules, self.report
        )
        assertions = {each.id: each for each in staleness.run(check.run(records, reviewed.withdrawn))}
        return Generation(ontology, self.changes, self.audiences, assertions, self._deleted, staleness.baselines)

    def _sources(self, facts: Facts) -> Sources:
        known = self.record.deleted_documents() | self._deleted
        gone = {key: each for key, each in known.items() if key not in self.audiences}

        def audience(source: str | None) -> int:
            if found := self.audiences.get(source or "") or (gone[source].audience if source in gone else None):
                return found
            # Where nobody knows the readers, as of a source that is not synced yet, everyone's verdict waits.
            readers = facts.absent.get(source or "", EVERYONE)
            return self.ledger.audience(EVERYONE if readers == NOBODY else readers)

        @cache
        def folded_text(document: str) -> str | None:
            written = self.changes.written.get(document)
            return written.folded_text if written else self.record.folded_text(document)

        deleted = frozenset(key for key, each in gone.items() if not each.is_moved)
        return Sources(frozenset(self.audiences), deleted, audience, folded_text)

    @cached_property
    def _deleted(self) -> dict[str, Deleted]:
        """Their readers are kept in the terms of people.csv, since a source forgets the groups that it stops using."""
        readers = self.record.document_readers() if self.changes.deleted else {}

        def audience(document: str) -> int | None:
            own = [each for each in readers[document] if not (each and each[0].startswith(CHECKED))]
            is_known = all(any("/" not in name.partition(":")[0] for name in each) for each in own)
            return self.ledger.audience(all_of(tuple(own))) if is_known else None

        return {key: Deleted(audience(key), key in self.changes.moved) for key in self.changes.deleted}

    @cached_property
    def _digests(self) -> dict[str, str]:
        return self.record.document_digests() if self.changes.written or self.changes.deleted else {}

    def _versions(self) -> Versions:
        written, deleted = self.changes.written, self.changes.deleted
        replaced = {key for key in written if key in self._digests and not is_fed(key)}
        stamps = {key: self.lines[key].text.version.partition("|")[0] for key in replaced}
        read_again = {key for key in replaced if written[key].is_read_again(stamps[key], self._digests[key])}

        def new(document: str) -> Sections | None:
            if document in written:
                return Sections(written[document].passages, written[document].front_matter)
            return None if document in deleted else self.record.sections(document)

        gone = {key for key in deleted if not is_fed(key)}
        return Versions(replaced - read_again, read_again, gone, self.new_ids, self.record.sections, new)

    def _history(
        self, records: Sequence[FactRecord], decisions: Sequence[ReviewDecision], ontology: Ontology
    ) -> FactHistory:
        generation = self.record.published().generation
        return FactHistory(
            assertions=self.stored.values(),
            baselines=all_baselines(self.record.connection),
            generation=generation,
            confirmations={each.confirmation for each in decisions},
            stated={*(each.title for each in records), *(fact.title for each in decisions for fact in each.facts)},
            barred={fact.title for each in decisions for fact in each.tombstones},
            is_migrating=bool(generation) and ontology.migrations != self.record.ontology().migrations,
        )
