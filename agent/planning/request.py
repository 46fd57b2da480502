"""What kind of thing a question asks for, and which word names it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from agent.planning.mentions import PARTIAL, Mentions
from agent.planning.vocabulary import Asked
from agent.understanding.parsing import ParsedQuestion

Form = Literal["count", "which", "who", "where", "when", "how", "whether", "keywords"]

_PRONOUNS = frozenset({"what", "che"})  # These can stand with or without a noun.
_QUESTION_WORDS: tuple[Form, ...] = ("which", "who", "where", "when", "how")


@dataclass(frozen=True)
class Sought:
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


def read_request(question: ParsedQuestion, anchored: set[int], skipped: set[int], mentions: Mentions) -> Sought | None:
    """`skipped` words can stand before the head without being it. None for a question that no pattern answers."""
    reader = _Heads(question, anchored | skipped, mentions)
    queries = question.grammar.queries
    if counting := question.matching(queries.count):
        return reader.request("count", counting[0], counting.stop)
    requests = list(reader.requests())
    # In "the books which Ann wrote are on which shelf", the first is a relative pronoun.
    if request := next((each for each in requests if each.form != "which" or each.head is not None), None):
        return request
    if requests or question.has(question.whole, question.grammar.question_words):
        return next(iter(requests), None)
    if question.has([0], question.grammar.affirmations) or (question.is_asked(0) and len(question.words) > 4):
        return Sought("whether")
    return Sought("keywords", head=reader.head(0))


class _Heads:
    def __init__(self, question: ParsedQuestion, skipped: set[int], mentions: Mentions) -> None:
        self._question, self._grammar, self._skipped, self._mentions = question, question.grammar, skipped, mentions

    def requests(self) -> Iterator[Sought]:
        question, queries = self._question, self._grammar.queries
        order = question.matching(queries.listing)
        if order and not question.has(question.whole[order.stop :][:1], self._grammar.question_words):
            yield self.request("which", 0, order.stop)
        for i in question.whole:
            for form in (form for form in _QUESTION_WORDS if question.has([i], getattr(queries, form))):
                is_defined = question.has(question.whole[i + 1 :][:1], queries.copulas | self._grammar.definite)
                has_head = form in ("which", "how") or (form == "who" and is_defined)
                yield self.request(form, i, i + 1 if has_head else None)

    def request(self, form: Form, opening: int, start: int | None) -> Sought:
        question, grammar = self._question, self._grammar
        asked: Asked | None = form if form in ("who", "where", "when") else None
        head = None if start is None else self.head(start)
        if start is None or head is None:
            is_people = start is not None and question.has(question.whole[start:][:2], grammar.queries.persons)
            return Sought(form, opening, asked="who" if is_people else asked)
        if question.has(range(start, head), grammar.queries.persons):
            return Sought(form, opening, asked="who")
        is_bare = head == opening + 1 and not question.has([opening], grammar.which - _PRONOUNS)
        return Sought(form, opening, head, is_noun=form == "count" or not is_bare, asked=asked)

    def head(self, start: int) -> int | None:
        """The first word of the noun phrase that the ontology knows, or the noun that this word only describes."""
        question, grammar, mentions = self._question, self._grammar, self._mentions
        passable = (
            grammar.articles
            | grammar.queries.copulas
            | grammar.queries.of
            | grammar.queries.vague
            | grammar.queries.persons
            | grammar.others
        )
        unknown = None
        for i in question.whole[start:]:
            if i in self._skipped:
                continue
            if mentions.best(i) >= PARTIAL:
                while grammar.queries.head_comes_last and self._is_noun(i + 1):
                    i += 1
                return i
            if question.has([i], passable) and unknown is None:
                continue
            if not question.content([i]):
                break
            unknown = i
        return unknown

    def _is_noun(self, position: int) -> bool:
        nouns = self._mentions.best(position, "class", "property")
        return position not in self._skipped and nouns > PARTIAL and nouns > self._mentions.best(position, "relation")
