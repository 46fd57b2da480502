"""Chooses the typed plans for a question, best first. The later ones are tried if the earlier come back empty."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Literal

from agent.models.search_models import Models
from agent.planning.clues import gather_clues
from agent.planning.restrictions import dropped_by_path, unexplained_words
from agent.planning.search import WantedBy, search
from agent.understanding.anchors import Anchor, looks_like_known_code
from agent.understanding.case import Case
from agent.understanding.lexicon import Lexicon
from graph_schema import service_desk as desk
from graph_schema.plans import Neighbourhood, Paths, Plan, Route, RuleClosure

# What is left of the confidence for each word, after the first, that a path does not account for.
_PER_UNEXPLAINED_WORD = 0.65
# Two readings whose scores differ by less are both run. A word that is accounted for scores 1.
_CLOSE = 0.15
_PATTERNS_RUN = 5
# Not the threshold, which must not change where an answer comes from.
_WORTH_RUNNING = 0.7


@dataclass(frozen=True)
class PlanCandidate:
    plan: Plan
    # verdict: may I? fault: what does this code mean? list: which ones, along the pack's chains?
    # pattern: found by search. context: only points to passages.
    purpose: Literal["verdict", "fault", "list", "pattern", "context"]
    confidence: float = 1.0
    score: float | None = None
    unexplained: tuple[str, ...] = ()
    wanted_by: WantedBy = "other"

    @property
    def id(self) -> str:
        return hashlib.sha256(repr(self.plan).encode()).hexdigest()[:12]


def propose_plans(reading: Case, lexicon: Lexicon, models: Models) -> list[PlanCandidate]:
    anchors = tuple(dict.fromkeys(anchor.key for anchor in reading.anchors))
    fallback = [PlanCandidate(Neighbourhood(anchors), "context")] if anchors and lexicon.ontology.relations else []
    # An unknown code may stand for anything, a blocking state included.
    if any(looks_like_known_code(code, lexicon) for code in reading.unknown_codes):
        return fallback
    if permission := reading.permission:
        roles = (permission.subject.roles or permission.subject.candidates) + permission.subject.also
        return [PlanCandidate(RuleClosure(permission.action.key, roles), "verdict", permission.action.confidence)]
    if lexicon.has_rules and (listing := _listing(reading, lexicon)):
        return [listing, *fallback]
    return [*((lexicon.has_rules and _fault(reading)) or _patterns(reading, lexicon, models)), *fallback]


def plan_features(candidate: PlanCandidate, reading: Case) -> dict[str, float]:
    """What the confidence of a computed answer comes from."""
    if not isinstance(plan := candidate.plan, RuleClosure):
        return {"plan_fit": candidate.confidence**2}
    others = [match.probability for match in reading.actions if match.key != plan.action]
    signals = next((asdict(match.signals) for match in reading.actions if match.key == plan.action), {})
    return signals | {"anchor_margin": candidate.confidence - max(others, default=0.0)}


def worth_running(candidates: Sequence[PlanCandidate], chosen: str | None) -> list[PlanCandidate]:
    """Of the patterns, the best and those close to it. No plan that leaves too much of the question out."""
    patterns = [each for each in candidates if each.score is not None]
    close = [each for each in patterns if each.id == chosen]
    if patterns and not close and patterns[0].confidence >= _WORTH_RUNNING:
        least = (patterns[0].score or 0) - _CLOSE
        close = [each for each in patterns if (each.score or 0) >= least and each.confidence >= _WORTH_RUNNING]
    paths = [each for each in candidates if each.score is None and not each.unexplained]
    return [each for each in candidates if each in paths or each in close[:_PATTERNS_RUN]]


def _patterns(reading: Case, lexicon: Lexicon, models: Models) -> list[PlanCandidate]:
    question = reading.question
    # Facts that merely fit must not stand in for a verdict.
    if question.modal is not None and lexicon.has_rules:
        return []
    clues = gather_clues(question, reading.anchors, lexicon, models)
    if clues is None or (question.modal is not None and clues.request.form == "whether"):
        return []
    return [
        PlanCandidate(
            each.pattern, "pattern", _likelihood(each.confidence), each.score, each.unexplained, each.wanted_by
        )
        for each in search(clues)
    ]


def _fault(reading: Case) -> list[PlanCandidate]:
    question = reading.question
    asks_remedy = question.grammar.remedy.search(question.joined(question.whole))
    starts = _of_class(reading, desk.ERROR_CODE) or (_of_class(reading, desk.SYSTEM_STATE) if asks_remedy else [])
    # "May I ..." about an unknown action is not answered by explaining a code.
    if not starts or question.modal is not None:
        return []
    start = starts[0].type
    # Every stretch on its own, so that a chain with a missing link still yields what it has.
    routes = (
        chain.between(start, end)
        for chain in desk.FAULT_CHAINS
        if start in chain.classes
        for end in chain.classes[chain.classes.index(start) + 1 :]
    )
    plan = Paths(tuple(anchor.key for anchor in starts), tuple(dict.fromkeys(filter(None, routes))))
    return [PlanCandidate(plan, "fault", _likelihood(min(anchor.confidence for anchor in starts)))]


def _listing(reading: Case, lexicon: Lexicon) -> PlanCandidate | None:
    question, wanted, mentioned = reading.question, reading.schema.wanted, reading.schema.mentioned
    # What cannot be done under a fault is what it blocks.
    means_blocked = wanted == desk.ACTION and desk.BLOCKS not in mentioned
    turning = question.grammar.limiters | (frozenset() if means_blocked else question.grammar.negations)
    if wanted is None or question.has(question.whole, turning):
        return None
    if means_blocked and question.has(question.whole, question.grammar.negations):
        reading = replace(reading, anchors=_of_class(reading, desk.ERROR_CODE) or _of_class(reading, desk.SYSTEM_STATE))
    chains = [
        *desk.FAULT_CHAINS,
        *desk.ACTION_CHAINS,
        *([desk.BLOCKED_ACTION_CHAIN] if desk.BLOCKS in mentioned else []),
    ]

    def fit(route: Route) -> int:
        return sum(name in mentioned for name in (*route.classes[1:-1], *(step.relation for step in route.steps)))

    for anchor in sorted(reading.anchors, key=specificity):
        routes = [route for chain in chains if (route := chain.between(anchor.type, wanted))]
        peers = _of_class(reading, anchor.type)
        # "Both A and B" asks for an intersection, which a path cannot give.
        if routes and len(peers) == 1:
            best = tuple(dict.fromkeys(route for route in routes if fit(route) == max(map(fit, routes))))
            unexplained = unexplained_words(reading, [anchor], lexicon)
            confidence = anchor.confidence * _PER_UNEXPLAINED_WORD ** max(0, len(unexplained) - 1)
            dropped = sorted(dropped_by_path(reading, anchor, unexplained, lexicon))
            left_out = tuple(question.written(range(i, i + 1)) for i in dropped)
            return PlanCandidate(Paths((anchor.key,), best), "list", _likelihood(confidence), unexplained=left_out)
    return None


def _likelihood(fit: float) -> float:
    """A fit is a product of penalties that each assume the worst, so a plan is right more often than it says."""
    return math.sqrt(fit)


def specificity(anchor: Anchor) -> tuple[bool, bool, int]:
    """A module's name is often a common noun, and so the weakest anchor."""
    return anchor.method != "identifier", anchor.type == desk.MODULE, -len(anchor.span)


def _of_class(reading: Case, entity_class: str) -> Sequence[Anchor]:
    return list({anchor.key: anchor for anchor in reading.anchors if anchor.type == entity_class}.values())
