"""Puts routes together into patterns, and ranks them by how much of the question they account for."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice, product
from typing import Literal

from agent.planning.clues import Clues, NamedEntities
from agent.planning.filters import Condition
from agent.planning.mentions import BY_MEANING, PARTIAL, WHOLE
from agent.planning.modifiers import unnamed
from agent.planning.routes import Walk, Walker, merged
from agent.planning.vocabulary import Element
from graph_schema.plans import MAX_STEPS, Branch, Pattern

_FOR_THE_HEAD = 1.5
_PER_WORD_LEFT_OUT = 0.5
_MOST_BRANCHES = 3
_MOST_MEETINGS = 60
_RANKED = 8

# What says which things are wanted. guess: only a word that is loosely related to the last relation.
WantedBy = Literal["class", "guess", "other"]


@dataclass(frozen=True)
class Proposal:
    pattern: Pattern
    score: float
    confidence: float
    # The question's words that it leaves out, as written.
    unexplained: tuple[str, ...]
    wanted_by: WantedBy


@dataclass(frozen=True)
class _Meeting:
    """Branches that end in one class."""

    end: str
    names: tuple[NamedEntities, ...]
    walks: tuple[Walk, ...]

    @property
    def explained(self) -> dict[int, float]:
        return merged(
            *(each.explained for each in self.walks), *(dict.fromkeys(each.span, WHOLE) for each in self.names)
        )

    @property
    def cost(self) -> float:
        firsts = [(walk.said[0], walk.route.steps[0]) for walk in self.walks if walk.said and walk.said[0] is not None]
        # One word can serve two names, but only for the same step.
        clashes = sum(one[0] == other[0] and one[1] != other[1] for one, other in combinations(firsts, 2))
        return sum(walk.cost for walk in self.walks) + 0.3 * clashes + sum(1 - name.confidence for name in self.names)


def search(clues: Clues) -> list[Proposal]:
    """Best first."""
    return _Search(clues).run()


class _Search:
    def __init__(self, clues: Clues) -> None:
        self._clues, self._request, self._mentions = clues, clues.request, clues.mentions
        self._walker = Walker(clues)
        self._walks: dict[tuple[str, range], dict[str, list[Walk]]] = {}

    def run(self) -> list[Proposal]:
        meetings = sorted(self._meetings(), key=lambda each: each.cost - sum(each.explained.values()))
        proposals = (each for meeting in meetings[:_MOST_MEETINGS] for each in self._completed(meeting))
        best: dict[Pattern, Proposal] = {}
        for proposal in sorted(proposals, key=lambda each: -each.score):
            best.setdefault(proposal.pattern, proposal)
        return list(islice(best.values(), _RANKED))

    def _from(self, entity_class: str, start: range) -> dict[str, list[Walk]]:
        if (entity_class, start) not in self._walks:
            self._walks[entity_class, start] = self._walker.walks(entity_class, start)
        return self._walks[entity_class, start]

    def _meetings(self) -> Iterator[_Meeting]:
        clues = self._clues
        for chosen in islice(product(*([*readings, *self._if_also_a_word(readings)] for readings in clues.names)), 40):
            names = tuple(name for name in chosen if name)
            if len(names) > _MOST_BRANCHES:
                continue
            for end in clues.vocabulary.classes:
                if not names and self._mentions.of(Element("class", end)):
                    yield _Meeting(end, (), ())
                for walks in product(*(self._from(name.type, name.span)[end] for name in names)) if names else ():
                    stays = [walk for walk in walks if not walk.route.steps]
                    # An anchor is where branches meet only if it is alone, or the question is whether they do.
                    if not stays or len(walks) == 1 or (self._request.form == "whether" and len(stays) == 1):
                        yield _Meeting(end, names, walks)

    def _if_also_a_word(self, readings: Sequence[NamedEntities]) -> list[None]:
        """A name may be meant as a word of the ontology, or as a property's value."""
        valued = {i for each in self._clues.conditions for i in each.words}
        return [None] if all(i in valued or self._mentions.best(i) >= WHOLE for i in readings[0].span) else []

    def _completed(self, meeting: _Meeting) -> Iterator[Proposal]:
        used = {position for walk in meeting.walks for position in walk.said if position is not None}
        depth = max((len(walk.route.steps) for walk in meeting.walks), default=0)
        for tail in (tail for walks in self._from(meeting.end, range(0)).values() for tail in walks):
            steps = tail.route.steps
            # With one branch, a tail is only a longer branch.
            if steps and (len(meeting.walks) == 1 or self._request.form == "whether" or depth + len(steps) > MAX_STEPS):
                continue
            if used.isdisjoint(tail.said):
                yield from self._proposals(meeting, tail)

    def _proposals(self, meeting: _Meeting, tail: Walk) -> Iterator[Proposal]:
        clues, walks = self._clues, (*meeting.walks, tail)
        branches = tuple(Branch(name.keys, walk.route) for name, walk in zip(meeting.names, meeting.walks, strict=True))
        has_steps = any(walk.route.steps for walk in walks)
        # A condition narrows what is looked for, not what is named.
        passed = {name for walk in meeting.walks for name in walk.route.classes[1:]}
        passed |= set(tail.route.classes) if has_steps or not branches else set()
        for conditions in self._conditions(passed):
            filters = tuple(each for condition in conditions for each in condition.filters)
            stated = {i: WHOLE for condition in conditions for i in condition.words if i in clues.words}
            unchecked = self._unchecked(walks, is_anchored=bool(branches or filters)) - stated.keys()
            for wanted, fit, said in self._wanted(Pattern(branches, tail.route, filters), walks):
                explained = merged(meeting.explained, tail.explained, stated, said)
                strengths = {i: 0.0 if i in unchecked else explained.get(i, 0.0) for i in sorted(clues.words)}
                if not branches and tail.route.steps and not filters and not any(tail.said):
                    continue
                left_out = [i for i, strength in strengths.items() if strength < 0.5]
                gain = sum(strengths.values()) + _FOR_THE_HEAD * fit - _PER_WORD_LEFT_OUT * len(left_out)
                yield Proposal(
                    wanted,
                    round(gain - meeting.cost - tail.cost - 0.01 * len(filters), 4),
                    _trust(fit)
                    * math.prod(map(_trust, strengths.values()))
                    * math.prod(walk.trust for walk in walks)
                    * math.prod(name.confidence for name in meeting.names),
                    tuple(clues.question.written(range(i, i + 1)) for i in left_out),
                    self._wanted_by(tail.end, walks),
                )

    def _unchecked(self, walks: Sequence[Walk], is_anchored: bool) -> set[int]:
        """The words that narrow the question. That one of them is related to a word of the pattern checks nothing."""
        clues, mentions = self._clues, self._mentions
        steps = {at for walk in walks for at in walk.said if at is not None}
        verbs = {at for at in steps if clues.question.written(range(at, at + 1)).islower()}
        found = clues.modifiers - {at for at in verbs if mentions.best(at, "relation") >= BY_MEANING}
        # "My team" is one team, and a pattern that starts from nothing would take them all.
        nouns = () if is_anchored else (i for i in clues.words if i != self._request.head)
        return found | unnamed(clues.question, nouns, clues.vocabulary)

    def _conditions(self, passed: set[str]) -> Iterator[tuple[Condition, ...]]:
        by_place: dict[int, list[Condition | None]] = {}
        for condition in (each for each in self._clues.conditions if each.entity_class in passed):
            by_place.setdefault(condition.place, [None]).append(condition)
        return (tuple(filter(None, chosen)) for chosen in islice(product(*by_place.values()), 24))

    def _wanted(self, pattern: Pattern, walks: Sequence[Walk]) -> Iterator[tuple[Pattern, float, dict[int, float]]]:
        """What the pattern can give, how well that fits the request, and the words that it accounts for."""
        request, mentions, end = self._request, self._mentions, pattern.tail.classes[-1]
        is_direct = bool(pattern.branches) and not any(walk.route.steps for walk in walks)
        properties = self._clues.vocabulary.classes[end].properties
        for element in (each for each in mentions.elements("property") if each.name == end):
            kind = properties[element.property].type
            said = {i: each.strength for i, each in mentions.of(element).items() if i in self._clues.words}
            if request.form == "count" and kind not in ("integer", "number"):
                fit = 0.0
            elif request.head is not None:
                fit = mentions.strength(element, request.head)
            elif request.form == "when":
                fit = WHOLE if kind in ("date", "integer") else 0
            else:
                fit = 0.9 * max(said.values(), default=0) * (is_direct and request.asked is None)
            if fit >= 0.5:
                yield replace(pattern, gives="property", property=element.property), fit, said
        if request.form == "whether":
            if len(pattern.branches) > 1 and any(not branch.route.steps for branch in pattern.branches):
                yield replace(pattern, gives="evidence"), WHOLE, {}
        elif not is_direct and (fit := self._fit(end, walks)) >= 0.5:
            yield replace(pattern, gives="count" if request.form == "count" else "entities"), fit, {}

    def _fit(self, end: str, walks: Sequence[Walk]) -> float:
        request, mentions = self._request, self._mentions
        fitting = self._clues.fitting
        if request.head is None:
            # Where no noun says what is wanted, a step that the question leaves out is likely another question.
            if any(walk.guesses for walk in walks) or request.form == "how":
                return 0.0
            support = self._last_support(walks)
            if not fitting:
                return 0.8 * bool(support) * (request.asked != "when")
            # A firm can be a "who" too, unless the ontology says who is. Its relation must then be said outright.
            may_act = request.asked == "who" and not self._clues.vocabulary.asked_by("who") and support == WHOLE
            return max(fitting.get(end, 0.0), 0.6 * may_act)
        fit = mentions.strength(Element("class", end), request.head)
        for walk in _lasts(walks) if not any(each.guesses for each in walks) else ():
            step = walk.route.steps[-1]
            own = [
                Element("relation", step.relation),
                *(e for e in mentions.elements("property") if e.name == step.relation),
            ]
            # A noun in a relation's phrases, such as "author", names its far end.
            is_verb = not request.is_noun and mentions.best(request.head, "class") < PARTIAL
            said = own if step.forward or is_verb else own[1:]
            fit = max([fit, *(0.9 * mentions.strength(each, request.head) for each in said)])
        return fit

    def _wanted_by(self, end: str, walks: Sequence[Walk]) -> WantedBy:
        if (head := self._request.head) is not None:
            return "class" if self._mentions.strength(Element("class", end), head) >= PARTIAL else "other"
        return "guess" if 0 < self._last_support(walks) < PARTIAL else "other"

    def _last_support(self, walks: Sequence[Walk]) -> float:
        said = ((walk.route.steps[-1].relation, walk.said[-1]) for walk in _lasts(walks))
        return max(
            (self._mentions.strength(Element("relation", name), at) for name, at in said if at is not None), default=0
        )


def _lasts(walks: Sequence[Walk]) -> list[Walk]:
    """Those whose last step leads to the answer: the tail, or else the branches."""
    return [walk for walk in (walks[-1:] if walks[-1].route.steps else walks) if walk.route.steps]


def _trust(strength: float) -> float:
    """A word that is left out may be a condition, and then the answer would be to another question."""
    return 1.0 if strength >= 0.75 else 0.9 if strength >= 0.5 else 0.45 if strength > 0 else 0.3
