"""Works out what the next generation's facts are made from: documents, reviewers' decisions and records in force."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache

from agent.documents.document import DocumentChanges
from agent.documents.quotes import fold_markup
from agent.documents.report import IngestReport
from agent.documents.surroundings import Sections
from agent.domain.readers import EVERYONE, NOBODY, Readers, all_of, without_checks
from agent.domain.sources import Facts
from agent.domain.written_facts import FactRecord, Statement, statement
from agent.ingest.facts.markers import Unit, with_lost, with_stand_ins
from agent.ingest.facts.vocabulary import VocabularyOverlay
from agent.stores.decisions import REVIEW, ReviewDecision, all_decisions
from agent.stores.ledger import Ledger
from agent.stores.profiles import published_holdings
from agent.stores.record import Deleted, KnowledgeStore
from agent.stores.survey import is_fed
from graph_schema import service_desk as desk
from graph_schema.fact_migration import migrate_facts
from graph_schema.facts import Entity, Fact, keys_in
from graph_schema.ontology import Ontology
from graph_schema.validation import InvalidFact, as_record, read_entity


class NextGeneration:
    """What is stored, and how a publication is about to change it. Use before anything is written."""

    def __init__(self, record: KnowledgeStore, facts: Facts, changes: DocumentChanges, audiences: Mapping[str, int]):
        self.record, self.facts, self.changes, self.audiences = record, facts, changes, audiences
        self.report = IngestReport(generation=record.published().generation)
        self.ontology = facts.ontology.with_current_pack() if facts.ontology else desk.default_ontology()
        self.has_rules = desk.has_rules(self.ontology)
        self._ledger, self._stored_text = Ledger(record.connection), cache(record.folded_text)
        self._ledger.audience(EVERYONE)  # Every asker belongs to it, even if no document does.

        written = changes.written
        digests = record.document_digests([*written, *changes.deleted])
        added = {document.digest: key for key, document in written.items() if key not in digests}
        # Of the documents that have moved unchanged.
        self.new_ids = {key: added[digests[key]] for key in changes.deleted if digests[key] in added}
        lines = self._ledger.lines_of(digests)
        stamps = {key: lines[key].text.version.partition("|")[0] for key in written.keys() & digests if not is_fed(key)}
        # Those whose bytes a new reader has read, those with a new text, and those that no source has any more.
        self.read_again = {key for key, stamp in stamps.items() if written[key].is_read_again(stamp, digests[key])}
        self.edited = stamps.keys() - self.read_again
        self.removed = {key for key in changes.deleted if not is_fed(key)}

        readers = record.document_readers(changes.deleted) if changes.deleted else {}
        moved = changes.moved | self.new_ids.keys()
        self.newly_deleted = {key: Deleted(self._known_audience(readers[key]), key in moved) for key in changes.deleted}
        ever_deleted = record.deleted_documents() | self.newly_deleted
        self._gone = {key: each for key, each in ever_deleted.items() if key not in audiences}
        # Those that their authors have deleted, now or earlier, and not merely moved.
        self.deleted = {key for key, each in self._gone.items() if not each.is_moved}
        self.decisions = self._carried_over(before := all_decisions(record.connection))
        self.rewritten_decisions = [new for new, was in zip(self.decisions, before, strict=True) if new != was]
        self.vocabulary = VocabularyOverlay(self.decisions, self.ontology, self.audience, audiences)
        self.holdings_before = published_holdings(record.connection)
        self.has_new_vocabulary = self.vocabulary.digest != self.holdings_before.changes

    def audience(self, source: str | None) -> int:
        """Of a document, of a path where there is none, and for None of shared vocabulary."""
        if found := self.audiences.get(source or "") or (self._gone[source].audience if source in self._gone else None):
            return found
        # Where nobody knows the readers, as of a source that is not synced yet, everyone's verdict waits.
        readers = self.facts.absent.get(source or "", EVERYONE)
        return self._ledger.audience(EVERYONE if readers == NOBODY else readers)

    def new_text(self, document: str) -> str | None:
        """Folded. None for a document that could not be read."""
        written = self.changes.written.get(document)
        return written.folded_text if written else self._stored_text(document)

    def new_sections(self, document: str) -> Sections | None:
        if written := self.changes.written.get(document):
            return Sections(written.passages, written.front_matter)
        return None if document in self.changes.deleted else self.record.sections(document)

    def _carried_over(self, decisions: list[ReviewDecision]) -> list[ReviewDecision]:
        """They follow a document that has moved unchanged, and the ontology's migrations."""
        stated = {fact.source for each in decisions for fact in each.facts}
        for key in sorted((self.changes.deleted & stated) - self.new_ids.keys()):
            self.report.warn(key, "it was deleted, so the facts that were approved from it are left out")
        decisions = [_moved(each, self.new_ids) for each in decisions]
        if not self.ontology.migrations:
            return decisions
        types = self.record.classes(keys_in(fact for each in decisions for fact in each.all_facts))
        return [_migrated(each, self.ontology, types) for each in decisions]

    def _known_audience(self, readers: Readers) -> int | None:
        """Their audience if it is in the terms of people.csv, since a source forgets the groups that it stops using."""
        own = without_checks(readers)
        is_known = all(any("/" not in name.partition(":")[0] for name in each) for each in own)
        return self._ledger.audience(all_of(own)) if is_known else None


def records_in_force(
    records: Sequence[FactRecord], coming: NextGeneration, report: IngestReport
) -> tuple[list[FactRecord], dict[str, str]]:
    """With stand-ins for what is lost. Also the withdrawn entities' classes, so that a relation to one is no error."""
    amended, dropped, lost = _amend([each for each in records if not each.stands_in], coming, report)
    if coming.has_rules:
        amended = with_lost(amended, lost, coming.deleted, report)
    tombstones = [fact for each in coming.decisions for fact in each.tombstones]
    withdrawn = {fact.key: fact.type for fact in tombstones if isinstance(fact, Entity)}
    withdrawn |= {record.text("key"): record.text("type") for record in dropped if record.is_entity}
    unread = [each for each in records if each.stands_in]
    amended = with_stand_ins(amended, unread, {*withdrawn, *(fact.title for fact in tombstones)}, report)
    return coming.vocabulary.over(amended), withdrawn


def _amend(records: list[FactRecord], coming: NextGeneration, report: IngestReport) -> tuple[list[FactRecord], ...]:
    """The records that stand, those left out, and the approved ones of lost documents that nobody has taken out.

    A file's fact goes before an approved one, unless a tombstone bars it.
    """
    decisions, ontology, present = coming.decisions, coming.ontology, coming.audiences
    if not decisions:
        return records, [], []
    filed = _units(records, ontology)
    approved: dict[Unit, list[list[FactRecord]]] = {}
    barred: dict[Statement, str] = {}
    for decision in decisions:
        for fact in decision.tombstones:
            barred[statement(fact)] = decision.id
            versions = approved.get((fact.title, fact.source), [])
            versions[:] = [each for each in versions if _statement(each[0]) != statement(fact)]
        stated = (FactRecord(REVIEW, decision.id, isinstance(f, Entity), as_record(f)) for f in decision.facts)
        for unit, own in _units(stated, ontology).items():
            approved.setdefault(unit, []).append(own)

    # A marker has no quote to tell its statement by.
    markers = ((fact, each.id) for each in decisions if each.kind == "lost" for fact in each.tombstones)
    lifted = {(fact.title, fact.source): key for fact, key in markers if fact.source not in present}
    dropped: list[FactRecord] = []
    lost: list[FactRecord] = []
    for unit, own in filed.items():
        if decision_id := barred.get(_statement(own[0])) or lifted.get(unit):
            dropped += own
            if _meaning(own, ontology) not in (_meaning(each, ontology) for each in approved.get(unit, ())):
                reason = f"left out, since a reviewer rejected or changed it; see `proviso review show {decision_id}`"
                report.warn(own[0].file, reason, own[0].title)
    gone = set(map(id, dropped))
    result = {id(record): record for record in records if id(record) not in gone}
    for unit, versions in approved.items():
        if versions and unit[1] is not None and unit[1] not in present:
            dropped += versions[0]
            lost += () if unit in lifted or unit in filed else versions[-1]
        elif versions:
            own = [record for record in filed.get(unit, ()) if id(record) not in gone] or versions[-1]
            result |= {id(record): record for record in own}
            result[id(own[0])] = _with_names(own[0], [each[0] for each in versions], ontology)
    return list(result.values()), dropped, lost


def _statement(record: FactRecord) -> Statement:
    return record.title, record.source, fold_markup(record.text("quote"))


def _is_rule(record: FactRecord, ontology: Ontology) -> bool:
    return record.is_entity and desk.has_rules(ontology) and record.text("type") in desk.RULE_CLASSES


def _units(records: Iterable[FactRecord], ontology: Ontology) -> dict[Unit, list[FactRecord]]:
    """Each rule stands before its relations."""
    units: dict[Unit, list[FactRecord]] = {}
    for record in sorted(records, key=lambda record: not record.is_entity):
        origin = None if record.is_entity else units.get((record.text("from"), record.source))
        is_part = origin is not None and _is_rule(origin[0], ontology)
        units.setdefault((record.text("from") if is_part else record.title, record.source), []).append(record)
    return units


def _entity(record: FactRecord, ontology: Ontology) -> Entity | None:
    with suppress(InvalidFact):  # The check of the facts reports it.
        return read_entity(record.fields, ontology) if record.is_entity else None
    return None


def _meaning(unit: Sequence[FactRecord], ontology: Ontology) -> tuple[Entity | None, set[Statement]]:
    return _entity(unit[0], ontology), set(map(_statement, unit))


def _with_names(record: FactRecord, others: Sequence[FactRecord], ontology: Ontology) -> FactRecord:
    """One document states an entity once, however many of its names were approved."""
    if _is_rule(record, ontology) or not (entity := _entity(record, ontology)):
        return record
    names = (name for each in others if (other := _entity(each, ontology)) for name in other.names)
    more = [name for name in dict.fromkeys(names) if name not in entity.names]
    return replace(record, fields=record.fields | {"aliases": [*entity.aliases, *more]}) if more else record


def _moved(decision: ReviewDecision, new_ids: Mapping[str, str]) -> ReviewDecision:
    if new_ids.keys().isdisjoint(decision.documents):
        return decision

    def there(facts: Iterable[Fact]) -> tuple[Fact, ...]:
        return tuple(f.model_copy(update={"source": new_ids.get(f.source or "", f.source)}) for f in facts)

    documents = tuple(new_ids.get(each, each) for each in decision.documents)
    facts = {name: there(getattr(decision, name)) for name in ("facts", "tombstones", "confirmed")}
    return decision.model_copy(update={"documents": documents, "candidate": None, **facts})


def _migrated(decision: ReviewDecision, ontology: Ontology, types: Mapping[str, str]) -> ReviewDecision:
    """What a migration removes becomes a tombstone. `types` are the stored classes."""
    facts, barred = (migrate_facts(each, ontology, types) for each in (decision.facts, decision.tombstones))
    tombstones = [new or old for new, old in zip(barred, decision.tombstones, strict=True)]
    tombstones += (old for new, old in zip(facts, decision.facts, strict=True) if new is None)
    return decision.model_copy(update={"facts": tuple(filter(None, facts)), "tombstones": tuple(tombstones)})
