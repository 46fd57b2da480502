"""All that can be read from a section without a model."""

from collections.abc import Iterator
from contextlib import suppress

from agent.documents.passages import Passage
from agent.domain.findings import Finding, RuleStatement
from agent.extraction.reading.amount_tables import read_amount_table
from agent.extraction.reading.cells import tables_of
from agent.extraction.reading.languages import spoken_pieces
from agent.extraction.reading.matrices import MatrixReader
from agent.extraction.reading.mentions import MentionReader
from agent.extraction.reading.ontology_words import OntologyLabels
from agent.extraction.reading.people import Unsure
from agent.extraction.reading.prose import ProseReader
from agent.extraction.reading.tables import RowReader
from agent.faults import Faults


def read_section(passage: Passage, schema: OntologyLabels, faults: Faults) -> Iterator[Finding]:
    spoken = spoken_pieces(passage)
    for piece, (sentence, language) in zip(passage.pieces, spoken, strict=True):
        with faults.at(passage.document, passage.heading, piece.text):
            mentions = MentionReader(sentence, language, schema)
            yield from mentions.identifiers()
            yield from mentions.abbreviations()
            if piece.kind != "row":
                yield from (cue for cue in mentions.relations() if cue.origins and cue.targets)
    for table in tables_of(passage):
        yield from _read_table(passage, table, spoken[table.start][1], schema, faults)
    if schema.has_rules:
        yield from ProseReader(passage, spoken).rules(faults)


def _read_table(
    passage: Passage, table: range, language: str, schema: OntologyLabels, faults: Faults
) -> Iterator[Finding]:
    amounts: list[RuleStatement] = []
    if schema.has_rules:
        with faults.at(passage.document, passage.heading, passage.pieces[table.start].text), suppress(Unsure):
            amounts = read_amount_table(passage, table, language)
    yield from amounts
    matrix = MatrixReader(passage, table, language, schema)
    for at in () if amounts else table:
        with faults.at(passage.document, passage.heading, passage.pieces[at].text):
            yield from (schema.has_rules and list(matrix.rules(at))) or RowReader(passage.pieces[at], schema).facts()
