"""The type-correct routes from a class, each with how well the question's words and their order support its steps."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from agent.grouping import grouped
from agent.language.graph_words import small_words
from agent.planning.chains import Chain
from agent.planning.clues import Clues
from agent.planning.directions import reads_forward
from agent.planning.mentions import LOOSE, PARTIAL, WHOLE, Strengths, merged
from agent.planning.vocabulary import Element
from agent.understanding.parsing import ParsedQuestion
from graph_schema.plans import MAX_STEPS, Route, Step

# Costs, where a word that is accounted for gains 1.
_PER_STEP = 0.2
_PER_UNSAID_STEP = 0.45
_PER_UNSAID_CLASS = 0.2
_SECOND_CHOICE = 0.25
_DETOUR = 1.0
_OUT_OF_ORDER = 0.6
_WRONG_WAY = 1.2
_OTHER_PARTICLE = 0.2
_DISTANCE_PER_UNIT, _MOST_FOR_DISTANCE = 500, 0.4
_TRUST_IN_UNSAID_STEP, _TRUST_IN_BOUNCE = 0.9, 0.4
# A phrase of small words only, such as "is in", whose preposition stands before the anchor.
_BY_PREPOSITION = 0.9
_BEAM, _BEST_FOR_EACH_END = 40, 5
_MOST_IDLE_STEPS = 2
_FAR = 100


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
    # How many links of its start's chain it has taken, and the link that its last step took.
    taken: int = 0
    link: range = range(0)
    # How many of its steps account for no word.
    idle: int = 0
    # A step that it says is about something else than the question has it: about an entity that only an unsaid step
    # leads to or from, of a class that is not named and is no model or type.
    shifts_subject: bool = False

    @cached_property
    def gain(self) -> float:
        return sum(self.explained.values()) - self.cost


class Walker:
    def __init__(self, clues: Clues) -> None:
        self._clues, self._question, self._mentions = clues, clues.question, clues.mentions
        self._nouns, self._spoken_of = cache(self._find_nouns), cache(self._find_spoken_of)
        self._small = grouped(
            (each.element.name, each.words)
            for each in clues.vocabulary.phrases
            if each.element.kind == "relation" and not each.content
        )
        self._mentioned = {i for i in clues.words if clues.mentions.best(i)}
        # "Someone from ..." names a class of people as well as its noun would.
        says_people = self._question.says(self._question.whole, small_words(self._question.language).somebody)
        self._people = clues.vocabulary.people | clues.vocabulary.asked_by("who") if says_people else set()
        self._steps = grouped(
            leaving
            for name, relation in clues.vocabulary.relations.items()
            for origin in relation.origins
            for target in relation.targets
            for leaving in ((origin, Step(name, True, target)), (target, Step(name, False, origin)))
        )

    def walks(self, entity_class: str, start: range) -> dict[str, list[Walk]]:
        """The best ones to each class. The first of its own class has no steps."""
        stay = self.stay(entity_class, start)
        level, longer = [stay], list[Walk]()
        while level:
            found = (each for walk in filter(self._may_go_on, level) for each in self._extended(walk))
            level = sorted((each for each in found if len(each.route.steps) <= MAX_STEPS), key=lambda w: -w.gain)[
                :_BEAM
            ]
            longer += level
        by_end = grouped((walk.route.end, walk) for walk in (stay, *sorted(longer, key=lambda w: -w.gain)))
        return {end: walks[:_BEST_FOR_EACH_END] for end, walks in by_end.items()}

    def stay(self, entity_class: str, start: range = range(0)) -> Walk:
        start = start or self._noun_for(entity_class)
        nouns = _outside(self._nouns(entity_class), self._chain(start).links)
        return Walk(Route(entity_class, ()), start, explained=nouns)

    def _may_go_on(self, walk: Walk) -> bool:
        """Steps that account for nothing are worth taking only towards a word that is still open, or as the last."""
        is_open = any(walk.explained.get(i, 0) < WHOLE and i not in walk.start for i in self._mentioned)
        return walk.idle <= (_MOST_IDLE_STEPS if is_open else 0) and len(walk.route.steps) < MAX_STEPS

    def _noun_for(self, entity_class: str) -> range:
        """Where no name stands at the start, the noun that does, unless that is what is asked for."""
        nouns = (range(i, i + 1) for i in sorted(self._nouns(entity_class)) if i != self._clues.request.head)
        return next((each for each in nouns if each in self._clues.chains), range(0))

    def _chain(self, start: range) -> Chain:
        return self._clues.chains.get(start) or Chain(start)

    def _extended(self, walk: Walk) -> Iterator[Walk]:
        """By each step: once for each word that can say it, and once with none."""
        last, chain = walk.route.steps[-1] if walk.route.steps else None, self._chain(walk.start)
        for step in self._steps.get(walk.route.end, ()):
            element, is_again = Element("relation", step.relation), last and last.relation == step.relation
            shared = self._shared_at(walk) if last and is_again and last.forward != step.forward else []
            for at, strength in self._mentions.of(element).items():
                is_free = not any(self._same_mention(chain, element, at, i) for i in walk.said if i is not None)
                # A noun that is merely related names something else: a cover is no book.
                link = chain.link_at(at)
                may_say = strength >= LOOSE if link is None else link == walk.taken and strength >= PARTIAL
                if not (is_free and may_say and at in self._clues.words and at not in walk.start):
                    continue
                longer = self._with(walk, step, at, strength, shared)
                if at not in self._mentions.twice:
                    yield longer
                elif step.to_class == walk.route.end:
                    route = Route(longer.route.from_class, (*longer.route.steps, step))
                    yield replace(longer, route=route, said=(*longer.said, at))
            if shared or not is_again:
                yield self._with(walk, step, None, WHOLE if shared else self._implied(walk, step), shared)

    def _with(self, walk: Walk, step: Step, at: int | None, support: float, shared: list[int]) -> Walk:
        before, links = walk.route.steps, self._chain(walk.start).links
        new = merged(self._spoken_of(walk.start, step, at), dict.fromkeys(shared, WHOLE))
        link = next((each for each in links[walk.taken :][:1] if any(new.get(i, 0) >= PARTIAL for i in each)), range(0))
        cost, trust, is_guess = _PER_STEP + _PER_UNSAID_STEP * (1 - support), walk.trust, walk.is_guess
        is_said, shifts = at is not None or support == WHOLE, walk.shifts_subject
        is_named = max(self._nouns(walk.route.end).values(), default=0) >= PARTIAL or walk.route.end in self._people
        if before and not is_named and not (walk.link and link) and not self._passes_a_type(walk, step, at, support):
            cost += _PER_UNSAID_CLASS
            # A word that is merely related to a step is no reason to go out of the way for it.
            if not walk.link and (
                self._is_weak(step, at, walk.said[-1]) or self._is_weak(before[-1], walk.said[-1], at)
            ):
                cost, trust = cost + _DETOUR, trust * _TRUST_IN_BOUNCE
            is_guess |= not is_said or walk.said[-1] is None
            # A pack's relations are made to be joined: a vulnerability affects an application through its product.
            if is_said != (walk.said[-1] is not None) and not self._clues.vocabulary.has_pack:
                shifts |= (before[-1] if is_said else step).relation not in self._clues.vocabulary.typing
            # Up to a shared neighbour and down again is a guess, where the question says neither step. So is
            # there and back along a relation that it says once.
            unsaid, is_again = (walk.said[-1] is None) + (not is_said), before[-1].relation == step.relation
            if before[-1].forward != step.forward and (unsaid if is_again else unsaid == 2 and before[-1].forward):
                trust *= _TRUST_IN_BOUNCE
        if at is None:
            trust *= _TRUST_IN_UNSAID_STEP if support < PARTIAL else 1
            is_second = self._clues.vocabulary.is_second_choice(step.relation, walk.route.end, step.to_class)
            cost += _SECOND_CHOICE * (is_second and support < PARTIAL)
        else:
            cost += self._syntax_cost(walk, step, at)
            # In "who edits Ann's books", the verb comes after the link, and does not lead to it.
            if walk.taken < len(links) and at not in link:
                cost += _OUT_OF_ORDER / 2 if link else _OUT_OF_ORDER
        explained = merged(walk.explained, _outside(new, [each for each in links if each != link]))
        route, said, cost = Route(walk.route.from_class, (*before, step)), (*walk.said, at), walk.cost + cost
        taken, idle = walk.taken + bool(link), walk.idle + (explained == walk.explained)
        return Walk(route, walk.start, said, cost, trust, explained, is_guess, taken, link, idle, shifts)

    def _passes_a_type(self, walk: Walk, step: Step, at: int | None, support: float) -> bool:
        """Whether the step is said of a thing, and the ontology has it for the thing's model, or the reverse."""
        known, last = self._clues.vocabulary, walk.route.steps[-1]
        is_said = at is not None and at not in self._mentions.embedded and support > PARTIAL
        own = known.relations[step.relation]
        is_direct = walk.route.classes[-2] in (*own.origins, *own.targets)
        return last.relation in known.typing and is_said and not is_direct

    def _is_weak(self, step: Step, at: int | None, neighbour: int | None) -> bool:
        """`neighbour` is the word that says the step next to it."""
        if at not in self._mentions.embedded or at is None:
            return False
        return neighbour is None or self._mentions.strength(Element("relation", step.relation), at) < PARTIAL

    def _find_spoken_of(self, start: range, step: Step, at: int | None) -> Strengths:
        """Having said the step, the question may use any other word of the relation, or of its properties."""
        element, mentions, chain = Element("relation", step.relation), self._mentions, self._chain(start)
        # Along a relation from a class to itself, though, each further word for it is a further step.
        least = LOOSE if at is None or element in self._clues.vocabulary.loops else WHOLE
        own = {
            i: strength
            for i, strength in mentions.of(element).items()
            if strength < least or (at is not None and self._same_mention(chain, element, at, i))
        }
        properties = map(mentions.of, mentions.properties(step.relation))
        return self._clues.counted(merged(self._nouns(step.to_class), own, *properties))

    def _syntax_cost(self, walk: Walk, step: Step, at: int) -> float:
        question, chain, cost = self._question, self._chain(walk.start), 0.0
        element, is_link = Element("relation", step.relation), chain.link_at(at) is not None
        earlier = [each for each in walk.said if each is not None and chain.link_at(each) is None]
        inner = chain.phrase(walk.taken)
        if inner and not is_link:
            nouns = set(self._nouns(walk.route.from_class)) - {at}
            away = _distance(question, inner, at, nouns)
            if earlier:
                cost += _OUT_OF_ORDER * (_distance(question, inner, earlier[-1], nouns) > away)
            elif len(self._clues.names) > 1 and any(walk.start == each[0].span for each in self._clues.names):
                cost += min(away / _DISTANCE_PER_UNIT, _MOST_FOR_DISTANCE)  # Each name takes the words next to it.
        definition = self._clues.vocabulary.relations[step.relation]
        inner = range(earlier[-1], earlier[-1] + 1) if earlier else inner
        if inner and walk.route.end in definition.origins and walk.route.end in definition.targets:
            forward = reads_forward(self._clues, inner, at, element, is_link)
            cost += _WRONG_WAY * (forward is not None and forward != step.forward)
        return cost + _OTHER_PARTICLE * self._lacks_particle(element, at)

    def _lacks_particle(self, element: Element, at: int) -> bool:
        """Whether the word after it is what another relation's phrase has: "made of" is not "made in"."""
        said = {*self._question.words[at : at + 2][1:]} - {self._question.words[at]}
        phrases = {
            each: own[at] for each, own in self._mentions.phrases.items() if at in own and each.kind == "relation"
        }
        having = {
            each
            for each, phrase in phrases.items()
            if said.intersection(phrase.words[1:][-1:]) and len(phrase.content) == 1
        }
        return bool(having) and element not in having

    def _implied(self, walk: Walk, step: Step) -> float:
        """How well a phrase of small words supports the step."""
        question, small = self._question, self._small.get(step.relation)
        if not small:
            return 0.0
        if walk.start and not walk.route.steps and not step.forward:
            lead = [i for i in question.before(walk.start.start) if not question.has([i], question.grammar.articles)]
            if any(words[-1] == question.joined(lead[-1:]) for words in small):
                return _BY_PREPOSITION
        return PARTIAL if any(set(words) <= set(question.words) for words in small) else 0.0

    def _same_mention(self, chain: Chain, element: Element, one: int, other: int) -> bool:
        """Whether two words belong to one use of a phrase."""
        phrases = self._mentions.phrases[element]
        if one == other or one not in phrases or other not in phrases or chain.link_at(one) != chain.link_at(other):
            return one == other
        is_one_phrase = phrases[one] == phrases[other] and len(phrases[one].content) > 1
        return (is_one_phrase or abs(one - other) == 1) and self._question.words[one] != self._question.words[other]

    def _shared_at(self, walk: Walk) -> list[int]:
        """The "same" or "shares" that stands next to what the walk has just reached."""
        reached = [*self._nouns(walk.route.end), *(each for each in walk.said[-1:] if each is not None)]
        near = {i for at in reached for i in range(at - 3, at) if i in self._clues.words and i not in walk.explained}
        return [i for i in sorted(near) if self._question.has([i], self._question.grammar.queries.same)]

    def _find_nouns(self, entity_class: str) -> Strengths:
        return self._clues.counted(self._mentions.of(Element("class", entity_class)))


def lasts(walks: Sequence[Walk]) -> list[Walk]:
    """Of a pattern's branches and tail, those whose last step leads to the answer: the tail, or else the branches."""
    return [walk for walk in (walks[-1:] if walks[-1].route.steps else walks) if walk.route.steps]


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


def _outside(strengths: Strengths, links: Sequence[range]) -> Strengths:
    return {i: each for i, each in strengths.items() if not any(i in link for link in links)} if links else strengths
