"""What a chat model is told of the graph: only what the asker can see, and little whatever the graph's size."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from agent.models.search_models import Models
from agent.understanding.anchors import anchors_by_part, find_anchors
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from graph_schema import service_desk as desk
from graph_schema.facts import Property
from graph_schema.ontology import Ontology

_OF_VERDICTS = (desk.ROLE, desk.ACTION, desk.CONDITION, desk.QUANTITY, *desk.SCOPE_CLASSES, desk.SYSTEM_STATE)
# A class is listed whole if it has no more members than this: one that verdicts rest on, and any other.
_LISTED_OF_VERDICTS, _LISTED = 150, 40
_OTHERS_LISTED = 300
# Of a larger class that verdicts rest on, so many are picked for each message.
_NEAREST = 40
_NAMED, _WORDS_LOOKED_UP, _NAMES_EACH = 30, 32, 4
_CLASSES, _RELATIONS, _PROPERTIES_EACH, _PHRASES_EACH = 40, 60, 20, 4


@dataclass(frozen=True)
class PromptVocabulary:
    # The same for each of an asker's messages, so that a provider can cache it.
    usual: dict[str, object]
    # The further entities that this message may mean.
    named: dict[str, dict[str, str]]


def vocabulary_for(
    message: ParsedQuestion, earlier: Iterable[str], lexicon: Lexicon, models: Models
) -> PromptVocabulary:
    """`earlier` are the keys that the conversation has come to."""
    ontology = lexicon.ontology
    classes = [name for name in ontology.classes if not (lexicon.has_rules and name in desk.RULE_CLASSES)]
    members = {name: _members(name, lexicon) for name in classes}
    of_verdicts = [name for name in _OF_VERDICTS if lexicon.has_rules and name in classes]
    listed = [key for name in of_verdicts if len(members[name]) <= _LISTED_OF_VERDICTS for key in members[name]]
    others = (
        keys for name, keys in members.items() if name not in of_verdicts and not ontology.classes[name].identifier
    )
    listed += [key for keys in others if len(keys) <= _LISTED for key in keys][:_OTHERS_LISTED]

    anchors = find_anchors(message, lexicon)
    taken = {position for anchor in anchors for position in anchor.span}
    free = [position for position in message.content(message.whole) if position not in taken][:_WORDS_LOOKED_UP]
    named = [*[anchor.key for anchor in (*anchors, *anchors_by_part(message, free, lexicon))][:_NAMED], *earlier]
    for name in (name for name in of_verdicts if len(members[name]) > _LISTED_OF_VERDICTS):
        named += (nearest := _nearest(members[name], message.text, lexicon, models))
        named += (key for action in nearest if name == desk.ACTION for key in _points_of(action, lexicon))
    lexicon.entities.load([*listed, *named])
    listed = list(filter(lexicon.knows, listed))
    named = [key for key in dict.fromkeys(named) if key not in listed and lexicon.knows(key)]
    named = [key for key in named if lexicon.type(key) in classes and key not in lexicon.terms.bounds]
    filled = [name for name in classes if members[name]]
    usual: dict[str, object] = {
        "document_languages": lexicon.document_languages(),
        "schema": _schema(ontology, filled, [lexicon.type(each.key) for each in anchors]),
        "vocabulary": _described(listed, lexicon),
    }
    return PromptVocabulary(usual, _described(named, lexicon))


def _members(entity_class: str, lexicon: Lexicon) -> list[str]:
    if lexicon.has_rules and entity_class in _OF_VERDICTS:
        # The model reads the amount, and the engine holds it against the bounds.
        return sorted(key for key in lexicon.keys(entity_class) if key not in lexicon.terms.bounds)
    return lexicon.first_members(entity_class, _LISTED + 1)


def _described(keys: Sequence[str], lexicon: Lexicon) -> dict[str, dict[str, str]]:
    """By class, each key with its names, and an action with what its verdict can depend on."""
    described: dict[str, dict[str, str]] = {}
    for key in keys:
        text = " / ".join(lexicon.names(key)[:_NAMES_EACH])
        if notes := _notes_on(key, lexicon) if lexicon.has_rules else []:
            text += f" ({'; '.join(notes)})"
        described.setdefault(lexicon.type(key), {})[key] = text
    return described


def _notes_on(key: str, lexicon: Lexicon) -> list[str]:
    terms = lexicon.terms
    points = [each for each in _points_of(key, lexicon) if lexicon.type(each) != desk.ERROR_CODE]
    notes = {
        "in": filter(None, [terms.units.get(key)]),
        "of the dimension": filter(None, [terms.dimensions.get(key)]),
        "part of": sorted(filter(lexicon.knows, terms.parents.get(key, ()))),
        "rules for": sorted(lexicon.kinds_of(key)),
        "depends on": points,
    }
    return [f"{name} {listed}" for name, each in notes.items() if (listed := ", ".join(each))]


def _points_of(action: str, lexicon: Lexicon) -> list[str]:
    points = (lexicon.circumstances_of(action) - lexicon.terms.bounds.keys()).union(lexicon.quantities_for(action))
    return sorted(filter(lexicon.knows, points))


def _nearest(keys: list[str], text: str, lexicon: Lexicon, models: Models) -> list[str]:
    (vector,) = models.embed([text])

    def closeness(key: str) -> float:
        known = (lexicon.vectors[name] for name in lexicon.names(key) if name in lexicon.vectors)
        return max((float(vector @ each) for each in known), default=0.0)

    return sorted(sorted(keys, key=lambda key: (-closeness(key), key))[:_NEAREST])


def _schema(ontology: Ontology, filled: Sequence[str], named: Sequence[str]) -> dict[str, object]:
    """The classes with their properties, and the relations between them. Of too many, those nearest to the named."""
    ends = {name: {*each.origins, *each.targets} for name, each in ontology.relations.items()}
    classes, order = list(filled), list(ends)
    if len(classes) > _CLASSES or len(order) > _RELATIONS:
        near = list(dict.fromkeys(named))
        for reached in near:
            near += sorted({name for each in ends.values() if reached in each for name in each} - set(near))
        classes = [name for name in dict.fromkeys([*near, *filled]) if name in filled][:_CLASSES]
        order = list(dict.fromkeys(name for reached in classes for name in ends if reached in ends[name]))

    def kind(each: Property) -> str:
        return " | ".join(each.values[:_PROPERTIES_EACH]) or each.type

    relations = {}
    for name, each in ((name, ontology.relations[name]) for name in order):
        origins, targets = ("|".join(end for end in side if end in classes) for side in (each.origins, each.targets))
        if origins and targets:
            phrases = dict.fromkeys([ontology.label(name, "en"), *each.phrases])
            relations[name] = f"{origins} -> {targets} ({', '.join([*phrases][:_PHRASES_EACH])})"
    return {
        "classes": {
            name: {key: kind(each) for key, each in [*ontology.classes[name].properties.items()][:_PROPERTIES_EACH]}
            for name in classes
        },
        "relations": dict([*relations.items()][:_RELATIONS]),
    }
