"""What a clause says beside the words that name a condition: its negations, its leads, and what is left over."""

from dataclasses import dataclass
from functools import cached_property

from agent.language.notions import Notion, Unit
from agent.language.words import words
from agent.understanding.conditions.clauses import ClausePart, Clauses
from agent.understanding.conditions.mentions import STATUSES, Fit, Mention, MentionFinder, is_same_word
from agent.understanding.conditions.points import BEING_THERE, PERSONS, QUALIFICATIONS, Backdrop, Point


@dataclass(frozen=True, eq=False)
class MentionContext:
    text: Clauses
    part: ClausePart
    point: Point
    mention: Mention
    finder: MentionFinder
    setting: Backdrop
    # The positions of the words that name other points in full.
    others: frozenset[int] = frozenset()

    @property
    def is_phrase(self) -> bool:
        """Whether it stands in the request or after a "with", and so has no verb of its own."""
        return self.part.is_request or self.text.has(self._lead, self._joining)

    @cached_property
    def _own(self) -> frozenset[int]:
        """With the small words of the name, and the words of the point's other names."""
        text, found, small = self.text, self.mention.positions, frozenset(words(self.mention.name))
        foreign = {i for each in self.finder.units if self._has_foreign_member(each) for i in each.span}
        inner = text.select(range(min(found), max(found)), small)
        inner += text.content(text.select(self.part.span, small - text.grammar.lapsed))
        again = (each for each in self.finder.units if self._is_in_names(each))
        turning = text.grammar.negations | text.grammar.lapsed
        return (found | {*inner, *text.skip((i for each in again for i in each.span), turning)}) - foreign

    def _is_in_names(self, said: Unit) -> bool:
        # What is left of a compound whose head was said, as in "Transport von Waren" for "Warentransport".
        heads = (each for each in self.mention.matches if each.fit == Fit.WIDER and not each.needed.notions)
        firsts = (each.needed.word.removesuffix(each.said.word) for each in heads)
        return any(is_same_word(said.word, each, self.text.language) for each in firsts) or any(
            said.is_negative == each.is_negative
            and (said.notions & each.notions - {"own"} or is_same_word(said.word, each.word, self.text.language))
            for each in self.point.units
        )

    def _has_foreign_member(self, unit: Unit) -> bool:
        """A "Fischerausweis" is another licence than the one that the rule asks for."""
        matched = [each.said for each in self.mention.matches]
        known = (each in matched or self._is_in_names(each) or self.finder.is_of_action(each) for each in unit.members)
        return unit not in matched and not all(known)

    @cached_property
    def _rest(self) -> list[int]:
        return [i for i in self.part.span if i not in self._own and i not in self.others]

    @cached_property
    def _before(self) -> range:
        return range(self.part.span.start, min(self.mention.positions))

    @cached_property
    def _lead(self) -> list[int]:
        """The word before it, such as "without", but for articles and the like."""
        text, grammar = self.text, self.text.grammar
        passed = (grammar.articles | grammar.affirmations | grammar.that) - grammar.prepositions
        start = min(self.mention.positions)
        while start - 1 in self._own or (start - 1 in self._before and text.has([start - 1], grammar.lapsed)):
            start -= 1
        is_that = text.has(self.part.span[:1], grammar.that)
        before = range(max(0, self.part.span.start - is_that), start)
        return [i for i in text.skip(before, passed) if i not in text.idle or text.has([i], self._joining)][-1:]

    @cached_property
    def _leading(self) -> set[Notion]:
        return {notion for each in self.finder.units if each.span[-1] in self._lead for notion in each.notions}

    @cached_property
    def _is_at_another_time(self) -> bool:
        """Before the approval there is none, and after the fair it is over."""
        is_over = "after" in self._leading and not self.point.notions & STATUSES
        return is_over or bool(self._leading & {"before", "outside"})

    @cached_property
    def _joining(self) -> frozenset[str]:
        return self.text.grammar.with_ | self.text.grammar.without - self.text.known.concord

    @cached_property
    def _negations(self) -> list[int]:
        text, grammar = self.text, self.text.grammar
        if self.is_phrase:
            is_of_modal = self.part.is_request and text.modal is not None and self._lead <= [text.modal + 2]
            # "It is not during the holidays."
            is_with = text.has(self._lead, grammar.with_) and not self.part.is_request
            earlier = text.select([i - 1 for i in self._lead if is_with and i - 1 in self._before], grammar.denials)
            return earlier or text.select(self._lead, grammar.without if is_of_modal else grammar.negations)
        found = text.select((i for i in self._rest if i not in text.in_notions | text.interjections), text.negations)
        found = found or (sorted(self._no_longer)[:1])
        return found[:1] + text.skip(found[1:], text.known.concord)

    @cached_property
    def _no_longer(self) -> set[int]:
        text = self.text
        ends = (span[-1] for span in text.matches(text.grammar.no_longer, self.part.span))
        return set(ends)

    @cached_property
    def _lapses(self) -> list[int]:
        text, own = self.text, self.mention.positions
        near = [i for i in self._rest if not self.part.is_request or {i - 1, i + 1} & own]
        return text.select(near, text.grammar.lapsed)

    @cached_property
    def _denies_existence(self) -> bool:
        text, grammar = self.text, self.text.grammar
        if self._lapses or text.has({*self._rest, *self._negations}, text.known.none):
            return True
        small = grammar.articles - grammar.definite | grammar.queries.of
        return any(i + 2 == min(self.mention.positions) and text.has([i + 1], small) for i in self._negations)

    @cached_property
    def _is_said_of_the_asker(self) -> bool:
        """ "I am no mechanic" does not say that none is there."""
        return self.text.says(self._before, self.text.being) and self.mention.matches[0].said.lead != "place"

    def _is_indefinite(self, said: Unit) -> bool:
        grammar = self.text.grammar
        is_led = self.text.follows(said.span.start, grammar.articles - grammar.definite - self.text.known.mine)
        return is_led and not self._negations

    @cached_property
    def _is_personal(self) -> bool:
        """Whether it is the asker who must have it. An ID that is shown is someone else's."""
        notions = self.point.notions
        return bool(notions & (QUALIFICATIONS | {"valid", "abroad"})) and not notions & {"shown", "checked"}

    @cached_property
    def _left_over(self) -> list[int]:
        """The words that nothing accounts for."""
        text, grammar, notions = self.text, self.text.grammar, self.point.notions
        is_done_once = bool(notions & {"completed", "course", "checked"}) and "ongoing" not in notions
        # "Not signed" need not mean that there is none.
        in_order = grammar.valid | (frozenset() if self._negations else grammar.granted)
        in_order |= grammar.completed if is_done_once else frozenset()
        known = self.setting.harmless | text.idle | text.consulting | self._no_longer | {*self._lapses}
        # "The course is completed in March" may lie ahead.
        is_ahead = text.has(self._rest, grammar.queries.copulas - text.known.was) and not self._lapses
        known |= text.long_ago if (self._lapses or notions & {"completed", "course"}) and not is_ahead else set()
        for unit in self.finder.units:
            is_there = unit.notions & {"presence", "ongoing"} or (notions & BEING_THERE and "company" in unit.notions)
            is_done = (is_done_once and "completed" in unit.notions) or unit.notions & {"valid", "same_day"}
            known |= {*unit.span} if is_there or is_done else set()
        if not (self._is_personal or notions & (PERSONS | BEING_THERE | {"approval", "ordered"})):
            known |= {i for i in text.positions(grammar.additions.served) if i < max(self.mention.positions)}
        # What is not there tonight takes a permission away. What is there tonight need not be there now.
        is_denied = bool(self._negations or self.mention.turns)
        known |= text.part_of_today if is_denied and False not in self.point.favoured else set()
        # What is approved "for this ladder" is not so for the drill of the request.
        if not (self._is_personal or "approval" in notions or (is_denied and False in self.point.favoured)):
            known |= text.of_this_case
        # The "driving" of "a driving licence" is no word of the action.
        if not self.mention.notions & {"licence", "course"}:
            known |= self.setting.of_action | text.repeating
        if not (self._is_personal or notions & (STATUSES | PERSONS)):
            known |= {
                i
                for i in self._rest
                if text.follows(i, text.known.leads["aim"])
                and text.as_written[i].istitle()
                and not grammar.verb_comes_last
            }
        if "approval" in notions:
            known |= set() if "written" in notions else text.positions(text.known.by_telephone)
            # What is approved "for Monday" need not be so for the day of the request.
            known -= {i for i in text.lately - text.repeating if text.follows(i, text.known.leads["aim"], within=2)}
        known |= {*self._negations}
        span = self._phrase if self.part.is_request else self.part.span
        return text.skip((i for i in text.content(self._rest) if i in span and i not in known), in_order)

    @cached_property
    def _phrase(self) -> range:
        """Its words, with those on either side that may describe it."""
        text, last = self.text, max(self.mention.positions)
        rest, grammar = range(last + 1, self.part.span.stop), text.grammar
        passed = grammar.affirmations | grammar.queries.of
        passed |= grammar.articles if text.has(rest[:1], grammar.queries.of) else frozenset()
        following = text.skip(rest, passed)[:1]
        if grammar.verb_comes_last and text.content(rest) == following and text.joined(following).endswith("n"):
            following = [i for i in following if not text.as_written[i].islower()]
        leading = [i for i in text.content(self._lead) if text.modal is None or i > text.modal + 2]
        return range(min([*leading, *self.mention.positions]), max([last, *following]) + 1)
