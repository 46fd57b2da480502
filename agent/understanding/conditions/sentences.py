"""A condition that is stated in a clause of its own: "my boss has not agreed", "it is on the list"."""

from functools import cached_property

from agent.language.notions import name_units
from agent.understanding.conditions.mentions import STATUSES
from agent.understanding.conditions.points import BEING_THERE, PERSONS, QUALIFICATIONS
from agent.understanding.conditions.stances import Stance

# What has happened stays so.
_EVENTS = STATUSES - BEING_THERE - {"valid", "absence", "alone"}
# The cosine from which a noun may be another word for the one that a name begins with.
_SAME_SORT = 0.3


class SentenceStance(Stance):
    def _is_clear(self, is_strict: bool, is_denied: bool) -> bool:
        text, grammar, span = self.text, self.text.grammar, self.part.span
        if not (self._is_firm(is_strict, self._rest) and self._has_its_prepositions(is_strict)):
            return False
        is_particle = span[-1] in self._rest and span[-1] not in text.idle and span[-1] not in text.in_notions
        if is_particle and text.has(span[-1:], grammar.prepositions - grammar.affirmations):
            return False
        if self._is_at_another_time or (self._negations and self.others):
            return False
        if not is_denied and (self._is_past() or text.has_ended(span, self._own | self._done)):
            return False
        if is_denied and is_strict and self._is_denied_of_another_time():
            return False
        if not is_denied and self.mention.notions & {"approval", "signed"} and text.says(span, text.known.awaited):
            return False
        if self.mention.notions & BEING_THERE and (text.is_busy(span) or text.is_of_another_hour(span, is_strict)):
            return False
        is_a_reply = text.modal is None and not text.asked
        if self._says_only_own and not (is_a_reply or text.names_the_object(span)):
            return False
        if self._is_of_someone_else() or (is_strict and not (self._is_about_the_object() and self._is_accomplished())):
            return False
        left_over = [i for i in self._left_over if i not in self._subject(is_strict) and i not in self._object]
        return not left_over or (not is_strict and self._are_beside_the_point(left_over))

    @property
    def _says_only_own(self) -> bool:
        """ "My own key is here" says nothing of the key that the request names."""
        needed = [each.needed for each in self.mention.matches]
        return "own" in needed[0].notions and all(map(self.finder.is_of_action, needed[1:]))

    @cached_property
    def _object(self) -> list[int]:
        """The ladder of "my boss has approved the ladder. May I buy it?"."""
        text, nouns = self.text, self._left_over
        is_one = len(nouns) == 1 and text.follows(
            nouns[0], text.grammar.definite | text.known.mine - text.grammar.affirmations
        )
        if not is_one or self._is_personal or self.mention.notions & BEING_THERE or text.is_adjunct(nouns[0]):
            return []
        # "The dealer's boss"
        is_owner = nouns[0] in self._before[-2:] and self.mention.notions & PERSONS
        is_an_approver = is_owner or ("approval" in self.mention.notions and self.mention.missing)
        return nouns if text.names_the_object(self.part.span) and not is_an_approver else []

    def _is_accomplished(self) -> bool:
        """Small words such as "may", "get" and "take" tell of what is yet to be."""
        text, grammar = self.text, self.text.grammar
        rest = [i for i in self._rest if i not in text.idle | text.in_notions | text.nouns | self._no_longer]
        is_mine = text.has(self.part.span[-1:], text.known.mine - grammar.affirmations) and self.part.span[-1] in rest
        return not is_mine and not text.has(rest, grammar.others - grammar.affirmations - grammar.articles)

    @cached_property
    def _done(self) -> frozenset[int]:
        """That a course is over does not undo it."""
        return frozenset(self.text.select(self._rest, self.text.grammar.completed)) - {*self._left_over}

    def _is_past(self) -> bool:
        text = self.text
        if self.mention.notions & (BEING_THERE | {"valid"}) and not text.lately.isdisjoint(self._rest):
            return "completed" not in self.point.notions and not text.says(self._rest, text.known.notions["same_day"])
        if not text.has(self._rest, text.known.was):
            return False
        is_done = any(text.known.participle.fullmatch(text.words[i]) for i in self.mention.positions)
        has_happened = self.mention.notions & _EVENTS or is_done or text.has(self._rest, text.grammar.granted)
        return not has_happened or bool(self.mention.notions & (BEING_THERE | {"valid"}))

    def _is_denied_of_another_time(self) -> bool:
        """That there was no meeting yesterday does not say that there is none now."""
        text = self.text
        is_dated = not (text.lately - text.repeating).isdisjoint(self._rest)
        is_dated = is_dated and not text.says(self._rest, text.known.notions["same_day"])
        is_passing = self.point.notions & (BEING_THERE | {"ongoing"})
        return bool(is_passing) and (is_dated or text.has(self._rest, text.known.was))

    def _is_of_someone_else(self) -> bool:
        """Her licence is not the asker's, unless the question is about her."""
        text, grammar = self.text, self.text.grammar
        others = text.matches(grammar.additions.another_person, self.part.span)
        if any(not self._own.issuperset(text.content(each)) and self.others.isdisjoint(each) for each in others):
            return True
        if "superior" in self.mention.notions and text.has(self._before[-1:], text.known.theirs):
            return text.modal is None or text.has(text.request, grammar.first_person)
        if self._is_personal and self.point.notions & QUALIFICATIONS and text.asks_for_another(self.setting.of_action):
            return text.has(self.part.span[:2], grammar.first_person) or text.has(self._before[-1:], text.known.mine)
        if not self._is_personal or (text.modal is not None and not text.has(text.request, grammar.first_person)):
            return False
        if text.has(self._before[-1:], text.known.theirs):
            return True
        is_mine = text.has(self.part.span, grammar.first_person | text.known.mine)
        return not is_mine and text.has(self._before, text.known.theirs | text.known.third_has)

    def _is_about_the_object(self) -> bool:
        """Where the name's first noun is left out, an "it" must stand for what the request names."""
        text, first, span = self.text, name_units(self.mention.name)[0], self.part.span
        if first not in self.mention.missing or self.mention.notions & QUALIFICATIONS or self._denies_existence:
            return True
        if text.modal is None or span.start < text.request.stop or self._left_over:
            return True
        between = set(text.content(range(text.request.stop, span.start))) - text.fillers
        is_named = not self.setting.of_action.union(text.repeating).isdisjoint(self._before)
        return not text.has(self._before, text.grammar.third_person - text.known.it) and (
            self.setting.has_one_object and (is_named or not between)
        )

    def _subject(self, is_strict: bool) -> range:
        """Of the words before the name, those that do not make the clause about something else."""
        text, grammar, lead = self.text, self.text.grammar, self._before
        # "The screen says that the vault is locked." A fault that is taken to hold permits nothing.
        if self.point.is_state and text.says(lead, grammar.reports):
            return lead
        nouns = [i for i in lead if i in self._left_over]
        if len(nouns) != 1 or text.has(lead[: nouns[0] - lead.start], grammar.articles - grammar.definite):
            return range(0)
        if self.mention.missing:
            return lead if not is_strict and self._is_of_the_same_sort(nouns[0]) else range(0)
        # "The carrier is on the list": the name is what is said of one plain noun, and not of "my colleague".
        is_said_of = text.has(range(nouns[0] + 1, lead.stop)[:1], grammar.queries.copulas)
        is_a_thing = not self.mention.notions & (QUALIFICATIONS | BEING_THERE | PERSONS)
        return lead if is_said_of and is_a_thing else range(0)

    def _is_of_the_same_sort(self, position: int) -> bool:
        first, cosine = name_units(self.mention.name)[0], self.finder.cosine
        if cosine is None or first not in self.mention.missing:
            return False
        found = cosine(self.text.as_written[position], first.word)
        return found is None or found >= _SAME_SORT

    def _are_beside_the_point(self, left_over: list[int]) -> bool:
        """Whether the words that nothing accounts for cannot be what is affirmed or denied."""
        text, first, last = self.text, min(self.mention.positions), max(self.mention.positions)
        left_over = [i for i in left_over if i not in text.planned]
        if any(i in self.mention.positions for i in left_over):
            return False
        turns = [*self._negations, *self._lapses]
        if turns and self._is_what_it_is_of(left_over):
            return True
        if turns or self.mention.turns:
            is_led = [i for i in left_over if i > max(last, *turns, 0) and self._is_in_a_later_phrase(i)]
            # Another noun before it may be another's licence, and one within it another kind of licence.
            is_whole = not self._missing and name_units(self.mention.name)[0] not in self.mention.missing
            is_subject = [i for i in left_over if is_whole and i < min(first, *turns, first) - 1 * (not turns)]
            return not self.mention.notions & QUALIFICATIONS and len(is_led) + len(is_subject) == len(left_over)
        is_subject_replaced = name_units(self.mention.name)[0] in self.mention.missing and any(
            i < first and text.has(text.after(i)[:1], text.grammar.queries.copulas) for i in left_over
        )
        is_predicate = any(i == text.after(last).start + 1 and self._is_copula(i - 1) for i in left_over)
        return not (is_subject_replaced or is_predicate) and not text.is_hearsay(self.part.span)

    def _is_what_it_is_of(self, left_over: list[int]) -> bool:
        """In "no photos of the dent", the last noun stands where the name has the action's own."""
        is_open = any(each.lead == "origin" for each in self.mention.missing) and not self._missing
        is_led = any(each.lead == "origin" and [*each.span] == left_over for each in self.finder.units)
        return is_open and is_led and not self.mention.notions & (STATUSES | QUALIFICATIONS)

    def _is_copula(self, position: int) -> bool:
        return self.text.has([position], self.text.grammar.queries.copulas)

    def _is_in_a_later_phrase(self, position: int) -> bool:
        text = self.text
        later = range(max(self.mention.positions) + 1, position)
        return text.has(later, text.grammar.prepositions - text.grammar.queries.of - text.known.leads["origin"])
