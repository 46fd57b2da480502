"""Settles conditions by the clauses that state them. It knows only their names, so it needs no store."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from agent.understanding.circumstances import Weighing
from agent.understanding.conditions.ages import age_bound, own_age
from agent.understanding.conditions.clauses import ClausePart, Clauses
from agent.understanding.conditions.mentions import Cosine, Mention, MentionFinder
from agent.understanding.conditions.phrases import PhraseStance
from agent.understanding.conditions.points import BEING_THERE, Backdrop, Point
from agent.understanding.conditions.reservations import Reservations
from agent.understanding.conditions.sentences import SentenceStance
from agent.understanding.conditions.stances import Stance
from agent.understanding.conditions.surroundings import MentionContext
from agent.understanding.conditions.time_limits import time_ago, time_limit


class _PartReading(NamedTuple):
    part: ClausePart
    # The positions of its words that name one of the points.
    named: frozenset[int]
    holds: dict[str, bool | None]
    # Whether it has a word of one of them, if not enough to name it.
    is_near: bool


class ConditionReader(Clauses):
    def __init__(
        self,
        text: str,
        language: str,
        action_words: Collection[str],
        setting: Backdrop,
        cosine: Cosine | None = None,
    ) -> None:
        """Without `cosine`, words are compared by their spelling and their notions alone."""
        super().__init__(text, language)
        self._action_words, self._setting, self._cosine = action_words, setting, cosine

    def settle(self, points: Sequence[Point]) -> Weighing:
        """For each point that is mentioned: whether it holds, or None if that is not clearly said."""
        read = [self._read(part, points) for part in self._with_lists(points)] if points else []
        self._share_across_lists(read)
        self._take_back(read, points)
        found = Weighing()
        for _, named, holds, _ in (*read, *self._by_age(points), *self._by_time(points), *self._alone(points)):
            for key, value in holds.items():
                found.holds[key] = value if found.holds.get(key, value) == value else None
            if any(value is not None for value in holds.values()):
                found.weighed.update(named)
        return found

    def _read(self, part: ClausePart, points: Sequence[Point]) -> _PartReading:
        # A system's state has the name that its screen shows.
        finder = self._finder(part, None if all(each.is_state for each in points) else self._cosine)
        stances = [
            self._stance(part, point, mention, finder)
            for point in points
            for mention in filter(None, map(finder.find, point.names))
        ]
        whole = [each for each in stances if each.is_whole]
        holds, named = dict[str, bool | None](), frozenset[int]()
        for point in points:
            rivals = [each.mention.positions for each in whole if each.point != point]
            own = [each for each in stances if each.point == point]
            own = [each for each in own if not any(each.mention.positions < other for other in rivals)]
            said = {each: self._among(each, rivals).holds() for each in own}
            values = set(said.values()) - {None}
            if values or any(each.is_whole for each in own):
                holds[point.key] = values.pop() if len(values) == 1 else None
                named = named.union(
                    *(each.mention.positions for each in own if each.is_whole or said[each] is not None)
                )
        return _PartReading(part, named, holds, bool(stances))

    def _stance(self, part: ClausePart, point: Point, mention: Mention, finder: MentionFinder) -> Stance:
        found = self, part, point, mention, finder, self._setting
        return PhraseStance(*found) if MentionContext(*found).is_phrase else SentenceStance(*found)

    def _among(self, stance: Stance, rivals: Sequence[frozenset[int]]) -> Stance:
        others = frozenset[int]().union(*rivals) - stance.mention.positions if stance.is_whole else frozenset()
        return replace(stance, others=others) if others else stance

    def _finder(self, part: ClausePart, cosine: Cosine | None = None) -> MentionFinder:
        """In the request, only a "with" or "without" is worth the embedder's time."""
        start = part.span.start
        if part.is_request:
            start = min(self.select(part.span, self.grammar.with_ | self.grammar.without), default=part.span.stop)
        known = self._setting.of_action | self._setting.harmless | self.idle | self.repeating
        unknown = set(self.content(range(start, part.span.stop))) - known
        units = [each for each in self.units_of(part.span) if each.notions or self._may_name(each.span.start)]
        return MentionFinder(units, self.as_written, self.language, self._action_words, cosine, unknown)

    def _may_name(self, position: int) -> bool:
        grammar = self.grammar
        is_small = self.has([position], grammar.articles | grammar.prepositions | grammar.conjunctions)
        return not is_small or self.as_written[position].isupper() or self.has([position], grammar.limiters)

    def _with_lists(self, points: Sequence[Point]) -> list[ClausePart]:
        """In "my boss and HR have approved", the approval is said once for both."""
        found = list[ClausePart]()
        for part in self.parts:
            last = found[-1] if found else None
            if last and self.has(part.span[:1], self.grammar.both) and self._share_an_approval(last, part, points):
                found[-1] = ClausePart(range(last.span.start, part.span.stop), last.is_request)
            else:
                found.append(part)
        return found

    def _share_an_approval(self, left: ClausePart, right: ClausePart, points: Sequence[Point]) -> bool:
        def has_approval(part: ClausePart) -> bool:
            return any("approval" in each.notions for each in self.units_of(part.span))

        if right.is_request or has_approval(left) == has_approval(right):
            return False
        bare = right if has_approval(left) else left
        names = (name for each in points if "approval" in each.notions for name in each.names)
        small = self.grammar.articles | self.grammar.both | self.known.leads["origin"]
        nouns = set(self.skip(bare.span, small))
        return any(each and nouns and nouns <= each.positions for each in map(self._finder(bare).find, names))

    def _by_age(self, points: Sequence[Point]) -> list[_PartReading]:
        if not points or not (age := own_age(self)) or self.asks_for_another(self._setting.of_action):
            return []
        span, years = age
        bounds = {each.key: next(filter(None, map(age_bound, each.names)), None) for each in points}
        holds = {key: years.meets(bound) for key, bound in bounds.items() if bound}
        return [_PartReading(ClausePart(span), frozenset(span), holds, True)]

    def _by_time(self, points: Sequence[Point]) -> Iterator[_PartReading]:
        """The event must be stated as any condition is, in the clause that says how long ago it was."""
        if not points or not (ago := time_ago(self)):
            return
        span, time = ago
        # "But another one", "and again today", "may I do it tonight?"
        if any(
            self.says(self.whole, each) for each in (self.known.another, self.known.returned, self.known.part_of_today)
        ):
            return
        setting = replace(self._setting, harmless=self._setting.harmless.union(span))
        # "The frame was delivered" does not say when the saddle was.
        telling = set(self.content(self.clause_of(span.start))).difference(setting.harmless, setting.of_action)
        telling -= self.repeating | self.idle
        for key, name in ((each.key, name) for each in points for name in each.names):
            if limit := time_limit(name, self._action_words):
                reader = ConditionReader(self.text, self.language, self._action_words, setting)
                said = reader.settle([Point(key, (limit.event,), frozenset({True}))])
                if said.holds.get(key) and telling <= said.weighed <= set(self.clause_of(span.start)):
                    named = frozenset({*span, *said.weighed})
                    yield _PartReading(ClausePart(span), named, {key: time.meets(limit.bound)}, True)

    def _alone(self, points: Sequence[Point]) -> list[_PartReading]:
        """Who is alone has nobody there."""
        found = []
        needing = [each for each in points if each.notions & BEING_THERE]
        keys = [each.key for each in needing if False not in each.favoured]
        for part in self.parts if keys else ():
            own = {i for each in self.units_of(part.span) if "alone" in each.notions for i in each.span}
            rest = [i for i in part.span if i not in own and (i != self.modal)]
            is_turned = self.has(rest, self.grammar.negations | self.grammar.alternatives | self.grammar.past)
            lead = range(part.span.start, min(own, default=part.span.start))
            is_said = self.says(lead, self.being) or self.has(lead, self.grammar.first_person)
            is_mine = part.is_request or (is_said and set(self.content(lead)) <= self.idle | self.planned)
            if own and is_mine and not is_turned and (part.is_request or not self.is_questioned(part.span)):
                found.append(_PartReading(part, frozenset(own), dict.fromkeys(keys, False), True))
        return found

    def _share_across_lists(self, read: Sequence[_PartReading]) -> None:
        """In "without A and B" and in "A and B have expired", the bare name takes its meaning from its neighbour."""
        grammar, continuing = self.grammar, set[range]()

        def is_bare(each: _PartReading, ignoring: frozenset[int]) -> bool:
            small = grammar.articles | grammar.both | grammar.queries.of
            rest = self.skip(set(each.part.span) - each.named - ignoring, small)
            has_verb = self.has(each.part.span, grammar.affirmations - grammar.valid)
            return bool(each.named) and not rest and not has_verb and not self._tells_how(each.part.span)

        def shared(each: _PartReading) -> bool | None:
            found = set(each.holds.values())
            return found.pop() if len(found) == 1 else None

        for left, right in pairwise(read):
            if self.has(right.part.span[:1], grammar.both) and is_bare(right, self._setting.of_action):
                continuing.add(right.part.span)
                value = shared(left) if left.holds or self._is_open_ended(left.part) else True
                is_whole = {key: holds is not None or left.part.is_request for key, holds in right.holds.items()}
                right.holds.update({key: value if is_whole[key] or not value else None for key in right.holds})
        for right, left in pairwise(reversed(read)):
            span = right.part.span
            is_and = self.has(span[:1], grammar.both)
            is_comma = self.gap_before(span.start).strip() == "," and not self.has(span[:1], grammar.conjunctions)
            is_listed = (is_and or (is_comma and not self._has_own_negation(right))) and not right.part.is_request
            if is_listed and left.part.span not in continuing and is_bare(left, frozenset()):
                is_denied_after = is_and and self.has(span[-2:], grammar.negations | grammar.lapsed)
                value = shared(right)
                value = value if value or is_denied_after else None
                left.holds.update({key: holds if value else value for key, holds in left.holds.items()})

    def _tells_how(self, span: range) -> bool:
        """ "Course passed" is a statement, though it has no verb."""
        last = [each for each in self.units_of(span) if each.span.stop == span.stop and each.span.start > span.start]
        is_participle = self.known.participle.fullmatch(self.words[span[-1]]) and self.as_written[span[-1]].islower()
        return bool(is_participle) and any(each.notions for each in last)

    def _is_open_ended(self, part: ClausePart) -> bool:
        """Whether what "and" adds to it is anything but a plain fact."""
        is_having = self.has(part.span, self.grammar.affirmations) and not part.is_request
        is_turned = self.has(part.span, self.grammar.negations | self.grammar.uncertain)
        return not is_having or is_turned or self.is_hearsay(part.span) or len(self.content(part.span)) > 1

    def _has_own_negation(self, each: _PartReading) -> bool:
        """The "no" of "A, no B" reaches only B."""
        return bool(each.named) and self.has(range(each.part.span.start, min(each.named)), self.known.none)

    def _take_back(self, read: Sequence[_PartReading], points: Sequence[Point]) -> None:
        """After "I have A and B", a clause such as "but both have expired" opens them again."""
        reservations = Reservations(self, self._setting)
        for n, (part, _, holds, _) in enumerate(read):
            later = [each for each in read[n + 1 :] if not each.part.is_request]
            later = [each for each in later if not each.holds or reservations.is_their_refusal(each.part.span)]
            is_framed = any(holds.values()) and self._is_framed(read, n, reservations)
            for point in (each for each in points if holds.get(each.key)):
                is_qualified = not part.is_request and True in point.favoured
                if (is_qualified and (is_framed or reservations.is_qualified(part.span, point))) or any(
                    part.span.start in reservations.taken_back(each.part.span, each.is_near, point) for each in later
                ):
                    holds[point.key] = None
            away = [each.key for each in points if holds.get(each.key) is False and each.notions & BEING_THERE]
            if away and any(reservations.is_a_return(each.part.span) for each in later):
                holds.update(dict.fromkeys(away))
            unwritten = [each.key for each in points if holds.get(each.key) is False and "written" in each.notions]
            if unwritten and any(reservations.may_be_written_since(part.span, each.part.span) for each in later):
                holds.update(dict.fromkeys(unwritten))

    def _is_framed(self, read: Sequence[_PartReading], n: int, reservations: Reservations) -> bool:
        """Whether a colon or an emoji ties it to words that are not understood, and that may make it a wish."""
        span = read[n].part.span
        unsettled = [each.part.span for each in read if not each.part.is_request and {*each.holds.values()} <= {None}]
        later = self.beside(span, 1)
        if later and later in unsettled and self.follows_an_emoji(later) and set(self.content(later)) - self.fillers:
            return True
        openings = (each for each in unsettled if each.start < span.start)
        return reservations.is_a_heading(span) or any(reservations.is_listed_under(span, each) for each in openings)
