"""The order of linking: the most widely readable documents first, and within them names before rules."""

from collections import defaultdict
from collections.abc import Iterable

from agent.domain.candidates import Known, Proposals
from agent.domain.findings import SectionReading
from agent.extraction.linking.collection import Collection, LocatedFinding
from agent.extraction.linking.meanings import Meanings
from agent.extraction.linking.relations import Relations
from agent.extraction.linking.roles import Roles
from agent.extraction.linking.rules import NormLinker
from agent.extraction.linking.units import reviewed_units
from agent.extraction.reading.remarks import ALL_ROLES
from agent.extraction.reading.schema_words import SchemaHeadings
from agent.faults import Faults


def link(
    readings: Iterable[SectionReading], known: Known, schema: SchemaHeadings, meanings: Meanings, faults: Faults
) -> Proposals:
    collection = Collection.of(known, schema.ontology, faults)
    roles = Roles(collection, meanings)
    relations = Relations(collection, meanings, roles, schema)
    norms = NormLinker(collection, meanings, roles, reviewed_units(known.facts) if schema.has_rules else [])
    by_document = defaultdict(list)
    for reading in readings:
        by_document[reading.document].append(reading)
        collection.rejected.update(reading.rejected)
    for documents in collection.vocabulary.audiences.by_width(set(by_document)):
        group = [reading for document in documents for reading in by_document[document]]
        _link_entities(group, relations, collection)
        norms.link(group)
        # Again, for the roles and actions that the rules have brought.
        _link_entities(group, relations, collection)
    return Proposals(collection.finish(), collection.rejected)


def _link_entities(readings: list[SectionReading], relations: Relations, collection: Collection) -> None:
    for reading in readings:
        for mention in reading.mentions:
            with collection.containing(LocatedFinding(reading, mention)):
                relations.mention(mention, reading)
        for connection in reading.connections:
            with collection.containing(LocatedFinding(reading, connection)):
                relations.connection(connection, reading)
    remarks = [(remark, reading) for reading in readings for remark in reading.remarks]
    # What is said of all roles holds for those of which nothing else is said.
    for remark, reading in sorted(remarks, key=lambda each: each[0].origins == ALL_ROLES):
        with collection.containing(LocatedFinding(reading, remark)):
            relations.remark(remark, reading)
