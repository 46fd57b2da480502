"""Whether a clause that mentions a condition affirms it or denies it.

What could give the asker a permission is read strictly: it must be said in full, firmly, and with no word left over.
What could only take one away may be said more loosely.
"""

from abc import ABC, abstractmethod
from functools import cached_property

from agent.language.grammar import any_language
from agent.language.notions import Lead, Notion, Unit, name_units
from agent.language.words import words
from agent.understanding.conditions.mentions import STATUSES, Fit
from agent.understanding.conditions.points import BEING_THERE, PERSONS, QUALIFICATIONS
from agent.understanding.conditions.surroundings import MentionContext

# Who has no licence has no valid one.
_DENIED_WITH_THE_THING: frozenset[Notion] = frozenset({"valid", "completed", "written"})


class Stance(MentionContext, ABC):
    @cached_property
    def is_whole(self) -> bool:
        """Whether it surely speaks of the point, whatever it says of it."""
        fits = [each.fit for each in self.mention.matches]
        is_firm = min(fits) > Fit.AKIN and max(fits) > Fit.WIDER
        return is_firm and all(each.notions & {"valid", "completed"} for each in self._missing)

    def holds(self) -> bool | None:
        """None if that is not clearly said."""
        turns = len(self._negations) + len(self._lapses) + self.mention.turns
        is_denied = turns % 2 == 1
        is_strict = (not is_denied) in self.point.favoured
        is_doubled = turns > 1 or (self._negations and any(each.needed.is_negative for each in self.mention.matches))
        if turns > 2 or (is_strict and (is_doubled or self._lapses)) or not self._has_every_sign():
            return None
        if not (self._is_denial_of_it(is_strict) if turns else self._is_all_said(is_strict)):
            return None
        return not is_denied if self._is_clear(is_strict, is_denied) else None

    @abstractmethod
    def _is_clear(self, is_strict: bool, is_denied: bool) -> bool:
        """Whether its other words leave no doubt."""

    @cached_property
    def _missing(self) -> list[Unit]:
        """Without those that go without saying."""
        first, is_approval = name_units(self.mention.name)[0], "approval" in self.mention.notions
        is_there = any("presence" in each.needed.notions and each.needed.lead is None for each in self.mention.matches)
        return [
            each
            for each in self.mention.missing
            if "ongoing" not in each.notions
            if not ("presence" in each.notions and self._is_at_its_place)
            if not ("issued" in each.notions and self._has_lead("origin"))
            if not (is_there and each.lead == "place" and not each.notions)
            if not (self.finder.is_of_action(each) and (each == first or not is_approval))
            if not (each.span in self._course_names and self.text.has(self._before[-1:], self.text.grammar.definite))
        ]

    @cached_property
    def _is_at_its_place(self) -> bool:
        """Who "is in the hall" is present there. That "we have one in the hall" may only say where they work."""
        text, positions = self.text, self.mention.positions
        if len(self.mention.matches) < 2 or not self._has_lead("place") or self._is_said_of_the_asker:
            return False
        return self._denies_existence or text.has(range(min(positions), max(positions)), text.grammar.queries.copulas)

    def _has_lead(self, lead: Lead) -> bool:
        return any(each.needed.lead == each.said.lead == lead for each in self.mention.matches)

    @cached_property
    def _course_names(self) -> list[range]:
        """ "The course" is the one that the rule asks for."""
        is_course = any("course" in each.needed.notions for each in self.mention.matches)
        return [each.span for each in self.mention.missing if is_course and not each.notions]

    @cached_property
    def _alternatives(self) -> list[list[Unit]]:
        """Of "pouring lye or acid", each side of the "or"."""
        units, joints = name_units(self.mention.name), any_language().alternatives
        at = next((i for i, word in enumerate(words(self.mention.name)) if word in joints and i), None)
        if at is None:
            return []
        return [[each for each in units if each.span.stop == at], [each for each in units if each.span.start > at]]

    def _has_every_sign(self) -> bool:
        """A negation, a limit or a number in the name is part of what must be said."""
        signs = any_language().negations | any_language().limiters
        return not any(each.word in signs and not each.notions for each in self.mention.missing)

    def _is_all_said(self, is_strict: bool) -> bool:
        matches = self.mention.matches
        for each in matches:
            is_the_one = len(matches) > 1 and not each.needed.notions and not self._is_indefinite(each.said)
            if (each.fit == Fit.AKIN and is_strict) or (each.fit == Fit.WIDER and not is_the_one):
                return False
        missing = [each for each in self._missing if is_strict or not each.notions & {"valid", "written"}]
        if missing in self._alternatives:
            return True
        return not missing or (self._lacks_only_its_subject(missing) and self._may_lack_its_subject(is_strict))

    def _is_denial_of_it(self, is_strict: bool) -> bool:
        """To deny a part is to deny the whole, as long as it is that part which is denied."""
        matches = self.mention.matches
        if any(each.fit in (Fit.AKIN, Fit.NARROWER) for each in matches):
            return False
        missing = [each for each in self._missing if not each.notions & _DENIED_WITH_THE_THING]
        if not missing or (self._lacks_only_its_subject(missing) and not self.mention.turns):
            return True
        if self._alternatives:
            return False
        said = {notion for each in matches for notion in each.needed.notions}
        if self._is_nothing_written:
            return not (is_strict or self._left_over)
        if "approval" in self.mention.notions and ("approval" not in said or said & PERSONS):
            return False
        if self._left_over or (said == {"completed"} and len(matches) == 1) or self._is_said_of_the_asker:
            return False
        if self._denies_existence or (said == {"approval"} and len(matches) == 1):
            return not (self.mention.turns and is_strict)
        # What is not damaged is not "damaged in a crash".
        last = matches[-1].needed
        if all(each.span.start > last.span.start for each in missing) and missing[0].lead and len(matches) > 1:
            return bool(self.text.known.participle.fullmatch(last.word)) or self._is_mostly_said(missing, is_strict)
        return self._is_mostly_said(missing, is_strict)

    @cached_property
    def _is_nothing_written(self) -> bool:
        """Who has "nothing in writing" has no written approval."""
        is_written = any("written" in each.needed.notions for each in self.mention.matches)
        return (
            is_written and "approval" in self.mention.notions and self.text.has(self._before, self.text.known.nothing)
        )

    def _is_mostly_said(self, missing: list[Unit], is_strict: bool) -> bool:
        is_a_status_alone = all(each.needed.notions & STATUSES for each in self.mention.matches)
        return not (is_strict or is_a_status_alone) and len(missing) == 1 and not missing[0].notions & STATUSES

    def _lacks_only_its_subject(self, missing: list[Unit]) -> bool:
        """As "it is on the list" does of "bike on the list", and "I have the list" does not."""
        units, first = name_units(self.mention.name), self.mention.matches[0]
        if missing != [units[0]] or units[0].notions & STATUSES or units[0].lead:
            return False
        if first.needed.notions & STATUSES and units[1] == first.needed and len(units) == 2:
            return False  # "It is approved" does not say by whom, nor "present" who is.
        if first.needed.lead:
            is_led = first.said.lead or self.text.has(self._lead, self.text.grammar.with_)
            return first.needed.lead == first.said.lead or (first.needed.lead != "origin" and bool(is_led))
        is_verb = self.text.known.participle.fullmatch(first.needed.word) and len(self.mention.matches) > 1
        return bool(self._joint or is_verb) and not (first.said.lead == "aim" or first.needed.notions & PERSONS)

    @cached_property
    def _joint(self) -> set[str]:
        """The "is", "has" or "with" after the name's first noun."""
        units, small = name_units(self.mention.name), any_language()
        between = words(self.mention.name)[units[0].span.stop : units[1].span.start] if units[1:] else []
        return set(between) & (small.affirmations - small.prepositions - {"s"} | small.with_)

    def _may_lack_its_subject(self, is_strict: bool) -> bool:
        """ "It is in the lab" does not say that there was a "test in the lab"."""
        return not is_strict or bool(self._joint)

    def _has_its_prepositions(self, is_strict: bool) -> bool:
        """ "In the course" is not "course", and "for a dealer" is not "from a dealer"."""
        named = {each.lead for each in name_units(self.mention.name)}
        # A bare alias of "during a fair" is a place as well.
        if not self.point.notions & (STATUSES | QUALIFICATIONS) and any(each.lead for each in self.point.units):
            named.add("place")
        first, opening = min(self.mention.matches, key=lambda each: each.said.span.start), self.mention.matches[0]
        # "I have the list" does not say that the bike is on it.
        is_bare = (
            name_units(self.mention.name)[0] in self.mention.missing and opening.needed.lead and not first.said.lead
        )
        if is_bare and (is_strict or self._negations) and not (self._denies_existence or self._is_given_by_approver()):
            return False
        if "approval" in self.mention.notions and not (self._is_given_by_approver() or self._is_nothing_written):
            return False
        for needed, said, _ in self.mention.matches:
            is_object = self.part.is_request and said == first.said and not needed.notions & STATUSES
            if (
                said.lead == "aim"
                and needed.lead != "aim"
                and not (is_object and needed.lead is None and not is_strict)
            ):
                is_within = said != first.said and needed.lead != "origin" and not needed.notions & STATUSES
                # "Nobody is here to watch the exit."
                is_within |= not is_strict and self._denies_existence and self._is_done_by_a_person(needed)
                if not (is_within or said.span.start - 1 in self.text.consulting or needed.notions & BEING_THERE):
                    return False
            is_inside = (
                said.lead == "place" and "place" not in named and not needed.notions & (BEING_THERE | {"written"})
            )
            if is_inside and said == first.said and not is_object and (is_strict or self._negations):
                return False
        return not (self._is_said_of_the_asker and first.needed.lead == "origin" and not first.said.lead)

    def _is_done_by_a_person(self, needed: Unit) -> bool:
        has_person = any(each.notions & PERSONS for each in self.mention.missing)
        return has_person and self.text.known.participle.fullmatch(needed.word) is not None

    def _is_given_by_approver(self) -> bool:
        """Not "for my boss" or "with my boss", nor by the asker."""
        text, grammar = self.text, self.text.grammar
        given = [each.said for each in self.mention.matches if "approval" in each.needed.notions]
        givers = [each.said for each in self.mention.matches if each.needed.notions & PERSONS]
        if not given or text.consulting.intersection(self.part.span):
            return bool(given)
        if self._is_received(given[0]):
            return False
        for giver in givers:
            lead = text.skip(range(self.part.span.start, giver.span.start), grammar.articles)[-1:]
            is_with = text.has(lead, grammar.with_) and given[0].span.start < giver.span.start
            if is_with or giver.lead in ("aim", "place"):
                return False
        # Who "has the approval" may only have it to give.
        opening = text.whole[: given[0].span.start][-2:]
        is_held = text.has(opening[:1], text.known.third_has) and text.has(opening[1:], grammar.definite)
        if is_held and not text.after(given[0].span):
            return False
        if text.has(text.after(given[0].span)[:1], text.known.leads["origin"]):
            return True
        subject = text.skip(range(self.part.span.start, given[0].span.start), grammar.affirmations)[-1:]
        return (
            not text.has(subject, grammar.first_person) or any(each.lead == "origin" for each in givers) or not givers
        )

    def _is_received(self, given: Unit) -> bool:
        """By the approver, as in "my boss got permission", or by a third: "my boss gave him permission"."""
        text, known, span = self.text, self.text.known, self.part.span
        if text.says(span, known.to_another) and text.has(text.request, text.grammar.first_person):
            return True
        is_a_quality = any(
            "approval" in each.needed.notions and known.participle.fullmatch(each.needed.word)
            for each in self.mention.matches
        )
        return any(
            text.says(range(span.start, said.span.start), known.giving)
            or text.says(range(said.span.stop, span.stop), known.receiving)
            for needed, said, _ in self.mention.matches
            if said.span.stop <= given.span.start and not said.lead
            # "The supplier is approved" may be all that the name asks for.
            if needed.lead == "origin" or not (self._joint or is_a_quality)
        )

    def _is_firm(self, is_strict: bool, rest: list[int]) -> bool:
        """Said as a fact. A plan or a belief is enough for what takes a permission away."""
        text, grammar, span = self.text, self.text.grammar, self.part.span
        rest = [i for i in rest if i not in text.in_notions | text.consulting | text.nouns | self._no_longer]
        asking = grammar.question_words - grammar.conjunctions - grammar.additions.relatives
        doubting = grammar.doubts | grammar.past | grammar.alternatives | asking
        is_reported = self.point.is_state and text.says(self._before, grammar.reports)
        if text.has(rest, doubting) or text.is_questioned(span):
            return False
        if text.has(rest[1:-1], grammar.that) and not (is_reported or text.has(self._lead, grammar.without)):
            return False
        if is_strict:
            is_wished = text.has(rest, grammar.wishes | grammar.limiters) or not text.planned.isdisjoint(rest)
            return not is_wished and (is_reported or not text.is_hearsay(span))
        is_timed = self.point.notions & {"ongoing", "same_day"} or self._negations or self._lapses
        allowed = text.known.able if self._negations else frozenset()
        rest = [i for i in rest if is_timed or i not in text.planned]
        return not text.has(rest, (grammar.wishes | grammar.limiters) - allowed) and text.planned.isdisjoint(rest)
