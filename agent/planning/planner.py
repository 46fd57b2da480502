"""Chooses the typed plans for a question, best first. The later ones are tried if the earlier come back empty."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace

from agent.language.grammar import telling_words
from agent.models.search_models import Models
from agent.planning.background import without_background
from agent.planning.candidates import PlanCandidate, likelihood
from agent.planning.degrees import bounds_before, find_degrees
from agent.planning.gathering import gather_clues
from agent.planning.markers import find_denials
from agent.planning.restrictions import QuestionRestrictions
from agent.planning.search import PatternSearch
from agent.planning.states import described_state
from agent.stores.snapshot import Snapshot
from agent.understanding.anchors import Anchor, find_anchors, looks_like_known_code
from agent.understanding.case import Case
from agent.understanding.lexicon import Lexicon
from agent.verdicts.rules import is_reliable
from graph_schema import service_desk as desk
from graph_schema.plans import Branch, Neighbourhood, Pattern, Route, RuleClosure

# What is left of the confidence for each word, after the first, that a chain does not account for.
_PER_UNEXPLAINED_WORD = 0.65
_PATHS_PER_CHAIN = 500
# Two readings whose scores differ by less are both run. A word that is accounted for scores 1.
_CLOSE = 0.15
_PATTERNS_RUN = 5
# Not the threshold, which must not change where an answer comes from.
_WORTH_RUNNING = 0.7


def propose_plans(case: Case, lexicon: Lexicon, models: Models) -> list[PlanCandidate]:
    question, anchors = case.question, tuple(dict.fromkeys(anchor.key for anchor in case.anchors))
    fallback = [PlanCandidate(Neighbourhood(anchors), "context")] if anchors and lexicon.ontology.relations else []
    # An unknown code may stand for anything, a blocking state included.
    if any(looks_like_known_code(code, lexicon) for code in case.unknown_codes):
        return fallback
    if permission := case.permission:
        roles = (permission.subject.roles or permission.subject.candidates) + permission.subject.also
        return [PlanCandidate(RuleClosure(permission.action.key, roles), "verdict", permission.action.confidence)]
    if case.kind:
        around = facts_around(anchors, lexicon)
        return [
            *(_beyond_the_reader(case, lexicon, models) or _as_read(case, lexicon)),
            *([PlanCandidate(around, "context")] if around else []),
        ]
    if lexicon.has_rules and (along_chains := _list(case, lexicon) or _fault(case)):
        return [along_chains, *fallback]
    # Facts that merely fit must not stand in for a verdict.
    asks_may = question.modal is not None
    asked = question if lexicon.has_rules else without_background(question, case.anchors, lexicon)
    named = case.anchors if asked is question else find_anchors(asked, lexicon)
    clues = None if asks_may and lexicon.has_rules else gather_clues(asked, named, lexicon, models)
    if clues is None or (asks_may and clues.request.form == "whether"):
        return fallback
    return [*PatternSearch(clues).run(), *fallback]


def facts_around(keys: Sequence[str], lexicon: Lexicon, relation: str | None = None) -> Neighbourhood | None:
    """What a chat model is shown of these entities: two hops along any relation, or one along this."""
    along = tuple(name for name in lexicon.plain_relations() if relation in (None, name))
    return Neighbourhood(tuple(keys), 1 if relation else 2, along=along) if keys and along else None


def worth_running(candidates: Sequence[PlanCandidate], chosen: str | None) -> list[PlanCandidate]:
    """Of the searched patterns, the best and those close to it. No plan that leaves too much of the question out."""
    scores = {each: each.score for each in candidates if each.score is not None}
    close = [each for each in scores if each.id == chosen]
    if scores and not close and candidates[0].confidence >= _WORTH_RUNNING:
        least = max(scores.values()) - _CLOSE
        close = [
            each
            for each in scores
            if scores[each] >= least and each.confidence >= _WORTH_RUNNING and not each.unexplained
        ]
    return [*close[:_PATTERNS_RUN], *(each for each in candidates if each not in scores and not each.unexplained)]


def plan_features(candidate: PlanCandidate, case: Case) -> dict[str, float]:
    """What the confidence of a computed answer comes from."""
    if case.kind:
        return {"model_reading": candidate.confidence}
    if not isinstance(plan := candidate.plan, RuleClosure):
        return {"plan_fit": candidate.confidence**2}
    others = [match.probability for match in case.actions if match.key != plan.action]
    signals = next((asdict(match.signals) for match in case.actions if match.key == plan.action), {})
    return signals | {"anchor_margin": candidate.confidence - max(others, default=0.0)}


def owning_teams(anchors: Sequence[Anchor], snapshot: Snapshot, lexicon: Lexicon) -> list[str]:
    """Of the most specific anchor that has any. Read from the record, so that it works with the graph down."""

    def ends(keys: set[str], route: Route) -> set[str]:
        for step in route.steps:
            found = snapshot.relations_at(keys, [step.relation], outgoing=step.forward).values()
            facts = (relation.fact for relation in found if is_reliable(relation, lexicon.entities))
            keys = {fact.target if step.forward else fact.origin for fact in facts}
        return keys

    for anchor in sorted(anchors, key=_specificity) if lexicon.has_rules else ():
        if teams := {team for route in desk.routes(anchor.type, desk.TEAM) for team in ends({anchor.key}, route)}:
            return sorted(teams)
    return []


def _as_read(case: Case, lexicon: Lexicon) -> list[PlanCandidate]:
    """The plans of a reader that has told what kind of question it is."""
    if case.kind == "fault":
        fault = _fault(case) if lexicon.has_rules else None
        return [replace(fault, confidence=case.confidence)] if fault else []
    if lexicon.has_rules and len(case.patterns) == 1 and (chains := _along_chains(case.patterns[0])):
        return [PlanCandidate(chains, "list", case.confidence)]
    return [PlanCandidate(each, "pattern", case.confidence, score=1.0) for each in case.patterns]


def _beyond_the_reader(case: Case, lexicon: Lexicon, models: Models) -> list[PlanCandidate]:
    """A chat model's plan cannot deny, count relations or compare entities. One that accounts for every word can."""
    question = case.question
    is_turned = (
        find_denials(question, question.whole) or find_degrees(question, question.whole) or bounds_before(question)
    )
    if case.kind not in ("lookup", "text") or not is_turned:
        return []
    clues = gather_clues(question, [each for each in case.anchors if each.method != "semantic"], lexicon, models)
    found = worth_running(PatternSearch(clues).run(), None) if clues else []
    return found if found and found[0].goes_beyond_values and found[0].wanted_by != "guess" else []


def _along_chains(pattern: Pattern) -> Pattern | None:
    """The pack has several ways between two classes, and a reader cannot know which of them has the facts."""
    if len(pattern.branches) != 1 or pattern.filters or pattern.gives != "entities":
        return None
    (branch,), end = pattern.branches, pattern.tail.end
    steps = {*branch.route.steps, *pattern.tail.steps}
    routes = desk.routes(branch.route.from_class, end, any(step.relation == desk.BLOCKS for step in steps))
    if not any(set(route.steps) == steps for route in routes):
        return None
    # They differ in a step on the way, or else they answer different questions.
    own, theirs = {step.relation for step in steps}, {each: {s.relation for s in each.steps} for each in routes}
    alike = [route for route, relations in theirs.items() if own <= relations or relations <= own]
    return _along_any([Anchor(key, branch.route.from_class, "chosen", 1.0) for key in branch.anchors], alike)


def _fault(case: Case) -> PlanCandidate | None:
    question = case.question
    asks_remedy = case.kind == "fault" or question.grammar.remedy.search(question.joined(question.whole))
    starts = _of_class(case, desk.ERROR_CODE) or (_of_class(case, desk.SYSTEM_STATE) if asks_remedy else [])
    # "May I ..." about an unknown action is not answered by explaining a code.
    if not starts or case.asks_permission:
        return None
    # Every stretch on its own, so that a chain with a missing link still yields what it has.
    stretches = (chain.between(starts[0].type, end) for chain in desk.FAULT_CHAINS for end in chain.classes[1:])
    routes = filter(None, stretches)
    return PlanCandidate(_along_any(starts, routes), "fault", likelihood(min(each.confidence for each in starts)))


def _list(case: Case, lexicon: Lexicon) -> PlanCandidate | None:
    question, wanted, mentioned = case.question, case.schema.wanted, case.schema.mentioned
    # What cannot be done under a fault is what it blocks.
    means_blocked = wanted == desk.ACTION and desk.BLOCKS not in mentioned
    is_negated = question.has(question.whole, question.grammar.negations)
    if wanted is None or question.has(question.whole, question.grammar.limiters) or (is_negated and not means_blocked):
        return None
    is_fault_named = _of_class(case, desk.ERROR_CODE) or _of_class(case, desk.SYSTEM_STATE)
    if not is_fault_named and (state := described_state(question, lexicon)):
        case = replace(case, anchors=[state, *(each for each in case.anchors if set(each.span) - set(state.span))])
        mentioned = {name: at for name, at in mentioned.items() if at - set(state.span)}
    if is_negated:
        case = replace(case, anchors=_of_class(case, desk.ERROR_CODE) or _of_class(case, desk.SYSTEM_STATE))

    def fit(route: Route) -> int:
        return sum(name in mentioned for name in (*route.classes[1:-1], *(step.relation for step in route.steps)))

    for anchor in sorted(case.anchors, key=_specificity):
        routes = desk.routes(anchor.type, wanted, speaks_of_blocking=desk.BLOCKS in mentioned)
        # "Both A and B" asks for an intersection, which only the search can give.
        if routes and len(_of_class(case, anchor.type)) == 1:
            plan = _along_any([anchor], (route for route in routes if fit(route) == max(map(fit, routes))))
            restrictions = QuestionRestrictions(case, [anchor], lexicon)
            # An action that was found by its meaning has taken about as many words as its name has.
            taken = len(telling_words(lexicon.called(anchor.key, case.language))) * (anchor.method == "semantic")
            left_out = max(0, len(restrictions.unexplained) - taken - 1)
            confidence = anchor.confidence * _PER_UNEXPLAINED_WORD**left_out
            return PlanCandidate(
                plan, "list", likelihood(confidence), unexplained=restrictions.dropped_by_chain(anchor)
            )
    return None


def _along_any(anchors: Sequence[Anchor], routes: Iterable[Route]) -> Pattern:
    """Every path from the anchors along one of the routes."""
    branches = tuple(Branch(tuple(anchor.key for anchor in anchors), route) for route in dict.fromkeys(routes))
    return Pattern(branches, Route(branches[-1].route.end, ()), gives="paths", limit=_PATHS_PER_CHAIN)


def _specificity(anchor: Anchor) -> tuple[bool, bool, int]:
    """A module's name is often a common noun, and so the weakest anchor."""
    return anchor.method != "identifier", anchor.type == desk.MODULE, -len(anchor.span)


def _of_class(case: Case, entity_class: str) -> list[Anchor]:
    return list({anchor.key: anchor for anchor in case.anchors if anchor.type == entity_class}.values())
