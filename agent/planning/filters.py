"""The conditions on properties that a question may state."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from agent.language.numbers import numbers
from agent.planning.mentions import LOOSE, PARTIAL, Mentions
from agent.planning.vocabulary import Element, OntologyWords
from agent.understanding.anchors import NameOccurrence, is_whole_code
from agent.understanding.parsing import ParsedQuestion
from graph_schema.plans import Filter, Operator

_DATE = re.compile(r"(?<![\w.-])(\d{4}-\d\d-\d\d|[12]\d{3})(?![\w'’]|[.,-]\d)")
_NEARBY = 5
_YEAR = re.compile(r"[12]\d{3}")

_Test = tuple[Operator, str | float | None]


class FilterReading(NamedTuple):
    """One way to read some words. Readings of the same value share its `place`."""

    filters: tuple[Filter, ...]
    place: int
    words: frozenset[int]


class FilterFinder:
    def __init__(self, question: ParsedQuestion, vocabulary: OntologyWords, mentions: Mentions) -> None:
        self._question, self._mentions = question, mentions
        self._types = {
            Element("property", name, own): each.type
            for name, entity_class in vocabulary.classes.items()
            for own, each in entity_class.properties.items()
        }

    def find(self, values: list[NameOccurrence]) -> list[FilterReading]:
        found = [*self._values(values), *self._dates(), *self._amounts(), *self._extremes(), *self._flags()]
        return list(dict.fromkeys(found))

    def _values(self, values: list[NameOccurrence]) -> Iterator[FilterReading]:
        longest = (each for each in values if not any(set(each.span) < set(other.span) for other in values))
        named = [(Element("property", *each.name.type.split(".")), each.name.text, each.span) for each in longest]
        for listed in self._mentions.elements("value"):
            named += [
                (Element("property", listed.name, listed.property), listed.value, at) for at in self._said(listed)
            ]
        for element, value, span in named:
            operator, said = self._comparison(span.start)
            # "At least high" is an order that the ontology does not give.
            if element in self._types and operator == "=":
                yield self._reading(element, span, said, ("=", value))

    def _dates(self) -> Iterator[FilterReading]:
        for found in _DATE.finditer(self._question.text):
            span = self._question.words_at(*found.span())
            operator, said = self._comparison(span.start)
            yield from (self._reading(each, span, said, *_period(operator, found[0])) for each in self._of_type("date"))

    def _amounts(self) -> Iterator[FilterReading]:
        question = self._question
        for number in numbers(question.text, question.language):
            span, written = question.words_at(number.start, number.end), question.text[number.start : number.end]
            operator, said = self._comparison(span.start)
            # A number that has two readings is left out, and so is the "one" of "which one".
            is_sure = len(number.values) == 1 or number.may_have_decimals
            is_word = not written[0].isdigit() and operator == "="
            is_part = question.written(span) != written or question.text[: number.start].endswith("-")
            if not is_sure or is_word or is_part or not is_whole_code(question, span):
                continue
            value = int(number.values[0]) if number.values[0].is_integer() else number.values[0]
            for element in self._of_type("integer") if number.may_have_decimals else self._of_type("integer", "number"):
                is_year = "year" in element.property.lower() and _YEAR.fullmatch(written)
                if is_year or self._named_near(element, span):
                    yield self._reading(element, span, said, (operator, value))

    def _extremes(self) -> Iterator[FilterReading]:
        question, queries = self._question, self._question.grammar.queries
        extremes: dict[Operator, frozenset[str]] = {"most": queries.most, "least": queries.least}
        for operator, said in extremes.items():
            for span in (range(i, i + 1) for i in question.whole if question.has([i], said)):
                is_bound = any(self._comparison(span.stop + n)[0] != "=" for n in (0, 1))
                ordered = (each for each in self._of_type("integer", "number", "date") if self._named_near(each, span))
                yield from (self._reading(each, span, (), (operator, None)) for each in ordered if not is_bound)

    def _flags(self) -> Iterator[FilterReading]:
        return (self._reading(e, span, (), ("=", True)) for e in self._of_type("boolean") for span in self._said(e))

    def _comparison(self, position: int) -> tuple[Operator, range]:
        question = self._question
        for operator, pattern in question.grammar.queries.comparisons.items():
            if said := question.matching(pattern, question.whole[:position]):
                return operator, said
        return "=", range(0)

    def _of_type(self, *types: str) -> list[Element]:
        return [element for element, own in self._types.items() if own in types]

    def _said(self, element: Element) -> list[range]:
        return [range(i, i + 1) for i, strength in self._mentions.of(element).items() if strength > PARTIAL]

    def _named_near(self, element: Element, span: range) -> set[int]:
        return {i for i, each in self._mentions.of(element).items() if abs(i - span.start) <= _NEARBY and each >= LOOSE}

    def _reading(self, element: Element, span: range, said: Iterable[int], *tests: _Test) -> FilterReading:
        filters = tuple(Filter(element.name, element.property, operator, value) for operator, value in tests)
        return FilterReading(filters, span.start, frozenset({*span, *said, *self._named_near(element, span)}))


def _period(operator: Operator, written: str) -> list[_Test]:
    first, last = (written, written) if "-" in written else (f"{written}-01-01", f"{written}-12-31")
    if operator == "=":
        return [("=", first)] if first == last else [(">=", first), ("<=", last)]
    return [(operator, last if operator in (">", "<=") else first)]
