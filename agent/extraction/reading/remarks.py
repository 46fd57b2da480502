"""Sentences that may state a relation: one of the ontology's phrases, or how one role stands to another."""

from collections.abc import Iterator, Sequence

from agent.documents.passages import Passage
from agent.domain.findings import RelationCue
from agent.extraction.reading.schema_words import SchemaHeadings
from agent.language.cues import cues
from agent.language.spans import TokenSpan
from graph_schema import service_desk as desk

EXTRACTOR = "phrase"
# In place of names, for "every role builds on".
ALL_ROLES = "*"

_SENTENCE_WORDS = 60
_SUBJECT_WORDS = 5


def sentence_remarks(sentence: TokenSpan, language: str, schema: SchemaHeadings) -> Iterator[RelationCue]:
    if len(sentence) > _SENTENCE_WORDS:
        return
    own = cues(language)
    for relation, phrases in schema.phrases.items():
        found = sentence.find(phrases)
        if found and not sentence[max(found.start - 2, 0) : found.stop + 1].has(own.negation):
            yield _remark(sentence, relation, sentence[: found.start].text, sentence[found.stop :].text)
    if schema.has_rules:
        yield from _between_roles(sentence, language)
        if found := sentence.find(schema.class_words[desk.MODULE]):
            yield _remark(sentence, desk.PERFORMED_IN, sentence.text, sentence[found.stop : found.stop + 3].text)


def remedy(passage: Passage, opening: TokenSpan, language: str, schema: SchemaHeadings) -> Iterator[RelationCue]:
    """A section that is named after a fault and opens with its procedure, or the other way round."""
    own, title = cues(language), passage.section.rpartition(" › ")[2]
    has_steps = any(piece.kind == "item" for piece in passage.pieces)
    is_hinted = has_steps or opening.find(own.condition, schema.class_words[desk.PROCEDURE]) or "," in opening.words
    if title and is_hinted and len(opening) <= _SENTENCE_WORDS:
        yield _remark(opening, desk.RESOLVED_BY, opening.text, title)
        yield _remark(opening, desk.RESOLVED_BY, title, opening.text)


def _between_roles(sentence: TokenSpan, language: str) -> Iterator[RelationCue]:
    own = cues(language)
    signs = [range(at, at + 1) for at, word in enumerate(sentence.words) if word == "="]
    if found := sentence.find(own.is_a):
        children = ALL_ROLES if sentence[: found.start].has(own.all_roles) else sentence[: found.start].text
        if not sentence[: found.stop + 1].has(own.negation):
            yield _remark(sentence, desk.INHERITS, children, sentence[found.stop :].text)
    elif found := sentence.find(own.includes) or next(iter(signs), None):
        yield _remark(sentence, desk.INHERITS, sentence[found.stop :].text, sentence[: found.start].text, True)
    elif (found := sentence[: _SUBJECT_WORDS + 1].find(own.copula)) and not sentence.has(own.negation):
        sides: Sequence[TokenSpan] = (sentence[: found.start], sentence[found.stop :])
        # "A are the B and the C" lists the parts of A.
        is_list = sides[1].has(own.contrast) or "," in sides[1].words
        yield _remark(sentence, desk.INHERITS, sides[is_list].text, sides[not is_list].text, True)


def _remark(sentence: TokenSpan, relation: str, origins: str, targets: str, is_bare: bool = False) -> RelationCue:
    return RelationCue(
        quote=sentence.sentence,
        extractor=EXTRACTOR,
        confidence=0.75,
        type=relation,
        origins=origins,
        targets=targets,
        is_bare=is_bare,
    )
