"""Holds the amounts in a question against the quantities that its rules measure. A doubtful one stays open."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from agent.domain.amounts import Interval
from agent.language.asking import StatingWords
from agent.language.days import named_days
from agent.language.grammar import any_language, telling_words
from agent.language.notions import ConditionWords
from agent.language.nouns import of_like_sense
from agent.language.numbers import AmountWords, numbers
from agent.language.quantities import Quantity, quantities
from agent.language.words import closest, words
from agent.models.search_models import Models
from agent.understanding.amounts import interval_in, is_foreign, worded_spans
from agent.understanding.anchors import Anchor, is_whole_code
from agent.understanding.conditions.ages import own_age
from agent.understanding.lexicon import Lexicon
from agent.understanding.other_sums import is_another_sum
from agent.understanding.parsing import ParsedQuestion
from agent.understanding.word_meanings import WordMeanings
from graph_schema.service_desk import ERROR_CODE, UNITS

# The cosine from which a word is of a quantity's field, as "flu" is of "illness".
_RELATED, _SYNONYM = 0.55, 0.85
_WEEK, _WORKING_DAYS, _DAYS = 10080, 5, 7
# A bare number so near to this year may be a year.
_YEARS_AROUND = 10
# Up to here, the number of "lunch for 12" may count people.
_PARTY = 30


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
        found, said = StatedAmounts(), self.amounts | dict(self._bare()) | dict(self._spans_of_time())
        fitting = {span: [key for key in self._keys if self._is_of(key, span, said[span], models)] for span in said}
        for span, keys in fitting.items():
            if len(keys) > 1:
                fitting[span] = [key for key in keys if self._names_alone(key, keys, span)]
        for key in self._keys:
            spans = [span for span, keys in fitting.items() if key in keys]
            if len(spans) != 1 or len(fitting[spans[0]]) != 1 or self._is_turned(spans[0], said[spans[0]]):
                continue
            span, amount = spans[0], self._undenied(spans[0], said[spans[0]])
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
                is_party = written.isdigit() and int(written[:9]) <= _PARTY
                is_led = self.has(lead, grammar.sums) or (self.has(lead, self._stating.price_leads) and not is_party)
                is_led = is_led or self.says(
                    self.skip(self.before(span.start), self._stating.exactly), self._stating.priced
                )
                is_price = unit not in UNITS and (is_marked or is_led) and not self._counts_something(span)
                # "The 60k order"
                names_it = any(self._is_named(each, self.after(span)[:1]) for each in (keys[0], self._action))
                if is_alone or is_price or (unit not in UNITS and written[-1].isalpha() and names_it):
                    yield span, amount

    def _spans_of_time(self) -> Iterator[tuple[range, Quantity]]:
        if any(self._terms.units[key] in UNITS for key in self._keys):
            yield from worded_spans(self)
            if (age := own_age(self)) and not any(age[0][-1] in each for each in self.amounts):
                yield age

    def _counts_something(self, span: range) -> bool:
        if self.has(self.after(span)[:1], self.grammar.queries.of):
            return True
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
        named, kinds = " ".join(self._lexicon.name_words(key)), StatingWords.load().spans
        if (age := own_age(self)) and span[-1] in age[0]:
            return bool(kinds["age"]["named"].search(named))
        if key in self._terms.columns:
            said = (stating.spans[name]["said"] for name, each in kinds.items() if each["named"].search(named))
            is_own = self._is_named(key, rest) or any(self.says(rest, each) for each in said)
            return is_own and not self.says(rest, self.grammar.additions.another_person)
        is_requested = span.start in self.request
        # "Approved up to CHF 400" is the limit of the approval.
        if amount.is_bound and not is_requested and self._is_on_an_approval(clause):
            return False
        if unit not in UNITS:
            if is_another_sum(self, span, {*self._lexicon.name_words(key), *self._lexicon.name_words(self._action)}):
                return False
            others = [i for i in self.select(rest, stating.other_sums) if not self._is_included(i)]
            return all(self._is_named(key, [i]) for i in (*others, *([] if is_requested else self._of_before(rest))))
        # "In 90 minutes" is a point in time, unless the rules count up to it.
        other_times = stating.other_times.difference(*map(words, self._bound_names(key)))
        beside = [*self.before(span.start)[-1:], *self.after(span)[:2]]
        if amount.dimension == "time" and self.has([*beside[:1], span.start], other_times):
            return False
        if self.has(beside[1:], other_times - self.grammar.prepositions):
            return False
        # "It is 11 hours to Tokyo."
        places = (i for i in rest if self.follows(i, stating.towards) and self.as_written[i].istitle())
        telling = self.content(sorted(set(rest).difference(places, self.fillers)))
        if is_requested:
            # "A 10 hour layover" is no flight of ten hours.
            noun = self.skip(self.after(span)[:2], self.grammar.queries.of)[:1]
            noun += self.before(span.start)[-2:-1] if self.follows(span.start, self.grammar.queries.of) else []
            telling = [i for i in noun if i in telling]
        return not telling or self._is_related(key, telling, models)

    def _is_included(self, position: int) -> bool:
        return self.has(self.whole[max(0, position - 1) : position + 2], self._stating.including)

    def _of_before(self, positions: Sequence[int]) -> list[int]:
        """The words that tell of another case. "Yesterday" does not if the request is about "it"."""
        grammar, known = self.grammar, ConditionWords.load(self.language)
        is_another = self.has(
            self.request, self._stating.again | grammar.articles - grammar.definite - known.anaphors - known.mine
        )
        is_the_same = self.has(self.request, known.anaphors | grammar.definite) and not is_another
        lately = self.positions(known.lately) if is_the_same else set()
        return [i for i in self.select(positions, self._stating.earlier) if i not in lately]

    def _is_on_an_approval(self, clause: range) -> bool:
        notions = ConditionWords.load(self.language).notions
        return any(self.says(clause, notions[each]) for each in ("approval", "refusal"))

    def _bound_names(self, key: str) -> list[str]:
        bounds = self._terms.bounds
        return [name for each in bounds if bounds[each].quantity == key for name in self._lexicon.names(each)]

    def _is_named(self, key: str, positions: Sequence[int]) -> bool:
        own = self._lexicon.name_words(key)
        by_sense = of_like_sense(self, self._lexicon.names(key))
        return any(i in by_sense or closest(self.words[i], own, self.language) for i in self.content(positions))

    def _is_related(self, key: str, positions: Sequence[int], models: Models | None) -> bool:
        lexicon, bounds = self._lexicon, self._terms.bounds
        keys = [key, self._action, *(each for each in bounds if bounds[each].quantity == key)]
        units = frozenset[str]().union(*AmountWords.load().units["time"].values())
        positions = self.skip(positions, units)
        if any(self._is_named(each, positions) for each in keys):
            return True
        if models is None or not positions:
            return False
        meanings, named = (
            WordMeanings(lexicon, models),
            {w for name in self._bound_names(key) for w in telling_words(name)},
        )
        if any(
            (meanings.cosine(self.as_written[i], w) or 0) >= _SYNONYM
            for i in positions
            for w in named - units
            if w.isalpha()
        ):
            return True
        own = sorted(lexicon.name_words(key) - units - StatingWords.load().measures)
        asked = models.embed([self.as_written[i] for i in positions])
        return bool(own) and float((asked @ lexicon.embedded(own, models).T).max()) >= _RELATED

    def _names_alone(self, key: str, keys: Sequence[str], span: range) -> bool:
        """Whether the words beside the amount name this quantity, and none of the others."""
        near = [i for i in self.clause_of(span.start) if span.start - 4 <= i < span.stop + 2]
        naming = {each: {i for i in near if self._is_named(each, [i])} for each in keys}
        return all(naming[each] < naming[key] for each in keys if each != key)

    def _denial(self, span: range, amount: Quantity) -> list[int]:
        """The "not" of "it is not worth more than CHF 50"."""
        found = self.select((i for i in self.clause_of(span.start) if i not in span), self.grammar.denials)
        is_open_ended = all(math.isinf(most) and not math.isinf(least) for least, most in amount.readings)
        is_its_own = len(found) == 1 and found[0] < span.start and span.start not in self.request
        return found if is_open_ended and is_its_own and len(self.content(range(found[0], span.start))) <= 1 else []

    def _undenied(self, span: range, amount: Quantity) -> Quantity:
        if not self._denial(span, amount):
            return amount
        return replace(amount, readings=tuple((-math.inf, round(least, 2)) for least, _ in amount.readings))

    def _is_turned(self, span: range, amount: Quantity) -> bool:
        """Denied, doubted or one of two."""
        grammar, clause = self.grammar, self.clause_of(span.start)
        rest = self.skip((i for i in clause if i not in span), self._stating.exactly)
        # What follows a "without", or an "or do I", is another matter. So is an approval that is denied.
        ending = (i for i in rest if i >= span.stop and self._opens_another_matter(i))
        end, denial = next(ending, clause.stop), self._denial(span, amount)
        rest = [i for i in rest if i < end and i not in denial]
        rest = self.skip(rest, grammar.negations) if self._is_on_an_approval(clause) else rest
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

    def _opens_another_matter(self, position: int) -> bool:
        grammar = self.grammar
        is_asked_anew = self.has(self.after(position)[:2], grammar.first_person)
        return self.has([position], grammar.without) or (self.has([position], grammar.alternatives) and is_asked_anew)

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
            # With a rule's own limit, it may as well mean "more than".
            limits = {end for each in self._terms.bounds.values() if each.quantity == key for end in each.interval.ends}
            sums = [(round(least, 2), most) for least, most in amount.readings]
            amount = replace(amount, readings=tuple((low, most if low in limits else low) for low, most in sums))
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
