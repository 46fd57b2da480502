"""Puts the facts files and the reviewers' decisions together, as the records that a generation is made from."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from agent.documents.quotes import fold_markup
from agent.documents.report import IngestReport
from agent.domain.written_facts import FactRecord, Statement, statement
from agent.stores.decisions import ReviewDecision
from graph_schema import service_desk as desk
from graph_schema.facts import Entity, Fact
from graph_schema.ontology import Ontology
from graph_schema.validation import InvalidFact, as_record, read_entity

_FILE = "review"

# An entity or a relation, by title and source. A rule's relations go by the rule's.
_Unit = tuple[str, str | None]


@dataclass(frozen=True)
class FactsInForce:
    records: list[FactRecord]
    # The class of each entity that is left out, so that a relation to it is left out too, and is no error.
    withdrawn: dict[str, str]
    # What was approved from a document that is gone, and that no reviewer has taken out since.
    lost: list[FactRecord]


def standing(
    records: Sequence[FactRecord],
    decisions: Sequence[ReviewDecision],
    present: Collection[str],
    ontology: Ontology,
    report: IngestReport,
) -> FactsInForce:
    """A file's fact goes before an approved one, unless a tombstone bars it."""
    if not decisions:
        return FactsInForce(list(records), {}, [])
    filed = _units(records, ontology)
    approved: dict[_Unit, list[list[FactRecord]]] = {}
    barred: dict[Statement, str] = {}
    for decision in decisions:
        for fact in decision.tombstones:
            barred[statement(fact)] = decision.id
            versions = approved.get((fact.title, fact.source), [])
            versions[:] = [each for each in versions if _statement(each[0]) != statement(fact)]
        for unit, own in _units((_record(fact, decision.id) for fact in decision.facts), ontology).items():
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
    withdrawn = {fact.key: fact.type for each in decisions for fact in each.tombstones if isinstance(fact, Entity)}
    withdrawn |= {record.text("key"): record.text("type") for record in dropped if record.is_entity}
    return FactsInForce(list(result.values()), withdrawn, lost)


def _record(fact: Fact, place: str) -> FactRecord:
    return FactRecord(_FILE, place, isinstance(fact, Entity), as_record(fact))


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
