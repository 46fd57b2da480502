"""The entities and the part of the schema that a question is matched to: visible, and few whatever the graph's size."""

from collections.abc import Sequence

from agent.models.search_models import Models
from agent.understanding.anchors import anchors_by_part
from agent.understanding.case import Case
from agent.understanding.lexicon import Lexicon
from graph_schema import service_desk as desk
from graph_schema.ontology import Ontology

_NAMED = 30
_OF_A_CLASS = {desk.ACTION: 40, desk.CONDITION: 30, desk.INSURANCE_TYPE: 10, desk.SYSTEM_STATE: 15}
_WORDS_LOOKED_UP = 32
_NAMES_EACH = 2
_CLASSES, _RELATIONS, _PROPERTIES_EACH = 40, 60, 20


def describe_offered(keys: Sequence[str], lexicon: Lexicon) -> dict[str, object]:
    """The schema, and by class each key with its names."""
    candidates: dict[str, dict[str, str]] = {}
    for key in keys:
        candidates.setdefault(lexicon.type(key), {})[key] = " / ".join(lexicon.names(key)[:_NAMES_EACH])
    return {**_schema(lexicon.ontology, list(candidates)), "candidates": candidates}


def offered_keys(case: Case, lexicon: Lexicon, models: Models) -> list[str]:
    """In an order that tells nothing of the local reading, of which the model's is to be independent."""
    question = case.question
    taken = {position for anchor in case.anchors for position in anchor.span}
    free = [position for position in question.content(question.whole) if position not in taken][:_WORDS_LOOKED_UP]
    named = [anchor.key for anchor in (*case.anchors, *anchors_by_part(question, free, lexicon))][:_NAMED]
    lexicon.entities.load(named)
    # These are mostly the same from one question to the next, so they come first.
    usual = [
        key
        for entity_class, limit in (_OF_A_CLASS if lexicon.has_rules else {}).items()
        for key in sorted(_nearest(lexicon.keys(entity_class), limit, question.text, lexicon, models))
    ]
    keys = dict.fromkeys([*usual, *sorted([*named, *(match.key for match in case.actions)])])
    return list(filter(lexicon.knows, keys))


def _nearest(keys: list[str], limit: int, question: str, lexicon: Lexicon, models: Models) -> list[str]:
    if len(keys) <= limit:
        return keys
    (vector,) = models.embed([question])

    def closeness(key: str) -> float:
        known = (lexicon.vectors[name] for name in lexicon.names(key) if name in lexicon.vectors)
        return max((float(vector @ each) for each in known), default=0.0)

    return sorted(keys, key=lambda key: (-closeness(key), key))[:limit]


def _schema(ontology: Ontology, starts: list[str]) -> dict[str, object]:
    """Of a large ontology, what lies nearest to the candidates' classes."""
    ends = {name: {*each.origins, *each.targets} for name, each in ontology.relations.items()}
    order = list(dict.fromkeys(starts))
    for reached in order:
        order += sorted({name for each in ends.values() if reached in each for name in each} - set(order))
    classes = list(dict.fromkeys([*order, *ontology.classes]))[:_CLASSES]
    relations = [name for reached in classes for name, each in ends.items() if reached in each]
    return {
        "classes": {
            name: {key: each.type for key, each in list(ontology.classes[name].properties.items())[:_PROPERTIES_EACH]}
            for name in classes
        },
        "relations": {
            name: f"{'|'.join(each.origins)} -> {'|'.join(each.targets)} ({ontology.label(name, 'en')})"
            for name in list(dict.fromkeys(relations))[:_RELATIONS]
            for each in [ontology.relations[name]]
        },
    }
