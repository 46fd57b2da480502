"""What every finding must pass, whoever made it. A refusal names its cause."""

import re
from collections.abc import Iterator, Mapping

from agent.documents.passages import Passage
from agent.documents.quotes import find_quote
from agent.domain.findings import Cause, Connection, EntityMention, Finding, RuleStatement, Thing
from agent.language.grammar import share_in
from graph_schema import service_desk as desk
from graph_schema.facts import MAX_NAME_LENGTH, MAX_QUOTE_LENGTH, Property, Value
from graph_schema.ontology import Ontology

# A name may be put in its base form, but most of its words must be the section's.
_NAMED = 0.5


def refusals(finding: Finding, passage: Passage, ontology: Ontology) -> Iterator[Cause]:
    if len(finding.quote) > MAX_QUOTE_LENGTH or not find_quote(finding.quote, passage.folded):
        yield "quote"
    if isinstance(finding, EntityMention):
        yield from _thing_faults(finding.thing, passage, ontology)
    elif isinstance(finding, Connection):
        relation = ontology.relations.get(finding.type)
        # A rule's relations come only with the rule, and the others only from people.
        apart = desk.of_pack((*desk.RULE_RELATIONS, *desk.TERM_RELATIONS), ontology)
        if finding.type and (relation is None or finding.type in apart):
            yield "relation type"
        for thing in (finding.origin, finding.target):
            yield from _thing_faults(thing, passage, ontology)
        if relation:
            if finding.origin.type not in ("", *relation.origins) or finding.target.type not in ("", *relation.targets):
                yield "ends"
            yield from _property_faults(finding.properties, relation.properties)
    elif isinstance(finding, RuleStatement):
        if not desk.has_rules(ontology):
            yield "class"
        yield from _property_faults(finding.properties, _open_properties(desk.RULE, ontology))


def _thing_faults(thing: Thing, passage: Passage, ontology: Ontology) -> Iterator[Cause]:
    definition = ontology.classes.get(thing.type)
    apart = desk.of_pack((*desk.RULE_CLASSES, desk.QUANTITY), ontology)
    if thing.type and (definition is None or thing.type in apart):
        yield "class"
    for name in (thing.name, *thing.aliases):
        if not 0 < len(name) <= MAX_NAME_LENGTH or not _is_named(name, passage):
            yield "name"
    if definition:
        if definition.identifier and not re.fullmatch(definition.identifier, thing.name):
            yield "identifier"
        yield from _property_faults(thing.properties, _open_properties(thing.type, ontology))


def _open_properties(kind: str, ontology: Ontology) -> dict[str, Property]:
    """No finding sets what verdicts compute with."""
    typed = desk.typed_properties(kind, ontology)
    return {name: each for name, each in ontology.classes[kind].properties.items() if name not in typed}


def _is_named(name: str, passage: Passage) -> bool:
    if name in passage.text:
        return True
    around = " ".join([passage.heading, *(piece.shown for piece in passage.pieces)])
    return share_in(name, around) >= (1 if re.search(r"\d", name) else _NAMED)


def _property_faults(values: Mapping[str, Value], declared: Mapping[str, Property]) -> Iterator[Cause]:
    for name, value in values.items():
        try:
            declared[name].read(value)
        except (KeyError, ValueError):
            yield "property"
