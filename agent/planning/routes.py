"""The type-correct routes from a class, each with how well the question's words and their order support its steps."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from agent.grouping import grouped
from agent.language.grammar import grammar as grammar_of
from agent.language.words import LANGUAGES
from agent.planning.clues import Clues
from agent.planning.mentions import LOOSE, PARTIAL, WHOLE, Strengths, merged
from agent.planning.vocabulary import Element
from agent.understanding.parsing import ParsedQuestion
from graph_schema.plans import MAX_STEPS, Route, Step

# Costs, where a word that is accounted for gains 1.
_PER_STEP = 0.2
_PER_UNSAID_STEP = 0.45
_PER_UNSAID_CLASS = 0.2
_OUT_OF_ORDER = 0.6
_WRONG_WAY = 1.2
_DISTANCE_PER_UNIT, _MOST_FOR_DISTANCE = 500, 0.4
_TRUST_IN_UNSAID_STEP, _TRUST_IN_BOUNCE = 0.9, 0.4
# A phrase of small words only, such as "is in", whose preposition stands before the anchor.
_BY_PREPOSITION = 0.9
_BEAM, _BEST_FOR_EACH_END = 150, 5
_FAR = 100
_DOER = re.compile(r"\w{3,}(er|or|eur|ore)")


@dataclass(frozen=True)
class Walk:
    route: Route
    # Where the route's start is named, and for each step the word that says it, if one does.
    start: range
    said: tuple[int | None, ...] = ()
    cost: float = 0.0
    # How sure it is that the question means steps that it does not say.
    trust: float = 1.0
    explained: Strengths = field(default_factory=dict)
    # It passes a class that the question does not name, and enters or leaves it by a step that it does not say.
    is_guess: bool = False

    @property
    def gain(self) -> float:
        return sum(self.explained.values()) - self.cost


class Walker:
    def __init__(self, clues: Clues) -> None:
        self._clues, self._question, self._mentions = clues, clues.question, clues.mentions
        self._steps = grouped(
            leaving
            for name, relation in clues.vocabulary.relations.items()
            for origin in relation.origins
            for target in relation.targets
            for leaving in ((origin, Step(name, True, target)), (target, Step(name, False, origin)))
        )

    def walks(self, entity_class: str, start: range) -> dict[str, list[Walk]]:
        """The best ones to each class. The first of its own class has no steps."""
        stay = Walk(Route(entity_class, ()), start, explained=self._nouns(entity_class))
        level, longer = [stay], list[Walk]()
        for _ in range(MAX_STEPS):
            level = sorted((each for walk in level for each in self._extended(walk)), key=lambda w: -w.gain)[:_BEAM]
            longer += level
        by_end = grouped((walk.route.end, walk) for walk in (stay, *sorted(longer, key=lambda w: -w.gain)))
        return {end: walks[:_BEST_FOR_EACH_END] for end, walks in by_end.items()}

    def _extended(self, walk: Walk) -> Iterator[Walk]:
        """By each step: once for each word that can say it, and once with none."""
        last = walk.route.steps[-1] if walk.route.steps else None
        for step in self._steps.get(walk.route.end, ()):
            element, is_again = Element("relation", step.relation), last and last.relation == step.relation
            shared = self._shared_at(walk) if last and is_again and last.forward != step.forward else []
            for at, strength in self._mentions.of(element).items():
                is_free = not any(self._same_mention(element, at, other) for other in walk.said if other is not None)
                if is_free and strength >= LOOSE and at in self._clues.words and at not in walk.start:
                    yield self._with(walk, step, at, strength, shared)
            if shared or not is_again:
                yield self._with(walk, step, None, WHOLE if shared else self._implied(walk, step), shared)

    def _with(self, walk: Walk, step: Step, at: int | None, support: float, shared: list[int]) -> Walk:
        element, mentions, before = Element("relation", step.relation), self._mentions, walk.route.steps
        cost, trust, is_guess = _PER_STEP + _PER_UNSAID_STEP * (1 - support), walk.trust, walk.is_guess
        is_said = at is not None or support == WHOLE
        if before and max(self._nouns(walk.route.end).values(), default=0) < PARTIAL:
            cost += _PER_UNSAID_CLASS
            is_guess |= not is_said or walk.said[-1] is None
            # Up to a shared neighbour and down again is a guess, where the question says neither step.
            if before[-1].forward != step.forward and walk.said[-1] is None and not is_said:
                trust *= _TRUST_IN_BOUNCE
        # Having said the step, the question may use any other word of the relation, or of its properties.
        if at is None:
            trust *= _TRUST_IN_UNSAID_STEP if support < PARTIAL else 1
            own = {i: each for i, each in mentions.of(element).items() if each < LOOSE}
        else:
            cost += self._syntax_cost(walk, step, at)
            own = {i: s for i, s in mentions.of(element).items() if s < WHOLE or self._same_mention(element, at, i)}
        further = (own, *map(mentions.of, mentions.properties(step.relation)), dict.fromkeys(shared, WHOLE))
        explained = self._clues.counted(merged(walk.explained, self._nouns(step.to_class), *further))
        route = Route(walk.route.from_class, (*before, step))
        return Walk(route, walk.start, (*walk.said, at), walk.cost + cost, trust, explained, is_guess)

    def _syntax_cost(self, walk: Walk, step: Step, at: int) -> float:
        question, cost = self._question, 0.0
        earlier = [each for each in walk.said if each is not None]
        if walk.start:
            nouns = set(self._nouns(walk.route.from_class)) - {at}
            away = _distance(question, walk.start, at, nouns)
            if earlier:
                cost += _OUT_OF_ORDER * (_distance(question, walk.start, earlier[-1], nouns) > away)
            elif len(self._clues.names) > 1:  # With several names, each takes the words next to it.
                cost += min(away / _DISTANCE_PER_UNIT, _MOST_FOR_DISTANCE)
        definition = self._clues.vocabulary.relations[step.relation]
        inner = range(earlier[-1], earlier[-1] + 1) if earlier else walk.start
        if inner and {walk.route.end, step.to_class} <= set(definition.origins) & set(definition.targets):
            forward = _reads_forward(self._clues, inner, at, Element("relation", step.relation))
            cost += _WRONG_WAY * (forward is not None and forward != step.forward)
        return cost

    def _implied(self, walk: Walk, step: Step) -> float:
        """How well a phrase of small words supports the step."""
        question, element = self._question, Element("relation", step.relation)
        small = [each.words for each in self._clues.vocabulary.phrases if each.element == element and not each.content]
        if walk.start and not walk.route.steps and not step.forward:
            lead = [i for i in question.before(walk.start.start) if not question.has([i], question.grammar.articles)]
            if any(words[-1] == question.joined(lead[-1:]) for words in small):
                return _BY_PREPOSITION
        return PARTIAL if any(set(words) <= set(question.words) for words in small) else 0.0

    def _same_mention(self, element: Element, one: int, other: int) -> bool:
        """Whether two words belong to one use of a phrase."""
        phrases = self._mentions.phrases[element]
        if one == other or one not in phrases or other not in phrases:
            return one == other
        is_one_phrase = phrases[one] == phrases[other] and len(phrases[one].content) > 1
        return (is_one_phrase or abs(one - other) == 1) and self._question.words[one] != self._question.words[other]

    def _shared_at(self, walk: Walk) -> list[int]:
        """The "same" or "shares" that stands next to what the walk has just reached."""
        reached = [*self._nouns(walk.route.end), *(each for each in walk.said[-1:] if each is not None)]
        near = {i for at in reached for i in range(at - 3, at) if i in self._clues.words and i not in walk.explained}
        return [i for i in sorted(near) if self._question.has([i], self._question.grammar.queries.same)]

    def _nouns(self, entity_class: str) -> Strengths:
        return self._clues.counted(self._mentions.of(Element("class", entity_class)))


def _distance(question: ParsedQuestion, anchor: range, position: int, passable: set[int]) -> int:
    """The word that governs the anchor is nearest: "wrote" in both "books written by Ann" and "books Ann wrote"."""
    grammar, clause = question.grammar, question.clause_of(anchor.start)
    if position >= anchor.stop:
        return position - anchor.stop + (_FAR if position in clause else 2 * _FAR)
    between = [i for i in range(position + 1, anchor.start) if i not in passable]
    breaks = grammar.question_words | grammar.that | grammar.affirmations - grammar.prepositions
    is_next = position in clause and not question.content(between) and not question.has(between, breaks)
    ends_clause = not any(question.content(question.after(anchor)))
    is_bound = is_next and (ends_clause or question.has(between, grammar.prepositions | grammar.queries.of))
    return anchor.start - position + (0 if is_bound else 2 * _FAR)


def _reads_forward(clues: Clues, inner: range, position: int, relation: Element) -> bool | None:
    """Whether what stands at `inner` is the relation's `from`, or None if that cannot be told."""
    question, opening = clues.question, clues.request.opening
    grammar, queries = question.grammar, question.grammar.queries
    phrase, asked = clues.mentions.phrases[relation][position].words, question.words[position]
    particle = phrase[-1] if any(phrase[-1] in grammar_of(each).prepositions for each in LANGUAGES) else None
    lead = [i for i in question.before(inner.start) if not question.has([i], grammar.articles - queries.of)][-1:]
    is_after = inner.start > position
    is_owned = question.joined(question.after(inner)[:1]) == "s" and not is_after
    if particle and particle in question.joined([*lead, *range(position, inner.start)]).split():
        return False
    if particle and particle in question.words:
        return True
    # A word that is merely related may well mean the reverse.
    if clues.mentions.strength(relation, position) < PARTIAL:
        return None
    is_passive = any(particle in grammar_of(each).queries.by for each in LANGUAGES)
    # "Who supervises Ann", where the phrase is "supervised by" or "supervisor".
    if is_passive or (_DOER.fullmatch(phrase[-1]) and not asked.startswith(phrase[-1])):
        return is_after != question.has(lead, queries.by)
    if particle:
        if question.has(lead, grammar.prepositions):
            return question.has(lead, queries.by - queries.of)
        return True if question.has(question.before(opening)[-1:], grammar.prepositions) else None
    is_noun = question.has(question.before(position)[-1:], grammar.definite | queries.same)
    if is_owned or is_noun or (is_after and question.has(lead, queries.of)) or question.has(lead, queries.by):
        return True  # "Ann's manager" and "the manager of Ann" name the far end.
    if question.has([opening, *question.whole[position + 1 :][:1]], queries.by):
        return False  # "Ann is supervised by whom".
    if not grammar.verb_comes_last:
        return not is_after or question.has([opening], queries.oblique)
    return question.has([opening], queries.oblique) if question.has([opening], queries.who) else None
