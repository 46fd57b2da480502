"""The names in a question, as a pattern takes them."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from agent.language.pattern_words import PatternWords
from agent.understanding.anchors import Anchor
from agent.understanding.parsing import ParsedQuestion


class NamedEntities(NamedTuple):
    """One reading of a name in the question, or of several that "or" joins."""

    keys: tuple[str, ...]
    type: str
    span: range
    confidence: float


def read_names(question: ParsedQuestion, anchors: Sequence[Anchor]) -> list[list[NamedEntities]]:
    """The readings of each."""
    names: list[list[NamedEntities]] = []
    for span, group in groupby(sorted(anchors, key=lambda a: (a.span.start, a.span.stop)), lambda a: a.span):
        readings = [NamedEntities((anchor.key,), anchor.type, span, anchor.confidence) for anchor in group]
        joined = [
            NamedEntities(a.keys + b.keys, a.type, range(a.span.start, span.stop), min(a.confidence, b.confidence))
            for a in (names[-1] if names else ())
            for b in readings
            if a.type == b.type and _is_alternative(question, a.span, span)
        ]
        names = [*names[:-1], joined] if joined else [*names, readings]
    return names


def may_be_a_name(question: ParsedQuestion, position: int) -> bool:
    """Whether an unknown word may be a part of one. The noun of "Ann's cover" is not, whoever is called Cover."""
    own, after = PatternWords.load(question.language), question.after(position)[:1]
    is_governing = question.follows(position, question.grammar.definite) and question.has(after, own.genitives)
    is_link = question.follows(position, own.possessive) or is_governing
    return not is_link and (question.as_written[position][0].isupper() or question.text[1:].islower())


def _is_alternative(question: ParsedQuestion, left: range, right: range) -> bool:
    between = range(left.stop, right.start)
    is_listed = not between and question.has(question.whole[right.stop :], question.grammar.alternatives)
    return not question.content(between) and (is_listed or question.has(between, question.grammar.alternatives))
