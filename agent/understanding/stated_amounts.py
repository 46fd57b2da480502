"""Holds the amounts in a question against the quantities that its rules measure. A doubtful one stays open."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from agent.domain.amounts import Interval
from agent.language.asking import StatingWords
from agent.language.days import named_days
from agent.language.grammar import any_language
from agent.language.numbers import AmountWords, numbers
from agent.language.quantities import Quantity, quantities
from agent.language.words import closest, words
from agent.models.search_models import Models
from agent.understanding.amounts import interval_in, is_foreign
from agent.understanding.anchors import Anchor, is_whole_code
from agent.understanding.lexicon import Lexicon
from agent.understanding.parsing import ParsedQuestion
from graph_schema.service_desk import ERROR_CODE, UNITS

# The cosine from which a word is of a quantity's field, as "flu" is of "illness".
_RELATED = 0.55
_WEEK, _WORKING_DAYS, _DAYS = 10080, 5, 7
# A bare number so near to this year may be a year.
_YEARS_AROUND = 10


@dataclass
class StatedAmounts:
    # By quantity.
    amounts: dict[str, Interval] = field(default_factory=dict)
    foreign: dict[str, str] = field(default_factory=dict)
    # The quantities that stay open, though the question has an amount in their unit.
    unread: set[str] = field(default_factory=set)
    # As written: those that can be read in two ways.
    ambiguous: list[str] = field(default_factory=list)
    # The characters of those that were used, with their "for" or "worth".
    used: list[tuple[int, int]] = field(default_factory=list)


class AmountReader(ParsedQuestion):
    def __init__(
        self, question: ParsedQuestion, anchors: Sequence[Anchor], action: str, lexicon: Lexicon, today: date
    ) -> None:
        super().__init__(question.text, question.language)
        self._anchors, self._action, self._lexicon, self._today = anchors, action, lexicon, today
        self._stating, self._terms = StatingWords.load(self.language), lexicon.terms
        self._keys = lexicon.quantities_for(action)

    def read(self, models: Models | None = None) -> StatedAmounts:
        """Without models, words are compared by their spelling alone."""
        found, said = StatedAmounts(), self.amounts | dict(self._bare())
        fitting = {span: [key for key in self._keys if self._is_of(key, span, said[span], models)] for span in said}
        for span, keys in fitting.items():
            if len(keys) > 1:
                fitting[span] = [key for key in keys if self._names_alone(key, keys, span)]
        for key in self._keys:
            spans = [span for span, keys in fitting.items() if key in keys]
            if len(spans) != 1 or len(fitting[spans[0]]) != 1 or self._is_turned(spans[0]):
                continue
            span, amount = spans[0], said[spans[0]]
            written = self.text[amount.start : amount.end]
            if interval := self._interval(key, span, amount):
                found.amounts[key] = interval
                found.ambiguous += [written] if len(amount.readings) > 1 and not amount.totals else []
            elif is_foreign(amount, self._terms.units[key], self.text):
                found.foreign[key] = written
            else:
                continue
            found.used.append(self._with_lead(span, amount))
        left = [span for span, each in said.items() if not any(start <= each.start < end for start, end in found.used)]
        still_open = set(self._keys).difference(found.amounts, found.foreign, self._terms.columns)
        found.unread = {key for key in still_open if any(self._interval(key, span, said[span]) for span in left)}
        return found

    def _bare(self) -> Iterator[tuple[range, Quantity]]:
        """A number where only the amount can stand, read as if its unit stood after it."""
        if len(keys := [key for key in self._keys if key not in self._terms.columns]) != 1:
            return
        unit, grammar = self._terms.units[keys[0]], self.grammar
        taken = {i for each in named_days(self, self._today, False) if len(each.span) > 1 for i in each.span}
        taken = taken.union(*self.amounts, *(each.span for each in self._anchors if each.type == ERROR_CODE))
        for number in reversed(numbers(self.text, self.language)):
            span, written = self.words_at(number.start, number.end), self.text[number.start : number.end]
            is_year = written.isdigit() and abs(int(written[:9]) - self._today.year) <= _YEARS_AROUND
            if is_year or not written[0].isdigit() or taken.intersection(span) or not is_whole_code(self, span):
                continue
            added = "" if unit == "count" else f" {unit}"
            patched = quantities(self.text[: number.end] + added + self.text[number.end :], self.language)
            amount = next((each for each in patched if each.start <= number.start < each.end), None)
            if unit == "count" and self._is_named(keys[0], self.after(span)[:1]):
                yield span, Quantity("", 1, tuple((each, each) for each in number.values), number.start, number.end)
            elif amount:
                amount = replace(amount, end=amount.end - len(added))
                span = self.words_at(amount.start, amount.end)
                taken.update(span)
                lead = self.skip(self.before(span.start), self._stating.exactly)[-1:]
                is_marked = amount.start < number.start and self.words[span.start].isalpha()
                is_alone = not set(self.content(self.whole)) - set(span)
                is_price = unit not in UNITS and (is_marked or self.has(lead, self._stating.price_leads | grammar.sums))
                if is_alone or (is_price and not self._counts_something(span)):
                    yield span, amount

    def _counts_something(self, span: range) -> bool:
        following = self.content(self.after(span)[:1])
        is_verb = self.grammar.verb_comes_last and all(self.as_written[i].islower() for i in following)
        is_verb = is_verb and len(self.content(self.after(span))) == 1 and self.joined(following).endswith("n")
        return bool(self.skip(following, self._stating.exactly | self.grammar.sums)) and not is_verb

    def _is_of(self, key: str, span: range, amount: Quantity, models: Models | None) -> bool:
        unit, stating, clause = self._terms.units[key], self._stating, self.clause_of(span.start)
        is_readable = self._interval(key, span, amount) or is_foreign(amount, unit, self.text)
        if not (is_readable or amount.is_like(next(iter(quantities(f"1 {unit}", "en")), amount))):
            return False
        rest = [i for i in clause if i not in span]
        if key in self._terms.columns:
            named = " ".join(self._lexicon.name_words(key))
            kinds = StatingWords.load().spans
            said = (stating.spans[name]["said"] for name, each in kinds.items() if each["named"].search(named))
            is_own = self._is_named(key, rest) or any(self.says(rest, each) for each in said)
            return is_own and not self.says(rest, self.grammar.additions.another_person)
        is_requested = span.start in self.request
        if unit not in UNITS:
            others = self.select(rest, stating.other_sums | (frozenset() if is_requested else stating.earlier))
            return all(self._is_named(key, [i]) for i in others)
        beside = [*self.before(span.start)[-1:], *self.after(span)[:2]]
        if amount.dimension == "time" and self.has([*beside[:1], span.start], stating.other_times):
            return False
        if self.has(beside[1:], stating.other_times - self.grammar.prepositions):
            return False
        telling = [i for i in self.content(rest) if i not in self.fillers]
        if is_requested:
            # "A 10 hour layover" is no flight of ten hours.
            noun = self.skip(self.after(span)[:2], self.grammar.queries.of)[:1]
            noun += self.before(span.start)[-2:-1] if self.follows(span.start, self.grammar.queries.of) else []
            telling = [i for i in noun if i in telling]
        return not telling or self._is_related(key, telling, models)

    def _is_named(self, key: str, positions: Sequence[int]) -> bool:
        own = self._lexicon.name_words(key)
        return any(closest(self.words[i], own, self.language) for i in self.content(positions))

    def _is_related(self, key: str, positions: Sequence[int], models: Models | None) -> bool:
        lexicon, bounds = self._lexicon, self._terms.bounds
        keys = [key, self._action, *(each for each in bounds if bounds[each].quantity == key)]
        units = frozenset[str]().union(*AmountWords.load().units["time"].values())
        positions = self.skip(positions, units)
        if any(self._is_named(each, positions) for each in keys):
            return True
        if models is None or not positions:
            return False
        own = sorted(lexicon.name_words(key) - units - StatingWords.load().measures)
        asked = models.embed([self.as_written[i] for i in positions])
        return bool(own) and float((asked @ lexicon.embedded(own, models).T).max()) >= _RELATED

    def _names_alone(self, key: str, keys: Sequence[str], span: range) -> bool:
        """Whether the words beside the amount name this quantity, and none of the others."""
        near = [i for i in self.clause_of(span.start) if span.start - 4 <= i < span.stop + 2]
        naming = {each: {i for i in near if self._is_named(each, [i])} for each in keys}
        return all(naming[each] < naming[key] for each in keys if each != key)

    def _is_turned(self, span: range) -> bool:
        """Denied, doubted or one of two."""
        grammar, clause = self.grammar, self.clause_of(span.start)
        rest = self.skip((i for i in clause if i not in span), self._stating.exactly)
        near = [i for i in rest if span.start - 2 <= i <= span.stop]
        if self.has(near, grammar.limiters | grammar.alternatives) or self.has(
            rest, grammar.doubts - grammar.conjunctions
        ):
            return True
        # "Why can't I order for CHF 900?" denies no amount.
        if span.start in self.request and self.modal is not None:
            return self.has((i for i in near if i > self.modal + 2), grammar.negations)
        is_side = self.is_side_question(span.start) and self.has(clause[:1], grammar.affirmations)
        return is_side or self.has(rest, grammar.negations)

    def _interval(self, key: str, span: range, amount: Quantity) -> Interval | None:
        unit, own = self._terms.units[key], set(words(" ".join(self._lexicon.names(key))))
        per_piece = amount.rate in self._stating.per_piece
        if unit == "count" and not amount.dimension:
            values = [each[0] for each in amount.readings]
            return Interval(at_least=min(values), at_most=max(values)) if values else None
        # "3 chairs at CHF 400" cost 1200, while "2 orders of CHF 400" may be meant one by one.
        is_total = per_piece or not self.follows(span.start, self.grammar.queries.of)
        if amount.totals and is_total and not own & StatingWords.load().per_piece - any_language().function_words:
            amount = replace(amount, readings=amount.totals, rate="" if per_piece else amount.rate)
        if self._is_the_sum_of_a_thing(span):
            amount = replace(amount, readings=tuple((round(least, 2),) * 2 for least, _ in amount.readings))
        if amount.rate and not closest(amount.rate, own, self.language):
            amount = replace(amount, readings=tuple((least, math.inf) for least, _ in amount.readings))
        if unit == "days" and (amount.dimension, amount.unit) == ("time", _WEEK):
            days = tuple((low / _WEEK * _WORKING_DAYS, high / _WEEK * _DAYS) for low, high in amount.readings)
            amount = replace(amount, dimension="working days", unit=1, readings=days)
        return interval_in(amount, unit, self.text)

    def _is_the_sum_of_a_thing(self, span: range) -> bool:
        """German has "eine Bestellung über 500 Franken" for one of exactly so much."""
        lead = self.before(span.start)[-2:]
        is_one = len(lead) == 2 and self.says(lead[:1], self._stating.one) and bool(self.content(lead[1:]))
        return is_one and self.has(span[:1], self._stating.price_leads)

    def _with_lead(self, span: range, amount: Quantity) -> tuple[int, int]:
        stating, grammar, start, end = self._stating, self.grammar, amount.start, amount.end
        leading = stating.price_leads | stating.exactly | grammar.sums | grammar.since
        for i in reversed(self.before(span.start)):
            if not (
                self.has([i], leading) or (self.has([i + 1], grammar.sums) and self.has([i], grammar.prepositions))
            ):
                break
            # The English "a" of "for a CHF 300 hamper" is none of them.
            start = self.spans[i][0]
        for i in self.select(self.after(span)[:1], stating.exactly):
            end = self.spans[i][1]
        return start, end
