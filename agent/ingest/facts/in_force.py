"""Works out the records in force: those of the facts files, as the reviewers' decisions amend them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from agent.documents.quotes import fold_markup
from agent.documents.report import IngestReport
from agent.domain.assertions import Assertion, EntityAssertion
from agent.domain.written_facts import FactRecord, Statement, statement
from agent.ingest.facts.document_versions import DocumentVersions
from agent.ingest.facts.markers import with_lost, with_stand_ins
from agent.stores.decisions import ReviewDecision
from graph_schema import service_desk as desk
from graph_schema.fact_migration import migrate_facts
from graph_schema.facts import Entity, Fact
from graph_schema.ontology import Ontology
from graph_schema.validation import InvalidFact, as_record, read_entity

# An entity or a relation, by title and source. A rule's relations go by the rule's.
_Unit = tuple[str, str | None]


def records_in_force(
    records: Sequence[FactRecord],
    decisions: Sequence[ReviewDecision],
    documents: DocumentVersions,
    ontology: Ontology,
    report: IngestReport,
) -> tuple[list[FactRecord], dict[str, str]]:
    """With stand-ins for what is lost. Also the withdrawn entities' classes, so that a relation to one is no error."""
    filed, unread = [each for each in records if not each.stands_in], [each for each in records if each.stands_in]
    amended, dropped, lost = _amend(filed, decisions, documents.audiences, ontology, report)
    if desk.has_rules(ontology):
        amended = with_lost(amended, lost, documents.deleted, report)
    tombstones = [fact for each in decisions for fact in each.tombstones]
    withdrawn = {fact.key: fact.type for fact in tombstones if isinstance(fact, Entity)}
    withdrawn |= {record.text("key"): record.text("type") for record in dropped if record.is_entity}
    return with_stand_ins(amended, unread, {*withdrawn, *(fact.title for fact in tombstones)}, report), withdrawn


def _amend(
    records: list[FactRecord],
    decisions: Sequence[ReviewDecision],
    present: Collection[str],
    ontology: Ontology,
    report: IngestReport,
) -> tuple[list[FactRecord], list[FactRecord], list[FactRecord]]:
    """The records that stand, those left out, and the approved ones of lost documents that nobody has taken out.

    A file's fact goes before an approved one, unless a tombstone bars it.
    """
    if not decisions:
        return records, [], []
    filed = _units(records, ontology)
    approved: dict[_Unit, list[list[FactRecord]]] = {}
    barred: dict[Statement, str] = {}
    for decision in decisions:
        for fact in decision.tombstones:
            barred[statement(fact)] = decision.id
            versions = approved.get((fact.title, fact.source), [])
            versions[:] = [each for each in versions if _statement(each[0]) != statement(fact)]
        stated = (FactRecord("review", decision.id, isinstance(f, Entity), as_record(f)) for f in decision.facts)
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
            if not any(_are_alike(own, each, ontology) for each in approved.get(unit, ())):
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


def _units(records: Iterable[FactRecord], ontology: Ontology) -> dict[_Unit, list[FactRecord]]:
    """Each rule stands before its relations."""
    units: dict[_Unit, list[FactRecord]] = {}
    for record in sorted(records, key=lambda record: not record.is_entity):
        origin = None if record.is_entity else units.get((record.text("from"), record.source))
        is_part = origin is not None and _is_rule(origin[0], ontology)
        units.setdefault((record.text("from") if is_part else record.title, record.source), []).append(record)
    return units


def _entity(record: FactRecord, ontology: Ontology) -> Entity | None:
    try:
        return read_entity(record.fields, ontology) if record.is_entity else None
    except InvalidFact:
        return None  # The check of the facts reports it.


def _are_alike(one: Sequence[FactRecord], other: Sequence[FactRecord], ontology: Ontology) -> bool:
    is_same_head = _entity(one[0], ontology) == _entity(other[0], ontology)
    return is_same_head and set(map(_statement, one)) == set(map(_statement, other))


def _with_names(record: FactRecord, others: Sequence[FactRecord], ontology: Ontology) -> FactRecord:
    """One document states an entity once, however many of its names were approved."""
    if _is_rule(record, ontology) or not (entity := _entity(record, ontology)):
        return record
    names = (name for each in others if (other := _entity(each, ontology)) for name in other.names)
    more = [name for name in dict.fromkeys(names) if name not in entity.names]
    return replace(record, fields=record.fields | {"aliases": [*entity.aliases, *more]}) if more else record


def carried_over(
    decisions: Sequence[ReviewDecision],
    documents: DocumentVersions,
    ontology: Ontology | None,
    stored: Iterable[Assertion],
    report: IngestReport,
) -> list[ReviewDecision]:
    """They follow a document that has moved unchanged, and the ontology's migrations."""
    stated = {fact.source for each in decisions for fact in each.facts}
    for key in sorted((documents.newly_deleted.keys() & stated) - documents.new_ids.keys()):
        report.warn(key, "it was deleted, so the facts that were approved from it are left out")
    decisions = [_moved(each, documents.new_ids) for each in decisions]
    if not (ontology and ontology.migrations):
        return decisions
    types = {each.fact.key: each.fact.type for each in stored if isinstance(each, EntityAssertion)}
    return [_migrated(each, ontology, types) for each in decisions]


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
