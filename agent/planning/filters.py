"""The conditions on properties that a question may state."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from agent.language.numbers import numbers
from agent.planning.mentions import PARTIAL, Mentions
from agent.planning.vocabulary import Element, OntologyWords
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.spellings import NameOccurrence, is_whole_code
from graph_schema.plans import Filter, Operator
from graph_schema.properties import Property

_DATE = re.compile(r"(?<![\w.-])(\d{4}-\d\d-\d\d|[12]\d{3})(?![\w'’]|[.,-]\d)")
_NEARBY = 5
_YEAR = re.compile(r"[12]\d{3}")


@dataclass(frozen=True)
class Condition:
    """One way to read some words. Readings of the same value share its `place`."""

    filters: tuple[Filter, ...]
    place: int
    words: frozenset[int]

    @property
    def entity_class(self) -> str:
        return self.filters[0].entity_class


class FilterFinder:
    def __init__(self, question: ParsedQuestion, vocabulary: OntologyWords, mentions: Mentions) -> None:
        self._question, self._mentions = question, mentions
        self._properties = {
            Element("property", name, own): each
            for name, entity_class in vocabulary.classes.items()
            for own, each in entity_class.properties.items()
        }

    def find(self, values: list[NameOccurrence]) -> list[Condition]:
        found = [*self._values(values), *self._dates(), *self._amounts(), *self._extremes(), *self._flags()]
        return list(dict.fromkeys(found))

    def _values(self, values: list[NameOccurrence]) -> Iterator[Condition]:
        for each in values:
            if not any(set(each.span) < set(other.span) for other in values):
                yield from self._equal(Element("property", *each.name.type.split(".")), each.name.text, each.span)
        for value in self._mentions.elements("value"):
            for i in (i for i, mention in self._mentions.of(value).items() if mention.strength > PARTIAL):
                yield from self._equal(Element("property", value.name, value.property), value.value, range(i, i + 1))

    def _equal(self, element: Element, value: str, span: range) -> Iterator[Condition]:
        operator, said = self._comparison(span.start)
        # "At least high" is an order that the ontology does not give.
        if element in self._properties and operator == "=":
            yield self._condition(element, span, said, ("=", value))

    def _dates(self) -> Iterator[Condition]:
        for found in _DATE.finditer(self._question.text):
            span = self._question.words_at(*found.span())
            operator, said = self._comparison(span.start)
            for element in (element for element, each in self._properties.items() if each.type == "date"):
                yield self._condition(element, span, said, *_period(operator, found[0]))

    def _amounts(self) -> Iterator[Condition]:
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
            for element, definition in self._properties.items():
                may_be_decimal = number.may_have_decimals and definition.type != "integer"
                if self._takes_number(element, span, written) and not may_be_decimal:
                    yield self._condition(element, span, said, (operator, value))

    def _extremes(self) -> Iterator[Condition]:
        question, queries = self._question, self._question.grammar.queries
        extremes: dict[Operator, frozenset[str]] = {"most": queries.most, "least": queries.least}
        for operator, said in extremes.items():
            for span in (range(i, i + 1) for i in question.whole if question.has([i], said)):
                is_bound = any(self._comparison(span.stop + n)[0] != "=" for n in (0, 1))
                for element, definition in self._properties.items():
                    if _is_ordered(definition) and self._named_near(element, span) and not is_bound:
                        yield self._condition(element, span, set(), (operator, None))

    def _flags(self) -> Iterator[Condition]:
        for element in (element for element, each in self._properties.items() if each.type == "boolean"):
            for i in (i for i, mention in self._mentions.of(element).items() if mention.strength > PARTIAL):
                yield self._condition(element, range(i, i + 1), set(), ("=", True))

    def _comparison(self, position: int) -> tuple[Operator, set[int]]:
        question = self._question
        for operator, pattern in question.grammar.queries.comparisons.items():
            if said := question.matching(pattern, question.whole[:position]):
                return operator, set(said)
        return "=", set()

    def _named_near(self, element: Element, span: range) -> set[int]:
        return {
            i
            for i, each in self._mentions.of(element).items()
            if abs(i - span.start) <= _NEARBY and each.strength >= 0.5
        }

    def _takes_number(self, element: Element, span: range, written: str) -> bool:
        is_year = "year" in element.property.lower() and _YEAR.fullmatch(written)
        is_meant = bool(is_year or self._named_near(element, span))
        return is_meant and self._properties[element].type in ("integer", "number")

    def _condition(
        self, element: Element, span: range, said: set[int], *tests: tuple[Operator, str | float | None]
    ) -> Condition:
        filters = tuple(Filter(element.name, element.property, operator, value) for operator, value in tests)
        return Condition(filters, span.start, frozenset({*span, *said, *self._named_near(element, span)}))


def _is_ordered(definition: Property) -> bool:
    return definition.type in ("integer", "number", "date")


def _period(operator: Operator, written: str) -> list[tuple[Operator, str]]:
    first, last = (written, written) if "-" in written else (f"{written}-01-01", f"{written}-12-31")
    if operator == "=":
        return [("=", first)] if first == last else [(">=", first), ("<=", last)]
    return [(operator, last if operator in (">", "<=") else first)]
