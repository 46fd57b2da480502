"""Tables whose columns are classes, relations or properties of the ontology, such as a list of error codes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agent.domain.findings import Connection, EntityMention, Thing
from agent.extraction.reading.cells import HeadedCell
from agent.extraction.reading.names import CODE
from agent.extraction.reading.schema_words import SchemaHeadings
from agent.language.cues import cues
from agent.language.spans import TokenSpan
from graph_schema import service_desk as desk

EXTRACTOR = "table"

_NAME_WORDS = 12


@dataclass
class _Column:
    cell: HeadedCell
    type: str
    relation: str


def table_findings(
    quote: str, cells: Sequence[HeadedCell], language: str, schema: SchemaHeadings
) -> Iterator[EntityMention | Connection]:
    columns = [_column(cell, schema) for cell in cells]
    if len(columns) < 2 or not any(column.type or column.relation for column in columns):
        return
    first, second = columns[:2]
    if (
        schema.has_rules
        and first.type == desk.ERROR_CODE
        and not (second.relation or second.type in schema.classes.keys() - {desk.ERROR_CODE})
    ):
        second.type = desk.SYSTEM_STATE
    if first.type:
        named = {schema.heading_property(each.cell.heading, first.type): each.cell.text for each in columns[1:]}
        if properties := {name: text for name, text in named.items() if name}:
            thing = Thing(type=first.type, name=first.cell.text, properties=dict(properties))
            yield EntityMention(quote=quote, extractor=EXTRACTOR, confidence=0.9, thing=thing)
    for at, column in enumerate(columns[1:], start=1):
        for other in reversed(columns[:at]):
            if (relation := _relation(other, column, schema)) is None:
                continue
            for origin in _things(other, language):
                for target in _things(column, language):
                    confidence = 0.95 if column.relation or other.type == desk.ERROR_CODE else 0.8
                    yield Connection(
                        quote=quote,
                        extractor=EXTRACTOR,
                        confidence=confidence,
                        origin=origin,
                        type=relation,
                        target=target,
                    )
            if other.type and column.type:
                break


def _column(cell: HeadedCell, schema: SchemaHeadings) -> _Column:
    kind, relation = schema.heading_class(cell.heading), schema.heading_relation(cell.heading)
    kind = next((name for name, pattern in schema.identifiers.items() if pattern.fullmatch(cell.text)), kind)
    if schema.has_rules and kind == desk.ERROR_CODE and not (CODE.fullmatch(cell.text) or cell.text.isdigit()):
        kind = ""
    if relation:
        ends = schema.ontology.relations[relation]
        # "Owner" names the relation's origin, "Blocks" its target.
        is_origin = kind in ends.origins and kind not in ends.targets
        kind = kind or (ends.targets[0] if len(ends.targets) == 1 else "")
        relation = "" if is_origin else relation
    return _Column(cell, kind, relation)


def _relation(earlier: _Column, later: _Column, schema: SchemaHeadings) -> str | None:
    """Empty where the classes of the two cells must tell, and None where they are not related."""
    relations = schema.ontology.relations
    if later.relation:
        return (
            later.relation
            if (earlier.type in ("", *relations[later.relation].origins) and not earlier.relation)
            or earlier.type in relations[later.relation].origins
            else None
        )
    if earlier.type == later.type:
        return None
    if not (earlier.type and later.type):
        return "" if not later.type and len(later.cell.text.split()) <= _NAME_WORDS else None
    pairs = ((earlier.type, later.type), (later.type, earlier.type))
    return "" if any(schema.ontology.allows(a, name, b) for a, b in pairs for name in schema.relations) else None


def _things(column: _Column, language: str) -> Iterator[Thing]:
    text = column.cell.text
    for part in [text] if column.type == desk.SYSTEM_STATE else re.split(r"[,;] (?![^(]*\))", text):
        name, _, alias = (
            part.strip(" .").removesuffix(")").partition(" (") if part.endswith(")") else (part.strip(" ."), "", "")
        )
        if 0 < len(TokenSpan.of(name).without(cues(language).negation).text.split()) <= _NAME_WORDS:
            yield Thing(type=column.type, name=name, aliases=(alias,) if alias else ())
