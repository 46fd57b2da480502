"""All that can be read from a section without a model."""

from collections.abc import Iterator

from agent.documents.passages import Passage
from agent.domain.findings import Finding
from agent.extraction.reading.cells import cells_of
from agent.extraction.reading.languages import spoken_pieces
from agent.extraction.reading.matrices import has_ticks, matrix_norms
from agent.extraction.reading.names import abbreviations, identifiers
from agent.extraction.reading.prose import prose_norms
from agent.extraction.reading.remarks import remedy, sentence_remarks
from agent.extraction.reading.schema_words import SchemaHeadings
from agent.extraction.reading.tables import table_findings
from agent.faults import Faults


def read_section(passage: Passage, schema: SchemaHeadings, faults: Faults) -> Iterator[Finding]:
    spoken, is_ticked = spoken_pieces(passage), has_ticks(passage.text)
    for piece, (sentence, language) in zip(passage.pieces, spoken, strict=True):
        with faults.at(passage.document, passage.heading, piece.text):
            yield from identifiers(piece.text, schema)
            yield from abbreviations(piece.text, language, schema)
            if piece.kind != "row":
                yield from (r for r in sentence_remarks(sentence, language, schema) if r.origins and r.targets)
                continue
            cells = cells_of(piece)
            norms = list(matrix_norms(piece.text, cells, language, schema, is_ticked)) if schema.has_rules else []
            yield from norms or table_findings(piece.text, cells, language, schema)
    if schema.has_rules and spoken:
        yield from prose_norms(passage, spoken, faults)
        if passage.pieces[0].kind != "row":
            with faults.at(passage.document, passage.heading, passage.pieces[0].text):
                yield from remedy(passage, *spoken[0], schema)
