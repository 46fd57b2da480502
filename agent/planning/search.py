"""Puts routes together into patterns, and ranks them by how much of the question they account for."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, islice, product
from typing import NamedTuple

from agent.grouping import grouped
from agent.planning.candidates import PlanCandidate, likelihood
from agent.planning.clues import Clues
from agent.planning.directions import leads_to_noun
from agent.planning.filters import FilterReading
from agent.planning.mentions import BY_MEANING, LOOSE, PARTIAL, WHOLE, Strengths, merged
from agent.planning.names import NamedEntities
from agent.planning.request import opening_words
from agent.planning.restrictions import unnamed
from agent.planning.routes import Walk, Walker, lasts
from agent.planning.series import is_series
from agent.planning.subjects import classes_named, described_noun
from agent.planning.tallies import all_filters
from agent.planning.vocabulary import Element
from agent.planning.wanted import Wanted
from graph_schema.plans import COMPARISONS, MAX_STEPS, Branch, Filter, Pattern, Tally

# Gains and costs, where a word that is accounted for gains 1.
_FOR_THE_HEAD = 1.5
_PER_WORD_LEFT_OUT = 0.5
_PER_CLASH = 0.3
_PER_FILTER = 0.01
_FOR_AN_OPTIONAL_WORD = 0.5
_OF_ANOTHER_NOUN = 0.4
# How far a pattern is trusted, by how it accounts for a word. One that is left out may be a condition, and then the
# answer would be to another question.
_TRUST = {"surely": 1.0, "loosely": 0.9, "barely": 0.45, "not": 0.3}
_MOST_BRANCHES = 3
_MOST_NAME_READINGS, _MOST_FILTER_READINGS = 40, 24
_MOST_JUNCTIONS = 60
_RANKED = 8


class _Junction(NamedTuple):
    """Branches that end in one class."""

    end: str
    names: tuple[NamedEntities, ...]
    walks: tuple[Walk, ...]
    explained: Strengths
    cost: float


class PatternSearch:
    def __init__(self, clues: Clues) -> None:
        self._clues, self._request, self._mentions = clues, clues.request, clues.mentions
        self._filters = all_filters(clues)
        self._reserved = {i for each in self._filters for i in each.reserved}
        # What a denial reaches is no part of the way to the answer.
        denied = {i for each in self._filters if each.filters[0].is_negated for i in each.reserved}
        self._walker = Walker(clues.within(clues.words - denied))
        self._walks = cache(self._walker.walks)
        self._nouns = {each: self._noun_for(each) for each in self._filters}

    def run(self) -> list[PlanCandidate]:
        """Best first."""
        if self._clues.turning.difference(*(each.words for each in self._filters)):
            return []
        junctions = sorted(self._junctions(), key=self._rank)
        completed = ((each, tail) for each in junctions[:_MOST_JUNCTIONS] for tail in self._tails(each))
        found = (each for junction, tail in completed for each in self._candidates(junction, tail))
        by_plan = grouped((each.plan, each) for each in sorted(found, key=lambda each: -(each.score or 0)))
        return [best for best, *_ in by_plan.values()][:_RANKED]

    def _rank(self, junction: _Junction) -> float:
        return junction.cost - sum(each for i, each in junction.explained.items() if i not in self._reserved)

    def _noun_for(self, reading: FilterReading) -> int | None:
        if is_series(reading):
            return reading.place
        return described_noun(self._clues, reading.words, may_follow=not reading.reserved)

    def _starts(self) -> set[str]:
        """The classes of which a pattern may take every entity."""
        clues, mentions, head = self._clues, self._mentions, self._request.head
        found = {each.name for each in mentions.elements("class")}
        found.update(each.filters[0].entity_class for each in self._filters)
        # In "the oldest editor" and "list all editors", only a relation's word says which entities are meant.
        if head is not None and (self._filters or opening_words(clues.question)):
            for said in (each for each in mentions.elements("relation") if mentions.strength(each, head) >= PARTIAL):
                found.update(
                    clues.vocabulary.relations[said.name].origins, clues.vocabulary.relations[said.name].targets
                )
        return found

    def _junctions(self) -> Iterator[_Junction]:
        clues, mentions, starts = self._clues, self._mentions, self._starts()
        valued = {i for each in self._filters for i in each.words}
        # A name may be meant as a word of the ontology, or as a property's value.
        other = valued.union(i for i in clues.named if mentions.best(i) == WHOLE)
        options: list[Sequence[NamedEntities | None]] = [
            [*readings, None] if other.issuperset(readings[0].span) else readings for readings in clues.names
        ]
        for chosen in islice(product(*options), _MOST_NAME_READINGS):
            if len(names := tuple(filter(None, chosen))) > _MOST_BRANCHES:
                continue
            for end in (end for end in clues.vocabulary.classes if names or end in starts):
                for walks in product(*(self._walks(name.type, name.span).get(end, ()) for name in names)):
                    stays = [walk for walk in walks if not walk.route.steps]
                    # An anchor is where branches meet only if it is alone, or the question is whether they do.
                    if not stays or len(walks) == 1 or (self._request.form == "whether" and len(stays) == 1):
                        named = (dict.fromkeys(name.span, WHOLE) for name in names)
                        explained = merged(*(walk.explained for walk in walks), *named)
                        yield _Junction(end, names, walks, explained, _cost(names, walks))

    def _tails(self, junction: _Junction) -> list[Walk]:
        used = {at for walk in junction.walks for at in walk.said if at is not None}
        depth = max((len(walk.route.steps) for walk in junction.walks), default=0)
        # With one branch, a tail is only a longer branch.
        if len(junction.walks) == 1 or self._request.form == "whether":
            return [self._walker.stay(junction.end)]
        room = MAX_STEPS - depth
        tails = (tail for walks in self._walks(junction.end, range(0)).values() for tail in walks)
        return [tail for tail in tails if len(tail.route.steps) <= room and used.isdisjoint(tail.said)]

    def _candidates(self, junction: _Junction, tail: Walk) -> Iterator[PlanCandidate]:
        clues, names, walks = self._clues, junction.names, (*junction.walks, tail)
        branches = tuple(Branch(name.keys, walk.route) for name, walk in zip(names, junction.walks, strict=True))
        wanted, may_return = Wanted(clues, walks), self._may_return(walks)
        used = {i for name in names for i in name.span} | {at for walk in walks for at in walk.said}
        placed = (self._placed(each, junction, tail) for each in self._filters if used.isdisjoint(each.reserved))
        readings = grouped((each.place, each) for each in filter(None, placed))
        for choice in islice(product(*([*each, None] for each in readings.values())), _MOST_FILTER_READINGS):
            chosen = list(filter(None, choice))
            filters = tuple(test for each in chosen for test in each.filters)
            if not branches and tail.route.steps and not filters and not any(tail.said):
                continue
            if any(a.reserved & b.words or b.reserved & a.words for a, b in combinations(chosen, 2)):
                continue
            stated = {i: WHOLE for each in chosen for i in each.words}
            unchecked = self._unchecked(walks, is_anchored=bool(branches or filters)) - stated.keys()
            cost = junction.cost + tail.cost + sum(each.cost for each in chosen) + _PER_FILTER * len(filters)
            sureness = math.prod(
                (*(w.trust for w in walks), *(f.trust for f in chosen), *(n.confidence for n in names))
            )
            units = tuple(
                (test.property, each.unit)
                for each in chosen
                for test in each.filters
                if each.unit and isinstance(test, Filter)
            )
            whole = Pattern(branches, tail.route, filters, may_return=may_return)
            for pattern, fit, said in wanted.forms(whole):
                explained = merged(junction.explained, tail.explained, stated, said)
                strengths = {i: 0.0 if i in unchecked else explained.get(i, 0.0) for i in sorted(clues.words)}
                # Squared, so that one which is not spelt as the ontology's cannot pay for a step.
                welcome = sum(strengths.pop(i) ** 2 for i in clues.optional) * _FOR_AN_OPTIONAL_WORD
                left_out = [i for i, strength in strengths.items() if strength < LOOSE]
                if not clues.turning.isdisjoint(left_out):
                    continue
                gain = sum(strengths.values()) + welcome + _FOR_THE_HEAD * fit - _PER_WORD_LEFT_OUT * len(left_out)
                confidence = likelihood(sureness * _trust(fit) * math.prod(map(_trust, strengths.values())))
                unexplained = tuple(clues.question.written(range(i, i + 1)) for i in left_out)
                wanted_by = "guess" if any(each.is_guess for each in chosen) else wanted.by()
                score = round(gain - cost, 4)
                yield PlanCandidate(pattern, "pattern", confidence, score, unexplained, wanted_by, units)

    def _may_return(self, walks: Sequence[Walk]) -> bool:
        """Whether the question spells out a way there and back, and does not ask for the others."""
        question = self._clues.question
        turns = [walk.said[n - 1 : n + 1] for walk in walks for n in walk.route.turns()]
        others = self._clues.small_words.further | question.grammar.queries.same
        return bool(turns) and all(None not in each for each in turns) and not question.has(question.whole, others)

    def _placed(self, reading: FilterReading, junction: _Junction, tail: Walk) -> FilterReading | None:
        """On the entity along the way that it describes. None if the way has none."""
        clues, test, noun = self._clues, reading.filters[0], self._nouns[reading]
        visits = _visits(test.entity_class, junction, tail, may_be_named=test.operator not in COMPARISONS)
        # In "no editor older than 50", it belongs to what is denied.
        tallies = (each for each in self._filters if isinstance(each.filters[0], Tally) and each.place != reading.place)
        if not visits or any(noun in each.reserved for each in tallies):
            return None
        if tail.route.end != test.entity_class and self._may_be_a_sum(reading):
            reading = reading._replace(is_guess=True)
        if noun is None:
            return reading if tail.route.end == test.entity_class or not isinstance(test, Tally) else None
        if test.entity_class not in classes_named(clues, noun):
            # The oldest printer is not the printer of the oldest book.
            is_adjective = any(each.scale and each.words.start in reading.words for each in clues.degrees)
            return reading._replace(cost=reading.cost + _OF_ANOTHER_NOUN) if visits == 1 and not is_adjective else None
        steps = (walk.route.steps[-1] for walk in lasts((*junction.walks, tail)) if walk.said[-1] == noun)
        is_last = any(each.forward == leads_to_noun(clues, noun, Element("relation", each.relation)) for each in steps)
        if visits == 1 or is_last or noun == self._request.head:
            return reading
        inner = tuple(replace(each, is_inner=True) for each in reading.filters)
        return reading._replace(filters=inner) if visits == 2 else None

    def _may_be_a_sum(self, reading: FilterReading) -> bool:
        """Who wrote "the most pages" need not have written "the book with the most pages"."""
        test, degrees = reading.filters[0], self._clues.degrees
        is_amount = any(each.is_extreme and not each.scale and each.words.start in reading.words for each in degrees)
        is_named = any(each >= PARTIAL for each in self._mentions.of(Element("class", test.entity_class)).values())
        return is_amount and not is_named and not isinstance(test, Tally)

    def _unchecked(self, walks: Sequence[Walk], is_anchored: bool) -> set[int]:
        """The words that narrow the question. That one of them is related to a word of the pattern checks nothing."""
        clues = self._clues
        steps = {at for walk in walks for at in walk.said if at is not None}
        verbs = {at for at in steps if clues.question.written(range(at, at + 1)).islower()}
        found = clues.modifiers - {at for at in verbs if self._mentions.best(at, "relation") >= BY_MEANING}
        # "My team" is one team, and a pattern that starts from nothing would take them all.
        nouns = () if is_anchored else (i for i in clues.words if i != self._request.head)
        return found | unnamed(clues.question, nouns, clues.vocabulary)


def _visits(entity_class: str, junction: _Junction, tail: Walk, may_be_named: bool) -> int:
    """A filter narrows what is looked for, not what is named, unless the question is which of the named."""
    is_choice = may_be_named and len(junction.names) == 1 and len(junction.names[0].keys) > 1
    is_start = not junction.names or (is_choice and not lasts((*junction.walks, tail)))
    own = max((walk.route.classes[1:].count(entity_class) for walk in junction.walks), default=0)
    return own + (is_start and junction.end == entity_class) + tail.route.classes[1:].count(entity_class)


def _cost(names: Sequence[NamedEntities], walks: Sequence[Walk]) -> float:
    begun = [walk for walk in walks if walk.said and walk.said[0] is not None]
    # One word can serve two names, but only for the same step.
    clashes = sum(a.said[0] == b.said[0] and a.route.steps[0] != b.route.steps[0] for a, b in combinations(begun, 2))
    return sum(walk.cost for walk in walks) + _PER_CLASH * clashes + sum(1 - name.confidence for name in names)


def _trust(strength: float) -> float:
    if strength >= LOOSE:
        return _TRUST["surely" if strength >= BY_MEANING else "loosely"]
    return _TRUST["barely" if strength else "not"]
