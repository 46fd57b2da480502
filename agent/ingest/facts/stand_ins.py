"""Markers for rejected facts.

Leaving a rejected prohibition out would turn a no into a yes. So it leaves a marker wherever it might have acted, and
an answer that reaches a marker is handed over. A marker holds keys and nothing else, and is never shown.
"""

from collections.abc import Collection, Iterator, Mapping

from agent.domain.assertions import UNPLACED
from agent.domain.written_facts import FactRecord
from agent.language.words import resembles_key
from graph_schema import service_desk as desk
from graph_schema.facts import MAX_NAME_LENGTH, Entity, Relation
from graph_schema.ontology import Ontology

_ORIGIN_CLASS = {desk.GOVERNS: desk.RULE, desk.OVERRIDES: desk.EXCEPTION, desk.BLOCKS: desk.SYSTEM_STATE}


def entity_marker(record: FactRecord, entity_class: str) -> Entity | None:
    key = record.text("key") or f"{record.file}: {record.place}"[-MAX_NAME_LENGTH:]
    return _marker(key, entity_class, record.source)


def origin_marker(relation: FactRecord) -> Entity | None:
    """For the entity that a relation starts from, if the relation tells its class."""
    entity_class = _ORIGIN_CLASS.get(relation.text("type"))
    return _marker(relation.text("from"), entity_class, relation.source) if entity_class else None


def unplaced_markers(rule: Entity, roles: Collection[str]) -> Iterator[Entity]:
    """For a restriction that may act on any action: one for each of its roles, or one for all."""
    dates = {name: value for name, value in rule.properties.items() if name in ("valid_from", "valid_until")}
    for own in [{"role": role} for role in sorted(roles)] or [{}]:
        yield Entity(key=UNPLACED, type=desk.EXCEPTION, name=UNPLACED, properties=dates | own)


def _marker(key: str, entity_class: str, source: str | None) -> Entity | None:
    return Entity(key=key, type=entity_class, name=key, source=source) if 0 < len(key) <= MAX_NAME_LENGTH else None


def possible_meanings(record: FactRecord, ontology: Ontology, types: Mapping[str, str]) -> Iterator[Relation]:
    """The relations that a rejected record could be a misspelling of, without a source."""

    def meant(key: str) -> list[str]:
        return [key] if key in types else [known for known in types if resembles_key(key, known)]

    written = record.text("type")
    origins, targets = meant(record.text("from")), meant(record.text("to"))
    # A role with a parent that nobody can name may come under any rule. Likewise, a state may block any action.
    if (written == desk.INHERITS and record.text("to") not in types) or (written == desk.BLOCKS and not targets):
        targets = list(types)
    elif written == desk.INHERITS and not origins:
        origins = [key for key in types if key not in targets]
    for one in origins:
        for other in targets:
            for kind in [written] if written in ontology.relations else ontology.relations:
                for origin, target in ((one, other), (other, one)):
                    if ontology.allows(types[origin], kind, types[target]):
                        yield Relation(origin=origin, type=kind, target=target)
                        break
