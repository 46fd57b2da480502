"""What the clauses around a statement take away from it: "last year, …", "…, if I tidy up", "… but it has expired"."""

from dataclasses import dataclass

from agent.language.days import DayWords
from agent.language.notions import Notion
from agent.understanding.conditions.clauses import Clauses
from agent.understanding.conditions.points import BEING_THERE, Backdrop, Point

_DONE_ONCE: frozenset[Notion] = frozenset({"completed", "course"})


@dataclass(frozen=True)
class Reservations:
    text: Clauses
    setting: Backdrop

    def is_qualified(self, span: range, point: Point) -> bool:
        """Whether the clause before or after it keeps this one from saying that the point holds here and now."""
        text, earlier, later = self.text, self.text.beside(span, -1), self.text.beside(span, 1)
        if earlier and text.says(earlier, text.known.source) and not point.is_state:
            return True
        beside = filter(None, (earlier, later))
        is_dated = any(text.long_ago & {*each} and text.long_ago >= set(text.content(each)) for each in beside)
        if is_dated and not point.notions & _DONE_ONCE:
            return True
        return later is not None and bool(point.notions & {"approval", "signed"}) and self._limits_an_approval(later)

    def _limits_an_approval(self, span: range) -> bool:
        text, grammar = self.text, self.text.grammar
        # In the request's sentence, an "if" supposes something for the request.
        if text.says(span, text.known.provided):
            return text.modal not in text.sentence_of(span.start)
        if text.has(span[:1], text.known.but):
            return text.has(span[1:2], text.known.leads["aim"] | text.known.leads["place"])
        # It tells what was approved.
        other = set(text.content(span)) - self.setting.of_action - text.repeating - text.idle
        is_mine = text.has(span[1:2], grammar.first_person) and not text.has(span, text.negations)
        return text.has(span[:1], grammar.that) and not (is_mine and len(other) <= 1)

    def taken_back(self, span: range, is_near: bool, point: Point) -> range:
        """The words before a clause whose statements of the point it opens again. `is_near`: it has a point's word."""
        text, grammar, known = self.text, self.text.grammar, self.text.known
        notions = {notion for each in text.units_of(span) for notion in each.notions}
        is_but, has_ended = text.has(span, known.but), text.has_ended(span, frozenset())
        just_said = range(text.sentence_of(span.start - 1).start, span.start)
        if "failed" in notions and point.notions & _DONE_ONCE:
            return just_said
        if text.says(span, known.undone) and False not in point.favoured:
            return just_said
        if has_ended and "approval" in notions & point.notions:
            return just_said
        turning = grammar.negations | grammar.lapsed | grammar.gone | known.was
        turning |= grammar.limiters | grammar.past if is_but else frozenset()
        is_turned = text.has(span, turning) or "refusal" in notions or has_ended
        if not is_turned or not self.setting.harmless.isdisjoint(span):
            return range(0)
        if not set(text.skip(text.content(span), turning | known.but)) - text.idle - text.long_ago:
            return range(span.start)
        is_theirs = "approval" in point.notions and self.is_their_refusal(span)
        is_about_them = not is_near and (is_but or text.has(span[:2], known.anaphors))
        return just_said if is_about_them or is_theirs else range(0)

    def is_a_return(self, span: range) -> bool:
        """As "but she is back" or "but another is here" is, after "she has left"."""
        text, known = self.text, self.text.known
        is_in_time = text.planned.isdisjoint(span) or text.says(text.request, DayWords.load(text.language).then)
        is_there = any(each.notions & BEING_THERE for each in text.units_of(span)) and text.says(span, known.another)
        return is_in_time and not text.has(span, text.negations) and (is_there or text.says(span, known.returned))

    def may_be_written_since(self, span: range, later: range) -> bool:
        """What follows "only verbally" or "nothing in writing" may tell of the letter, in any words."""
        text = self.text
        is_oral = text.has(span, text.known.nothing) or any("oral" in each.notions for each in text.units_of(span))
        return is_oral and not text.has(later, text.negations) and bool(set(text.content(later)) - text.fillers)

    def is_a_heading(self, span: range) -> bool:
        """As in "the boss's approval: may I …?", where it only names the topic."""
        text, grammar = self.text, self.text.grammar
        is_told = text.has(span, grammar.affirmations - {"s"} | grammar.with_) or text.known.participle.fullmatch(
            text.words[span[-1]]
        )
        return ":" in text.gap_before(span.stop) and text.beside(span, -1) is None and not is_told

    def is_listed_under(self, span: range, opening: range) -> bool:
        """As B is in "required: A, B"."""
        text, grammar = self.text, self.text.grammar
        has_heading = any(":" in text.gap_before(i) for i in range(opening.start + 1, opening.stop + 1))
        is_item = not text.has(span, grammar.first_person | grammar.queries.copulas)
        return has_heading and is_item and opening.start in text.sentence_of(span.start)

    def is_their_refusal(self, span: range) -> bool:
        """The "she" of "today she said no" may be the one who had agreed."""
        text = self.text
        is_refused = any("refusal" in each.notions for each in text.units_of(span))
        return is_refused and text.has(span, text.grammar.third_person)
