"""The steps that find what answers a case: plan, traverse, gather evidence."""

from dataclasses import dataclass, replace

from agent.conversation.amendments import next_offer
from agent.domain.answers import Reason
from agent.domain.memory import Offer
from agent.errors import GenerationGone, GraphUnavailable
from agent.flow.in_force import keep_to_force
from agent.flow.patterns import best_pattern
from agent.flow.results import Drafted, Findings, Turn
from agent.flow.shortlists import for_checking, for_finding
from agent.flow.steps.base import FlowStep
from agent.flow.steps.drafting import DraftStep
from agent.flow.steps.replying import ClarifyStep, EscalateStep, with_evidence
from agent.flow.steps.searching import CheckStep, FindStep
from agent.flow.tools import Tools
from agent.flow.unreviewed import with_held_back
from agent.flow.withholding import ruling_unless_withheld
from agent.planning.candidates import PlanCandidate
from agent.planning.planner import plan_features, propose_plans, worth_running
from agent.understanding.case import Permission
from agent.understanding.model.plans import checked_pattern, stored_plan
from agent.verdicts.decide import Decision
from agent.vulnerabilities.answers import current_facts, run_pattern
from graph_schema.facts import keys_in
from graph_schema.plans import InvalidPlan, Pattern

_NO_VERDICT: dict[str, Reason] = {"conflict": "conflict", "doubtful": "doubtful", "too_complex": "too_complex"}
# For a chat model's plan. The asker confirms it, so this is only about whether they could tell from its wording.
_CONFIRMED = 0.9


@dataclass(frozen=True)
class GatherEvidenceStep(FlowStep):
    """Finds the passages: the sources of the facts, and what the searches give."""

    turn: Turn
    found: Findings

    def run(self, tools: Tools) -> FindStep | CheckStep | DraftStep | ClarifyStep | EscalateStep:
        turn, found = self.turn, with_held_back(self.turn, self.found, tools)
        adopted, obstacle = found.adopted, found.obstacle
        needs_text = not adopted or obstacle is not None or bool(found.held_back and tools.chat)
        found = with_evidence(turn, found, tools, needs_best_passage=needs_text)
        drafted = Drafted()
        if adopted:
            drafted = Drafted(confidence=adopted.confidence, features=plan_features(adopted, turn.case))
        if obstacle == "no_evidence" and found.alternatives:
            return ClarifyStep(turn, found, drafted)
        if shown := for_finding(turn, found, tools):
            return FindStep(turn, found, drafted, shown)
        if not obstacle and (due := for_checking(turn, found, tools)):
            return CheckStep(turn, found, drafted, *due)
        return EscalateStep(turn, found, drafted, obstacle) if obstacle else DraftStep(turn, found, drafted)


@dataclass(frozen=True)
class TraverseStep(FlowStep):
    """Runs the first of the pending plans, and computes the verdict. If it gives nothing, the next has its turn."""

    turn: Turn
    found: Findings
    pending: tuple[PlanCandidate, ...]

    def run(self, tools: Tools) -> "TraverseStep | GatherEvidenceStep | ClarifyStep":
        turn, candidate, rest = self.turn, self.pending[0], self.pending[1:]
        found = replace(self.found, tried=(*self.found.tried, candidate))
        try:
            found = _traversed(candidate, found, tools)
        except GraphUnavailable as error:
            if isinstance(error, GenerationGone) and tools.may_restart:
                raise
            down = replace(found, relations=(), obstacle="graph_down", failure=str(error))
            return GatherEvidenceStep(turn, down)

        if isinstance(candidate.plan, Pattern):
            if candidate == found.proposed:
                # It is put to the asker if it finds something, and if the text has no answer.
                found = replace(found, alternatives=() if found.matched[candidate].is_empty else (candidate,))
            elif all(each.purpose != "pattern" for each in rest):
                found = best_pattern(found, turn.inquiry.reading, tools)
                if found.alternatives:
                    return ClarifyStep(turn, found, Drafted())
        elif candidate.purpose == "verdict" and turn.case.permission:
            found = _with_ruling(turn.case.permission, turn, found, tools)
            if found.wanted or (found.ruling and not found.ruling.decision and not found.adopted):
                return ClarifyStep(turn, found, Drafted())
        is_settled = found.adopted or found.obstacle != self.found.obstacle
        return GatherEvidenceStep(turn, found) if is_settled or not rest else TraverseStep(turn, found, rest)


@dataclass(frozen=True)
class PlanStep(FlowStep):
    """Chooses the plans that are worth running, best first."""

    turn: Turn

    def run(self, tools: Tools) -> TraverseStep | GatherEvidenceStep:
        turn, case = self.turn, self.turn.case
        keep_to_force(case, tools)
        if turn.question.strategy != "graph":
            return GatherEvidenceStep(turn, Findings())
        candidates = tuple(propose_plans(case, tools.lexicon, tools.models))
        found, pending = Findings(candidates), tuple(worth_running(candidates, turn.inquiry.reading))
        if turn.inquiry.plan:
            if confirmed := _model_plan(turn.inquiry.plan, turn, tools):
                found, pending = Findings((confirmed, *candidates)), (confirmed,)
        else:
            if _lists_more_than_is_understood(turn, candidates, pending):
                found = replace(found, obstacle="no_evidence")
            if all(each.purpose == "context" for each in pending) and (proposed := _hinted_plan(turn, tools)):
                found = replace(found, candidates=(*candidates, proposed), proposed=proposed)
                pending = (proposed, *pending)
        return TraverseStep(turn, found, pending) if pending else GatherEvidenceStep(turn, found)


def _lists_more_than_is_understood(
    turn: Turn, candidates: tuple[PlanCandidate, ...], pending: tuple[PlanCandidate, ...]
) -> bool:
    """The passage on an identifier would match such a question well, and list nothing that it asks for."""
    is_list = any(best.wanted_by == "class" for best in candidates[:1])
    is_chosen = any(each.purpose == "pattern" for each in pending)
    return is_list and not is_chosen and any(anchor.method == "identifier" for anchor in turn.case.anchors)


def _hinted_plan(turn: Turn, tools: Tools) -> PlanCandidate | None:
    wants_verdict = tools.lexicon.has_rules and (turn.case.question.modal is not None or turn.case.permission)
    return _model_plan(turn.hints.plan, turn, tools) if turn.hints and turn.hints.plan and not wants_verdict else None


def _model_plan(plan: str, turn: Turn, tools: Tools) -> PlanCandidate | None:
    try:
        return PlanCandidate(checked_pattern(stored_plan(plan), turn.case, tools.lexicon), "pattern", _CONFIRMED)
    except InvalidPlan:
        return None  # It never fitted, or knowledge or access has changed since the asker was shown it.


def _traversed(candidate: PlanCandidate, found: Findings, tools: Tools) -> Findings:
    if isinstance(candidate.plan, Pattern):
        matches = run_pattern(candidate.plan, tools.traversal, tools.lexicon)
        return replace(found, matched={**found.matched, candidate: matches})
    relations = tools.traversal.run(candidate.plan, tools.lexicon)
    tools.lexicon.entities.load(keys_in(each.fact for each in relations))
    return replace(found, relations=relations, facts=tuple(current_facts(relations, tools.lexicon)))


def _with_ruling(permission: Permission, turn: Turn, found: Findings, tools: Tools) -> Findings:
    """The plan is adopted unless no rule applies, or the verdict depends on a role that the asker must name."""
    if (ruling := ruling_unless_withheld(permission, found.relations, turn, tools)) is None:
        return replace(found, obstacle="no_evidence")
    decisions = [*filter(None, [ruling.decision]), *ruling.by_role.values()]
    rules = dict.fromkeys(rule for decision in decisions for rule in (*decision.units, *decision.ruled_out))
    cited = tuple(tools.lexicon.stated_in(rule.key, rule.source) for rule in rules)
    asked = (key for each in decisions for key in each.open_points if permission.asks == "approval")
    approvals = tuple(fact for key in dict.fromkeys(asked) for fact in ruling.rules.terms.approvals(key))
    found = replace(found, ruling=ruling, facts=cited + approvals + found.facts)
    if wanted := _wanted(ruling.decision, permission, turn, tools):
        return replace(found, wanted=wanted)
    has_no_rule = ruling.decision and ruling.decision.result == "none"
    needs_a_role = not ruling.decision and not permission.asks_who
    if has_no_rule or needs_a_role:
        return found
    obstacle = _NO_VERDICT[ruling.unresolved.result] if ruling.unresolved else None
    return replace(found, adopted=found.tried[-1], obstacle=obstacle)


def _wanted(decision: Decision | None, permission: Permission, turn: Turn, tools: Tools) -> Offer | None:
    """What must be asked first: an amount that was given and cannot be used, or what cuts too many cases down."""
    unusable = {*permission.foreign, *permission.unread}
    if decision is None or not (offer := next_offer(decision, turn.inquiry, tools.lexicon, first=unusable)):
        return None
    return offer if decision.result == "too_complex" or offer.keys[0] in unusable else None
