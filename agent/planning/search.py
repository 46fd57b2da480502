"""Puts routes together into patterns, and ranks them by how much of the question they account for."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, islice, product
from typing import NamedTuple

from agent.grouping import grouped
from agent.planning.candidates import PlanCandidate, WantedBy, likelihood
from agent.planning.clues import Clues, NamedEntities
from agent.planning.mentions import BY_MEANING, LOOSE, PARTIAL, WHOLE, Strengths, merged
from agent.planning.restrictions import unnamed
from agent.planning.routes import Walk, Walker
from agent.planning.vocabulary import Element
from graph_schema.plans import MAX_STEPS, Branch, Pattern

# Gains and costs, where a word that is accounted for gains 1.
_FOR_THE_HEAD = 1.5
_PER_WORD_LEFT_OUT = 0.5
_PER_CLASH = 0.3
_PER_FILTER = 0.01
# How well a pattern fits the request where no word for a class says what is wanted, but one of these does.
_FIT = {"related_word": 0.9, "last_verb": 0.8, "acting_thing": 0.6}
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
        self._walks = cache(Walker(clues).walks)

    def run(self) -> list[PlanCandidate]:
        """Best first."""
        junctions = sorted(self._junctions(), key=lambda each: each.cost - sum(each.explained.values()))
        completed = ((each, tail) for each in junctions[:_MOST_JUNCTIONS] for tail in self._tails(each))
        found = (each for junction, tail in completed for each in self._candidates(junction, tail))
        by_plan = grouped((each.plan, each) for each in sorted(found, key=lambda each: -(each.score or 0)))
        return [best for best, *_ in by_plan.values()][:_RANKED]

    def _junctions(self) -> Iterator[_Junction]:
        clues, mentions = self._clues, self._mentions
        valued = {i for each in clues.filters for i in each.words}
        # A name may be meant as a word of the ontology, or as a property's value.
        options: list[Sequence[NamedEntities | None]] = [
            [*readings, None] if all(i in valued or mentions.best(i) >= WHOLE for i in readings[0].span) else readings
            for readings in clues.names
        ]
        for chosen in islice(product(*options), _MOST_NAME_READINGS):
            if len(names := tuple(filter(None, chosen))) > _MOST_BRANCHES:
                continue
            for end in (end for end in clues.vocabulary.classes if names or mentions.of(Element("class", end))):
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
        room = 0 if len(junction.walks) == 1 or self._request.form == "whether" else MAX_STEPS - depth
        tails = (tail for walks in self._walks(junction.end, range(0)).values() for tail in walks)
        return [tail for tail in tails if len(tail.route.steps) <= room and used.isdisjoint(tail.said)]

    def _candidates(self, junction: _Junction, tail: Walk) -> Iterator[PlanCandidate]:
        clues, names, walks = self._clues, junction.names, (*junction.walks, tail)
        branches = tuple(Branch(name.keys, walk.route) for name, walk in zip(names, junction.walks, strict=True))
        # A filter narrows what is looked for, not what is named.
        passed = {name for walk in junction.walks for name in walk.route.classes[1:]}
        passed |= set(tail.route.classes) if _lasts(walks) or not branches else set()
        readings = grouped((each.place, each) for each in clues.filters if each.filters[0].entity_class in passed)
        for chosen in islice(product(*([None, *each] for each in readings.values())), _MOST_FILTER_READINGS):
            filters = tuple(test for each in filter(None, chosen) for test in each.filters)
            if not branches and tail.route.steps and not filters and not any(tail.said):
                continue
            stated = {i: WHOLE for each in filter(None, chosen) for i in each.words}
            unchecked = self._unchecked(walks, is_anchored=bool(branches or filters)) - stated.keys()
            for pattern, fit, said in self._wanted(Pattern(branches, tail.route, filters), walks):
                explained = merged(junction.explained, tail.explained, stated, said)
                strengths = {i: 0.0 if i in unchecked else explained.get(i, 0.0) for i in sorted(clues.words)}
                left_out = [i for i, strength in strengths.items() if strength < LOOSE]
                gain = sum(strengths.values()) + _FOR_THE_HEAD * fit - _PER_WORD_LEFT_OUT * len(left_out)
                score = round(gain - junction.cost - tail.cost - _PER_FILTER * len(filters), 4)
                trust = _trust(fit) * math.prod(map(_trust, strengths.values())) * math.prod(w.trust for w in walks)
                confidence = likelihood(trust * math.prod(name.confidence for name in names))
                unexplained = tuple(clues.question.written(range(i, i + 1)) for i in left_out)
                yield PlanCandidate(pattern, "pattern", confidence, score, unexplained, self._wanted_by(walks))

    def _unchecked(self, walks: Sequence[Walk], is_anchored: bool) -> set[int]:
        """The words that narrow the question. That one of them is related to a word of the pattern checks nothing."""
        clues = self._clues
        steps = {at for walk in walks for at in walk.said if at is not None}
        verbs = {at for at in steps if clues.question.written(range(at, at + 1)).islower()}
        found = clues.modifiers - {at for at in verbs if self._mentions.best(at, "relation") >= BY_MEANING}
        # "My team" is one team, and a pattern that starts from nothing would take them all.
        nouns = () if is_anchored else (i for i in clues.words if i != self._request.head)
        return found | unnamed(clues.question, nouns, clues.vocabulary)

    def _wanted(self, pattern: Pattern, walks: Sequence[Walk]) -> Iterator[tuple[Pattern, float, Strengths]]:
        """What the pattern can give, how well that fits the request, and the words that it accounts for."""
        request, mentions, end = self._request, self._mentions, pattern.tail.end
        is_direct = bool(pattern.branches) and not _lasts(walks)
        for element in mentions.properties(end):
            kind = self._clues.vocabulary.classes[end].properties[element.property].type
            said = self._clues.counted(mentions.of(element))
            if request.form == "count" and kind not in ("integer", "number"):
                continue
            if request.head is not None:
                fit = mentions.strength(element, request.head)
            elif request.form == "when":
                fit = WHOLE if kind in ("date", "integer") else 0
            else:
                fit = _FIT["related_word"] * max(said.values(), default=0) * (is_direct and request.asked is None)
            if fit >= LOOSE:
                yield replace(pattern, gives="property", property=element.property), fit, said
        if request.form == "whether":
            if len(pattern.branches) > 1 and any(not branch.route.steps for branch in pattern.branches):
                yield replace(pattern, gives="evidence"), WHOLE, {}
        elif not is_direct and (fit := self._fit(end, walks)) >= LOOSE:
            yield replace(pattern, gives="count" if request.form == "count" else "entities"), fit, {}

    def _fit(self, end: str, walks: Sequence[Walk]) -> float:
        request, mentions, is_guess = self._request, self._mentions, any(walk.is_guess for walk in walks)
        if (head := request.head) is None:
            # Where no noun says what is wanted, a step that the question leaves out is likely another question.
            if is_guess or request.form == "how":
                return 0.0
            support = self._last_support(walks)
            if not self._clues.fitting:
                return _FIT["last_verb"] * bool(support) * (request.asked != "when")
            # A firm can be a "who" too, unless the ontology says who is. Its relation must then be said outright.
            may_act = request.asked == "who" and not self._clues.vocabulary.asked_by("who") and support == WHOLE
            return max(self._clues.fitting.get(end, 0.0), _FIT["acting_thing"] * may_act)
        steps = [] if is_guess else [walk.route.steps[-1] for walk in _lasts(walks)]
        related = [each for step in steps for each in mentions.properties(step.relation)]
        # A noun in a relation's phrases, such as "author", names its far end.
        is_verb = not request.is_noun and mentions.best(head, "class") < PARTIAL
        related += [Element("relation", step.relation) for step in steps if step.forward or is_verb]
        by_relation = max((mentions.strength(each, head) for each in related), default=0)
        return max(mentions.strength(Element("class", end), head), _FIT["related_word"] * by_relation)

    def _wanted_by(self, walks: Sequence[Walk]) -> WantedBy:
        if (head := self._request.head) is None:
            return "guess" if 0 < self._last_support(walks) < PARTIAL else "other"
        return "class" if self._mentions.strength(Element("class", walks[-1].route.end), head) >= PARTIAL else "other"

    def _last_support(self, walks: Sequence[Walk]) -> float:
        said = ((Element("relation", walk.route.steps[-1].relation), walk.said[-1]) for walk in _lasts(walks))
        return max((self._mentions.strength(element, at) for element, at in said if at is not None), default=0)


def _cost(names: Sequence[NamedEntities], walks: Sequence[Walk]) -> float:
    begun = [walk for walk in walks if walk.said and walk.said[0] is not None]
    # One word can serve two names, but only for the same step.
    clashes = sum(a.said[0] == b.said[0] and a.route.steps[0] != b.route.steps[0] for a, b in combinations(begun, 2))
    return sum(walk.cost for walk in walks) + _PER_CLASH * clashes + sum(1 - name.confidence for name in names)


def _lasts(walks: Sequence[Walk]) -> list[Walk]:
    """Those whose last step leads to the answer: the tail, or else the branches."""
    return [walk for walk in (walks[-1:] if walks[-1].route.steps else walks) if walk.route.steps]


def _trust(strength: float) -> float:
    if strength >= LOOSE:
        return _TRUST["surely" if strength >= BY_MEANING else "loosely"]
    return _TRUST["barely" if strength else "not"]
