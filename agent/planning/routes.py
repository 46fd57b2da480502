"""The type-correct routes from a class, each with how well the question's words support its steps."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from agent.planning.clues import Clues
from agent.planning.mentions import PARTIAL, WHOLE
from agent.planning.syntax import distance, reads_forward
from agent.planning.vocabulary import Element
from graph_schema.plans import MAX_STEPS, Route, Step

_PER_STEP, _PER_UNSAID_STEP, _PER_UNSAID_CLASS = 0.2, 0.45, 0.2
_OUT_OF_ORDER, _WRONG_WAY = 0.6, 1.2
# A phrase of small words only, such as "is in", whose preposition stands before the anchor.
_BY_PREPOSITION = 0.9
_BEAM, _KEPT_FOR_EACH_END = 150, 5


@dataclass(frozen=True)
class Walk:
    route: Route
    # Where the route's start is named, and for each step the word that says it, if one does.
    start: range
    said: tuple[int | None, ...] = ()
    cost: float = 0.0
    # How sure it is that the question means steps that it does not say.
    trust: float = 1.0
    explained: dict[int, float] = field(default_factory=dict)
    # The classes on the way that the question does not name, and enters or leaves by a step that it does not say.
    guesses: int = 0

    @property
    def end(self) -> str:
        return self.route.classes[-1]

    @property
    def gain(self) -> float:
        return sum(self.explained.values()) - self.cost


class Walker:
    def __init__(self, clues: Clues) -> None:
        self._clues, self._question, self._mentions = clues, clues.question, clues.mentions
        self._steps: dict[str, list[Step]] = defaultdict(list)
        for name, relation in clues.vocabulary.relations.items():
            for origin in relation.origins:
                for target in relation.targets:
                    self._steps[origin].append(Step(name, True, target))
                    self._steps[target].append(Step(name, False, origin))

    def walks(self, entity_class: str, start: range) -> dict[str, list[Walk]]:
        """The best ones to each class. The first of its own class has no steps."""
        level = [Walk(Route(entity_class, ()), start, explained=self._nouns(entity_class))]
        found: dict[str, list[Walk]] = defaultdict(list, {entity_class: list(level)})
        longer: list[Walk] = []
        for _ in range(MAX_STEPS):
            extended = (each for walk in level for step in self._steps[walk.end] for each in self._extended(walk, step))
            level = sorted(extended, key=lambda walk: -walk.gain)[:_BEAM]
            longer += level
        for walk in sorted(longer, key=lambda walk: -walk.gain):
            if len(found[walk.end]) < _KEPT_FOR_EACH_END:
                found[walk.end].append(walk)
        return found

    def _extended(self, walk: Walk, step: Step) -> Iterator[Walk]:
        """Once for each word that can say the step, and once with none."""
        element = Element("relation", step.relation)
        last = walk.route.steps[-1] if walk.route.steps else None
        turns_back = last is not None and (last.relation, last.forward) == (step.relation, not step.forward)
        for position, mention in self._mentions.of(element).items():
            is_free = not any(self._same_mention(element, position, other) for other in walk.said if other is not None)
            if is_free and mention.strength >= 0.5 and position in self._clues.words and position not in walk.start:
                yield self._with(walk, step, position, mention.strength)
        if turns_back and self._shared_at(walk):
            yield self._with(walk, step, None, WHOLE)
        elif not turns_back and (last is None or last.relation != step.relation):
            yield self._with(walk, step, None, self._implied(walk, step))

    def _with(self, walk: Walk, step: Step, position: int | None, support: float) -> Walk:
        element, before = Element("relation", step.relation), walk.route.steps[-1:]
        cost, trust = _PER_STEP + _PER_UNSAID_STEP * (1 - support), walk.trust
        if before and not self._is_named(walk.end):
            cost += _PER_UNSAID_CLASS
            # Up to a shared neighbour and down again is a guess, where the question says neither step.
            is_bounce = before[0].forward != step.forward and walk.said[-1] is None and position is None
            trust *= 0.4 if is_bounce and support < WHOLE else 1
        if position is None and support < PARTIAL:
            trust *= 0.9
        if position is not None:
            cost += self._syntax_cost(walk, step, position)
        # Having said the step, the question may use any other word of the relation, or of its properties.
        elements = [element, *(each for each in self._mentions.elements("property") if each.name == step.relation)]
        own = [{i: mention.strength for i, mention in self._mentions.of(each).items()} for each in elements]
        if position is not None:
            own[0] = {i: each for i, each in own[0].items() if each < WHOLE or self._same_mention(element, position, i)}
        else:
            own[0] = {i: each for i, each in own[0].items() if each < 0.5}
        if before and (before[0].relation, before[0].forward) == (step.relation, not step.forward):
            own.append(dict.fromkeys(self._shared_at(walk), WHOLE))
        explained = merged(walk.explained, self._nouns(step.to_class), *own)
        is_said = position is not None or support == WHOLE
        is_guess = bool(before) and not self._is_named(walk.end) and not (is_said and walk.said[-1] is not None)
        guesses = walk.guesses + is_guess
        route = Route(walk.route.from_class, (*walk.route.steps, step))
        return Walk(
            route, walk.start, (*walk.said, position), walk.cost + cost, trust, self._counted(explained), guesses
        )

    def _syntax_cost(self, walk: Walk, step: Step, position: int) -> float:
        question, cost = self._question, 0.0
        earlier = [each for each in walk.said if each is not None]
        if walk.start:
            nouns = set(self._nouns(walk.route.from_class)) - {position}
            order = [distance(question, walk.start, each, nouns) for each in (*earlier[-1:], position)]
            cost += _OUT_OF_ORDER * any(first > second for first, second in pairwise(order))
            # With several names, each takes the words next to it.
            cost += 0.0 if earlier or len(self._clues.names) < 2 else min(order[0] / 500, 0.4)
        definition = self._clues.vocabulary.relations[step.relation]
        inner = range(earlier[-1], earlier[-1] + 1) if earlier else walk.start
        if inner and {walk.end, step.to_class} <= set(definition.origins) & set(definition.targets):
            mention = self._mentions.of(Element("relation", step.relation))[position]
            forward = reads_forward(question, inner, position, mention, self._clues.request.opening)
            cost += _WRONG_WAY * (forward is not None and forward != step.forward)
        return cost

    def _implied(self, walk: Walk, step: Step) -> float:
        question = self._question
        lead = (
            [i for i in question.before(walk.start.start) if not question.has([i], question.grammar.articles)]
            if walk.start
            else []
        )
        phrases = (
            each for each in self._clues.vocabulary.phrases if each.element == Element("relation", step.relation)
        )
        small = [each.words for each in phrases if not each.content]
        is_bound = (
            not walk.route.steps
            and not step.forward
            and any(words[-1] == question.joined(lead[-1:]) for words in small)
        )
        is_there = any(set(words) <= set(question.words) for words in small)
        return _BY_PREPOSITION if is_bound else PARTIAL if is_there else 0.0

    def _same_mention(self, element: Element, one: int, other: int) -> bool:
        """Whether two words belong to one use of a phrase."""
        mentions = self._mentions.of(element)
        if one == other or one not in mentions or other not in mentions:
            return one == other
        is_one_phrase = mentions[one].phrase == mentions[other].phrase and len(mentions[one].phrase.content) > 1
        is_shared = is_one_phrase or abs(one - other) == 1
        return is_shared and self._question.words[one] != self._question.words[other]

    def _shared_at(self, walk: Walk) -> list[int]:
        """The "same" or "shares" that stands next to what the walk has just reached."""
        reached = [*self._nouns(walk.end), *(each for each in walk.said[-1:] if each is not None)]
        return [
            i for i in self._clues.sameness if any(0 < each - i <= 3 for each in reached) and i not in walk.explained
        ]

    def _is_named(self, entity_class: str) -> bool:
        return any(strength >= PARTIAL for strength in self._nouns(entity_class).values())

    def _nouns(self, entity_class: str) -> dict[int, float]:
        found = self._mentions.of(Element("class", entity_class))
        return self._counted({i: mention.strength for i, mention in found.items()})

    def _counted(self, explained: dict[int, float]) -> dict[int, float]:
        return {i: strength for i, strength in explained.items() if i in self._clues.words}


def merged(*explanations: dict[int, float]) -> dict[int, float]:
    found: dict[int, float] = {}
    for position, strength in (item for each in explanations for item in each.items()):
        found[position] = max(strength, found.get(position, 0.0))
    return found
