"""Whether a question asks for a set: "which" with a plural, "list all", a threshold or "the largest"."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from agent.language.morphology import lemmas
from agent.language.numbers import AmountWords, numbers
from agent.language.sets import SetWords
from agent.understanding.parsing import ParsedQuestion
from graph_schema.plans import Operator

_NOUN_PHRASE = 3
_SIGNS: dict[str, Operator] = {">": ">", "<": "<", ">=": ">=", "<=": "<=", "≥": ">=", "≤": "<="}


@dataclass(frozen=True)
class AskedBound:
    operator: Operator
    # Several if the number can be read in several ways.
    values: tuple[float, ...]
    number: range
    # With the words that compare. A currency between those and the number is not among them.
    words: frozenset[int]


class SetQuestion:
    def __init__(self, question: ParsedQuestion) -> None:
        self.question, self.lists = question, SetWords.load(question.language)
        self._asking = [each for each in question.sentences if each and each.start in question.asking]
        leads = (self.lists.all_of, question.grammar.queries.count, self.lists.several, self.lists.one)
        found = [next(question.matches(lead, *self._asking), range(0)) for lead in leads]
        first = min((each.start for each in found if each), default=0)
        self._all, self._count, self._several, self._one = (each if first in each else range(0) for each in found)
        # The words that ask.
        self.lead = self._all or self._count or self._several or self._one

    @property
    def counts(self) -> bool:
        return bool(self._count)

    @cached_property
    def noun(self) -> int | None:
        """Where the things are named that it asks for."""
        return next((i for i in self._noun_phrase if self._is_plural(i)), next(iter(self._noun_phrase), None))

    @property
    def wants_several(self) -> bool:
        is_plural = self.noun is not None and self._is_plural(self.noun)
        return bool(self._all) or (bool(self._several) and not self.counts and is_plural)

    @property
    def compares(self) -> bool:
        return bool(self.lead and (self.bounds or self.superlative))

    @cached_property
    def bounds(self) -> list[AskedBound]:
        return list(self._bounds()) if self.lead else []

    @cached_property
    def superlative(self) -> range:
        taken, patterns = {i for each in self.bounds for i in each.words}, self.lists
        forms = (patterns.largest, patterns.smallest, patterns.extreme)
        found = (span for form in forms for span in self.question.matches(form, *self._asking))
        return next((span for span in found if taken.isdisjoint(span)), range(0))

    @cached_property
    def _noun_phrase(self) -> list[int]:
        if not self.lead:
            return []
        question = self.question
        after = range(self.lead.stop, question.sentence_of(self.lead.start).stop)
        content = question.content(after)
        run = list(takewhile(content.__contains__, range(content[0], after.stop)))[:_NOUN_PHRASE] if content else []
        # Where all nouns have a capital, the first such word is the one.
        capitals = [i for i in run if question.grammar.verb_comes_last and question.as_written[i][0].isupper()]
        return capitals[:1] or run

    def _is_plural(self, position: int) -> bool:
        word = self.question.words[position]
        if self.lists.plural_by_dictionary.fullmatch(word) and (listed := lemmas(word, self.question.language)):
            return any(len(lemma) < len(word) for lemma in listed)
        return self.lists.plural.fullmatch(word) is not None

    def _bounds(self) -> Iterator[AskedBound]:
        question, opened = self.question, False
        currencies = {word for units in AmountWords.load().currencies.values() for word in units[1]}
        for number in numbers(question.text, question.language):
            at = question.words_at(number.start, number.end)
            if not at or at.start not in question.asking:
                continue
            before = range(question.sentence_of(at.start).start, at.start)
            before = before[:-1] if question.has(before[-1:], frozenset(currencies)) else before
            comparisons = question.grammar.queries.comparisons.items()
            said = {operator: question.matching(words, before) for operator, words in comparisons if before}
            if question.has(before[-1:], self.lists.between):
                said = {">=": before[-1:]}
            elif opened and question.has(before[-1:], question.grammar.both):
                said = {"<=": before[-1:]}
            opened = question.has(before[-1:], self.lists.between)
            values = number.values[:1] if number.may_have_decimals else number.values
            if before and (sign := _SIGNS.get(question.gap_before(before.stop).strip(" €$£"))):
                yield AskedBound(sign, values, at, frozenset(at))
            # "No more than" holds "more than".
            elif said and said[operator := max(said, key=lambda each: len(said[each]))]:
                yield AskedBound(operator, values, at, frozenset((*said[operator], *at)))
