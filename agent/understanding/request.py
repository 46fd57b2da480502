"""The build of what a question asks permission for: its verb, its phrases and its counts, without its background."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal

from agent.language.numbers import numbers
from agent.understanding.parsing import ParsedQuestion

# core: the verb and its object. phrase: after a preposition. clause: "if …", "although …". relative: about a noun.
# aside: background that the request points to, in which only another person, a manner or an amount counts.
Form = Literal["core", "phrase", "clause", "relative", "aside"]

# A smaller count only says what the action is done to.
_MANY = 10


@dataclass(frozen=True)
class Phrase:
    form: Form
    span: range


class RequestedAct:
    def __init__(self, question: ParsedQuestion, named: set[int], weighed: set[int]) -> None:
        """`named` are the positions of the action's own words, `weighed` those of the subject and the conditions."""
        self._question, self._grammar, self._said = question, question.grammar, question.grammar.additions
        self._named, self._weighed = named, weighed - named
        self._openers = self._grammar.prepositions | self._grammar.with_ | self._grammar.without | self._said.opens
        self.harmless = question.fillers - named
        self.times = question.positions(self._said.times)

    @cached_property
    def phrases(self) -> list[Phrase]:
        question, said = self._question, self._said
        stating = [clause for clause in question.clauses if clause.start in question.request]
        if not self._telling(question.request):
            # "I want to lend it to my brother. Is that ok?"
            stating += [clause for clause in question.clauses if self._named.intersection(clause)]
        sentences = {question.sentence_of(clause.start) for clause in stating}
        leans_on_background = any(said.anyway.search(question.joined(clause)) for clause in stating)
        found: list[Phrase] = []
        for clause in question.clauses:
            if clause in stating:
                found += self._cut(self._without_opening(clause))
            elif leans_on_background:
                found.append(Phrase("clause", clause))
            elif lead := question.matching(said.goes_on, clause):
                rest = range(lead.stop, clause.stop)
                found += self._cut(rest) if question.has(rest[:1], self._openers) else [Phrase("clause", rest)]
            elif question.sentence_of(clause.start) in sentences and self._is_attached(
                clause, min(each.start for each in stating)
            ):
                is_phrase = question.has(clause[:1], self._openers - said.supposing)
                found += self._cut(clause) if is_phrase else [Phrase("clause", clause)]
            elif clause.start > question.request.start and said.conditional_mood.search(question.joined(clause)):
                found += (replace(each, form="aside") if each.form == "core" else each for each in self._cut(clause))
            elif said.for_them.search(question.joined(question.request)):
                found.append(Phrase("aside", clause))
        return found

    @cached_property
    def verb(self) -> int | None:
        """Where it stands, unless it is one as plain as "make"."""
        question = self._question
        core = [i for each in self.phrases if each.form == "core" for i in self._telling(each.span)]
        core = [i for i in core if i not in self._weighed and i not in self.times]
        if self._grammar.verb_comes_last:
            own = [i for i in core if i in self._named]
            return next(filter(self._is_final_verb, reversed(core)), own[-1] if len(own) > 1 else None)
        first = next((i for i in core if not self.is_adverb(i) or i in self._named), None)
        is_noun = first and question.has([first - 1], self._grammar.articles) and first not in self._named
        return None if is_noun else first

    def amounts(self) -> Iterator[range]:
        """Those with a unit, and large counts with what they count."""
        question = self._question
        yield from question.amounts
        for number in numbers(question.text, question.language):
            span = question.words_at(number.start, number.end)
            before, counted = question.before(span.start)[-1:], question.content(question.after(span)[:1])
            # "Order 4711" and "the 15" name a thing.
            follows_noun = any(i != self.verb and i not in self.times for i in self._telling(before))
            is_name = follows_noun or question.has(before, self._grammar.definite)
            is_count = counted and counted != [self.verb] and max(number.values, default=_MANY) >= _MANY
            if is_count and not is_name and not any(span.start in each for each in question.amounts):
                yield range(span.start, span.stop + 1)

    def describes_a_noun(self, position: int) -> bool:
        """Whether a word of the core is a noun or goes with one, and so tells what the action is done to."""
        question, grammar = self._question, self._grammar
        if position == self.verb:
            return False
        is_small = question.written(range(position, position + 1)).islower()
        lead = question.before(position)[-2:]
        # A name that is typed small: "the file of mr keller".
        is_name = question.has(lead[:1], grammar.queries.of) and self._said.served.fullmatch(question.joined(lead[1:]))
        if not is_small or is_name or question.has(lead[-1:], grammar.articles | grammar.queries.of):
            return True
        if self.is_adverb(position):
            return False
        if grammar.verb_comes_last:
            return position + 1 != self.verb
        if self.verb is None or position < self.verb:
            return False
        before_a_noun = self._telling(question.after(range(position, position + 1))[:1])
        return not grammar.queries.head_comes_last or any(i not in self.times for i in before_a_noun)

    def is_adverb(self, position: int) -> bool:
        return self._said.adverb.search(self._question.words[position]) is not None

    def _telling(self, span: range) -> list[int]:
        return [i for i in self._question.content(span) if i not in self.harmless]

    def _is_final_verb(self, position: int) -> bool:
        question = self._question
        written = question.written(range(position, position + 1))
        is_last = not self._telling(question.after(range(position, position + 1)))
        is_noun = question.has(question.before(position)[-1:], self._grammar.articles | self._openers - {"zu"})
        return self._grammar.verb_comes_last and is_last and written.islower() and written.endswith("n") and not is_noun

    def _is_attached(self, clause: range, start: int) -> bool:
        """Whether the clause qualifies the request. One that gives a reason, or only runs on, is background."""
        joining = self._grammar.conjunctions if clause.start > start else frozenset()
        return self._question.has(clause[:1], (self._said.supposing | self._openers | joining) - self._said.reasons)

    def _without_opening(self, clause: range) -> range:
        """From its modal, its action or its first preposition on: "hi team quick one can I" adds nothing."""
        starts = (i for i in clause if i == self._question.modal or i in self._named or self._opens(i))
        return range(next(starts, clause.start), clause.stop)

    def _opens(self, position: int) -> bool:
        """The "A" of "A-220" does not."""
        question = self._question
        return question.has([position], self._openers) and question.gap_before(position + 1) != "-"

    def _cut(self, span: range) -> list[Phrase]:
        question = self._question
        forms: dict[int, Form] = {span.start: "core"}
        start = span.start
        for i in span:
            said = self._telling(range(start, i))
            if question.has([i], self._said.relatives) and i > max(span.start, min(self._named, default=i)):
                forms[i] = "relative" if i - 1 in said else "clause"
                break
            is_within_name = {i - 1, i + 1} <= self._named
            if (question.has([i], self._grammar.queries.of) and i - 1 in said) or is_within_name:
                continue  # It goes on with the noun before.
            if self._opens(i) and (said or forms[start] == "core"):
                forms[start := i] = "phrase"
            elif forms[start] == "phrase" and self._resumes_core(i, bool(said)):
                forms[start := i] = "core"
        return [Phrase(forms[start], range(start, stop)) for start, stop in pairwise([*forms, span.stop])]

    def _resumes_core(self, position: int, has_noun: bool) -> bool:
        """After "allowed to", and in German after the phrase, the action itself follows."""
        question, grammar = self._question, self._grammar
        if position == question.modal:
            return True
        if not has_noun:
            follows_modal = question.modal is not None and not self._telling(range(question.modal + 1, position))
            is_verb = question.has([position - 1], grammar.infinitive_marks) and bool(
                self._telling(range(position, position + 1))
            )
            return is_verb and (position in self._named or follows_modal)
        is_article = question.has([position], grammar.articles - grammar.queries.of)
        is_object = position in self._named or (is_article and position + 1 in self._named)
        if grammar.verb_comes_last:
            return is_object or self._is_final_verb(position)
        return position == min(self._named.intersection(question.request), default=None) and self._is_fronted(position)

    def _is_fronted(self, position: int) -> bool:
        """Whether only the subject and phrases stand between the modal and this word: "may I, as a guest, lend"."""
        question = self._question
        start = question.request.start if question.modal is None else question.modal + 1
        first = next((i for i in range(start, position) if self._opens(i)), position)
        return self._weighed.issuperset(self._telling(range(start, first)))
