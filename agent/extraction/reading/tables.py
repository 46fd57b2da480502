"""Reads a table's row: as a part of a permission matrix, or else by the ontology's names in its column headings."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from agent.documents.passages import Piece
from agent.domain.findings import ConditionText, Connection, Effect, EntityMention, Interpretation, RuleStatement, Thing
from agent.extraction.reading.mentions import CODE
from agent.extraction.reading.ontology_words import OntologyLabels
from agent.extraction.reading.statements import terms_of
from agent.language.cues import cues
from agent.language.spans import TokenSpan
from agent.language.words import LANGUAGES
from graph_schema import service_desk as desk

TICKS, CROSSES = frozenset("✓✔☑✅●"), frozenset("✗✘❌🚫⛔")
_NAME_WORDS = 12

_Verdict = tuple[Effect, tuple[ConditionText, ...]]


class _Cell(NamedTuple):
    heading: str
    text: str
    # The class and the relation that its column stands for.
    type: str = ""
    relation: str = ""


def _cells(row: Piece) -> list[_Cell]:
    """A row is shown as "heading: cell; heading: cell". Its own text tells a cell's ";" from one between cells."""
    own = [each for each in row.text.split(" | ") if each.strip()]
    cells, rest = [], row.shown
    while rest:
        ends = [m for text in own if (m := re.match(rf"(?:([^;]*?)(?:: | › ))?({re.escape(text)})(?:; |$)", rest))]
        # A cell that reaches into the row from above is not in its text.
        found = min(ends, key=re.Match.end, default=None) or re.match(r"(?:([^;]*?): )?(.*?)(?:; |$)", rest, re.DOTALL)
        if found is None:
            break
        cells.append(_Cell((found[1] or "").rpartition(" › ")[2], found[2]))
        rest = rest[found.end() :]
    return cells


class RowReader:
    def __init__(self, row: Piece, language: str, schema: OntologyLabels, has_ticks: bool) -> None:
        """`has_ticks` says that the table marks "yes" with a tick, so that an "x" in it means "no"."""
        self._quote, self._language, self._schema, self._has_ticks = row.text, language, schema, has_ticks
        self._cells = _cells(row)

    def rules(self) -> Iterator[RuleStatement]:
        """Of a permission matrix, or of a table that lists what each role may and may not do."""
        cells, language = self._cells, self._language
        classes = {self._schema.heading_class(cell.heading): cell for cell in reversed(cells)}
        verdicts = {cell: found for cell in cells[1:] if (found := self._verdict(cell.text))}
        condition = TokenSpan.of(classes[desk.CONDITION].text if desk.CONDITION in classes else "")
        shared = terms_of([condition], language) if condition.without(cues(language).negation) else ()

        def rule(verdict: _Verdict, *ways: tuple[str, str]) -> RuleStatement:
            effect, terms = verdict
            parses = tuple(Interpretation(subjects=re.split(r", | / |; ", who), action=what) for who, what in ways)
            terms += shared if effect == "permit" else ()
            found = {"quote": self._quote, "extractor": "matrix", "confidence": 0.95, "language": language}
            return RuleStatement(effect=effect, force="tabled", parses=parses, terms=terms, **found)

        role, action = classes.get(desk.ROLE), classes.get(desk.ACTION)
        if role and action and len(verdicts) == 1 and role not in verdicts:
            yield rule(next(iter(verdicts.values())), (role.text, action.text))
        elif verdicts and len(cells) > 2:
            # Beside the name there may be a column that groups the rows, or numbers them.
            name = role or action or max(cells[: cells.index(next(iter(verdicts)), 1)], key=lambda cell: len(cell.text))
            for cell in (each for each in verdicts if each.heading and each != name):
                ways = [(cell.heading, name.text), (name.text, cell.heading)]
                yield rule(verdicts[cell], *(ways[1:] if role else ways))
        elif role or action:
            for cell in cells:
                if (listed := self._verdict(cell.heading)) and not listed[1]:
                    for each in filter(TokenSpan.of, re.split(r"; |, " if role else r"; ", cell.text)):
                        yield rule(listed, (role.text, each) if role else (each, action.text if action else ""))

    def facts(self) -> Iterator[EntityMention | Connection]:
        """Of a table whose columns are classes, relations or properties, such as a list of error codes."""
        cells, schema = list(map(self._typed, self._cells)), self._schema
        if len(cells) < 2 or not any(cell.type or cell.relation for cell in cells):
            return
        first, second = cells[:2]
        has_meaning = second.relation or second.type in schema.classes.keys() - {desk.ERROR_CODE}
        if schema.has_rules and first.type == desk.ERROR_CODE and not has_meaning:
            cells[1] = second._replace(type=desk.SYSTEM_STATE)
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

    def _verdict(self, text: str) -> _Verdict | None:
        """None also for "conditional" and for "yes*", since a permission without its condition would be too wide."""
        mark, said = text.strip()[:1], TokenSpan.of(text)
        if re.search(r"[*†¹²³⁴]|\d\)?$", text) and len(said) <= 4 and not re.search(r"\d\d", text):
            return None
        if said.folded == "x":
            return ("forbid" if self._has_ticks else "permit"), ()
        for own in map(cues, (self._language, *LANGUAGES)):
            denied, granted = (said.find(cue) if said.opens_with(cue) else None for cue in (own.denied, own.granted))
            rest = said[(denied or granted or range(0)).stop :]
            rest = rest[1:] if rest.words[:1] in ((",",), ("(",), (":",)) else rest
            if mark in CROSSES or (denied and not rest):
                return "forbid", ()
            is_qualified = rest.opens_with(own.condition, own.terms, own.only, own.phrase)
            is_granted = not denied and (granted or mark in TICKS or rest.opens_with(own.only))
            if is_granted and (is_qualified or not rest):
                return "permit", terms_of([rest.without(own.condition)], self._language)
        return None

    def _typed(self, cell: _Cell) -> _Cell:
        schema = self._schema
        kind, relation = schema.heading_class(cell.heading), schema.heading_relation(cell.heading)
        kind = next((name for name, pattern in schema.identifiers.items() if pattern.fullmatch(cell.text)), kind)
        if schema.has_rules and kind == desk.ERROR_CODE and not (CODE.fullmatch(cell.text) or cell.text.isdigit()):
            kind = ""
        if ends := schema.ontology.relations.get(relation):
            # "Owner" names the relation's origin, "Blocks" its target.
            relation = "" if kind in ends.origins and kind not in ends.targets else relation
            kind = kind or (ends.targets[0] if len(ends.targets) == 1 else "")
        return cell._replace(type=kind, relation=relation)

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
            if 0 < len(TokenSpan.of(name).without(cues(self._language).negation).text.split()) <= _NAME_WORDS:
                yield Thing(type=cell.type, name=name, aliases=(alias,) if alias else ())
