"""The build of what a question asks permission for: its verb, its phrases and its counts, without its background."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from agent.language.numbers import numbers
from agent.understanding.parsing import ParsedQuestion

# A smaller count only says what the action is done to.
_MANY = 10

# core: the verb and its object. phrase: after a preposition. clause: "if …", "although …". relative: about a noun.
# aside: background that the request points to, in which only another person, a marked circumstance or an amount counts.
Form = Literal["core", "phrase", "clause", "relative", "aside"]


class Phrase(NamedTuple):
    form: Form
    span: range


class ParsedRequest(ParsedQuestion):
    """A question whose action is known."""

    def __init__(self, question: ParsedQuestion, named: set[int], weighed: set[int]) -> None:
        """`named` are the positions of the action's own words, `weighed` those of the subject and the conditions."""
        super().__init__(question.text, question.language)
        grammar, self.markers = self.grammar, self.grammar.additions
        self.named, self.weighed = named, weighed
        self.harmless, self.times = question.fillers - named, question.positions(self.markers.times)
        self._openers = grammar.prepositions | grammar.with_ | grammar.without | self.markers.opens

    @cached_property
    def phrases(self) -> list[Phrase]:
        markers = self.markers
        stating = [clause for clause in self.clauses if clause.start in self.request]
        if not self._telling(self.request):
            # "I want to lend it to my brother. Is that ok?"
            stating += [clause for clause in self.clauses if self.named.intersection(clause)]
        leans_on_background = any(self.says(clause, markers.anyway) for clause in stating)
        found: list[Phrase] = []
        for clause in self.clauses:
            if clause in stating:
                # "Hi team quick one can I" adds nothing.
                starts = (i for i in clause if i == self.modal or i in self.named or self._opens(i))
                found += self._cut(range(next(starts, clause.start), clause.stop))
            elif leans_on_background:
                found.append(Phrase("clause", clause))
            elif (lead := self.matching(markers.purpose, clause)) or self._is_attached(clause, stating):
                rest = range(lead.stop, clause.stop) if lead else clause
                is_phrase = self.has(rest[:1], self._openers if lead else self._openers - markers.supposing)
                found += self._cut(rest) if is_phrase else [Phrase("clause", rest)]
            elif clause.start > self.request.start and self.says(clause, markers.conditional_mood):
                found += (Phrase("aside" if form == "core" else form, span) for form, span in self._cut(clause))
            elif self.says(self.request, markers.for_them):
                found.append(Phrase("aside", clause))
        return found

    @cached_property
    def verb(self) -> int | None:
        """Where it stands, unless it is one as plain as "make"."""
        core = [i for each in self.phrases if each.form == "core" for i in self._telling(each.span)]
        core = [i for i in core if i not in self.weighed - self.named and i not in self.times]
        if self.grammar.verb_comes_last:
            own = [i for i in core if i in self.named]
            return next(filter(self._is_final_verb, reversed(core)), own[-1] if len(own) > 1 else None)
        first = next((i for i in core if not self.is_adverb(i) or i in self.named), None)
        return None if first and self.has([first - 1], self.grammar.articles) and first not in self.named else first

    def large_counts(self) -> Iterator[range]:
        """Those without a unit, with what they count."""
        for number in numbers(self.text, self.language):
            span = self.words_at(number.start, number.end)
            before, counted = self.before(span.start)[-1:], self.content(self.after(span)[:1])
            # "Order 4711" and "the 15" name a thing.
            follows_noun = any(i != self.verb and i not in self.times for i in self._telling(before))
            is_name = follows_noun or self.has(before, self.grammar.definite)
            is_count = counted and counted != [self.verb] and max(number.values, default=_MANY) >= _MANY
            if is_count and not is_name and not any(span.start in each for each in self.amounts):
                yield range(span.start, span.stop + 1)

    def describes_a_noun(self, position: int) -> bool:
        """Whether a word of the core is a noun or goes with one, and so tells what the action is done to."""
        if position == self.verb:
            return False
        grammar, lead = self.grammar, self.before(position)[-2:]
        # A name that is typed small: "the file of mr keller".
        is_name = self.has(lead[:1], grammar.queries.of) and self.markers.served.fullmatch(self.joined(lead[1:]))
        is_led = self.follows(position, grammar.articles | grammar.queries.of)
        if is_name or is_led or not self.as_written[position].islower():
            return True
        if self.is_adverb(position):
            return False
        if grammar.verb_comes_last:
            return position + 1 != self.verb
        is_before_a_noun = not self.times.issuperset(self._telling(self.after(position)[:1]))
        is_after_verb = self.verb is not None and position > self.verb
        return is_after_verb and (is_before_a_noun or not grammar.queries.head_comes_last)

    def is_adverb(self, position: int) -> bool:
        return self.says([position], self.markers.adverb)

    def _telling(self, span: range) -> list[int]:
        return [i for i in self.content(span) if i not in self.harmless]

    def _is_final_verb(self, position: int) -> bool:
        """Whether it is the infinitive that ends a German clause."""
        written, is_last = self.as_written[position], not self._telling(self.after(position))
        is_noun = self.follows(position, self.grammar.articles | self._openers - self.grammar.infinitive_marks)
        return is_last and written.islower() and written.endswith("n") and not is_noun

    def _is_attached(self, clause: range, stating: list[range]) -> bool:
        """Whether the clause qualifies the request. One that gives a reason, or only runs on, is background."""
        is_later = any(clause.start > each.start for each in stating)
        opening = self.markers.supposing | self._openers | (self.grammar.conjunctions if is_later else frozenset())
        is_beside = any(each.start in self.sentence_of(clause.start) for each in stating)
        return is_beside and self.has(clause[:1], opening - self.markers.reasons)

    def _opens(self, position: int) -> bool:
        """The "A" of "A-220" does not."""
        return self.has([position], self._openers) and self.gap_before(position + 1) != "-"

    def _cut(self, span: range) -> list[Phrase]:
        start, forms = span.start, dict[int, Form]({span.start: "core"})
        for i in span:
            said = self._telling(range(start, i))
            if self.has([i], self.markers.relatives) and i > max(span.start, min(self.named, default=i)):
                forms[i] = "relative" if i - 1 in said else "clause"
                break
            if (self.has([i], self.grammar.queries.of) and i - 1 in said) or {i - 1, i + 1} <= self.named:
                continue  # It goes on with the noun before, or stands within the action's name.
            if self._opens(i) and (said or forms[start] == "core"):
                forms[start := i] = "phrase"
            elif forms[start] == "phrase" and (i == self.modal or self._resumes_core(i, bool(said))):
                forms[start := i] = "core"
        return [Phrase(forms[start], range(start, stop)) for start, stop in pairwise([*forms, span.stop])]

    def _resumes_core(self, position: int, has_noun: bool) -> bool:
        """After "allowed to", and in German after the phrase, the action itself follows."""
        grammar = self.grammar
        ahead = range(self.request.start if self.modal is None else self.modal + 1, position)
        if not has_noun:
            is_verb = self.has([position - 1], grammar.infinitive_marks) and self._telling(self.whole[position:][:1])
            return bool(is_verb) and (position in self.named or (self.modal is not None and not self._telling(ahead)))
        if grammar.verb_comes_last:
            is_article = self.has([position], grammar.articles - grammar.queries.of)
            is_object = position in self.named or (is_article and position + 1 in self.named)
            return is_object or self._is_final_verb(position)
        # Only the subject and phrases stand between the modal and the action: "may I, as a guest, lend".
        subject = self._telling(range(ahead.start, next(filter(self._opens, ahead), position)))
        is_first = position == min(self.named.intersection(self.request), default=None)
        return is_first and (self.weighed - self.named).issuperset(subject)
