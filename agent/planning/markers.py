"""The words that deny or count what follows them: "no", "without", "except", "more than two", "the most"."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from agent.language.pattern_words import PatternWords
from agent.planning.degrees import Degree
from agent.planning.filters import FilterFinder
from agent.understanding.parsing import ParsedQuestion
from graph_schema.plans import Operator

MarkerKind = Literal["denying", "denying_noun", "without", "excepting", "counting"]

_DENIALS: tuple[MarkerKind, ...] = ("without", "excepting", "denying_noun", "denying")


class Marker(NamedTuple):
    words: range
    kind: MarkerKind
    operator: Operator = "="
    value: int | None = 0


def find_denials(question: ParsedQuestion, free: Collection[int]) -> list[Marker]:
    words, found = PatternWords.load(question.language), list[Marker]()
    for kind in _DENIALS:
        for span in question.matches(getattr(words, kind), question.whole):
            if all(i in free and not any(i in each.words for each in found) for i in span):
                found.append(Marker(span, kind))
    if question.grammar.verb_comes_last and question.has(question.whole, question.grammar.without):
        found += [Marker(range(i, i + 1), "denying_noun") for i in question.select(free, words.nor)]
    return sorted(found, key=lambda each: each.words.start)


def find_counts(question: ParsedQuestion, finder: FilterFinder, degrees: Sequence[Degree]) -> Iterator[Marker]:
    for span, number in finder.numbers.items():
        said = finder.comparison(span.start)
        is_article = number.values[0] == 1 and said.operator == "=" and not question.words[span.start].isdigit()
        is_range = question.has(said.words, PatternWords.load(question.language).between)
        if number.values[0].is_integer() and not (is_article or is_range) and not (said.degree and said.degree.scale):
            words = range(min(said.words, default=span.start), span.stop)
            yield Marker(words, "counting", said.operator, int(number.values[0]))
    extremes = (each for each in degrees if each.is_extreme and not each.scale)
    yield from (Marker(each.words, "counting", "most" if each.is_up else "least", None) for each in extremes)
