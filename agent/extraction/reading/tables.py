"""Reads a table's row by the ontology's names in its column headings."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from agent.documents.passages import Piece
from agent.domain.findings import Connection, EntityMention, Thing
from agent.extraction.reading.cells import RowCell, cells_of
from agent.extraction.reading.mentions import CODE
from agent.extraction.reading.ontology_words import OntologyLabels
from agent.language.cues import cues
from agent.language.spans import TokenSpan
from graph_schema import service_desk as desk

_NAME_WORDS = 12


class _Cell(NamedTuple):
    heading: str
    text: str
    # The class and the relation that its column stands for.
    type: str
    relation: str


class RowReader:
    def __init__(self, row: Piece, schema: OntologyLabels) -> None:
        self._quote, self._schema, self._cells = row.text, schema, cells_of(row)

    def facts(self) -> Iterator[EntityMention | Connection]:
        """Of a table whose columns are classes, relations or properties, such as a list of error codes."""
        cells, schema = list(map(self._typed, self._cells)), self._schema
        if len(cells) < 2 or not any(cell.type or cell.relation for cell in cells):
            return
        first, second = cells[:2]
        has_meaning = second.relation or second.type in schema.classes.keys() - {desk.ERROR_CODE}
        is_description = TokenSpan.of(second.heading).has(cues().description)
        if schema.has_rules and first.type == desk.ERROR_CODE and (is_description or not has_meaning):
            cells[1] = second._replace(type=desk.SYSTEM_STATE, relation="")
        named = {schema.heading_property(each.heading, first.type): each.text for each in cells[1:] if first.type}
        if properties := {name: text for name, text in named.items() if name}:
            thing = Thing(type=first.type, name=first.text, properties=properties)
            yield EntityMention(quote=self._quote, extractor="table", confidence=0.9, thing=thing)
        for at, cell in enumerate(cells):
            for earlier in reversed(cells[:at]):
                if (relation := self._relation(earlier, cell)) is None:
                    continue
                confidence = 0.95 if cell.relation or earlier.type == desk.ERROR_CODE else 0.8
                found = {"quote": self._quote, "extractor": "table", "confidence": confidence}
                for origin, target in product(self._things(earlier), self._things(cell)):
                    yield Connection(origin=origin, type=relation, target=target, **found)
                if earlier.type and cell.type:
                    break

    def _typed(self, cell: RowCell) -> _Cell:
        schema = self._schema
        kind, relation = schema.heading_class(cell.heading), schema.heading_relation(cell.heading)
        kind = next((name for name, pattern in schema.identifiers.items() if pattern.fullmatch(cell.text)), kind)
        if schema.has_rules and kind == desk.ERROR_CODE and not (CODE.fullmatch(cell.text) or cell.text.isdigit()):
            kind = ""
        if ends := schema.ontology.relations.get(relation):
            # "Owner" names the relation's origin, "Blocks" its target.
            relation = "" if kind in ends.origins and kind not in ends.targets else relation
            kind = kind or (ends.targets[0] if len(ends.targets) == 1 else "")
        return _Cell(*cell, kind, relation)

    def _relation(self, earlier: _Cell, later: _Cell) -> str | None:
        """Empty where the classes of the two cells must tell, and None where they are not related."""
        ontology = self._schema.ontology
        if later.relation:
            fits = earlier.type in ontology.relations[later.relation].origins or not (earlier.type or earlier.relation)
            return later.relation if fits else None
        if not earlier.type or earlier.type == later.type:
            return None
        if not later.type:
            return "" if len(later.text.split()) <= _NAME_WORDS else None
        pairs = ((earlier.type, later.type), (later.type, earlier.type))
        return "" if any(ontology.allows(a, name, b) for a, b in pairs for name in self._schema.relations) else None

    def _things(self, cell: _Cell) -> Iterator[Thing]:
        for part in [cell.text] if cell.type == desk.SYSTEM_STATE else re.split(r"[,;] (?![^(]*\))", cell.text):
            bare = part.strip(" .")
            name, _, alias = bare.removesuffix(")").partition(" (") if part.endswith(")") else (bare, "", "")
            if 0 < len(TokenSpan.of(name).without(cues().nothing).text.split()) <= _NAME_WORDS:
                yield Thing(type=cell.type, name=name, aliases=(alias,) if alias else ())
