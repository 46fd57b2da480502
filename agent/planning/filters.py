"""The conditions on properties that a question may state."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from agent.planning.mentions import PARTIAL, Mentions
from agent.planning.vocabulary import Element, Vocabulary
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.spellings import Spelling
from graph_schema.plans import Filter, Operator
from graph_schema.properties import Property

_AMOUNT = re.compile(r"(?<![\w.,'’-])(\d{4}-\d\d-\d\d|\d{1,12}(?:[.,'’]\d{3}){0,3}(?:[.,]\d\d?)?)(?![\w'’]|[.,-]\d)")
# 1,000 and 1.000 differ by language. A form that does not fit the question's is not read at all.
_THOUSANDS = {"en": re.compile(r"[,'’](?=\d{3})")}
_OTHER_THOUSANDS = re.compile(r"['’](?=\d{3})")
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


class Conditions:
    def __init__(self, question: ParsedQuestion, vocabulary: Vocabulary, mentions: Mentions) -> None:
        self._question, self._mentions = question, mentions
        self._properties = {
            Element("property", name, own): each
            for name, entity_class in vocabulary.classes.items()
            for own, each in entity_class.properties.items()
        }

    def find(self, values: list[Spelling]) -> list[Condition]:
        found = [*self._values(values), *self._amounts(), *self._extremes(), *self._flags()]
        return list(dict.fromkeys(found))

    def _values(self, values: list[Spelling]) -> Iterator[Condition]:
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

    def _amounts(self) -> Iterator[Condition]:
        question = self._question
        for found in _AMOUNT.finditer(question.text):
            covered = [i for i, (start, end) in enumerate(question.spans) if found.start() <= start < found.end()]
            span = range(covered[0], covered[-1] + 1)
            written = _THOUSANDS.get(question.language, _OTHER_THOUSANDS).sub("", found[1])
            if re.search(r"[.,]\d{3}", written):
                continue
            operator, said = self._comparison(span.start)
            for element, definition in self._properties.items():
                is_date = "-" in written or bool(_YEAR.fullmatch(written))
                if definition.type == "date" and is_date:
                    yield self._condition(element, span, said, *_period(operator, written))
                elif self._takes_number(element, span, written):
                    amount = float(written.replace(",", "."))
                    value = int(amount) if amount.is_integer() else amount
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
        return is_meant and self._properties[element].type in ("integer", "number") and "-" not in written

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
