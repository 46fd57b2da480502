"""What kind of thing a question asks for, and which word names it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from agent.planning.mentions import PARTIAL, Mentions
from agent.planning.vocabulary import Asked
from agent.understanding.parsing import ParsedQuestion

Form = Literal["count", "which", "who", "where", "when", "how", "whether", "keywords"]

_QUESTION_WORDS: tuple[Form, ...] = ("which", "who", "where", "when", "how")


@dataclass(frozen=True)
class AnswerType:
    form: Form
    # The position of the question word, and of the noun that says what is wanted.
    opening: int = 0
    head: int | None = None
    # Whether the head is a noun. In "what depends on it" it is not.
    is_noun: bool = True
    # For "who", and for "how many people".
    asked: Asked | None = None


def opening_words(question: ParsedQuestion) -> set[int]:
    """Those that only ask, such as "how many" and "list"."""
    queries = question.grammar.queries
    return {i for pattern in (queries.count, queries.listing) for i in question.matching(pattern)}


def read_request(question: ParsedQuestion, skipped: set[int], mentions: Mentions) -> AnswerType | None:
    """`skipped` words can stand before the head without being it. None for a question that no pattern answers."""
    grammar = question.grammar

    def request(form: Form, opening: int, start: int) -> AnswerType:
        head = _head(question, start, skipped, mentions)
        if question.has(question.whole[start:][:2] if head is None else range(start, head), grammar.queries.persons):
            return AnswerType(form, opening, asked="who")
        is_bare = head == opening + 1 and not question.has([opening], grammar.which - grammar.queries.standalone)
        asked = form if form in ("who", "where", "when") else None
        return AnswerType(form, opening, head, is_noun=form == "count" or not is_bare, asked=asked)

    if counting := question.matching(grammar.queries.count):
        return request("count", counting[0], counting.stop)
    if requests := [request(*each) for each in _openings(question)]:
        # In "the books which Ann wrote are on which shelf", the first is a relative pronoun.
        return next((each for each in requests if each.form != "which" or each.head is not None), requests[0])
    if question.has(question.whole, grammar.question_words):
        return None
    if question.has([0], grammar.affirmations) or (question.is_asked(0) and len(question.words) > 4):
        return AnswerType("whether")
    return AnswerType("keywords", head=_head(question, 0, skipped, mentions))


def _openings(question: ParsedQuestion) -> Iterator[tuple[Form, int, int]]:
    """Each question word's form and position, and where its noun phrase starts: past the end if it takes none."""
    grammar, queries = question.grammar, question.grammar.queries
    order = question.matching(queries.listing)
    if order and not question.has(question.whole[order.stop :][:1], grammar.question_words):
        yield "which", 0, order.stop
    for i in question.whole:
        for form in (form for form in _QUESTION_WORDS if question.has([i], getattr(queries, form))):
            is_defined = question.has(question.whole[i + 1 :][:1], queries.copulas | grammar.definite)
            has_head = form in ("which", "how") or (form == "who" and is_defined)
            yield form, i, i + 1 if has_head else len(question.words)


def _head(question: ParsedQuestion, start: int, skipped: set[int], mentions: Mentions) -> int | None:
    """The first word of the noun phrase that the ontology knows, or the noun that this word only describes."""
    grammar, queries, unknown = question.grammar, question.grammar.queries, None
    passable = grammar.articles | grammar.others | queries.copulas | queries.of | queries.vague | queries.persons

    def is_noun(i: int) -> bool:
        return i not in skipped and mentions.best(i, "class", "property") > max(PARTIAL, mentions.best(i, "relation"))

    for i in (i for i in question.whole[start:] if i not in skipped):
        if mentions.best(i) >= PARTIAL:
            while queries.head_comes_last and is_noun(i + 1):
                i += 1
            return i
        if question.has([i], passable) and unknown is None:
            continue
        if not question.content([i]):
            break
        unknown = i
    return unknown
