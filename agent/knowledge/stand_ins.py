"""Markers for rejected facts.

Leaving a rejected prohibition out would turn a no into a yes. So it leaves a marker wherever it might have acted, and
an answer that reaches a marker is handed over. A marker holds keys and nothing else, and is never shown.
"""

from collections.abc import Iterator, Mapping

from rapidfuzz import fuzz
from rapidfuzz.distance import DamerauLevenshtein

from agent.knowledge.fact_files import FactRecord
from agent.language.words import words
from graph_schema import service_desk as desk
from graph_schema.facts import MAX_NAME_LENGTH, Entity, Relation
from graph_schema.ontology import Ontology

_SIMILAR_KEY = 85
_RULE_CLASS_OF = {desk.GOVERNS: desk.RULE, desk.OVERRIDES: desk.EXCEPTION}


def entity_marker(key: str, entity_class: str, source: str | None) -> Entity | None:
    return Entity(key=key, type=entity_class, name=key, source=source) if 0 < len(key) <= MAX_NAME_LENGTH else None


def rule_marker(relation: FactRecord) -> Entity | None:
    """For the rule or exception that a relation starts from, if the relation tells which of the two it is."""
    entity_class = _RULE_CLASS_OF.get(relation.text("type"))
    return entity_marker(relation.text("from"), entity_class, relation.source) if entity_class else None


def possible_meanings(record: FactRecord, ontology: Ontology, types: Mapping[str, str]) -> Iterator[Relation]:
    """The relations that a rejected record could be a misspelling of, without a source."""

    def meant(key: str) -> list[str]:
        return [key] if key in types else [known for known in types if _resembles(key, known)]

    written = record.text("type")
    # A role with a parent that nobody can name may come under any rule.
    is_orphan = written == desk.INHERITS and record.text("to") not in types
    for one in meant(record.text("from")):
        for other in list(types) if is_orphan else meant(record.text("to")):
            for kind in [written] if written in ontology.relations else ontology.relations:
                for origin, target in ((one, other), (other, one)):
                    if ontology.allows(types[origin], kind, types[target]):
                        yield Relation(origin=origin, type=kind, target=target)
                        break


def _resembles(written: str, key: str) -> bool:
    """But for punctuation, letter case, a prefix such as `role.`, or a slip."""
    one, other = "".join(words(written)), "".join(words(key))
    if len(one) >= 3 and other.endswith(one):
        return True
    return DamerauLevenshtein.distance(one, other, score_cutoff=1) <= 1 or fuzz.ratio(one, other) >= _SIMILAR_KEY
