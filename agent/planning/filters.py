"""The conditions on properties that a question may state."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from agent.language.numbers import AmountWords, Number, numbers
from agent.language.pattern_words import PatternWords
from agent.language.words import TYPO, closest
from agent.planning.chains import Chain
from agent.planning.degrees import Degree
from agent.planning.measures import Measure, has_figures, of_properties, of_relations
from agent.planning.mentions import LOOSE, PARTIAL, Mentions, merged
from agent.planning.units import is_a_unit
from agent.planning.vocabulary import Element, OntologyWords
from agent.understanding.anchors import Anchor, NameOccurrence, is_whole_code
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from graph_schema.plans import Branch, Filter, Operator, Route, Test

_DATE = re.compile(r"(?<![\w.-])(\d{4}-\d\d-\d\d|[12]\d{3})(?![\w'’]|[.,-]\d)")
_NEARBY = 5
_YEAR = re.compile(r"[12]\d{3}")
_ORDERED = ("integer", "number", "date")
_TURNED: dict[Operator, Operator] = {">": "<", "<": ">", "most": "least", "least": "most"}
# The scales that a point in time has. The older a thing is, the earlier its date.
_AGE, _TIME = "age", "time"
# Their adjectives are said of any amount: a high price.
GENERAL_SCALES = ("", "height", "size")


class FilterReading(NamedTuple):
    """One way to read some words. Readings of the same value share its `place`."""

    filters: tuple[Test, ...]
    place: int
    words: frozenset[int]
    # Those of the words that nothing else in the plan may use.
    reserved: frozenset[int] = frozenset()
    cost: float = 0.0
    trust: float = 1.0
    # The asker must confirm it.
    is_guess: bool = False
    # The amount's unit as it is written, if the ontology does not name it.
    unit: str = ""


class SaidComparison(NamedTuple):
    operator: Operator = "="
    words: frozenset[int] = frozenset()
    degree: Degree | None = None


class FilterFinder:
    def __init__(
        self,
        question: ParsedQuestion,
        known: OntologyWords,
        mentions: Mentions,
        degrees: Sequence[Degree],
        lexicon: Lexicon,
    ) -> None:
        self._question, self._known, self._mentions = question, known, mentions
        self._degrees, self._lexicon, self._words = degrees, lexicon, PatternWords.load(question.language)
        self._properties = list(of_properties(known))

    def find(
        self, values: list[NameOccurrence], anchors: Sequence[Anchor], chains: Mapping[range, Chain]
    ) -> list[FilterReading]:
        found = (self._values(values), self._dates(), self._amounts(), self._rivals(anchors, chains), self._extremes())
        return list(dict.fromkeys(each for readings in (*found, self._flags()) for each in readings))

    @cached_property
    def numbers(self) -> Mapping[range, Number]:
        """Those that have one reading, and are no part of something else."""
        question, found = self._question, {}
        for number in numbers(question.text, question.language):
            span, written = question.words_at(number.start, number.end), question.text[number.start : number.end]
            is_part = question.written(span) != written or question.text[: number.start].endswith("-")
            if (len(number.values) == 1 or number.may_have_decimals) and not is_part and is_whole_code(question, span):
                found[span] = number
        return found

    def comparison(self, position: int) -> SaidComparison:
        """What the words before a value say of it."""
        question, grammar = self._question, self._question.grammar
        if position and self._is_currency(position - 1):
            position -= 1
        said = (
            (operator, question.matching(each, range(position)))
            for operator, each in grammar.queries.comparisons.items()
        )
        found = next((SaidComparison(operator, frozenset(span)) for operator, span in said if span), None)
        degree = next((each for each in self._degrees if each.than == position - 1), None)
        if degree and not (found and "=" in found.operator):
            return SaidComparison(">" if degree.is_up else "<", frozenset((*degree.words, position - 1)), degree)
        return found or self._between(position)

    def _between(self, position: int) -> SaidComparison:
        question = self._question
        for opening in question.select(question.whole[:position][-_NEARBY:], self._words.between):
            joint = next(iter(question.select(question.whole[opening:][:_NEARBY], question.grammar.both)), None)
            if joint is not None and position - 1 in (opening, joint):
                return SaidComparison(">=" if position - 1 == opening else "<=", frozenset([opening]))
        return SaidComparison()

    def _values(self, values: list[NameOccurrence]) -> Iterator[FilterReading]:
        longest = (each for each in values if not any(set(each.span) < set(other.span) for other in values))
        named = [(Element("property", *each.name.type.split(".")), each.name.text, each.span) for each in longest]
        for listed in self._mentions.elements("value"):
            element = Element("property", listed.name, listed.property)
            named += [(element, listed.value, at) for at in self._said(listed)]
        for element, value, span in named:
            # "At least high" is an order that the ontology does not give.
            for each in (each for each in self._properties if element in each.elements):
                if self.comparison(span.start).operator == "=":
                    yield _reading([each.filter("=", value)], span, self._named_near(each, span))

    def _dates(self) -> Iterator[FilterReading]:
        for found in _DATE.finditer(self._question.text):
            span = self._question.words_at(*found.span())
            said = self.comparison(span.start)
            for each in self._of_type("date") if not said.degree or said.degree.scale in ("", _AGE, _TIME) else ():
                tests = [each.filter(*test) for test in _period(_for(each, said), found[0])]
                yield _reading(tests, span, said.words, self._named_near(each, span))

    def _amounts(self) -> Iterator[FilterReading]:
        question = self._question
        for span, number in self.numbers.items():
            said, written = self.comparison(span.start), question.written(span)
            if not written[0].isdigit() and said.operator == "=":
                continue  # The "one" of "which one".
            value = int(number.values[0]) if number.values[0].is_integer() else number.values[0]
            measures = self._of_type("integer") if number.may_have_decimals else self._of_type("integer", "number")
            measures += of_relations(self._known) if said.operator != "=" else ()
            currency = {i for i in (span.start - 1, span.stop) if i in question.whole and self._is_currency(i)}
            for each, named in self._measured(measures, span, said).items():
                if each.is_year and not _YEAR.fullmatch(written) and said.degree and said.degree.scale == _AGE:
                    continue  # "Older than 20" is no year.
                years = question.select(question.after(span)[:1], self._words.years) if self._is_on(each, _AGE) else []
                spelt = set[str]().union(*map(self._known.words_of, each.elements))
                beside = (currency or self._unit_after(span)) - {*years}
                unit = [i for i in sorted(beside) if closest(question.words[i], spelt, question.language) < TYPO]
                reading = _reading([each.filter(_for(each, said), value)], span, said.words, named, unit, years)
                yield reading._replace(unit=question.joined(unit[:1]), reserved=frozenset(span if each.via else ()))

    def _unit_after(self, span: range) -> set[int]:
        """The embedder puts "pounds" near a weight, which says nothing of the weight's own unit."""
        words, following = self._question.words, self._question.content(self._question.after(span)[:1])
        return {
            i for i in following if words[i].isalpha() and (self._mentions.best(i) < PARTIAL or is_a_unit(words[i]))
        }

    def _measured(self, measures: list[Measure], span: range, said: SaidComparison) -> dict[Measure, set[int]]:
        """Those that a number may be of, each with the words that say so."""
        question = self._question
        near = {each: self._named_near(each, span) for each in measures}
        if said.degree and said.degree.scale and (found := self._graded(measures, said.degree)):
            return {each: named | near[each] for each, named in found.items()}
        if said.degree and said.degree.scale not in (*GENERAL_SCALES, _TIME):
            return {}  # "Faster than 20 m" is not about a length.
        for i in question.after(span)[:3]:  # "20 years old"
            if grade := self._words.grade(question.words[i]):
                near |= {each: {i, *near[each]} for each in measures if self._is_on(each, grade.scale)}
        own = {each: named for each, named in near.items() if not named.isdisjoint(question.clause_of(span.start))}
        years = {each: near[each] for each in measures if each.is_year and _YEAR.fullmatch(question.written(span))}
        found = years | (own or {each: named for each, named in near.items() if named})
        return {each: named for each, named in found.items() if has_figures(each, self._lexicon)}

    def _rivals(self, anchors: Sequence[Anchor], chains: Mapping[range, Chain]) -> Iterator[FilterReading]:
        """Those whose bound is the value of an entity: "longer than X", "built before X".

        For "longer than X's sister ship", the route from X is still to be found.
        """
        question = self._question
        for anchor, chain in ((each, chains[each.span]) for each in anchors if each.span in chains):
            phrase, titles = chain.phrase(len(chain.links)), self._mentions.of(Element("class", anchor.type))
            start = phrase.start
            while start - 1 in titles or question.has(question.before(start)[-1:], question.grammar.definite):
                start -= 1
            if (said := self.comparison(start)).operator == "=":
                continue
            measures = [each for each in self._ordered() if chain.links or each.entity_class == anchor.type]
            near = {each: self._named_near(each, range(start, start + 1)) for each in measures}
            found = self._graded(measures, said.degree) if said.degree else {e: at for e, at in near.items() if at}
            span, than = range(start, phrase.stop), Branch((anchor.key,), Route(anchor.type, ()))
            for each in (each for each in found if has_figures(each, self._lexicon)):
                reading = _reading([each.filter(_for(each, said), than=than)], span, said.words, found[each])
                yield reading._replace(reserved=frozenset(span), trust=anchor.confidence)

    def _extremes(self) -> Iterator[FilterReading]:
        for degree in (each for each in self._degrees if each.is_extreme):
            said = SaidComparison("most" if degree.is_up else "least", degree=degree)
            for each, named in self._graded(self._ordered(), degree).items():
                yield _reading([each.filter(_for(each, said))], degree.words, named)

    def _flags(self) -> Iterator[FilterReading]:
        for each in self._of_type("boolean"):
            for span in self._said(each.elements[0]):
                yield _reading([each.filter("=", True)], span, self._named_near(each, span))

    def _graded(self, measures: list[Measure], degree: Degree) -> dict[Measure, set[int]]:
        """The one that is named beside the degree, as in "highest price", or else those on its adjective's scale."""
        beside = {each: self._named_beside(each, degree.words) for each in measures}
        scaled = [each for each in measures if self._is_on(each, degree.scale)]
        if degree.scale in (_AGE, _TIME):
            timed = (each for each in measures if each.is_time())
            scaled += [each for each in timed if all(each.entity_class != other.entity_class for other in scaled)]
        is_general = degree.scale in GENERAL_SCALES
        named = [each for each in measures if beside[each] and (is_general or each in scaled)]
        found = {each: beside[each] for each in named or scaled if has_figures(each, self._lexicon)}
        # "Built the latest" and "most recently published" say it twice.
        return {each: at or self._named_near(each, degree.words) for each, at in found.items()}

    def _named_beside(self, measure: Measure, span: range) -> set[int]:
        question, near = self._question, self._named_near(measure, span)
        gaps = {i: range(span.stop, i) if i >= span.stop else range(i + 1, span.start) for i in near - set(span)}
        # In "the price of the biggest", it is not the price that is biggest.
        owned = {i for i, gap in gaps.items() if i < span.start and question.has(gap, self._words.genitives)}
        return near if any(near.issuperset(question.content(gaps[i])) for i in gaps.keys() - owned) else set()

    def _is_on(self, measure: Measure, scale: str) -> bool:
        return any(each in self._known.on_scale(scale) for each in measure.elements)

    def _is_currency(self, position: int) -> bool:
        sizes = (each.get(1, ()) for each in AmountWords.load().currencies.values())
        return any(self._question.words[position] in each for each in sizes)

    def _ordered(self) -> list[Measure]:
        return [*self._of_type(*_ORDERED), *of_relations(self._known)]

    def _of_type(self, *types: str) -> list[Measure]:
        return [each for each in self._properties if each.type in types]

    def _said(self, element: Element) -> list[range]:
        """ "Higher" is not the value "high"."""
        said = (i for i, strength in self._mentions.of(element).items() if strength > PARTIAL)
        return [range(i, i + 1) for i in said if not any(i in each.words for each in self._degrees)]

    def _named_near(self, measure: Measure, span: range) -> set[int]:
        strengths = merged(*map(self._mentions.of, measure.elements))
        return {i for i, each in strengths.items() if abs(i - span.start) <= _NEARBY and each >= LOOSE}


def _reading(tests: Iterable[Filter], span: range, *said: Iterable[int]) -> FilterReading:
    return FilterReading(tuple(tests), span.start, frozenset(span).union(*said))


def _for(measure: Measure, said: SaidComparison) -> Operator:
    is_turned = said.degree and said.degree.scale == _AGE and measure.is_time()
    return _TURNED[said.operator] if is_turned else said.operator


def _period(operator: Operator, written: str) -> list[tuple[Operator, str]]:
    first, last = (written, written) if "-" in written else (f"{written}-01-01", f"{written}-12-31")
    if operator == "=":
        return [("=", first)] if first == last else [(">=", first), ("<=", last)]
    return [(operator, last if operator in (">", "<=") else first)]
