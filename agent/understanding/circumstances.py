"""The insurance type and the error codes that a question states."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from agent.understanding.anchors import Anchor
from agent.understanding.parsing import ParsedQuestion
from graph_schema.service_desk import ERROR_CODE, INSURANCE_TYPE


def read_insurance(question: ParsedQuestion, anchors: Sequence[Anchor]) -> tuple[str | None, frozenset[str]]:
    """The case's one type, and the types that it is said not to be. One unclear mention leaves all open."""
    types = [anchor for anchor in anchors if anchor.type == INSURANCE_TYPE and anchor.span]
    named = {i for anchor in types for i in anchor.span}
    said = [(anchor.key, _is_case_type(question, anchor.span, named)) for anchor in types]
    if any(value is None for _, value in said):
        return None, frozenset()
    stated, denied = {key for key, value in said if value}, {key for key, value in said if not value}
    return (min(stated) if len(stated) == 1 and not stated & denied else None), frozenset(denied - stated)


def _is_case_type(question: ParsedQuestion, span: range, named: set[int]) -> bool | None:
    grammar, clause = question.grammar, question.clause_of(span.start)
    before, after = question.before(span.start), question.after(span)
    is_request = span.start in question.request
    if question.has(before[-3:], grammar.limiters) or question.has(clause, grammar.past):
        return None
    if not is_request and (question.is_side_question(span.start) or question.has(clause, grammar.doubts | grammar.too)):
        return None
    if negations := [i for i in before if question.has([i], grammar.negations)]:
        return None if set(question.content(range(negations[-1], span.start))) - named else False
    if (
        question.has(clause[:1], grammar.both)
        and len(question.content(clause)) == len(span)
        and span.start - 2 in named
    ):
        return None  # The second of "not A and B".
    is_compound = bool(after) and question.gap_before(span.stop) == "-"
    if question.has(after, grammar.negations - grammar.without) and not (
        is_compound and len(question.content(after)) > 1
    ):
        return None
    # "An XY case" states the type. "XY has turned it down" does not.
    return True if is_request or is_compound or not question.content(after[1:]) else None


def codes_holding(question: ParsedQuestion, anchors: Sequence[Anchor]) -> list[str]:
    """A named code holds unless it is clearly over: the answer says "not while it applies", which is true anyway."""
    grammar = question.grammar
    codes = [anchor for anchor in anchors if anchor.type == ERROR_CODE and anchor.method == "identifier"]

    def is_over(code: Anchor) -> bool:
        own = question.clause_of(code.span.start)
        following = [c for c in question.clauses if c.start == own.stop and question.modal not in c]
        for clause in (own, *(c for c in following if not any(other.span.start in c for other in codes))):
            is_negated = question.has(clause, grammar.negations)
            if question.has(clause, grammar.gone):
                return not is_negated and not question.has(clause, grammar.wishes | grammar.doubts)
        is_denied = question.has(question.before(code.span.start)[-2:], grammar.negations)
        return is_denied or (question.modal not in own and grammar.no_longer.search(question.joined(own)) is not None)

    return [code.key for code in codes if not is_over(code)]


@dataclass(frozen=True)
class Stated:
    """What the question settles."""

    conditions: Mapping[str, bool] = field(default_factory=dict)
    insurance: str | None = None
    not_insurance: frozenset[str] = frozenset()
