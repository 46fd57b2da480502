"""The parts of a question that can state something, and how firmly each does."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from agent.language.asking import StatingWords
from agent.language.notions import ConditionWords, Unit, units_in
from agent.language.words import TYPO, closest
from agent.understanding.conditions.mentions import STATUSES
from agent.understanding.parsing import ParsedQuestion

# People set an emoji where a full stop would stand. Some say that what stands before them is not so, or not yet.
_EMOJI = re.compile("[\u2600-\u27bf\U0001f300-\U0001faff]")
_UNSURE = re.compile("[🤔🤞🤷👎❓❔❌✗✘⏳🚫⛔🙅🔜]")
# These join what stands on either side, as a colon does.
_POINTING = re.compile("[👉👈👇👆➡➔➜]")


class ClausePart(NamedTuple):
    span: range
    # It has the modal, so it states a condition only in a phrase: "with a permit", "an encrypted stick".
    is_request: bool = False


class Clauses(ParsedQuestion):
    @cached_property
    def known(self) -> ConditionWords:
        return ConditionWords.load(self.language)

    @cached_property
    def being(self) -> re.Pattern[str]:
        return StatingWords.load(self.language).being

    @cached_property
    def repeating(self) -> set[int]:
        """The words outside the request that repeat one of its own."""
        request = next((each.span for each in self.parts if each.is_request), range(0))
        asked = [self.words[i] for i in self.content(request)]
        others = (i for i in self.content(self.whole) if i not in request)
        return {i for i in others if closest(self.words[i], asked, self.language) >= TYPO}

    @cached_property
    def negations(self) -> frozenset[str]:
        return self.grammar.negations | self.known.more_negations

    @cached_property
    def interjections(self) -> set[int]:
        return self._everywhere("interjection")

    def asks_for_another(self, of_action: frozenset[int]) -> bool:
        """As "may my apprentice …?" does, and "is it allowed …?" does not."""
        grammar, modal = self.grammar, self.modal
        if modal is None or self.has(self.request, grammar.first_person | grammar.for_me):
            return False
        following = self.skip(self.after(modal), grammar.articles)[:1] if grammar.subject_follows_modal else []
        subject = [*self.before(modal), *following]
        is_named = set(self.content(subject)) - of_action - self.fillers - self.idle
        return bool(is_named) or self.has(subject, grammar.third_person - self.known.it)

    def names_the_object(self, span: range) -> bool:
        """Whether the request that follows calls "it" what this clause may name."""
        request = next((each.span for each in self.parts if each.is_request), range(0))
        return span.stop <= request.start and self.says(request, self.known.object_pronoun)

    @cached_property
    def units(self) -> list[Unit]:
        capitals = [i for i in self.content(self.whole) if self.as_written[i].isupper()]
        return [unit for part in self._clause_parts for unit in units_in(self.words, part.span, self.known, capitals)]

    def units_of(self, span: range) -> list[Unit]:
        return [each for each in self.units if each.span.start in span]

    @cached_property
    def parts(self) -> list[ClausePart]:
        """The clauses. One that only says how the matter of the clause before stands is joined to that."""
        found = list[ClausePart]()
        for part in self._clause_parts:
            if found and not (part.is_request or found[-1].is_request) and self._goes_on(found[-1].span, part.span):
                found[-1] = ClausePart(range(found[-1].span.start, part.span.stop))
            else:
                found.append(part)
        return found

    @cached_property
    def in_notions(self) -> set[int]:
        """The "no" of "said no" denies nothing more, and its "said" is no hearsay."""
        return {i for each in self.units if each.notions and len(each.span) > 1 for i in each.span}

    @cached_property
    def idle(self) -> set[int]:
        return (self._everywhere("idle") | self.lately | self.fillers) - self._everywhere("hearsay") - self.planned

    @cached_property
    def lately(self) -> set[int]:
        return self._everywhere("lately")

    @cached_property
    def nouns(self) -> set[int]:
        """Those that folding makes verbs, as it does the German "die Ware"."""
        articles = self.grammar.articles - self.known.anaphors - self.grammar.that
        return {i for i in self.whole if self.grammar.verb_comes_last and self.follows(i, articles)}

    @cached_property
    def long_ago(self) -> set[int]:
        return self._everywhere("long_ago")

    @cached_property
    def part_of_today(self) -> set[int]:
        """The words of "tonight", unless the request is about now."""
        return set() if self.says(self.request, self.known.now) else self._everywhere("part_of_today")

    def is_of_another_hour(self, span: range, is_strict: bool) -> bool:
        """Whether it is on tonight and the request on now. What permits must not be the other way round either."""
        hours = self._everywhere("part_of_today")
        if hours.isdisjoint(span):
            return is_strict and not hours.isdisjoint(self.request)
        return not self.part_of_today

    def follows_an_emoji(self, span: range) -> bool:
        return _EMOJI.search(self.gap_before(span.start)) is not None

    @cached_property
    def of_this_case(self) -> set[int]:
        """The words of "for this order", unless the request is about another."""
        return set() if self.says(self.request, self.known.another) else self._everywhere("this_one") - self.long_ago

    @cached_property
    def planned(self) -> set[int]:
        return self._everywhere("planned") - self.in_notions

    @cached_property
    def consulting(self) -> set[int]:
        """The "asked" of "I asked my boss and she agreed"."""
        joined = (each.span for each in self.parts if each not in self._clause_parts)
        return {i for span in joined for i in self._everywhere("consulted") if i in span}

    def has_ended(self, span: range, named: frozenset[int]) -> bool:
        return any(i in span and i not in named for i in self._everywhere("ended"))

    def is_busy(self, span: range) -> bool:
        """The German "ist dabei, etwas zu tun" tells what someone is busy with, and not that they are there."""
        later = self.beside(span, 1)
        return bool(later and self.grammar.verb_comes_last and self.has(later, self.grammar.infinitive_marks))

    def is_questioned(self, span: range) -> bool:
        """Asked about, supposed apart from the request, or left in doubt by the clause before."""
        grammar, start = self.grammar, span.start
        is_if = self.has(span[:1], grammar.additions.supposing & grammar.conjunctions - self.known.but)
        if self.is_side_question(start) or (self.is_asked(start) and self.says(span, self.known.inverted)):
            return True
        if _UNSURE.search(self.gap_before(span.stop)):
            return True
        if is_if and self.modal is not None and self.modal not in self.sentence_of(start):
            return True
        earlier = self.beside(span, -1)
        if earlier is None:
            return False
        if is_if or self.has(span[:1], grammar.that | grammar.doubts):
            return self._has_hearsay(earlier) or self.is_questioned(earlier)
        return self.has(span[:1], grammar.both) and self.is_questioned(earlier)

    def is_hearsay(self, span: range) -> bool:
        """Believed, hoped or reported: in its own words, by the clause before, or by an afterthought."""
        earlier, later = self.beside(span, -1), self.beside(span, 1)
        if self._has_hearsay(span) or (
            later and self._has_hearsay(later) and self._hearsay >= set(self.content(later))
        ):
            return True
        if earlier and self.has(span[:1], self.grammar.both):
            return self._has_hearsay(earlier)
        return earlier is not None and (
            self._has_hearsay(earlier[-3:]) or (len(earlier) <= 3 and self._wishes(earlier))
        )

    def _wishes(self, span: range) -> bool:
        return self.has(span, self.grammar.wishes) or not self.planned.isdisjoint(span)

    def _has_hearsay(self, span: range) -> bool:
        return not self._hearsay.isdisjoint(span)

    @cached_property
    def _hearsay(self) -> set[int]:
        return self._everywhere("hearsay") - self.in_notions - self.consulting - self.nouns

    def beside(self, span: range, step: int) -> range | None:
        """The part before or after it in its sentence, unless that is the request."""
        edge = span.stop if step > 0 else span.start - 1
        if edge not in self.sentence_of(span[-1] if step > 0 else span.start):
            return None
        return next((each.span for each in self.parts if edge in each.span and not each.is_request), None)

    def _everywhere(self, entry: str) -> set[int]:
        if entry not in self._found:
            spans = self.matches(getattr(self.known, entry), *(each.span for each in self._clause_parts))
            self._found[entry] = {i for span in spans for i in span}
        return self._found[entry]

    @cached_property
    def _found(self) -> dict[str, set[int]]:
        return {}

    @cached_property
    def _clause_parts(self) -> list[ClausePart]:
        cuts = {each.start for each in self.clauses} | {i for i in self.whole[1:] if self._is_set_off(i)}
        clauses = (range(*each) for each in pairwise([*sorted(cuts), len(self.words)]))
        return [part for clause in clauses for part in self._parts_of(clause) if part.span]

    def _is_set_off(self, position: int) -> bool:
        """By an emoji, or as the request is in "permit valid: do I have the right …?"."""
        gap, modal = self.gap_before(position), self.modal
        if ":" in gap and modal is not None and self.clause_of(modal).start < position <= modal:
            return self.has(self.whole[position:][:2], self.grammar.first_person)
        if not _EMOJI.search(_POINTING.sub("", gap)) or position in self.request:
            return False
        return not self.has(self.before(position), self.negations | self.grammar.uncertain)

    def _parts_of(self, clause: range) -> Iterator[ClausePart]:
        """People leave out the comma before their "may I", and none stands before a "that" or "qui"."""
        grammar, modal = self.grammar, self.modal
        if modal is None or modal not in clause:
            yield ClausePart(clause)
            return
        start, stop = modal - self.follows(modal, grammar.first_person), clause.stop
        lead = range(clause.start, start)
        is_own = self.has(self.whole[start:][:2], grammar.first_person)
        states = self.has(lead, grammar.affirmations | grammar.negations) and bool(self.content(lead))
        is_apart = is_own and states and not self.says(lead, self.known.inverted)
        is_apart = is_apart and not (set(self.content(lead)) <= self.fillers or self.has(lead, grammar.question_words))
        relatives = self.select(range(modal + 2, stop - 1), grammar.additions.relatives)
        stop = next((i for i in relatives if self._opens_a_fact(range(i, clause.stop))), stop)
        yield ClausePart(lead if is_apart else range(0))
        yield ClausePart(range(start if is_apart else clause.start, stop), is_request=True)
        yield ClausePart(range(stop, clause.stop))

    def _opens_a_fact(self, span: range) -> bool:
        """The "that" of "order that stick" opens no clause, and that of "hoping that" none of fact."""
        grammar, known, lead = self.grammar, self.known, [span.start - 1]
        is_turning = any(self.says(lead, each) for each in (known.hearsay, known.planned, known.notions["before"]))
        is_noun = self.content(lead) and not (is_turning or self.has(lead, grammar.additions.opens))
        has_verb = self.has(span[1:], grammar.affirmations | grammar.negations) or self.says(span[1:], known.idle)
        return bool(is_noun or self.has(lead, known.given_that)) and has_verb

    def _goes_on(self, earlier: range, span: range) -> bool:
        """As "and she agreed" does after "I asked my boss"."""
        grammar = self.grammar
        own = [each for each in self.units_of(span) if each.notions & STATUSES - {"completed", "alone"}]
        rest = set(self.content(span)).difference(self.idle, *(each.span for each in own))
        has_other_subject = self.has(span, grammar.first_person) or self.has(
            set(span) - self.in_notions, self.known.none
        )
        is_dependent = self.has(span[:1], grammar.conjunctions - grammar.both - self.known.but - self.known.therefore)
        if not own or rest or has_other_subject or is_dependent or self.has(earlier, grammar.negations):
            return False
        said = {notion for each in self.units_of(earlier) for notion in each.notions & STATUSES}
        return said <= {"presence"} and bool(set(self.content(earlier)) - self.fillers)
